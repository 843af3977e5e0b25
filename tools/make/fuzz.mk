# `make fuzz` runs each parser under libFuzzer and ASan for FUZZ_SECONDS; `make fuzz-plan` runs one.
# An input that fails is saved under build/fuzz/found/, and later runs start with it. It may hold parts of
# the jars that seed the run, so keep its fault as a small unit test.

FUZZ_SECONDS ?= 60
FUZZERS := $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ_FLAGS := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all

$(BUILD)/fuzz/%.o: %.c | $(GENERATED) fuzz-setup
	@mkdir -p $(@D)
	@echo "  CC  $< (fuzzing)"
	@clang $(LANGUAGE) $(INCLUDES) $(TEST_INCLUDES) $(FUZZ_FLAGS) -fsanitize=fuzzer-no-link -MMD -MP -c $< -o $@

FUZZED_SOURCES = $(filter-out engine/cli/% engine/solve/%,$(TESTED_SOURCES))

.SECONDEXPANSION:
$(BUILD)/fuzz/libfuzzed.a: $$(call objects,fuzz,$$(FUZZED_SOURCES))
	@rm -f $@
	@$(AR) rcs $@ $^

$(FUZZERS:%=$(BUILD)/fuzz/%): $(BUILD)/fuzz/%: $(BUILD)/fuzz/tests/fuzz/%.o $(BUILD)/fuzz/libfuzzed.a
	@clang $(FUZZ_FLAGS) -fsanitize=fuzzer $^ $(ENGINE_LIBS) -o $@

.PHONY: fuzz fuzz-setup $(FUZZERS:%=fuzz-%)
fuzz: $(FUZZERS:%=fuzz-%)

fuzz-setup:
	tools/setup.sh clang libclang-rt-dev

$(FUZZERS:%=fuzz-%): fuzz-%: $(BUILD)/fuzz/%
	@mkdir -p $(BUILD)/fuzz/corpus/$* $(BUILD)/fuzz/found/$*
	@$(PYTHON) tools/fuzz_seeds.py $* $(BUILD)/fuzz/corpus/$*
	$< -max_total_time=$(FUZZ_SECONDS) -max_len=24000 -timeout=20 -verbosity=0 -print_final_stats=1 \
		-close_fd_mask=2 -artifact_prefix=$(BUILD)/fuzz/found/$*/ $(BUILD)/fuzz/corpus/$* $(BUILD)/fuzz/found/$*

-include $(shell find $(BUILD)/fuzz -name '*.d' 2>/dev/null)
