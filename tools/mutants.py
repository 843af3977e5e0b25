"""Real libraries laid out as Maven leaves them, and a seeded sample of PIT's mutants of each.

A mutation matrix takes minutes to make, so it is kept in ~/.cache/coppice/mutants.

python3 tools/mutants.py [NAME...]    makes the matrices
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

WORK = suites.ROOT / "build" / "mutants"
REPORTS = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "coppice" / "mutants"
SEED = 1
PIT = "org.pitest:pitest-command-line:1.20.4"
PIT_JUPITER = "org.pitest:pitest-junit5-plugin:1.2.3"
CONSOLE = "org.junit.platform:junit-platform-console:1.14.4"
VINTAGE = "org.junit.vintage:junit-vintage-engine:5.14.4"
JUNIT4 = (suites.JUNIT4,)
JUPITER = (
    "org.junit.jupiter:junit-jupiter:5.14.4",
    CONSOLE,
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
    sampled_percent: int
    dependencies: tuple[str, ...] = JUPITER
    # Every mutant repeats the tests that reach it, so speed tests that take seconds are left out.
    left_out: tuple[str, ...] = ()
    jvm_flags: tuple[str, ...] = ()

    @property
    def home(self) -> Path:
        return WORK / self.name

    @property
    def classes(self) -> Path:
        return self.home / "target" / "classes"

    @property
    def test_classes(self) -> Path:
        return self.home / "target" / "test-classes"

    @property
    def recordings(self) -> Path:
        return self.home / "recordings"

    @property
    def uses_junit4(self) -> bool:
        return suites.JUNIT4 in self.dependencies

    def classpath(self, *more: str) -> list[str]:
        libraries = jars.resolve(*self.dependencies, *more)
        return [str(path) for path in (self.test_classes, self.classes, *libraries)]

    def test_command(self, *flags: str) -> list[str]:
        classpath = self.classpath(CONSOLE, VINTAGE) if self.uses_junit4 else self.classpath()
        command = ["java", *flags, *self.jvm_flags, "-cp", os.pathsep.join(classpath)]
        command += ["org.junit.platform.console.ConsoleLauncher", "execute", "--details=summary"]
        command.append("--include-classname=.*(Test|Tests|TestCase)")
        command += [f"--select-package={package}" for package in self.packages]
        return command + [f"--exclude-classname=.*{name}" for name in self.left_out]


LIBRARIES = (
    Library("commons-cli", "commons-cli:commons-cli:1.9.0", ("org.apache.commons.cli",), 60),
    Library(
        "commons-codec",
        "commons-codec:commons-codec:1.17.1",
        ("org.apache.commons.codec.language", "org.apache.commons.codec.net"),
        30,
        left_out=("PerformanceTest", "BeiderMorseEncoderTest"),
    ),
    Library(
        "commons-validator",
        "commons-validator:commons-validator:1.7",
        ("org.apache.commons.validator",),
        20,
        (
            *JUNIT4,
            "commons-beanutils:commons-beanutils:1.9.4",
            "commons-digester:commons-digester:2.1",
            "org.apache.commons:commons-csv:1.6",
        ),
        jvm_flags=("-Djava.locale.providers=COMPAT",),
    ),
    Library(
        "commons-text",
        "org.apache.commons:commons-text:1.10.0",
        tuple(f"org.apache.commons.text.{name}" for name in ("diff", "matcher", "similarity", "translate")),
        30,
        (*JUPITER, "org.assertj:assertj-core:3.23.1", "org.apache.commons:commons-rng-simple:1.4"),
    ),
    Library(
        "commons-math",
        "org.apache.commons:commons-math3:3.6.1",
        tuple(f"org.apache.commons.math3.{name}" for name in ("analysis", "geometry", "ode", "stat")),
        2,
        JUNIT4,
    ),
)


def unpack(library: Library) -> None:
    if library.home.exists():
        return
    for suffix, directory in (("", library.classes), (":tests", library.test_classes)):
        with zipfile.ZipFile(jars.resolve(library.coordinate + suffix)[0]) as archive:
            archive.extractall(directory)
    # Some tests open their resources by the path that they have among the sources.
    resources = library.home / "src" / "test" / "resources"
    resources.parent.mkdir(parents=True)
    resources.symlink_to(os.path.relpath(library.test_classes, resources.parent))


def sampling_plugin(library: Library) -> Path:
    directory = library.home / "pit-plugin"
    services = directory / "META-INF" / "services"
    services.mkdir(parents=True, exist_ok=True)
    (services / "org.pitest.mutationtest.build.MutationInterceptorFactory").write_text("Sample\n")
    source = suites.ROOT / "tools" / "pit" / "Sample.java"
    subprocess.run(["javac", "-cp", jars.classpath(PIT), "-d", directory, source], check=True)
    return directory


def run_pit(library: Library, name: str, *options: str) -> Path:
    """The directory of PIT's report, made on first use."""
    report = REPORTS / f"{library.name}-{library.sampled_percent}-percent" / name
    if report.exists():
        return report
    unpack(library)
    scratch = report.with_suffix(".partial")
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(parents=True)
    pit = jars.classpath(PIT) if library.uses_junit4 else jars.classpath(PIT, PIT_JUPITER)
    globs = ",".join(f"{package}.*" for package in library.packages)
    command = [
        *("java", f"-Dsample.seed={SEED}", f"-Dsample.percent={library.sampled_percent}"),
        *("-cp", f"{pit}{os.pathsep}{sampling_plugin(library)}"),
        "org.pitest.mutationtest.commandline.MutationCoverageReport",
        f"--classPath={','.join(library.classpath())}",
        f"--mutableCodePaths={library.classes}",
        f"--targetClasses={globs}",
        f"--targetTests={globs}",
        f"--sourceDirs={library.home / 'src'}",
        f"--reportDir={scratch}",
        "--outputFormats=XML",
        "--skipFailingTests=true",
        # Generous, so that a busy machine does not pass for an endless loop.
        *("--timeoutConst=8000", "--timeoutFactor=3"),
        ",".join(["--jvmArgs=-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m", *library.jvm_flags]),
        *(f"--excludedTestClasses=*{name}" for name in library.left_out),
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
    recordings = library.recordings
    shutil.rmtree(recordings, ignore_errors=True)
    for run in range(runs):
        command = library.test_command(suites.recording_flag(recordings / str(run)))
        result = subprocess.run(command, cwd=library.home, capture_output=True)
        # A few tests need files that the jars lack, and fail.
        if b"tests successful" not in result.stdout:
            raise RuntimeError(
                f"The tests of {library.name} did not end:\n{result.stderr.decode(errors='replace')}"
            )
    return recordings


def coppice(library: Library, *arguments: str | Path) -> str:
    command = [suites.ENGINE, *arguments]
    return subprocess.run(command, cwd=library.home, stdout=subprocess.PIPE, text=True, check=True).stdout


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """As Markdown; the first row is the header."""
    for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]):
        print(f"| {' | '.join(row)} |")
    print()


if __name__ == "__main__":
    for chosen in LIBRARIES:
        if chosen.name in sys.argv[1:] or len(sys.argv) == 1:
            print(mutation_matrix(chosen))
