"""A recording that the agent wrote in each released format still opens, whole."""

import json

from jvm import recorded_tests
from products import ROOT, coppice_json

DATA = ROOT / "tests/data"


def test_recording_version_1():
    expected = [
        json.loads(line) for line in (DATA / "version-1.jsonl").read_text(encoding="utf-8").splitlines()
    ]
    tests = recorded_tests(DATA / "version-1").values()
    assert [{key: test[key] for key in expected[0]} for test in tests] == expected
    shown = coppice_json("show", DATA / "version-1")
    assert shown["reached"] == {"path": 23, "context": 31, "edge": 33, "method": 21}
    assert (shown["setup_ms"], shown["initializer_ms"], shown["missing"]) == (280.664192, 403.510652, {})


def test_baseline_version_1_with_recordings_of_version_2():
    """Its second layer has one test, which an edit made fail."""
    shown = coppice_json("show", DATA / "baseline-1")
    assert (shown["total_tests"], shown["runs"], shown["missing"]) == (5, 2, {})
    assert shown["always_kept"] == {"failed": ["shop.TaxTest#rate"]}
    assert (shown["reached"]["path"], shown["reached"]["branch"]) == (5, 6)
    assert (shown["total_cost_ms"], shown["total_shared_ms"]) == (41.219267, 3.15863)
