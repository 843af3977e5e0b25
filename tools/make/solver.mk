# `make bench-solver` measures `best` against its targets; docs/best.md has the method.
# ROWS and ONLY narrow it: `make bench-solver ROWS=orlib ONLY='scpnr*'`.

DATA ?= ../shared/data
SOLVER_VENV := $(BUILD)/solver-venv

$(SOLVER_VENV)/installed:
	$(PYTHON) -m venv $(SOLVER_VENV)
	$(SOLVER_VENV)/bin/pip install --quiet highspy numpy
	@touch $@

.PHONY: bench bench-solver
bench: bench-solver
bench-solver: $(BUILD)/coppice $(SOLVER_VENV)/installed
	@set -f; $(SOLVER_VENV)/bin/python tools/bench_solver.py --engine $< --data '$(DATA)' \
		--work $(BUILD)/solver-bench $(if $(ROWS),--rows $(ROWS)) $(if $(ONLY),--only $(ONLY))
