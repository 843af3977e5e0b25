# `make bench` runs every benchmark. docs/measurements.md has the methods and figures.

ROUNDS ?= 8
RERUN ?= 40
DATA ?= ../shared/data
SOLVER_VENV := $(BUILD)/solver-venv
BENCHMARKS := overhead probe plans nightly report select faults solver

.PHONY: bench $(BENCHMARKS:%=bench-%)
bench: $(BENCHMARKS:%=bench-%)

# SUITES narrows it, and TOGETHER=1 suits a busy machine.
bench-overhead: all
	$(PYTHON) tools/bench_overhead.py --rounds $(ROUNDS) $(if $(TOGETHER),--together) $(SUITES)

bench-probe: all
	$(PYTHON) tools/bench_probe.py

# What applying a plan costs, and how well its time is predicted.
bench-plans: all
	$(PYTHON) tools/bench_plans.py $(SUITES)

bench-nightly: all
	$(PYTHON) tools/bench_nightly.py $(ONLY)

bench-report: all
	$(PYTEST) -q -s -m slow tests/cli/test_report.py

# The first run of either spends about twenty minutes in PIT.
# RERUN is how many mutants of each library are also run for real.
bench-select: all
	$(PYTHON) tools/bench_select.py --rerun $(RERUN)

bench-faults: all
	$(PYTHON) tools/bench_faults.py $(if $(RUNS),--runs $(RUNS)) $(if $(ONLY),--only $(ONLY))

# ROWS and ONLY narrow it: `make bench-solver ROWS=orlib ONLY='scpnr*'`.
bench-solver: $(BUILD)/coppice $(SOLVER_VENV)/installed
	@set -f; $(SOLVER_VENV)/bin/python tools/bench_solver.py --engine $< --data '$(DATA)' \
		--work $(BUILD)/solver-bench $(if $(ROWS),--rows $(ROWS)) $(if $(ONLY),--only $(ONLY))

$(SOLVER_VENV)/installed:
	$(PYTHON) -m venv $(SOLVER_VENV)
	$(SOLVER_VENV)/bin/pip install --quiet highspy numpy
	@touch $@
