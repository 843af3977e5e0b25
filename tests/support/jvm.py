"""Compiles small Java programs and runs their tests in real JVMs, under the verifier and JNI checks."""

import json
import os
import re
import shutil
import subprocess
import zipfile
from dataclasses import dataclass
from pathlib import Path

import jars
from products import AGENT, coppice

JUNIT5 = "org.junit.platform:junit-platform-console-standalone:1.14.5"
JUNIT6 = "org.junit.platform:junit-platform-console-standalone:6.1.3"
JUNIT4 = "junit:junit:4.13.2"
DEFAULT_JDK = Path(os.environ.get("JAVA_HOME") or Path(shutil.which("javac")).resolve().parents[1])
QUICK_START = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"]
PARALLEL = [
    "--config=junit.jupiter.execution.parallel.mode.default=concurrent",
    "--config=junit.jupiter.execution.parallel.mode.classes.default=same_thread",
    "--config=junit.jupiter.execution.parallel.enabled=true",
    "--config=junit.jupiter.execution.parallel.config.strategy=fixed",
    "--config=junit.jupiter.execution.parallel.config.fixed.parallelism=4",
]


def join(*entries):
    return os.pathsep.join(str(entry) for entry in entries if entry)


def javac(sources, output, classpath="", release=8, jdk=DEFAULT_JDK, flags=()):
    """`sources` is a directory or a list of files."""
    files = sorted(sources.rglob("*.java")) if isinstance(sources, Path) else sources
    output.mkdir(parents=True, exist_ok=True)
    command = [jdk / "bin/javac", *(f"-J{flag}" for flag in QUICK_START), "--release", str(release), *flags]
    command += ["-encoding", "UTF-8", "-Xlint:all,-options,-serial,-path,-classfile", "-proc:none", "-Werror"]
    command += ["-d", output, "-cp", join(output, classpath), *files]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return output


def make_jar(path, package, classes, files=(), classpath=""):
    work = path.with_suffix("")
    work.mkdir()
    for name, text in classes.items():
        (work / f"{name}.java").write_text(
            text if text.startswith("package") else f"package {package}; {text}"
        )
    compiled = javac(work, work / "classes", join(classpath, jars.classpath(JUNIT5)))
    with zipfile.ZipFile(path, "w") as jar:
        for file in compiled.rglob("*.class"):
            jar.write(file, file.relative_to(compiled))
        for name, text in dict(files).items():
            jar.writestr(name, text)
    return path


def agent_flag(agent=AGENT, /, **options):
    escaped = (
        f"{key}={str(value).replace('%', '%25').replace(',', '%2C')}" for key, value in options.items()
    )
    return f"-agentpath:{agent}={','.join(escaped)}"


def jni_warnings(result):
    return re.findall(r"WARNING in native method.*|.*JNI local refs.*", result.stdout)


def java(*arguments, jdk=DEFAULT_JDK, warns_by_itself=False, **options):
    command = [jdk / "bin/java", "-Xverify:all", "-Xcheck:jni", *QUICK_START, *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    assert warns_by_itself or jni_warnings(result) == [], result.stdout
    return result


def console(*selectors):
    """The main class and arguments that run tests on the JUnit Platform."""
    launcher = "org.junit.platform.console.ConsoleLauncher"
    return [launcher, "execute", "--disable-banner", "--disable-ansi-colors", "--details=summary", *selectors]


def recorded_tests(*recordings):
    """Each test as `export` gives it, by name."""
    lines = coppice("export", *recordings, "--format", "jsonl").stdout.split("\n")
    return {test["name"]: test for test in map(json.loads, filter(None, lines))}


@dataclass
class Program:
    """Production and test classes in a Maven layout."""

    root: Path
    libraries: str

    @classmethod
    def build(cls, sources, root, *coordinates, **options):
        """Compiles `sources`/main and `sources`/test."""
        program = cls(root, jars.classpath(*coordinates))
        javac(sources / "main", program.classes, **options)
        javac(sources / "test", program.test_classes, join(program.classes, program.libraries), **options)
        return program

    @property
    def classes(self):
        return self.root / "target/classes"

    @property
    def test_classes(self):
        return self.root / "target/test-classes"

    def run(self, *arguments, flags=(), libraries=None, **options):
        classpath = join(self.test_classes, self.classes, libraries or self.libraries)
        return java(*flags, "-cp", classpath, *arguments, cwd=self.root, **options)
