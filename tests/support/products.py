"""The two built products, for end-to-end tests."""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ENGINE = Path(os.environ.get("ENGINE_UNDER_TEST") or ROOT / "build" / "coppice")
AGENT = ROOT / "build" / ("libcoppice.dylib" if sys.platform == "darwin" else "libcoppice.so")


def coppice(*arguments, status=0, **options):
    """Runs the engine and checks its exit status, unless that is None."""
    result = subprocess.run([ENGINE, *map(str, arguments)], capture_output=True, text=True, **options)
    assert status in (None, result.returncode), f"exit {result.returncode}\n{result.stdout}{result.stderr}"
    return result


def coppice_json(*arguments, **options):
    return json.loads(coppice(*arguments, "--json", **options).stdout)
