"""What a runner tells the test framework reaches the JVM in no option or property, and can fail any test."""

import pytest
from builds import MAVEN, QUICK_MAVEN
from daily import ALL
from products import coppice
from small_maven import Project

JUPITER = "org.junit.jupiter:junit-jupiter:5.9.3"  # Surefire 2 can run it
TIMEOUT = """<properties><configurationParameters>junit.jupiter.execution.timeout.default = 10 ms
    spare=0</configurationParameters></properties>"""
SLEEPER = "class ATest { @Test void a() throws Exception { Thread.sleep(200); } }"


def project_with(root, surefire="3.5.6", **classes):
    project = Project(root, surefire, "import org.junit.jupiter.api.*;", JUPITER)
    project.write(**classes)
    return project


def configure(project, settings):
    pom = (project.root / "pom.xml").read_text()
    project.file("pom.xml", pom.replace("<argLine>", f"{settings}<argLine>"))


@pytest.mark.parametrize(
    ("surefire", "forks"),
    [
        ("3.6.1", 1),
        pytest.param("3.5.6", 2, marks=pytest.mark.slow),
        pytest.param("2.22.2", 1, marks=pytest.mark.slow),
    ],
)
def test_a_new_parameter_of_junit_runs_everything(tmp_path, surefire, forks):
    project = project_with(tmp_path, surefire, ATest=SLEEPER)
    configure(project, f"<forkCount>{forks}</forkCount>")
    project.test()
    configure(project, TIMEOUT)
    result = project.test(status=1)
    assert result["failures"] == ["shop.ATest#a"]
    assert result["reasons"] == {"shop.ATest#a": "the JVM's test runner settings changed"}


@pytest.mark.slow
def test_classes_that_come_to_share_a_jvm_run_again(tmp_path):
    first = '{{ @Test void a() {{ Assertions.assertTrue(java.security.Security.getProperty("{0}") == null);'
    first += ' java.security.Security.setProperty("{0}", "taken"); }} }}'
    project = project_with(
        tmp_path, **{name: f"class {name} {first.format('x')}" for name in ("ATest", "BTest")}
    )
    assert len(project.test("-DreuseForks=false")["tests"]) == 2
    assert project.test("-DreuseForks=false")["tests"] == []
    assert len(project.test(status=1)["failures"]) == 1


@pytest.mark.slow
def test_a_recording_seeds_the_same_settings_and_a_new_surefire_keeps_them(tmp_path):
    project = project_with(tmp_path, "3.5.2", ATest=SLEEPER)
    configure(project, TIMEOUT.replace("10 ms", "1 m"))
    coppice("record", "-o", "night", "--", *MAVEN, "test", cwd=tmp_path, env=QUICK_MAVEN)
    assert project.test(options=["--from", "night"])["tests"] == []
    project.file("pom.xml", (tmp_path / "pom.xml").read_text().replace("3.5.2", "3.5.6"))
    assert project.test()["tests"] == []


def test_a_parameter_of_the_console_launcher_counts_too(shop):
    command = shop.command("--select-package=shop", "--config=junit.jupiter.execution.timeout.default=1 m")
    assert [shop.ran(command=command), shop.ran(command=command), shop.ran()] == [ALL, set(), set()]
