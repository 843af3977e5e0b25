# What applying a plan costs, and how well its time is predicted; docs/builds.md has the figures.

.PHONY: bench bench-plans
bench: bench-plans

bench-plans: all
	$(PYTHON) tools/bench_plans.py $(SUITES)
