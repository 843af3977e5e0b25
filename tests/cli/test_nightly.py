"""The nightly recipe, on real JVMs over samples/shop."""

import os
import shutil
import subprocess

import jars
import pytest
from jvm import JUNIT4, JUNIT5, QUICK_START, agent_flag, console, java, javac, join
from products import ENGINE, ROOT, coppice, coppice_json


class Shop:
    def __init__(self, root):
        self.root = shutil.copytree(ROOT / "samples/shop", root / "my shop")
        self.state = self.root / ".coppice-nightly"
        classes, tests, junit = (
            self.root / "target/classes",
            self.root / "target/test-classes",
            jars.classpath(JUNIT5),
        )
        javac(self.root / "src", classes)
        javac(self.root / "test", tests, join(classes, junit))
        self.command = [
            "java",
            *QUICK_START,
            "-cp",
            join(tests, classes, junit),
            *console("--select-package=shop"),
        ]

    def edit(self, name, *replacements):
        path = self.root / f"src/shop/{name}.java"
        source = path.read_text()
        for old, new in replacements:
            assert old in source
            source = source.replace(old, new)
        path.write_text(source)
        javac([path], self.root / "target/classes")

    def nightly(self, *arguments, status=0, **settings):
        # Time fails no check here, because a test must pass on a machine under any load.
        settings = {"COPPICE": str(ENGINE), "NIGHTLY_DIFF": "--fail-on uncovered,failed", **settings}
        script = ROOT / "samples/nightly/nightly.sh"
        result = subprocess.run(
            [script, *arguments], cwd=self.root, env=os.environ | settings, capture_output=True, text=True
        )
        assert result.returncode == status, result.stdout + result.stderr
        return result.stdout

    def nights(self):
        return sorted((self.state / "nights").iterdir())


@pytest.fixture
def shop(tmp_path):
    return Shop(tmp_path)


def test_three_nights(shop):
    assert "first night" in shop.nightly("all", "--", *shop.command)
    first_night = shop.nights()
    assert "No check failed" in shop.nightly("all", "--", *shop.command)

    shop.edit(
        "Checkout",
        (
            "bank.refund(cart.total());",
            "for (int i = 0; i < 20; i++) bank.charge(i == 0 ? -cart.total() : 0);",
        ),
    )
    shop.nightly("all", "--", *shop.command, status=1, NIGHTLY_KEEP="2")
    summary = (shop.state / "summary.md").read_text()
    assert summary.startswith("## Failed: 1 uncovered method\n")
    assert (
        "`shop.Bank.refund(int)`\n  - was called from `Checkout.cancel(Cart)` in `CheckoutTest#refunds`"
        in summary
    )
    assert "new calls to `Bank.charge(int)` from `Checkout.cancel(Cart)`" in summary
    assert "runs changed code in `Checkout.cancel(Cart)`" in summary
    assert "shop.Bank.refund(int)" in (shop.state / "report.html").read_text()
    assert len(shop.nights()) == 2 and first_night[0] not in shop.nights()

    # A night on which no test runs must spoil neither the baseline nor the plan.
    before = shop.nights(), (shop.state / "fast.plan").read_text()
    shop.nightly("all", "--", "false", status=2)
    assert (shop.nights(), (shop.state / "fast.plan").read_text()) == before


@pytest.mark.slow
def test_shards_as_the_workflow_runs_them(shop, tmp_path):
    for _ in range(2):
        for shard in ("1/2", "2/2"):
            shop.nightly("shard", shard, "--", *shop.command)
            shutil.copytree(shop.state / "tonight", tmp_path / "artifacts", dirs_exist_ok=True)
        shutil.rmtree(shop.state / "tonight")
        shutil.move(tmp_path / "artifacts", shop.state / "tonight")
        shop.nightly("review")
    coppice("record", "-o", tmp_path / "whole", "--", *shop.command, cwd=shop.root)
    for night in shop.nights():
        result = coppice_json("diff", night, tmp_path / "whole", "--fail-on", "paths")
        assert (result["tests_added"], result["paths_gained"], result["paths_unstable"]) == ([], 0, 0)


def orders_of(nights):
    return [(night / "order").read_text().strip() for night in nights]


def test_a_rerun_replaces_its_night_and_the_order_alternates(shop):
    shop.nightly("all", "--", *shop.command, NIGHTLY_ID="1")
    assert "first night" in shop.nightly("all", "--", *shop.command, NIGHTLY_ID="1")
    assert orders_of(shop.nights()) == ["usual"]
    plan = (shop.state / "fast.plan").read_text()
    for _ in range(2):
        assert "opposite order" in shop.nightly("all", "--", *shop.command, NIGHTLY_ID="2")
    assert (
        orders_of(shop.nights()) == ["usual", "reversed"] and (shop.state / "fast.plan").read_text() == plan
    )
    shop.nightly("all", "--", *shop.command, NIGHTLY_ID="1", status=2)
    assert len(shop.nights()) == 2


def test_shards_that_do_not_add_up_are_refused(shop, tmp_path):
    shop.nightly("shard", "1/2", "--", *shop.command)
    shop.nightly("review", status=2)
    assert "Only 1 of 2 shards" in (shop.state / "summary.md").read_text()
    shutil.move(shop.state / "tonight", tmp_path / "first")
    (shop.state / "shards.plan").write_text("# coppice plan 1\nrun shop.CheckoutTest#refunds\n")
    shop.nightly("shard", "2/2", "--", *shop.command)
    shutil.copytree(tmp_path / "first", shop.state / "tonight", dirs_exist_ok=True)
    shop.nightly("review", status=2)
    assert "did not start from the same" in (shop.state / "summary.md").read_text()
    assert not (shop.state / "nights").exists()


@pytest.mark.slow
def test_explain_names_the_change_behind_a_selected_test(shop):
    coppice("record", "--", *shop.command, cwd=shop.root)
    shop.edit("Bank", ("request(-cents);", "request(0 - cents + 1);"))
    coppice("select", "-o", "changed.plan", cwd=shop.root)
    kept = coppice("explain", "changed.plan", "CheckoutTest#refunds", cwd=shop.root).stdout
    assert "Because: " in kept and "shop.Bank.refund(int)" in kept.splitlines()[1]
    skipped = coppice("explain", "changed.plan", "CheckoutTest#charges", cwd=shop.root).stdout
    assert "No change since the recording can affect it" in skipped


COLLECTING_TEST = """
public class PauseTest {
    static final Object[] LIVE = java.util.stream.Stream.generate(Object::new).limit(500_000).toArray();

    @org.junit.Test
    public void collects() {
        for (int i = Integer.getInteger("collections"); i > 0; i--) System.gc();
    }
}
"""


@pytest.mark.slow
def test_collector_pauses_count_as_waiting(tmp_path):
    (tmp_path / "PauseTest.java").write_text(COLLECTING_TEST)
    classpath = join(
        javac(tmp_path, tmp_path / "test-classes", jars.classpath(JUNIT4)), jars.classpath(JUNIT4)
    )
    for count in (0, 20):
        flags = agent_flag(out=tmp_path / str(count)), f"-Dcollections={count}"
        java(*flags, "-cp", classpath, "org.junit.runner.JUnitCore", "PauseTest", check=True)
    assert coppice_json("diff", tmp_path / "0", tmp_path / "20", "--fail-on", "none")["waited_share"] > 0.9
