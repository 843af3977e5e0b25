"""`select` on code that runs before any test class does: JUnit 4's @Parameters, a suite() and a listener."""

import re
import shutil

import pytest
from jvm import JUNIT4, Program, agent_flag
from products import coppice_json

SHOP = """package shop;
    public class Shop {
        public static int rows() { return 1; }
        public static int greeting() { return 2; }
        public static void open() {}
        @Override public String toString() { return String.valueOf(3); }
    }"""
TESTS = {
    "RowsTest": """@RunWith(Parameterized.class) public class RowsTest {
        @Parameterized.Parameters public static Object[] rows() {
            return new Object[] {Shop.rows() * String.format("%s", new Shop()).length()};
        }
        @Parameterized.Parameter public int row;
        @Test public void row() { Shop.open(); Assert.assertEquals(1, row); }
    }""",
    "Built": """@RunWith(AllTests.class) public class Built {
        public static junit.framework.Test suite() {
            junit.framework.TestSuite all = new junit.framework.TestSuite();
            all.addTest(new CaseTest(Shop.rows()));
            return all;
        }
    }""",
    "CaseTest": """public class CaseTest extends junit.framework.TestCase {
        final int row;
        CaseTest(int row) { super("testRow"); this.row = row; }
        public void testRow() { Shop.open(); assertEquals(1, row); }
    }""",
    "PlainTest": "public class PlainTest { @Test public void plain() { Shop.open(); } }",
    "Listening": """public class Listening extends org.junit.runner.notification.RunListener {
        @Override public void testRunStarted(Description all) { Shop.greeting(); }
        public static void main(String[] words) {
            JUnitCore core = new JUnitCore();
            core.addListener(new Listening());
            core.run(RowsTest.class, PlainTest.class);
        }
    }""",
}
IMPORTS = "package shop; import org.junit.*; import org.junit.runner.*; import org.junit.runners.*;"


def build(root, shop):
    files = {"main/Shop": shop} | {f"test/{name}": f"{IMPORTS} {text}" for name, text in TESTS.items()}
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / f"{name}.java").write_text(text)
    return Program.build(root, root, JUNIT4)


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    program = build(tmp_path_factory.mktemp("outside"), SHOP)
    program.run(
        "org.junit.runner.JUnitCore",
        "shop.RowsTest",
        "shop.Built",
        "shop.PlainTest",
        flags=[agent_flag(out=program.root / "plain")],
    )
    program.run("shop.Listening", flags=[agent_flag(out=program.root / "listening")])
    return program


def select_after(recorded, tmp_path, old, recording):
    checkout = shutil.copytree(recorded.root, tmp_path / "checkout")
    build(checkout, SHOP.replace(old, re.sub(r"\d", "77", old)))
    return coppice_json("select", recording, cwd=checkout)


@pytest.mark.parametrize("old", ["return 1;", "valueOf(3)"], ids=["called", "called back"])
def test_what_makes_the_rows_belongs_to_their_class(recorded, tmp_path, old):
    assert select_after(recorded, tmp_path, old, "plain")["rules"] == {
        "shop.RowsTest#row": "outside",
        "shop.CaseTest#testRow": "outside",
    }


def test_what_a_listener_runs_belongs_to_the_whole_jvm(recorded, tmp_path):
    result = select_after(recorded, tmp_path, "return 2;", "listening")
    assert "ran outside every test class" in result["everything"]
    assert sorted(result["tests"]) == ["shop.PlainTest#plain", "shop.RowsTest#row"]
