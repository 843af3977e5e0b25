"""Under --coverage, JaCoCo's own report equals that of a full run."""

import subprocess

import jars
import pytest
from daily import ALL, LABEL, RATE, REGION, TILL, TOTAL
from jvm import java

AGENT = "org.jacoco:org.jacoco.agent:0.8.16:runtime"
REPORTER = "org.jacoco:org.jacoco.cli:0.8.16:nodeps"


class Covered:
    def __init__(self, shop):
        self.shop, self.data = shop, shop.root / "target/jacoco data.exec"

    def command(self, more=""):
        self.data.unlink(missing_ok=True)
        agent = jars.resolve(AGENT)[0]
        return self.shop.command(flags=[f"-javaagent:{agent}=destfile={self.data},includes=shop.*{more}"])

    def report(self):
        csv, reporter = self.shop.root / "target/report.csv", jars.resolve(REPORTER)[0]
        java(
            "-jar",
            reporter,
            "report",
            self.data,
            "--classfiles",
            "target/classes",
            "--csv",
            csv,
            cwd=self.shop.root,
        )
        return csv.read_text()

    def check(self):
        result = self.shop.test("--coverage", command=self.command())
        report = self.report()
        subprocess.run(self.command(), cwd=self.shop.root, check=True, capture_output=True)
        assert report == self.report()
        return result


@pytest.fixture(scope="module")
def first(fresh_shop, tmp_path_factory):
    covered = Covered(fresh_shop.copy(tmp_path_factory.mktemp("covered") / "shop"))
    assert covered.shop.ran("--coverage", command=covered.command()) == ALL
    return covered.shop


@pytest.fixture
def covered(first, tmp_path):
    return Covered(first.copy(tmp_path / "shop"))


def test_a_class_with_other_bytes_runs_all_its_tests_and_no_others(covered):
    covered.shop.edit(
        "main/Cart", "public class", "// JaCoCo's data holds for no other line numbers.\npublic class"
    )
    result = covered.check()
    assert result["rules"] == {LABEL: "coverage", TOTAL: "coverage"}
    assert covered.check()["tests"] == []


def test_coverage_that_a_test_gives_up_is_not_carried(covered):
    covered.shop.edit("test/TaxTest", "assertNotNull(Tax.till());", 'Cart.label("");')
    result = covered.check()
    assert (set(result["tests"]), result["passes"]) == ({TILL, RATE, REGION}, 2)


@pytest.mark.slow
def test_runs_without_the_option_leave_no_stale_data(covered):
    covered.shop.edit(
        "test/TaxTest", "Tax.on(50));", "Tax.on(50)); Tax.exempt = true; Tax.on(1); Tax.exempt = false;"
    )
    covered.shop.test(command=covered.command())
    assert RATE in covered.check()["tests"]


def test_an_agent_that_overwrites_its_file_runs_everything(covered):
    result = covered.shop.test("--coverage", command=covered.command(",append=false"))
    assert set(result["tests"]) == ALL and "does not append" in result["reasons"][RATE]
