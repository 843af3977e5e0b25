"""Other JDKs and compilers, for the slow tests: from this machine, or else from conda-forge."""

import re
import subprocess
from pathlib import Path

from products import ROOT

TOOLCHAINS = ROOT / "build/toolchains"


def _feature_version(home):
    release = home / "release"
    found = re.search(r'JAVA_VERSION="(?:1\.)?(\d+)', release.read_text()) if release.exists() else None
    return int(found[1]) if found else None


def installed_jdks():
    """By feature version."""
    homes = [home for home in Path("/usr/lib/jvm").glob("*") if (home / "bin/javac").exists()]
    return {version: home for home in homes if (version := _feature_version(home))}


def jdk(version):
    if version in installed_jdks():
        return installed_jdks()[version]
    prefix = TOOLCHAINS / f"jdk{version}"
    if not (prefix / "bin/javac").exists():
        command = [
            "micromamba",
            "create",
            "-q",
            "-y",
            "-p",
            prefix,
            "-c",
            "conda-forge",
            f"openjdk={version}",
        ]
        subprocess.run(command, check=True)
    return prefix
