# The two studies on real libraries; docs/select.md and docs/faults.md have the methods. The first run of
# either spends about twenty minutes in PIT. RERUN is how many mutants of each library are also run for real.

RERUN ?= 100

.PHONY: bench bench-select bench-faults
bench: bench-select bench-faults

bench-select: all
	$(PYTHON) tools/bench_select.py --rerun $(RERUN)

bench-faults: all
	$(PYTHON) tools/bench_faults.py
