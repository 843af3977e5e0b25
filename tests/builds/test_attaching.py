"""How the agent reaches a build's JVMs, and leaves them again."""

import os
import shlex
import shutil
import signal
import subprocess

import jars
import pytest
import toolchains
from builds import FIRST_TIER, QUICK_MAVEN, copy_library, started, write_plan
from jvm import JUNIT4, JUNIT5, QUICK_START, console, join, recorded_tests
from products import ENGINE, coppice, coppice_json


@pytest.mark.parametrize(("ending", "status"), [(":", 0), ("kill -9 $PPID", -signal.SIGKILL)])
def test_a_daemon_keeps_no_plan(library, edge, tmp_path, ending, status):
    classpath = join(edge.test_classes, library.test_classes, library.classes, jars.classpath(JUNIT4))
    daemon = shlex.join(["java", *QUICK_START, "-cp", classpath, "edge.Daemon", "lending.OldFinesTest"])
    script = f"{daemon} & until [ -e 'first build' ] || ! kill -0 $!; do sleep 0.05; done; {ending}"
    plan = write_plan(tmp_path / "plan", "skip lending.OldFinesTest#testCap\n")
    command = [ENGINE, "run", plan, "--record", "recording", "--", "sh", "-c", script]
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True
    ) as process:
        assert process.wait() == status
        (tmp_path / "go on").touch()
        builds = process.stdout.read().split("next build")
    assert [len(started(build)) for build in builds] == [2, 3, 3]
    assert len(recorded_tests(tmp_path / "recording")) == 2
    assert "stops early" not in coppice("show", tmp_path / "recording").stderr


def test_a_class_archive_is_named_with_a_remedy_that_works(lending, tmp_path):
    (tmp_path / "app").mkdir()
    (tmp_path / "app/pom.xml").write_text("<argLine>-XX:ArchiveClassesAtExit=app.jsa</argLine>")
    (tmp_path / "build.sh").write_text(shlex.join(["java", "-XX:ArchiveClassesAtExit=app.jsa", *lending[1:]]))
    result = coppice("record", "--", "sh", "build.sh", cwd=tmp_path, status=None)
    if result.returncode == 0:
        pytest.skip("this JDK archives classes beside an agent")
    assert "app/pom.xml has -XX:ArchiveClassesAtExit" in result.stderr
    remedy = result.stderr.split("_JAVA_OPTIONS=")[1].split()[0]
    coppice("record", "--", "sh", "build.sh", cwd=tmp_path, env=os.environ | {"_JAVA_OPTIONS": remedy})


@pytest.mark.slow
def test_an_aot_cache_hides_no_test(library, tmp_path):
    jar = shutil.make_archive(tmp_path / "library", "zip", library.classes)
    tests = shutil.make_archive(tmp_path / "tests", "zip", library.test_classes)
    java = toolchains.jdk(25) / "bin/java"
    arguments = ["-cp", join(tests, jar, jars.classpath(JUNIT5)), *console("--select-class=catalog.IsbnTest")]
    subprocess.run([java, "-XX:AOTCacheOutput=app.aot", *arguments], cwd=tmp_path, check=True)
    plan = write_plan(tmp_path / "plan", "skip catalog.IsbnTest#accepts\n")
    result = coppice("run", plan, "--", java, "-XX:AOTCache=app.aot", *arguments, cwd=tmp_path)
    assert sorted(started(result.stdout)) == ["catalog.IsbnTest#acceptsNoTypo", "catalog.IsbnTest#normalizes"]


def test_long_options_do_not_lengthen_the_flag(tmp_path):
    setting = "include=" + ":".join(f"com.acme.part{i}" for i in range(200))
    command = ["record", "--agent", setting, "--", "printenv", "JAVA_TOOL_OPTIONS"]
    result = coppice(*command, cwd=tmp_path, status=1)
    assert result.stdout.startswith("-agentpath:") and "com.acme" not in result.stdout
    assert "JDK 8" not in result.stderr
    crowded = os.environ | {"JAVA_TOOL_OPTIONS": "-Dmine=" + 1000 * "x"}
    assert "JDK 8 ignores all of it" in coppice(*command, cwd=tmp_path, status=1, env=crowded).stderr


@pytest.mark.slow
def test_long_options_on_jdk_8(lending, tmp_path):
    setting = "include=" + ":".join(f"com.acme.part{i}" for i in range(200)) + ":lending"
    command = ["record", "--json", "--agent", setting, "--", toolchains.jdk(8) / "bin/java", *lending[1:]]
    assert '"total_tests": 10' in coppice(*command, cwd=tmp_path).stdout


@pytest.mark.parametrize(
    ("program", "maven", "wrapper", "variable"),
    [
        ("mvn", 4, 3, "MAVEN_OPTS"),
        ("mvn", 3, 4, "JAVA_TOOL_OPTIONS"),
        ("mvnw", 3, 4, "MAVEN_OPTS"),
        ("mvnw", 4, 3, "JAVA_TOOL_OPTIONS"),
        ("ci.sh", 4, 3, "MAVEN_OPTS"),
        ("ci.sh", 3, 3, "JAVA_TOOL_OPTIONS"),
        ("gradlew", 4, 4, "JAVA_TOOL_OPTIONS"),
    ],
)
def test_only_maven_4_with_a_jvm_config_gets_the_flag_in_its_own_variable(
    tmp_path, program, maven, wrapper, variable
):
    for directory in ("bin", ".mvn/wrapper", "module"):
        (tmp_path / directory).mkdir(parents=True)
    for name in {program, "mvn"}:
        (tmp_path / "bin" / name).write_text("env")
        (tmp_path / "bin" / name).chmod(0o755)
    if maven == 4:
        (tmp_path / "bin/JvmConfigParser.java").touch()
    (tmp_path / ".mvn/wrapper/maven-wrapper.properties").write_text(
        f"distributionUrl=apache-maven-{wrapper}.0.0-bin.zip"
    )

    def carriers():
        environment = os.environ | {"PATH": join(tmp_path / "bin", os.environ["PATH"])}
        output = coppice("record", "--", program, cwd=tmp_path / "module", env=environment, status=1).stdout
        return {line.split("=")[0] for line in output.splitlines() if "-agentpath" in line} - {
            "COPPICE_AGENT_FLAG"
        }

    assert carriers() == {"JAVA_TOOL_OPTIONS"}
    (tmp_path / ".mvn/jvm.config").touch()
    assert carriers() == {variable}


@pytest.mark.slow
def test_maven_4_with_a_jvm_config(tmp_path):
    project = copy_library(tmp_path / "library")
    (project / ".mvn").mkdir()
    (project / ".mvn/jvm.config").write_text("-Xss2m\n")
    command = [toolchains.maven("4.0.0-rc-6") / "bin/mvn", "--batch-mode", "test", "-pl", "catalog"]
    options = {"cwd": project, "env": QUICK_MAVEN | {"MAVEN_SKIP_RC": "true"}}
    result = coppice(
        "run", write_plan(tmp_path / "plan"), "--record", "it's a $night", "--", *command, **options
    )
    assert (
        started(result.stdout) == FIRST_TIER["catalog"]
        and "listed twice" not in result.stdout + result.stderr
    )
    assert coppice_json("show", project / "it's a $night")["total_tests"] == len(FIRST_TIER["catalog"])
    assert (
        "--attach maven" in coppice("record", "--attach", "java", "--", *command, status=1, **options).stderr
    )
