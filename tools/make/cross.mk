# Builds for other platforms, and their checks. docs/install.md describes the targets.
# Each build is this Makefile again, with PLATFORM set: see systems/cross.mk.

ifndef PLATFORM
CROSS := $(abspath $(BUILD)/cross)
ZIG_VERSION := 0.15.2
HOST_PLATFORM := linux-$(shell uname -m)
PLATFORMS ?= $(HOST_PLATFORM) $(HOST_PLATFORM)-musl
MACS ?= macos-aarch64
DEBIAN_LIBRARIES := libjansson-dev libcsv-dev libexpat1-dev libminizip-dev zlib1g-dev libxxhash-dev \
	uthash-dev libunwind-dev libffi-dev

processor_of = $(word 2,$(subst -, ,$(1)))
debian_name = $(subst x86_64,amd64,$(subst aarch64,arm64,$(1)))
make_for = $(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS)) \
	PLATFORM=$(1) CROSS=$(CROSS) BUILD=$(BUILD)/cross/$(1) CFLAGS='-O2 -g0' LDFLAGS=-Wl,-S

$(CROSS)/zig/zig:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet --no-compile ziglang==$(ZIG_VERSION)
	ln -sf $(@D)/lib/python*/site-packages/ziglang/zig $@

.PRECIOUS: $(CROSS)/debian/%/unpacked
$(CROSS)/debian/%/unpacked:
	tools/cross/unpack.sh $(call debian_name,$*) $(@D) $(DEBIAN_LIBRARIES)
	@touch $@

.PHONY: dist check-macos test-platforms test-unit-arm64 $(PLATFORMS:%=dist-%) $(MACS:%=check-%)
dist: $(PLATFORMS:%=dist-%)
check-macos: $(MACS:%=check-%)

.SECONDEXPANSION:
$(PLATFORMS:%=dist-%): dist-%: all $(CROSS)/zig/zig $(CROSS)/debian/$$(call processor_of,$$*)/unpacked
	+@$(call make_for,$*) all
	tools/dist.sh $(BUILD) $* coppice-$(VERSION)-$*
	$(if $(filter $(HOST_PLATFORM),$*),ln -f $(BUILD)/dist/coppice-$(VERSION)-$*.tar.gz $(BUILD))

$(MACS:%=check-%): check-%: $(CROSS)/zig/zig $(CROSS)/debian/$$(call processor_of,$$*)/unpacked
	+@$(call make_for,$*) CFLAGS='-O0 -g0 -Werror' all

$(CROSS)/debian/aarch64-runtime/unpacked:
	tools/setup.sh qemu-user bubblewrap musl
	tools/cross/unpack.sh arm64 $(@D) default-jre-headless libcriterion-dev libunwind8 musl
	@touch $@

test-platforms: all test-unit-arm64
	$(PYTEST) -q -m cross $(or $(ONLY),tests/platforms)

test-unit-arm64: $(CROSS)/zig/zig $(CROSS)/debian/aarch64/unpacked $(CROSS)/debian/aarch64-runtime/unpacked
	+@$(call make_for,linux-aarch64) test-emulated

else
RUNTIME := $(DEBIAN)-runtime
EMULATOR = $(shell command -v qemu-$(PROCESSOR))

$(BUILD)/release/tests/%.o: private INCLUDES += $(AGENT_INCLUDES) $(ENGINE_INCLUDES) -Itests/unit \
	-idirafter $(RUNTIME)/usr/include -DEMULATOR='"$(EMULATOR)"' -w

# The very objects that go into the archive, so without sanitizers.
.SECONDEXPANSION:
$(BUILD)/emulated-tests: $$(call objects,release,$$(UNIT_SOURCES) $$(TESTED_SOURCES) tests/platforms/emulated_exec.c) \
		| $(BUILD)/libcsv.so.3
	@echo "  LD  $@"
	@$(CC) $(CFLAGS) -rdynamic -Wl,--no-gc-sections $^ $(ENGINE_LIBS) $(RUNTIME)/usr/lib/*/libcriterion.so -o $@

.PHONY: test-emulated
test-emulated: export QEMU_LD_PREFIX = $(RUNTIME)
test-emulated: export QEMU_SET_ENV = LD_LIBRARY_PATH=$(abspath $(BUILD))
test-emulated: $(BUILD)/emulated-tests
	@$(EMULATOR) $< --list | grep -q 'tests$$' || { echo "Criterion finds no tests in $<"; exit 1; }
	$(EMULATOR) $< --jobs $(JOBS)
endif
