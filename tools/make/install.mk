# docs/install.md describes these targets. Paths are quoted, so PREFIX and DESTDIR may hold spaces.

PREFIX ?= /usr/local
# The shell leaves the tilde of `make PREFIX=~/.local` alone unless it is bash.
ROOT = $(DESTDIR)$(if $(filter ~ ~/%,$(firstword $(PREFIX))),$(HOME)$(patsubst ~%,%,$(PREFIX)),$(PREFIX))

.PHONY: install uninstall
install: all
	tools/install.sh install $(BUILD) $(AGENT) "$(ROOT)"

uninstall:
	tools/install.sh uninstall $(BUILD) $(AGENT) "$(ROOT)"
