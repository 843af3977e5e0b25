"""Other JDKs and build tools, for the slow tests: from this machine, conda-forge or Maven Central."""

import re
import shutil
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


def _from_conda(name, file, *specification):
    prefix = TOOLCHAINS / name
    if not (prefix / file).exists():
        installer = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")
        assert installer, f"install micromamba, so that the tests can get {name}"
        subprocess.run(
            [installer, "create", "-q", "-y", "-p", prefix, "-c", "conda-forge", *specification], check=True
        )
    return prefix


def portable_jdk(version):
    """It brings all its libraries but an old glibc."""
    return _from_conda(f"jdk{version}", "bin/javac", f"openjdk={version}")


def jdk(version):
    return installed_jdks().get(version) or portable_jdk(version)


def old_glibc(processor):
    """The root of a tree with glibc 2.28."""
    root = f"{processor}-conda-linux-gnu/sysroot"
    package = f"sysroot_linux-{processor.removeprefix('x86_')}=2.28"
    return _from_conda(f"glibc-{processor}", root, "--no-deps", package) / root


def gradle(version=""):
    return _from_conda(
        f"gradle{version}", "bin/gradle", "--no-deps", f"gradle={version}" if version else "gradle"
    )


def maven(version):
    home = TOOLCHAINS / f"apache-maven-{version}"
    if not home.exists():
        goal = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy"
        artifact = f"-Dartifact=org.apache.maven:apache-maven:{version}:tar.gz:bin"
        subprocess.run(["mvn", "-B", "-q", goal, artifact, f"-DoutputDirectory={TOOLCHAINS}"], check=True)
        shutil.unpack_archive(f"{home}-bin.tar.gz", TOOLCHAINS)
    return home
