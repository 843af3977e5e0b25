# `make lint` checks everything; FILES='a.c b.py' narrows it. `make format` rewrites the layout.

FILES ?= $(shell git ls-files --cached --others --exclude-standard)
LINTED = $(wildcard $(FILES))
C_FILES = $(filter %.c %.h %.cpp,$(LINTED))
# Only tools/make/cross.mk can compile these.
CROSS_C_FILES := agent/shared/os/darwin.c agent/shared/os/glibc_calls.c tests/platforms/emulated_exec.c
HOST_C_FILES = $(filter-out $(CROSS_C_FILES),$(filter %.c,$(C_FILES)))
PYTHON_FILES = $(filter %.py,$(LINTED))
SHELL_FILES = $(filter %.sh %.bash .ci/run,$(LINTED))
LINT_VENV ?= $(BUILD)/lint-venv
ACTIONLINT ?= actionlint
LINT_FLAGS = $(LANGUAGE) $(INCLUDES) $(TEST_INCLUDES)

$(LINT_VENV)/bin/ruff:
	$(PYTHON) -m venv $(LINT_VENV)
	$(LINT_VENV)/bin/pip install --quiet ruff mypy

.PHONY: lint lint-workflow format
lint: $(LINT_VENV)/bin/ruff $(GENERATED)
	@echo "  layers and cycles"
	@$(PYTHON) tools/check_layers.py
	@echo "  clang-format, warnings as errors, clang-tidy"
	@echo $(C_FILES) | xargs -r clang-format --dry-run --Werror
	@echo $(HOST_C_FILES) | xargs -r -n 8 -P $(JOBS) \
		$(CC) $(LINT_FLAGS) $(WARNINGS) -Werror -fsyntax-only
	@echo $(HOST_C_FILES) | xargs -r -n 1 -P $(JOBS) \
		sh -c 'out=$$(clang-tidy --quiet "$$0" -- $(subst ','\'',$(LINT_FLAGS)) 2>&1) || { echo "$$out"; exit 1; }'
	@echo "  shellcheck, ruff, mypy"
	@echo $(SHELL_FILES) | xargs -r shellcheck
	@echo $(PYTHON_FILES) | xargs -r $(LINT_VENV)/bin/ruff check --quiet
	@echo $(PYTHON_FILES) | xargs -r $(LINT_VENV)/bin/ruff format --check --quiet
	@echo $(filter tools/%,$(PYTHON_FILES)) | xargs -r $(LINT_VENV)/bin/mypy

lint-workflow:
	$(ACTIONLINT) samples/nightly/nightly.yml samples/pull-requests/github.yml .github/workflows/*.yml

format: $(LINT_VENV)/bin/ruff
	@echo $(C_FILES) | xargs -r clang-format -i
	@echo $(PYTHON_FILES) | xargs -r $(LINT_VENV)/bin/ruff check --quiet --select I --fix
	@echo $(PYTHON_FILES) | xargs -r $(LINT_VENV)/bin/ruff format --quiet
