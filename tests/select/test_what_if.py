"""What `show --hotspots` says that a change would run is what `select` chooses once it is made."""

import shutil

import pytest
from jvm import JUNIT5, Program, agent_flag, console
from products import coppice_json

SHOP = """package shop;
    public class Shop {
        static Integer rate;
        static int rate() { if (rate == null) rate = compute(); return rate; }
        static int compute() { return 1; }
        static int open() { return 2; }
        static int step() { return 3; }
        static int seed() { return 4; }
        static class Table { static final int SIZE = seed(); static int size() { return SIZE; } }
    }"""
TESTS = """package shop;
    import java.nio.file.*; import java.util.*; import org.junit.jupiter.api.*;
    class ShopTest {
        @Test void rate1() { Shop.rate(); }
        @Test void rate2() { Shop.rate(); }
        @Test void rate3() { Shop.rate(); }
        @Test void size1() { Shop.Table.size(); }
        @Test void size2() { Shop.Table.size(); }
        @Test void file() throws Exception { Shop.open(); Files.readAllBytes(Paths.get("rates.txt")); }
        @Test void bundle1() { Shop.open(); ResourceBundle.getBundle("texts"); }
        @Test void bundle2() { Shop.open(); ResourceBundle.getBundle("texts"); }
        @Test void program() throws Exception { Shop.open(); new ProcessBuilder("true").start().waitFor(); }
        @Test void idle() {}
    }
    @TestMethodOrder(MethodOrderer.OrderAnnotation.class) class StepsTest {
        @Test @Order(1) void first() { Shop.step(); }
        @Test @Order(2) void second() { Shop.open(); }
    }"""


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    root = tmp_path_factory.mktemp("shop")
    files = {"main/Shop.java": SHOP, "test/ShopTest.java": TESTS, "rates.txt": "1", "pom.xml": "<project/>"}
    for name, text in files.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text)
    program = Program.build(root, root, JUNIT5)
    (program.classes / "texts.properties").write_text("a=1")
    (program.classes / "unread.txt").write_text("a")
    flags = [agent_flag(out=root / ".coppice/night")]
    result = program.run(*console("--scan-classpath", program.test_classes), flags=flags)
    assert result.returncode == 0, result.stdout + result.stderr
    return root


@pytest.fixture
def checkout(recorded, tmp_path):
    return shutil.copytree(recorded, tmp_path / "checkout")


def hotspots(checkout, *options):
    return coppice_json("show", "--hotspots", "--all", *options, cwd=checkout)


def assert_select_agrees(checkout, hotspot, *options):
    chosen = coppice_json("select", *options, cwd=checkout)
    assert (len(chosen["tests"]), chosen["time_ms"]) == (hotspot["test_count"], hotspot["time_ms"])
    assert hotspot["rule"] in chosen["rules"].values()


def named(items, name):
    return next(item for item in items if item["name"] == name)


@pytest.mark.parametrize(("method", "value", "count"), [("compute", 1, 5), ("step", 3, 4), ("seed", 4, 4)])
def test_a_method(checkout, method, value, count):
    hotspot = named(hotspots(checkout)["methods"], f"shop.Shop.{method}()")
    assert hotspot["test_count"] == count and hotspot["own_tests"] <= 1
    (checkout / "main/Shop.java").write_text(SHOP.replace(f"return {value};", "return 0;"))
    Program.build(checkout, checkout, JUNIT5)
    assert_select_agrees(checkout, hotspot)


@pytest.mark.parametrize(("method", "value", "count"), [("compute", 1, 3), ("seed", 4, 4)])
def test_an_ignored_field_links_no_tests_but_its_initializer_counts(checkout, method, value, count):
    ignore = ["--ignore", "field:shop.Shop*"]
    found = hotspots(checkout, *ignore)
    hotspot = named(found["methods"], f"shop.Shop.{method}()")
    assert hotspot["test_count"] == count and found["state"] == []
    (checkout / "main/Shop.java").write_text(SHOP.replace(f"return {value};", "return 0;"))
    Program.build(checkout, checkout, JUNIT5)
    assert_select_agrees(checkout, hotspot, *ignore)


@pytest.mark.parametrize(("path", "count"), [("rates.txt", 3), ("target/classes/texts.properties", 4)])
def test_a_file(checkout, path, count):
    before = hotspots(checkout)
    assert len(before["files"]) == 2 and named(before["files"], path)["test_count"] == count
    (checkout / path).write_text("a=2")
    assert_select_agrees(checkout, named(before["files"], path))
    assert hotspots(checkout) == before


def test_state_links_and_what_always_runs(checkout):
    found = hotspots(checkout)
    assert found["has_classes"] and found["observed"]
    assert [(item["name"], item["writers"], item["own_tests"]) for item in found["state"]] == [
        ("shop.Shop.rate", 1, 3)
    ]
    assert {link["rule"] for link in found["links"]} == {"shared-state", "initializer", "declared-order"}
    always = {test: item["rule"] for item in found["always"] for test in item["tests"]}
    assert always == {"shop.ShopTest#idle": "always", "shop.ShopTest#program": "program"}
    assert always == coppice_json("select", cwd=checkout)["rules"]
