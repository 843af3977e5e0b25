# Unit tests run under ASan and UBSan; end-to-end tests drive the release build and real JVMs.
# ONLY narrows a run: `make test-unit ONLY='buffer/*'`, `make test-e2e ONLY=tests/cli`.

PYTEST ?= pytest-3
SANITIZE := -O1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
TEST_INCLUDES := $(AGENT_INCLUDES) $(ENGINE_INCLUDES) -Itests/unit
UNIT_SOURCES := $(call sources,tests/unit)
JVMLESS_SOURCES := $(call sources,agent/config agent/project agent/record agent/rewrite)
TESTED_SOURCES := $(SHARED_SOURCES) $(JVMLESS_SOURCES) $(filter-out engine/cli/main.c,$(ENGINE_SOURCES))

$(BUILD)/checked/%.o: %.c | $(GENERATED)
	@mkdir -p $(@D)
	@echo "  CC  $< (sanitized)"
	@$(COMPILE) $(TEST_INCLUDES) $(SANITIZE) -c $< -o $@

$(BUILD)/unit-tests: $(call objects,checked,$(UNIT_SOURCES) $(TESTED_SOURCES))
	@echo "  LD  $@"
	@$(CC) $(SANITIZE) $(LDFLAGS) -pthread $^ $(ENGINE_LIBS) -ldl -lcriterion -o $@

# An agent whose allocations can be made to fail, for tests/agent/test_allocations.py.
$(BUILD)/failing/libcoppice.so: $(BUILD)/release/tests/agent/programs/allocations/failing.o \
		$(call objects,release,$(AGENT_SOURCES)) $(BUILD)/libshared.a
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) -pthread -shared -Wl,--exclude-libs,ALL $^ $(AGENT_LIBS) -o $@ \
		-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup,--wrap=strndup,--wrap=asprintf

.PHONY: test test-unit test-e2e test-slow real-suites
test:
	@$(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS)) all $(BUILD)/unit-tests
	@$(MAKE) --no-print-directory test-unit
	@$(MAKE) --no-print-directory test-e2e

# Criterion ignores how a worker exits after its test has passed, so a leak is caught from the log.
test-unit: $(BUILD)/unit-tests
	@$< $(if $(ONLY),--filter '$(ONLY)') 2>$(BUILD)/unit.log; status=$$?; cat $(BUILD)/unit.log; \
		[ $$status = 0 ] && ! grep -q Sanitizer $(BUILD)/unit.log

# A file's tests share fixtures, so they stay on one worker. The slow ones share toolchains and Gradle's home.
test-e2e: all
	$(PYTEST) -q -n $(JOBS) --maxprocesses 8 --dist loadfile -m 'not slow and not cross' $(or $(ONLY),tests)

test-slow: all
	$(PYTEST) -q -m slow $(or $(ONLY),tests)

# Records and reduces two suites from Maven Central, and checks that their outcomes stay the same.
real-suites: all
	$(PYTHON) tools/bench_overhead.py --reduce --rounds 1 $(or $(SUITES),lang math)
