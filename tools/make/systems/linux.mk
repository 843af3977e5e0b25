SYSTEM_MODULES := linux
NATIVE := on
AGENT := libcoppice.so

# The agent needs only libc at load time, so its libraries are linked in and hidden.
AGENT_LDFLAGS := -shared -Wl,-z,defs -Wl,--exclude-libs,ALL
AGENT_LIBS := -l:libminizip.a -l:libz.a $(if $(filter on,$(NATIVE)),-l:libffi_pic.a) -ldl
ENGINE_LIBS := -ljansson -lcsv -lexpat -lminizip -lz -lm
