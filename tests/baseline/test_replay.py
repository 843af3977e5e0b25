"""tools/replay over a small history. Its judge must be able to find a miss."""

import shlex
import subprocess

import jars
import pytest
from jvm import JUNIT5
from products import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture
def history(fresh_shop, tmp_path):
    shop = fresh_shop.copy(tmp_path / "shop")
    read = 'new java.util.Scanner(new java.io.File("rate.txt")).nextInt()'
    shop.edit("test/TaxTest", "rate() { assertEquals(5,", f"rate() throws Exception {{ assertEquals({read},")
    git = ["git", "-C", shop.root, "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    subprocess.run([*git, "init", "-q"], check=True)
    for rate in "5", "6":
        (shop.root / "rate.txt").write_text(rate)
        subprocess.run([*git, "add", "src", "rate.txt"], check=True)
        subprocess.run([*git, "commit", "-qm", f"Expect {rate}"], check=True)
    return shop


def replay(shop, *options, compiles_apart=False):
    build = "javac -d target/classes src/main/*/*; "
    build += f"javac -d target/test-classes -cp target/classes:{jars.classpath(JUNIT5)} src/test/*/*"
    test = shlex.join(map(str, shop.command("-p=shop", "--reports-dir=target/reports")))
    commands = ["--build", build, "--test", test] if compiles_apart else ["--test", f"{build}; {test}"]
    return subprocess.run(
        [ROOT / "tools/replay", shop.root, *commands, *options], capture_output=True, text=True
    )


def test_it_finds_no_miss_where_there_is_none(history):
    for result in replay(history), replay(history, compiles_apart=True):
        assert result.returncode == 0 and "rate.txt changed" in result.stdout, result.stdout + result.stderr


def test_it_times_an_idle_run_beside_both_commands(history):
    result = replay(history, "--without-tests=true", "--one-test=sleep 0.2")
    assert "with tests skipped and " in result.stdout and "s with one test in each module" in result.stdout


def test_it_finds_a_miss(history):
    result = replay(history, "--option=--ignore=rate.txt")
    assert result.returncode == 1 and "MISSED by coppice" in result.stdout and "TaxTest#rate" in result.stdout


def test_it_refuses_a_build_that_runs_no_test(history):
    result = replay(history, "--test=true")
    assert result.returncode == 1 and "wrote no test report" in result.stderr
