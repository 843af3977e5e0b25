"""Real Gradle over samples/library, with a warm daemon, the build cache and the configuration cache."""

import os
import re
import shlex
import shutil
import subprocess
import zipfile
from pathlib import Path

import jars
import pytest
import toolchains
from builds import (
    ALL_TESTS,
    FIRST_TIER,
    SECOND_TIER,
    copy_library,
    find_gradle,
    in_order,
    mirrored,
    started,
    write_plan,
)
from jvm import JUNIT4, recorded_tests
from products import ROOT, coppice

pytestmark = pytest.mark.slow
QUICK_DAEMON = "-Dorg.gradle.jvmargs=-Xmx1g -XX:+UseSerialGC -XX:TieredStopAtLevel=1"


class Project:
    def __init__(self, root):
        self.root = copy_library(root / "my library")
        # A home of its own, so that stopping its daemons stops nobody else's.
        self.environment = os.environ | {"GRADLE_USER_HOME": str(ROOT / "build/gradle-home")}
        self.gradle = [find_gradle(), "--console=plain", "--build-cache", "--max-workers=1", QUICK_DAEMON]
        with (self.root / "settings.gradle").open("a") as settings:
            settings.write("buildCache.local.directory = new File(rootDir, '../cache')\n")

    def plain(self, *arguments):
        result = subprocess.run(
            [*self.gradle, *arguments], cwd=self.root, env=self.environment, capture_output=True, text=True
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def under(self, *arguments, tasks=("test",), **options):
        """Through a script, so that Coppice cannot see that the command is Gradle."""
        script = shlex.join([*self.gradle, *tasks])
        return coppice(*arguments, "--", "sh", "-c", script, cwd=self.root, env=self.environment, **options)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("gradle"))
    yield project
    project.plain("--stop")


def by_module(output):
    """Gradle picks the order of modules."""
    return sorted(started(output), key=lambda test: test.split(".")[0])


def outcomes(output, task):
    return re.findall(rf"^> Task :\w+:{task}\b ?(.*)$", output, re.MULTILINE)


@pytest.mark.parametrize("flags", [[], ["--configuration-cache"]])
def test_a_reduced_run_never_passes_for_a_full_one(project, tmp_path, flags):
    """The first of these also starts the daemon under Coppice."""
    tasks = ["test", *flags]
    (project.root / "catalog/src/main/java/catalog/Edit.java").write_text(
        f"class Edit {{ int x{len(flags)}; }}"
    )
    result = project.under("run", write_plan(tmp_path / "plan"), tasks=tasks)
    assert by_module(result.stdout) == in_order(FIRST_TIER)
    rest = project.under("run", tmp_path / "plan", "--rest", tasks=tasks)
    assert by_module(rest.stdout) == in_order(SECOND_TIER)
    again = project.under(
        "run", write_plan(tmp_path / "other", "run catalog.IsbnTest#accepts\n"), "--rest", tasks=tasks
    )
    assert started(again.stdout) == [] and "as planned" in again.stderr

    output = project.plain(*tasks)
    assert "UP-TO-DATE" not in outcomes(output, "test") and "JAVA_TOOL_OPTIONS" not in output
    assert [test for test in sorted(started(output)) if "notices" not in test] == [
        t for t in ALL_TESTS if "notices" not in t
    ]


def test_it_records_a_task_that_is_up_to_date_and_leaves_the_caches_valid(project, tmp_path):
    project.plain("test")
    assert outcomes(project.plain("test"), "test") == 3 * ["UP-TO-DATE"]
    result = project.under("record", "-o", tmp_path / "recording")
    assert outcomes(result.stdout, "compileTestJava") == 3 * ["UP-TO-DATE"]
    tests = recorded_tests(tmp_path / "recording")
    assert sorted(tests) == ALL_TESTS
    frames = {frame for path in tests["lending.DeskTest#lendsOnce"]["paths"] for frame in path}
    assert "catalog.Shelf.take(java.lang.String)" in frames and not any("Test" in frame for frame in frames)
    assert outcomes(project.plain("test"), "test") == 3 * ["FROM-CACHE"]


def test_shards_over_several_workers(project, tmp_path):
    script = tmp_path / "forks.gradle"
    script.write_text("allprojects { tasks.withType(Test).configureEach { forkEvery = 2 } }")
    plan, tasks = write_plan(tmp_path / "plan"), ["test", "-I", str(script)]
    shards = [started(project.under("run", plan, "--shard", f"{k}/2", tasks=tasks).stdout) for k in (1, 2)]
    assert all(shards) and sorted(shards[0] + shards[1]) == sorted(in_order(FIRST_TIER))


def test_a_filter(project, tmp_path):
    plan = write_plan(tmp_path / "plan", "".join(f"skip {test}\n" for test in in_order(SECOND_TIER)))
    coppice("filter", plan, "--format", "gradle", "-o", tmp_path / "fast.gradle")
    output = project.plain("test", "--init-script", tmp_path / "fast.gradle")
    nested = {"catalog.ShelfTest$Stocked#givesItsBook"}  # whether it is excluded depends on Gradle's version
    assert set(started(output)) - nested == set(in_order(FIRST_TIER))


def test_both_orders(project, tmp_path):
    result = project.under("record", "--order", "both", "-o", tmp_path / "recording")
    usual, backwards = map(started, result.stdout.split("BUILD SUCCESSFUL")[:2])
    assert sorted(usual) == ALL_TESTS
    for module in FIRST_TIER:
        assert [t for t in backwards if t.startswith(module)] == mirrored(
            t for t in usual if t.startswith(module)
        )


def check_plan_and_filter_on_one_project(tmp_path, gradle, *flags):
    project = Project(tmp_path)
    project.gradle = [gradle, "--console=plain", "--no-daemon", QUICK_DAEMON, *flags]
    (project.root / "settings.gradle").write_text("include 'only'")
    (project.root / "build.gradle").unlink()
    tests = project.root / "only/src/test/java"
    tests.mkdir(parents=True)
    methods = "".join(
        f'@org.junit.Test public void {m}() {{ System.out.println("started a.T#{m}"); }}' for m in "xy"
    )
    (tests / "T.java").write_text(f"package a; public class T {{ {methods} }}")
    libraries = ", ".join(f"'{jar}'" for jar in jars.resolve(JUNIT4))
    (project.root / "only/build.gradle").write_text(
        f"plugins {{ id 'java' }}\ndependencies {{ testImplementation files({libraries}) }}\n"
        "test { testLogging.showStandardStreams = true }"
    )
    plan = write_plan(tmp_path / "plan", "skip a.T#x\nrun a.T#y\n")
    assert started(project.under("run", plan).stdout) == ["a.T#y"]
    coppice("filter", plan, "--format", "gradle", "-o", tmp_path / "fast.gradle")
    assert started(project.plain("test", "-I", tmp_path / "fast.gradle")) == ["a.T#y"]


def test_isolated_projects(tmp_path):
    check_plan_and_filter_on_one_project(
        tmp_path, find_gradle(), "-Dorg.gradle.unsafe.isolated-projects=true"
    )


def test_gradle_7(tmp_path):
    check_plan_and_filter_on_one_project(tmp_path, str(toolchains.gradle(7) / "bin/gradle"))


def test_the_wrapper(project, tmp_path):
    """Its distribution is a zip of the Gradle at hand, so that it downloads nothing."""
    home = Path(shutil.which(project.gradle[0])).resolve().parents[1]
    with zipfile.ZipFile(tmp_path / "gradle.zip", "w") as archive:
        for file in [home, *sorted(home.rglob("*"))]:
            archive.write(file, file.relative_to(home.parent))
    project.plain("wrapper", "--gradle-distribution-url", (tmp_path / "gradle.zip").as_uri())
    environment = project.environment | {"GRADLE_OPTS": "-Dorg.gradle.daemon=false"}
    command = ["./gradlew", "--console=plain", ":lending:test"]
    result = coppice("run", write_plan(tmp_path / "plan"), "--", *command, cwd=project.root, env=environment)
    shutil.rmtree(Path(environment["GRADLE_USER_HOME"], "wrapper"))
    assert started(result.stdout) == FIRST_TIER["lending"]


@pytest.mark.parametrize("flags", [[], ["--configuration-cache"]])
def test_coppice_test_leaves_a_task_alone_unless_a_test_is_due(project, tmp_path, flags):
    def run(*options, tasks=("test",), **more):
        return project.under("test", "--baseline", tmp_path, *options, tasks=[*tasks, *flags], **more).stdout

    assert sorted(started(run())) == ALL_TESTS
    assert outcomes(run(), "test") == 3 * ["UP-TO-DATE"]
    assert outcomes(run(tasks=["cleanTest", "test"]), "test") == 3 * ["FROM-CACHE"]
    assert started(run("--keep", "*#testCap")) == ["lending.OldFinesTest#testCap"]
    named = [":catalog:test", "--tests", "*IsbnTest.normalizes"]
    assert started(run(tasks=named)) == started(run(tasks=named)) == ["catalog.IsbnTest#normalizes"]
    run(tasks=[":catalog:test", "--tests", "NoSuchTest"], status=1)

    fines = project.root / "lending/src/main/java/lending/Fines.java"
    fines.write_text(fines.read_text().replace(", 500)", " + 0, 500)"))
    output = run()
    assert "lending.OldFinesTest#testCap" in started(output) and "DeskTest" not in output
    assert "lending.DeskTest#lendsOnce" in started(project.plain("test", *flags))


@pytest.mark.parametrize("flags", [[], ["--configuration-cache"]])
@pytest.mark.parametrize("setting", ["options.parallel = 'methods'", "forkEvery = 1"])
def test_coppice_test_counts_how_the_task_runs_its_tests(project, tmp_path, flags, setting):
    script = tmp_path / "settings.init.gradle"
    script.write_text(f"projectsEvaluated {{ it.rootProject.project(':notices').test {{ {setting} }} }}")

    def run(*words):
        tasks = [":notices:test", "--rerun", *flags, *words]
        return set(started(project.under("test", "--baseline", tmp_path / "baseline", tasks=tasks).stdout))

    everything = run()
    assert everything and run() == set()
    assert run("-I", str(script)) == everything


COVERAGE_GATE = """
project(':lending') {
    apply plugin: 'jacoco'
    jacoco.toolVersion = '0.8.16'
    jacocoTestReport.reports { csv.required = true; html.required = false }
    jacocoTestCoverageVerification.violationRules { rule { limit { minimum = 0.8 } } }
}
"""


def test_coverage_keeps_jacocos_report_and_gate_as_in_a_full_run(tmp_path, request):
    project = Project(tmp_path)
    request.addfinalizer(lambda: project.plain("--stop"))
    with (project.root / "build.gradle").open("a") as build:
        build.write(COVERAGE_GATE)
    tasks = [":lending:test", ":lending:jacocoTestReport", ":lending:jacocoTestCoverageVerification"]
    report = project.root / "lending/build/reports/jacoco/test/jacocoTestReport.csv"

    def edit(old, new):
        fines = project.root / "lending/src/main/java/lending/Fines.java"
        fines.write_text(fines.read_text().replace(old, new))

    def run_with_coverage():
        ran = started(project.under("test", "--coverage", tasks=tasks).stdout)
        partial = report.read_text()
        everything = started(project.plain(*tasks))
        assert partial == report.read_text()
        return set(ran), set(everything)

    ran, everything = run_with_coverage()
    assert ran == everything
    edit(", 500)", " + 0, 500)")
    ran, everything = run_with_coverage()
    assert "lending.OldFinesTest#testCap" in ran and ran < everything
    edit(" + 0, 500)", " * 1, 500)")
    assert "so a coverage gate fails" in project.under("test", tasks=tasks, status=1).stderr
    run_with_coverage()
