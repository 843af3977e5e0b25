# `make fuzz` runs each parser under libFuzzer and ASan for FUZZ_SECONDS; `make fuzz-plan` runs one.
# An input that fails is saved under tests/data/fuzz/; every later run starts with it.

FUZZ_SECONDS ?= 60
FUZZERS := $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ_FLAGS := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all

$(BUILD)/fuzz/%.o: %.c | $(GENERATED)
	@mkdir -p $(@D)
	@echo "  CC  $< (fuzzing)"
	@clang $(LANGUAGE) $(INCLUDES) $(TEST_INCLUDES) $(FUZZ_FLAGS) -fsanitize=fuzzer-no-link -MMD -MP -c $< -o $@

FUZZED_SOURCES = $(filter-out engine/cli/% engine/solve/% engine/report/%,$(TESTED_SOURCES))

.SECONDEXPANSION:
$(BUILD)/fuzz/libfuzzed.a: $$(call objects,fuzz,$$(FUZZED_SOURCES))
	@rm -f $@
	@$(AR) rcs $@ $^

$(FUZZERS:%=$(BUILD)/fuzz/%): $(BUILD)/fuzz/%: $(BUILD)/fuzz/tests/fuzz/%.o $(BUILD)/fuzz/libfuzzed.a
	@clang $(FUZZ_FLAGS) -fsanitize=fuzzer $^ $(ENGINE_LIBS) -o $@

.PHONY: fuzz fuzz-setup $(FUZZERS:%=fuzz-%)
fuzz: fuzz-setup $(FUZZERS:%=fuzz-%)

fuzz-setup:
	tools/setup.sh clang libclang-rt-dev

$(FUZZERS:%=fuzz-%): fuzz-%: $(BUILD)/fuzz/%
	@mkdir -p $(BUILD)/fuzz/corpus/$* tests/data/fuzz/$*
	@$(PYTHON) tools/fuzz_seeds.py $* $(BUILD)/fuzz/corpus/$*
	$< -max_total_time=$(FUZZ_SECONDS) -max_len=8192 -timeout=20 -verbosity=0 -print_final_stats=1 \
		-close_fd_mask=2 -artifact_prefix=tests/data/fuzz/$*/ $(BUILD)/fuzz/corpus/$* tests/data/fuzz/$*

-include $(shell find $(BUILD)/fuzz -name '*.d' 2>/dev/null)
