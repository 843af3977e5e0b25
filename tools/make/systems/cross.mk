# A build for PLATFORM, such as linux-aarch64-musl, with Zig's C compiler and Debian's static libraries.
# tools/make/cross.mk has put both under CROSS.

PROCESSOR := $(word 2,$(subst -, ,$(PLATFORM)))
DEBIAN := $(CROSS)/debian/$(PROCESSOR)
LIBRARIES := $(DEBIAN)/usr/lib/$(PROCESSOR)-linux-gnu
ZIG := ZIG_GLOBAL_CACHE_DIR=$(CROSS)/zig-cache ZIG_LOCAL_CACHE_DIR=$(CROSS)/zig-cache $(CROSS)/zig/zig
override CC = $(ZIG) cc -target $(ZIG_TARGET) -fno-sanitize=undefined
override AR = $(ZIG) ar
SYSTEM_WARNINGS := -Wno-enum-float-conversion

# After the C library's own, so that only the other libraries' headers come from Debian.
SYSTEM_INCLUDES := -idirafter $(DEBIAN)/usr/include -idirafter $(DEBIAN)/usr/include/$(PROCESSOR)-linux-gnu

ifneq ($(filter macos-%,$(PLATFORM)),)
include tools/make/systems/darwin.mk
ZIG_TARGET := $(PROCESSOR)-macos.11.0
AGENT_LDFLAGS := -shared
AGENT_LIBS := $(BUILD)/library_names.s
ENGINE_LIBS := $(AGENT_LIBS)

# The libraries cannot be had for macOS here. With their bare names, the link still finds whatever else
# is missing. What it writes is of no use.
$(BUILD)/library_names.s:
	@mkdir -p $(@D)
	@{ nm --defined-only --extern-only $(patsubst %,$(LIBRARIES)/lib%.a,jansson csv expat minizip z) | \
		awk '$$2 == "T" { print $$3 }'; printf '%s\n' iconv iconv_open iconv_close; } | \
		sed 's/.*/.globl _&\n_&: nop/' >$@
$(BUILD)/coppice $(BUILD)/$(AGENT): | $(BUILD)/library_names.s

else
IS_MUSL := $(filter %-musl,$(PLATFORM))
ZIG_TARGET := $(PROCESSOR)-linux-$(if $(IS_MUSL),musl -dynamic,gnu.2.28)
SYSTEM_MODULES := linux glibc_calls
NATIVE := $(if $(IS_MUSL),off,on)
AGENT := libcoppice.so
AGENT_LDFLAGS := -shared -Wl,-z,defs -Wl,--version-script=tools/cross/agent.map
AGENT_LIBS := $(patsubst %,$(LIBRARIES)/lib%.a,minizip z $(if $(IS_MUSL),,ffi_pic))

# libcsv is under the LGPL, so it stays a file that can be replaced.
ENGINE_LIBS := $(patsubst %,$(LIBRARIES)/lib%.a,jansson expat minizip z) $(BUILD)/libcsv.so.3 -lm \
	-Wl,-rpath,'$$ORIGIN/../lib/coppice'
ifneq ($(IS_MUSL),)
ENGINE_LIBS += -fPIC tools/cross/own_streams.c -Wl,-wrap,stdin,-wrap,stdout,-wrap,stderr
endif

# Debian's own shared library names glibc's loader and versions.
$(BUILD)/libcsv.so.3:
	@mkdir -p $(@D)
	@$(CC) -s -shared -Wl,-soname,$(@F) -Wl,--whole-archive $(LIBRARIES)/libcsv.a -Wl,--no-whole-archive -o $@
$(BUILD)/coppice: | $(BUILD)/libcsv.so.3
endif
