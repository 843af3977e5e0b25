"""Real test suites, from the `tests` jars that Apache Commons publishes, laid out as Maven would.

python3 tools/suites.py NAME [JVM_FLAG...]    runs one
"""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import jars

ROOT = Path(__file__).resolve().parent.parent
AGENT = ROOT / "build" / "libcoppice.so"
ENGINE = ROOT / "build" / "coppice"
JUNIT5 = "org.junit.platform:junit-platform-console-standalone:1.14.5"
JUNIT4 = "junit:junit:4.13.2"
# Java 8 has nothing to open, and is told to ignore these flags.
OPEN_JDK = ["-XX:+IgnoreUnrecognizedVMOptions"] + [
    f"--add-opens=java.base/java.{name}=ALL-UNNAMED"
    for name in ("lang", "lang.reflect", "util", "time", "time.chrono")
]


@dataclass(frozen=True)
class Suite:
    artifact: str
    libraries: tuple[str, ...]  # the test framework first
    classes: str  # a pattern for the test classes to run
    flags: tuple[str, ...] = ()  # for the JVM

    @property
    def directory(self) -> Path:
        return ROOT / "build" / "suites" / "-".join(self.artifact.split(":")[1:])

    def prepare(self) -> None:
        if self.directory.exists():
            return
        partial = self.directory.with_name(f"{self.directory.name}.{os.getpid()}")
        shutil.rmtree(partial, ignore_errors=True)
        for coordinate, name in ((self.artifact, "classes"), (f"{self.artifact}:tests", "test-classes")):
            with zipfile.ZipFile(jars.resolve(coordinate)[0]) as archive:
                archive.extractall(partial / "target" / name)
        # Some tests open their resources where the source tree has them.
        (partial / "src/test").mkdir(parents=True)
        (partial / "src/test/resources").symlink_to("../../target/test-classes")
        try:
            partial.rename(self.directory)
        except OSError:
            if not self.directory.exists():
                raise
            shutil.rmtree(partial)  # another process was faster

    def library_jars(self) -> list[Path]:
        own = jars.resolve(self.artifact)[0]
        return [jar for jar in jars.resolve(*self.libraries, self.artifact) if jar != own]

    def test_classes(self) -> list[str]:
        base = self.directory / "target/test-classes"
        names = (".".join(file.relative_to(base).with_suffix("").parts) for file in base.rglob("*Test.class"))
        return sorted(
            name for name in names if re.fullmatch(self.classes, name) and not re.search(r"\$|Abstract", name)
        )

    def command(self, flags: Sequence[str] = (), java: str = "java") -> list[str]:
        """To be run in `directory`."""
        self.prepare()
        classpath = os.pathsep.join(["target/test-classes", "target/classes", *map(str, self.library_jars())])
        launch = [java, *flags, *self.flags, *OPEN_JDK, "-Dfile.encoding=UTF-8", "-cp", classpath]
        if self.libraries[0] == JUNIT4:
            return [*launch, "org.junit.runner.JUnitCore", *self.test_classes()]
        launch += ["org.junit.platform.console.ConsoleLauncher", "execute", "--disable-banner"]
        return [*launch, "--details=summary", *(f"--select-class={name}" for name in self.test_classes())]

    def run(self, flags: Sequence[str] = (), java: str = "java") -> subprocess.CompletedProcess[str]:
        command = self.command(flags, java)
        return subprocess.run(command, cwd=self.directory, capture_output=True, text=True, errors="replace")


class SampleSuite(Suite):
    """The Maven project in samples/ that has the artifact's name."""

    def prepare(self) -> None:
        listing = self.directory / "target/libraries"
        if listing.exists():
            return
        shutil.copytree(ROOT / "samples" / self.artifact.split(":")[1], self.directory, dirs_exist_ok=True)
        goals = ["test-compile", jars.LIST_CLASSPATH, f"-Dmdep.outputFile={listing}"]
        subprocess.run(["mvn", "-B", "-q", *goals], cwd=self.directory, check=True)

    def library_jars(self) -> list[Path]:
        listed = (self.directory / "target/libraries").read_text().split(os.pathsep)
        return [*jars.resolve(*self.libraries), *map(Path, listed)]


def outcomes(output: str) -> list[str]:
    """The runner's counts, and each test that failed."""
    platform = r"^\[ *(\d+ (?:tests|containers) \w+)|^ +(\w+Source \[.*)"
    junit4 = r"^OK \((\d+ tests?)\)|^(Tests run: .*)|^\d+\) (.*\))$"
    pattern = f"{platform}|{junit4}"
    return sorted("".join(groups) for groups in re.findall(pattern, output, re.MULTILINE))


def recording_flag(directory: Path) -> str:
    shutil.rmtree(directory, ignore_errors=True)
    return f"-agentpath:{AGENT}=out={str(directory).replace('%', '%25').replace(',', '%2C')}"


PIONEER = "org.junit-pioneer:junit-pioneer:1.9.1"
EASYMOCK = "org.easymock:easymock:5.6.0"
LANG = "org.apache.commons:commons-lang3:3.20.0"

# Where a pattern leaves classes out, they sleep or run for minutes, which would hide the agent's cost.
SUITES = {
    "lang": Suite(
        LANG,
        (JUNIT5, PIONEER, EASYMOCK, "org.apache.commons:commons-text:1.15.0"),
        r"(?!.*\.(concurrent|time)\.|.*(Concurrency|Thread|Random)).*",
    ),
    "collections": Suite(
        "org.apache.commons:commons-collections4:4.4",
        (JUNIT4, EASYMOCK, LANG),
        r"(?!.*\.(Bulk|PassiveExpiringMap)Test).*",
    ),
    "math": Suite(
        "org.apache.commons:commons-math3:3.6.1",
        (JUNIT4,),
        r".*\.math3\.(analysis\.(?!interpolation)|complex\.|fraction\.|geometry\.euclidean\.|linear\.|transform\.).*",
    ),
    "jexl": Suite(
        "org.apache.commons:commons-jexl3:3.2.1", (JUNIT4,), r"(?!.*(Callable|Synchronized|Cache)).*"
    ),
    "codec": Suite(
        "commons-codec:commons-codec:1.20.0",
        (JUNIT5, LANG, "commons-io:commons-io:2.21.0"),
        r"(?!.*(Performance|Crypt|Digest|Base64Test|MurmurHash3)).*",
    ),
    "bookings": SampleSuite("com.acme:bookings:1.0", (JUNIT5,), r".*"),
}
# The longest classes of Math, and those that repeat MersenneTwisterTest for another generator.
LONG_IN_MATH = (
    r"BOBYQA|CMAES|optimization\.fitting\.Polynomial|PSquarePercentile|KolmogorovSmirnovTestTest|FastMathTest"
    r"|random\.(Well|ISAAC|BitsStream|RandomGeneratorFactory)"
)
FLAKY_IN_MATH = "MicrosphereProjection"  # draws unseeded points, and fails about one run in 100
SUITES["math-rest"] = replace(
    SUITES["math"], classes=rf"(?!{SUITES['math'].classes}|.*({LONG_IN_MATH}|{FLAKY_IN_MATH})).*"
)
SUITES["codec-parallel"] = replace(
    SUITES["codec"],
    flags=tuple(
        f"-Djunit.jupiter.execution.parallel.{setting}"
        for setting in ("enabled=true", "mode.classes.default=concurrent")
    ),
)

if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in SUITES:
        sys.exit(f"usage: suites.py {'|'.join(SUITES)} [JVM_FLAG...]")
    chosen = SUITES[sys.argv[1]]
    sys.exit(subprocess.run(chosen.command(sys.argv[2:]), cwd=chosen.directory).returncode)
