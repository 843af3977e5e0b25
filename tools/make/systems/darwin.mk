# macOS with Homebrew's libraries and its GNU Make, `gmake`. Expat, iconv and zlib come with the system.

SYSTEM_MODULES := darwin
NATIVE := off
AGENT := libcoppice.dylib
SYSTEM_WARNINGS := -Wno-enum-float-conversion

ifndef PLATFORM
JAVA_HOME ?= $(shell /usr/libexec/java_home)
BREW := $(shell brew --prefix)
SYSTEM_INCLUDES := -isystem $(BREW)/include
AGENT_LDFLAGS := -shared
AGENT_LIBS := $(BREW)/lib/libminizip.a -lz
ENGINE_LIBS := -L$(BREW)/lib -ljansson -lcsv -lexpat -lminizip -lz -liconv
endif
