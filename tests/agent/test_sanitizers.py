"""The whole agent, built with a sanitizer, inside a real JVM that runs tests in parallel."""

import os
import subprocess
from pathlib import Path

import pytest
from expectations import by_short_name, stated_in
from jvm import PARALLEL, console, recorded_tests
from products import ROOT

pytestmark = pytest.mark.slow
SOURCES = Path(__file__).parent / "programs/core/test"

# The JVM handles its own faults, and its own locks are invisible to the sanitizers.
SETTINGS = {
    "TSAN_OPTIONS": "handle_segv=0 ignore_noninstrumented_modules=1 report_thread_leaks=0",
    "ASAN_OPTIONS": "handle_segv=0 detect_leaks=0",
}


@pytest.mark.parametrize(
    ("sanitizer", "runtime"), [("thread", "libtsan.so"), ("address,undefined", "libasan.so")]
)
def test_the_agent_is_clean(core, tmp_path, sanitizer, runtime):
    build = f"build/sanitized-{sanitizer.split(',')[0]}"
    agent = f"{build}/libcoppice.so"
    subprocess.run(
        ["make", "-s", f"BUILD={build}", f"CFLAGS=-O1 -g -fsanitize={sanitizer}", agent], cwd=ROOT, check=True
    )
    preload = subprocess.check_output(["cc", f"-print-file-name={runtime}"], text=True).strip()

    def run(out, *arguments):
        flags = [f"-agentpath:{ROOT / agent}=out={tmp_path / out}", "-Xmx256m"]
        result = core.run(*arguments, flags=flags, env=os.environ | SETTINGS | {"LD_PRELOAD": preload})
        assert result.stderr == ""
        return by_short_name(recorded_tests(tmp_path / out))

    assert run("pairs", *console("--select-package=parallel", *PARALLEL)) == stated_in(
        *SOURCES.glob("parallel/*")
    )
    classes = [f"--select-class=jupiter.{name}Test" for name in ("Faults", "Heir", "Lifecycle")]
    crowd = run("crowd", *console(*classes, *(flag for flag in PARALLEL if "same_thread" not in flag)))
    assert crowd == stated_in(
        *(SOURCES / f"jupiter/{name}.java" for name in ("FaultsTest", "Contract", "LifecycleTest"))
    )
