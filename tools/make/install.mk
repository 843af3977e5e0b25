# docs/install.md describes these targets. Paths are quoted, so PREFIX and DESTDIR may hold spaces.

PREFIX ?= /usr/local
# The shell leaves the tilde of `make PREFIX=~/.local` alone unless it is bash.
ROOT = $(DESTDIR)$(if $(filter ~ ~/%,$(firstword $(PREFIX))),$(HOME)$(patsubst ~%,%,$(PREFIX)),$(PREFIX))
DIST_NAME = coppice-$(VERSION)-linux-$(shell uname -m)

.PHONY: install uninstall dist
install: all
	tools/install.sh install $(BUILD) "$(ROOT)"

uninstall:
	tools/install.sh uninstall $(BUILD) "$(ROOT)"

# The archive's engine finds its libraries beside the agent, wherever it is unpacked.
$(BUILD)/portable/coppice: $(call objects,release,$(ENGINE_SOURCES)) $(BUILD)/libshared.a
	@mkdir -p $(@D)
	@echo "  LD  $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -pthread $^ $(ENGINE_LIBS) \
		-Wl,--disable-new-dtags,-rpath,'$$ORIGIN/../lib/coppice' -o $@

dist: all $(BUILD)/portable/coppice
	tools/dist.sh $(BUILD) $(DIST_NAME)
