# The nightly comparison and the report. docs/nightly.md and docs/report.md have the figures.

ACTIONLINT ?= actionlint

.PHONY: setup-browser lint-workflow bench bench-nightly bench-report
setup-browser:
	tools/setup.sh chromium chromium-driver python3-selenium

lint-workflow:
	$(ACTIONLINT) samples/nightly/nightly.yml

bench: bench-nightly bench-report

bench-nightly: all
	$(PYTHON) tools/bench_nightly.py $(ONLY)

bench-report: all
	$(PYTEST) -q -s -m slow tests/cli/test_report.py
