"""The report, used in headless Chromium as a person would use it."""

import contextlib
import random
import time

import pytest
from browser import chromium, console_errors, open_page
from products import coppice
from recordings import FAILED, PASSED, Jvm, ids, number, write_recording

# Without selenium the `browser` fixture skips every test that uses these.
with contextlib.suppress(ImportError):
    from selenium.webdriver import ActionChains, Keys
    from selenium.webdriver.support.ui import WebDriverWait

SHOP = {
    "p.Cart#adds": (10, ["add;check", "add;store", "add;log"]),
    "p.Cart#totals": (20, ["total;round"]),
    "p.Cart#both": (60, ["add;check", "total;round"]),
    "p.Cart#broken": (10, ["refund"], {"outcome": FAILED}),
}


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def show(browser, tmp_path):
    def write_and_open(*arguments, scheme="light"):
        coppice("report", *arguments, "-o", tmp_path / "report.html")
        open_report(browser, tmp_path / "report.html", scheme)
        return browser

    yield write_and_open
    assert console_errors(browser) == []


@pytest.fixture
def shop(tmp_path):
    return write_recording(tmp_path / "shop", SHOP)


def open_report(browser, path, scheme="light"):
    open_page(browser, path, scheme)
    state = WebDriverWait(browser, 60, 0.02).until(lambda _: script(browser, "document.body.dataset.state"))
    assert state == "ready"


def script(page, expression):
    return page.execute_script(f"return {expression}")


def find(page, selector):
    return page.find_element("css selector", selector)


def texts(page, selector):
    return script(page, f"[...document.querySelectorAll('{selector}')].map((node) => node.textContent)")


def listed(page):
    return texts(page, "#test-rows td:first-child button")


def test_summary_and_table(show, shop):
    page = show(shop)
    assert find(page, "h1").text == "A reduced suite saves 60% of the test time and covers the same paths"
    assert script(page, "performance.getEntriesByType('resource').length") == 0
    assert len(texts(page, "#curves .line")) == 2
    assert texts(page, "#test-rows tr:first-child td")[:4] == ["Cart#both", "60 ms", "2", "0"]
    assert sorted(texts(page, "#test-rows tr:first-child li")) == ["Cart#adds", "Cart#totals"]
    find(page, "th:nth-child(4) button").send_keys(Keys.ENTER)
    assert listed(page)[0] == "Cart#adds"
    find(page, "#test-kind").send_keys("Failed")
    assert listed(page) == ["Cart#broken"]


def test_the_tree_by_keyboard(show, shop):
    page = show(shop)
    find(page, "#tree").send_keys(Keys.DOWN, Keys.DOWN)
    assert find(page, "#node-name").text == "p.App"
    find(page, "#tree").send_keys(Keys.DOWN, Keys.DOWN)
    assert find(page, "#node-name").text == "p.App.check()"
    assert texts(page, "#node-tests button") == ["Cart#adds", "Cart#both"]
    find(page, "#tree").send_keys(Keys.RIGHT, Keys.RIGHT, Keys.LEFT)
    assert find(page, "#node-name").text == "p.App.store()"
    find(page, "#tree-search").send_keys("ROUND", Keys.ENTER)
    assert (find(page, "#node-name").text, find(page, "#tree-matches").text) == ("p.App.round()", "1 of 1")
    find(page, "#tree-list").send_keys(Keys.ENTER)
    assert listed(page) == ["Cart#both", "Cart#totals"]


def test_a_click_zooms(show, shop):
    page = show(shop)
    tree = find(page, "#tree")

    def click_first_call(share):
        x, y = (share - 0.5) * tree.size["width"], 66 - tree.size["height"] / 2
        ActionChains(page, duration=0).move_to_element_with_offset(tree, x, y).click().perform()
        return find(page, "#node-name").text

    assert click_first_call(0.7) == "p.App.total()"
    assert click_first_call(0.1) == "p.App.total()"
    find(page, "#tree-reset").click()
    assert click_first_call(0.1) == "p.App.add()"


def test_plans_that_give_up_paths_or_only_order(show, shop, tmp_path):
    plan = tmp_path / "quick.plan"
    plan.write_text("# coppice plan 1\nskip p.Cart#adds\n")
    page = show(shop, "--plan", plan)
    assert find(page, "h1").text == "The plan saves 10% of the test time and covers 50% of the paths"
    assert "loses 2 paths" in find(page, "#test-rows").text
    assert "not under the plan" in find(page, "#tree-legend").text
    plan.write_text(
        "# coppice plan 1\nrun p.Cart#both\nrun p.Cart#adds\nrun p.Cart#totals\nrun p.Cart#broken\n"
    )
    page = show(shop, "--plan", plan)
    assert find(page, "h1").text == "The plan covers 90% of the paths after 70 ms, against 30 ms"


def test_nights_add_trends_and_the_diff(show, shop, tmp_path):
    page = show(shop, write_recording(tmp_path / "tonight", SHOP | {"p.Cart#totals": (900, ["total;round"])}))
    assert find(page, "#verdict").text == "Failed: 1 slower test"
    assert "p.Cart#totals: 900 ms, up from 20.0 ms" in find(page, "#outline").text
    assert texts(page, "#trends b") == ["980 ms", "4", "5", "1"]
    assert texts(page, "#test-rows tr:first-child title") == ["20 ms, 900 ms"]


def test_themes(show, shop):
    def brightness(page):
        return int(script(page, "getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]"))

    assert brightness(show(shop)) > 200
    page = show(shop, scheme="dark")
    assert brightness(page) < 50
    find(page, "#theme").click()
    assert brightness(page) > 200


def test_names_stay_text(show, tmp_path):
    odd = "</script><!--<img src=x id=made> {{data}} &amp; \"'\u2028\U0001f600"
    for name, ms in (("old", 1), (odd.replace("/", ""), 500)):
        with Jvm(tmp_path / "nights" / name) as jvm:
            jvm.test(f"p.A#{odd}", ms, [[odd]])
            jvm.test(b"p.A#\xff", 1, ["a"])
    page = show(tmp_path / "nights/old", jvm.directory)
    find(page, "#tree-search").send_keys("img", Keys.ENTER)
    assert texts(page, "#node-name") == [f"p.App.{odd}()"]
    assert listed(page) == [f"A#{odd}", "A#\\xff"]
    assert texts(page, "#outline .item .name") == [f"p.A#{odd}"]
    assert script(page, "document.querySelectorAll('#made, img').length") == 0


@pytest.mark.parametrize("rows", ["t1,0,\n", "t1,4,r1 r2\nt2,0,r1\n"], ids=["empty", "plain"])
def test_matrices(show, tmp_path, rows):
    matrix = tmp_path / "matrix.csv"
    matrix.write_text(f"test,cost,requirements\n{rows}")
    page = show(matrix)
    assert listed(page)[0] == "t1"
    assert not any(word in find(page, "main").get_attribute("innerHTML") for word in ("NaN", "undefined"))


def test_refusals_leave_the_old_page(shop, tmp_path):
    page = tmp_path / "report.html"
    page.write_text("yesterday")
    times = write_recording(tmp_path / "times", {name: (1, []) for name in SHOP}, mode="time")
    assert "holds only times" in coppice("report", times, "-o", page, status=2).stderr
    assert "is an input" in coppice("report", shop, "--plan", page, "-o", page, status=2).stderr
    assert page.read_text() == "yesterday"
    coppice("report", shop, times, "-o", page)
    assert '"changes":null' in page.read_text()


def write_large_recording(directory):
    """10,000 tests, each with 200 or 300 of the paths of a tree of 1,111,110 nodes."""
    generator = random.Random(1)
    with Jvm(directory) as jvm:
        methods = [[jvm.method(f"p.Layer{depth}.m{i}") for i in range(1000)] for depth in range(7)]
        entries, depths = bytearray(), [0]
        for node in range(1, 1_111_111):
            parent = (node - 1) // 10
            depths.append(depths[parent] + 1)
            entries += number(node - parent) + number(methods[depths[node]][node % 1000])
        jvm.record(3, number(1) + number(len(depths) - 1) + entries)
        for test in range(10_000):
            # Every other test repeats paths of the rest, so a reduction has something to drop.
            starts = (
                [100 * test, 100 * test + 100] if test % 2 == 0 else generator.sample(range(0, 10**6, 100), 3)
            )
            nodes = level = {111_111 + start + i for start in starts for i in range(100)}
            while level := {(node - 1) // 10 for node in level} - {0}:
                nodes = nodes | level
            scope = jvm.begin(f"p.Class{test // 20}Test#test{test}")
            cost = generator.randrange(10**5, 10**8)
            jvm.record(5, number(scope) + number(PASSED) + number(0) + number(cost) + ids(nodes) + bytes(2))
    return directory


@pytest.mark.slow
def test_ten_thousand_tests_and_a_million_nodes(browser, tmp_path):
    """`make bench-report` shows the times, which are not checked."""
    recording, plan, page = (
        write_large_recording(tmp_path / "large"),
        tmp_path / "p.plan",
        tmp_path / "p.html",
    )
    coppice("reduce", recording, "--algorithm", "grd", "-o", plan)

    def timed(label, action):
        start = time.perf_counter()
        action()
        print(f"\n{label:34}{1000 * (time.perf_counter() - start):7.0f} ms", end="")

    def in_page(label, statement):
        took = browser.execute_script(
            f"const start = performance.now(); {statement}; document.body.offsetHeight;"
            "return performance.now() - start"
        )
        print(f"\n{label:34}{took:7.0f} ms", end="")

    def type_in(box, text):
        return f"byId('{box}').value = '{text}'; byId('{box}').dispatchEvent(new Event('input'))"

    def press(key):
        return f"byId('tree').dispatchEvent(new KeyboardEvent('keydown', {{key: '{key}'}}))"

    timed("coppice show, which only reads", lambda: coppice("show", recording))
    timed("coppice report", lambda: coppice("report", recording, "--plan", plan, "-o", page))
    timed("coppice diff, two nights", lambda: coppice("diff", recording, recording))
    timed(f"open the page ({page.stat().st_size / 1e6:.1f} MB)", lambda: open_report(browser, page))
    in_page("select a node", press("ArrowDown"))
    in_page("zoom", press("Enter"))
    in_page("search the tree", type_in("tree-search", "layer6"))
    assert find(browser, "#tree-matches").text == "found in 1,000,000 places"
    in_page("list the matches' tests", "byId('tree-list').click()")
    assert find(browser, "#test-range").text == "1 to 50 of 10,000 tests"
    in_page("sort the table by name", "document.querySelector('th button').click()")
    in_page("filter the table", type_in("test-search", "#test9999"))
    assert listed(browser) == ["Class499Test#test9999"]
    assert console_errors(browser) == []
