# A command is a file engine/cli/cmd_NAME.c; the list that the dispatcher walks comes from those names.

COMMAND_LIST := $(BUILD)/generated/command_list.h
COMMAND_ROWS := $(patsubst engine/cli/cmd_%.c,COMMAND(%),$(filter engine/cli/cmd_%.c,$(ENGINE_SOURCES)))
GENERATED += $(COMMAND_LIST)

ifneq ($(strip $(file <$(COMMAND_LIST))),$(strip $(COMMAND_ROWS)))
.PHONY: $(COMMAND_LIST)
endif
$(COMMAND_LIST):
	@mkdir -p $(@D)
	@echo '$(COMMAND_ROWS)' >$@

# The compiler does not report a file that the assembler embeds as a dependency.
EMBEDDING_SOURCES := $(shell grep -l EMBED_FILE $(ENGINE_SOURCES))
EMBEDDED_FILES := $(shell find engine -type f ! -name '*.[ch]')
$(call objects,release,$(EMBEDDING_SOURCES)) $(call objects,checked,$(EMBEDDING_SOURCES)): $(EMBEDDED_FILES)
