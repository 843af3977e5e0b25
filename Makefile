# `make` builds build/coppice and build/libcoppice.so. docs/development.md lists the other targets.

VERSION := 0.1.0
BUILD := build
HOST_SYSTEM := $(shell uname -s | tr A-Z a-z)

# What the system decides: AGENT, the libraries, how to link, and whether the agent has native=on (NATIVE).
# With PLATFORM set, this is a cross build for tools/make/cross.mk.
include tools/make/systems/$(if $(PLATFORM),cross,$(HOST_SYSTEM)).mk

JAVA_HOME ?= $(patsubst %/bin/javac,%,$(realpath $(shell command -v javac)))
PYTHON ?= python3
JOBS ?= $(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes \
	-Wundef -Wvla -Wwrite-strings $(SYSTEM_WARNINGS)
INCLUDES := -Iagent/shared -I$(BUILD)/generated $(SYSTEM_INCLUDES)
AGENT_INCLUDES := -Iagent -isystem $(JAVA_HOME)/include -isystem $(JAVA_HOME)/include/$(HOST_SYSTEM)
ENGINE_INCLUDES := -Iengine
# A fused multiply-add rounds once, so it would give other plans on arm64 than on x86-64.
LANGUAGE := -std=gnu11 -ffp-contract=off -D_GNU_SOURCE -DCOPPICE_VERSION='"$(VERSION)"'
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -pthread -fPIC \
	-fvisibility=hidden -MMD -MP

sources = $(sort $(shell find $(1) -name '*.c' 2>/dev/null))
objects = $(patsubst %.c,$(BUILD)/$(1)/%.o,$(2))

SHARED_SOURCES := $(filter-out agent/shared/os/%,$(call sources,agent/shared)) \
	$(patsubst %,agent/shared/os/%.c,posix $(SYSTEM_MODULES))
NATIVE_SOURCES.off := agent/native/absent.c
NATIVE_SOURCES.on := $(filter-out $(NATIVE_SOURCES.off),$(call sources,agent/native))
AGENT_SOURCES := $(filter-out agent/shared/% agent/native/%,$(call sources,agent)) $(NATIVE_SOURCES.$(NATIVE))
ENGINE_SOURCES := $(call sources,engine)

.DEFAULT_GOAL := all
.PHONY: all clean setup setup-browser
all: $(BUILD)/coppice $(BUILD)/$(AGENT)

# Fragments add targets, and add to GENERATED what must exist before any C file is compiled.
GENERATED :=
include $(sort $(wildcard tools/make/*.mk))

# The agent and the engine cannot see each other's headers.
$(call objects,release,$(AGENT_SOURCES)): private INCLUDES += $(AGENT_INCLUDES)
$(call objects,release,$(ENGINE_SOURCES)): private INCLUDES += $(ENGINE_INCLUDES)

# The agent must never abort in someone's JVM. Its assertions are live only under a sanitizer.
ifeq ($(filter -fsanitize=%,$(CFLAGS)),)
$(call objects,release,$(AGENT_SOURCES) $(SHARED_SOURCES)): private LANGUAGE += -DNDEBUG
endif

$(BUILD)/release/%.o: %.c | $(GENERATED)
	@mkdir -p $(@D)
	@echo "  CC  $<"
	@$(COMPILE) -c $< -o $@

$(BUILD)/libshared.a: $(call objects,release,$(SHARED_SOURCES))
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/coppice: $(call objects,release,$(ENGINE_SOURCES)) $(BUILD)/libshared.a
	@echo "  LD  $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -pthread $^ $(ENGINE_LIBS) -o $@

$(BUILD)/$(AGENT): $(call objects,release,$(AGENT_SOURCES)) $(BUILD)/libshared.a
	@echo "  LD  $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -pthread $(AGENT_LDFLAGS) $^ $(AGENT_LIBS) -o $@

setup:
	tools/setup.sh

setup-browser:
	tools/setup.sh chromium chromium-driver firefox-esr python3-selenium
	tools/setup_geckodriver.sh $(BUILD)/geckodriver

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/release $(BUILD)/checked -name '*.d' 2>/dev/null)
