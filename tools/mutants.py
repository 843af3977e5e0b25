"""Two real libraries laid out as Maven leaves them, and PIT's mutants of them.

A mutation matrix takes about ten minutes to make, and is kept in build/mutants.
"""

import os
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import jars
import suites

WORK = Path(__file__).resolve().parent.parent / "build" / "mutants"
PIT = ("org.pitest:pitest-command-line:1.20.4", "org.pitest:pitest-junit5-plugin:1.2.3")
TEST_DEPENDENCIES = (
    "org.junit.jupiter:junit-jupiter:5.14.4",
    "org.junit.platform:junit-platform-console:1.14.4",
    "commons-io:commons-io:2.16.1",
    "org.apache.commons:commons-lang3:3.14.0",
    "org.hamcrest:hamcrest:2.2",
    "org.mockito:mockito-core:4.11.0",
)


@dataclass(frozen=True)
class Library:
    name: str
    coordinate: str
    packages: tuple[str, ...]
    # Every mutant repeats the tests that reach it, so speed tests that take seconds are left out.
    slow_classes: tuple[str, ...] = ()

    @property
    def home(self) -> Path:
        return WORK / self.name

    @property
    def classes(self) -> Path:
        return self.home / "target" / "classes"

    @property
    def test_classes(self) -> Path:
        return self.home / "target" / "test-classes"

    def classpath(self) -> list[str]:
        return [str(path) for path in (self.test_classes, self.classes, *jars.resolve(*TEST_DEPENDENCIES))]

    def test_command(self, *flags: str) -> list[str]:
        command = ["java", *flags, "-cp", os.pathsep.join(self.classpath())]
        command += ["org.junit.platform.console.ConsoleLauncher", "execute", "--details=summary"]
        command += [f"--select-package={package}" for package in self.packages]
        return command + [f"--exclude-classname=.*{slow}" for slow in self.slow_classes]


LIBRARIES = (
    Library("commons-cli", "commons-cli:commons-cli:1.9.0", ("org.apache.commons.cli",)),
    Library(
        "commons-codec",
        "commons-codec:commons-codec:1.17.1",
        ("org.apache.commons.codec.language", "org.apache.commons.codec.net"),
        ("PerformanceTest", "BeiderMorseEncoderTest"),
    ),
)


def unpack(library: Library) -> None:
    if library.home.exists():
        return
    main, tests = jars.resolve(library.coordinate, f"{library.coordinate}:tests")[:2]
    for jar, directory in ((main, library.classes), (tests, library.test_classes)):
        with zipfile.ZipFile(jar) as archive:
            archive.extractall(directory)
    # Some tests open their resources by the path that they have among the sources.
    resources = library.home / "src" / "test" / "resources"
    resources.parent.mkdir(parents=True)
    resources.symlink_to(os.path.relpath(library.test_classes, resources.parent))


def run_pit(library: Library, name: str, *options: str) -> Path:
    """The directory of PIT's report, made on first use."""
    report = library.home / name
    if report.exists():
        return report
    unpack(library)
    scratch = library.home / f"{name}.partial"
    shutil.rmtree(scratch, ignore_errors=True)
    globs = ",".join(f"{package}.*" for package in library.packages)
    command = [
        *("java", "-cp", jars.classpath(*PIT), "org.pitest.mutationtest.commandline.MutationCoverageReport"),
        f"--classPath={','.join(library.classpath())}",
        f"--mutableCodePaths={library.classes}",
        f"--targetClasses={globs}",
        f"--targetTests={globs}",
        f"--sourceDirs={library.home / 'src'}",
        f"--reportDir={scratch}",
        "--outputFormats=XML",
        "--jvmArgs=-XX:TieredStopAtLevel=1,-XX:+UseSerialGC,-Xmx512m",
        *(f"--excludedTestClasses=*{slow}" for slow in library.slow_classes),
        *options,
    ]
    print(f"Running PIT on {library.name}; its log is {report}.log", file=sys.stderr)
    with open(f"{report}.log", "w") as log:
        subprocess.run(command, cwd=library.home, stdout=log, stderr=log, check=True)
    scratch.rename(report)
    return report


def mutation_matrix(library: Library) -> Path:
    """PIT's report with every test that each mutant fails, and the mutants' class files under export/."""
    return run_pit(library, "matrix", "--fullMutationMatrix=true", "--features=+EXPORT")


def all_mutants(library: Library) -> Path:
    """A report that runs no mutant, and has those in static initializers too, which PIT cannot swap in."""
    return run_pit(library, "unrun", "--dryRun=true", "--features=+EXPORT,-FSTATI,-FENUM")


def record(library: Library, runs: int) -> Path:
    unpack(library)
    recordings = library.home / "recordings"
    shutil.rmtree(recordings, ignore_errors=True)
    for run in range(runs):
        command = library.test_command(suites.recording_flag(recordings / str(run)))
        subprocess.run(command, cwd=library.home, capture_output=True, check=True)
    return recordings


def coppice(library: Library, *arguments: str | Path) -> str:
    command = [suites.ENGINE, *arguments]
    return subprocess.run(command, cwd=library.home, stdout=subprocess.PIPE, text=True, check=True).stdout


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """As Markdown; the first row is the header."""
    for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]):
        print(f"| {' | '.join(row)} |")
    print()
