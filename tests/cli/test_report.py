"""The report, used in headless Chromium and Firefox as a person would use it."""

import contextlib
import random
import time

import pytest
from browser import BROWSERS, console_errors, open_on_a_phone, open_page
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


@pytest.fixture(scope="module", params=BROWSERS)
def browser(request):
    with BROWSERS[request.param]() as browser:
        yield browser


@pytest.fixture
def show(browser, tmp_path):
    def write_and_open(*arguments, at="", opener=open_page):
        coppice("report", *arguments, "-o", tmp_path / "report.html")
        opener(browser, tmp_path / "report.html", at)
        return ready(browser)

    yield write_and_open
    assert console_errors(browser) == []


@pytest.fixture
def shop(tmp_path):
    return write_recording(tmp_path / "shop", SHOP)


def wait_for(page, expression):
    return WebDriverWait(page, 60, 0.02).until(lambda _: script(page, expression))


def ready(page):
    assert wait_for(page, "document.body?.dataset.state") == "ready"
    return page


def script(page, expression):
    return page.execute_script(f"return {expression}")


def find(page, selector):
    return page.find_element("css selector", selector)


def texts(page, selector):
    return script(page, f"[...document.querySelectorAll('{selector}')].map((node) => node.textContent)")


def listed(page):
    return texts(page, "#test-rows td:first-child button")


def is_at(page, section):
    """Whether the section starts at the top of the window, or as near it as the page can scroll."""
    top = script(page, f"document.getElementById('{section}').getBoundingClientRect().top")
    at_foot = script(page, "scrollY + innerHeight >= document.documentElement.scrollHeight - 1")
    return abs(top) < 2 or (at_foot and 0 < top < script(page, "innerHeight"))


def search(page, text):
    find(page, "#tree-search").clear()
    find(page, "#tree-search").send_keys(text)
    return find(page, "#tree-matches").text


def click_first_call(page, share):
    """In the row below the root, a package and a class, at that share of the width."""
    tree = find(page, "#tree")
    script(page, "document.getElementById('calls').scrollIntoView()")
    x, y = (share - 0.5) * tree.size["width"], 66 - tree.size["height"] / 2
    ActionChains(page, duration=0).move_to_element_with_offset(tree, x, y).click().perform()
    return find(page, "#node-name").text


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


def test_a_click_zooms_in_and_the_button_and_escape_zoom_out_alike(show, shop):
    page = show(shop)
    assert click_first_call(page, 0.7) == "p.App.total()"
    assert click_first_call(page, 0.1) == "p.App.total()"
    find(page, "#tree").send_keys(Keys.ESCAPE)
    by_key = page.current_url
    assert click_first_call(page, 0.7) == "p.App.total()"
    find(page, "#tree-out").click()
    assert (page.current_url, find(page, "#node-name").text) == (by_key, "p.App")
    find(page, "#tree-reset").click()
    assert not find(page, "#node").is_displayed()
    assert click_first_call(page, 0.1) == "p.App.add()"


def test_the_first_screen_says_what_the_plan_may_miss(show, tmp_path):
    with Jvm(tmp_path / "night", version=2, observed="branches") as jvm:
        jvm.test("p.T#then", 10, ["f"], branches=[("f", 0), ("f", 1)])
        jvm.test("p.T#otherwise", 30, ["f"], branches=[("f", 0), ("f", 2)])
    page = show(jvm.directory)
    assert find(page, "h1").text.endswith("covers the same paths. It leaves out 33% of the branches")
    assert find(page, "#standfirst").text.startswith("A path is one whole chain of calls")
    assert texts(page, "#figures div")[-1] == "Branches covered2of 3"
    assert "leaves 1 branch uncovered, in 1 method" in find(page, "#risks").text
    assert texts(page, "#risks a") == ["App.f()"] and "No loss was measured" in find(page, "#risks").text
    assert script(page, "document.getElementById('risks').getBoundingClientRect().bottom < innerHeight")

    (tmp_path / "faults.csv").write_text("test,faults\np.T#then,a b c\np.T#otherwise,a off-by-one\n")
    page = show(jvm.directory, "--faults", tmp_path / "faults.csv")
    assert find(page, "h1").text.endswith("It misses 25% of the known faults")
    assert "It misses 1 of 4 known faults" in find(page, "#risks").text
    assert "off-by-one" in texts(page, "#risks details .name")


def many_tests(directory):
    """Three pages of tests, and a tree that is deep enough to move what stands below it."""
    tests = {f"p.Many#t{i:03}": (200 - i, [f"own{i};leaf", "a;b;c;d;e;f;g;h;i;j;k"]) for i in range(120)}
    return write_recording(directory, tests)


def test_the_address_keeps_the_view(show, tmp_path):
    def view():
        return texts(page, "#tree-test, #node-name, #tree-matches, #test-range"), listed(page)[:1]

    recording = many_tests(tmp_path / "many")
    page = show(recording, at="#tests")
    assert is_at(page, "tests")
    find(page, "#test-search").send_keys("t0")
    find(page, "th button").click()
    find(page, "#test-next").click()
    assert listed(page)[0] == "Many#t050" and is_at(page, "tests")
    in_table = view()
    find(page, "#test-rows button").click()
    assert is_at(page, "calls")
    find(page, "#tree-search").send_keys("leaf", Keys.ENTER)
    wait_for(page, "location.hash.includes('node=')")
    in_tree = view()
    assert in_tree[0] == ["1 of 1", "Many#t050 ✕", "p.App.leaf()", "51 to 100 of 100 tests"]
    link = page.current_url
    page.back()
    wait_for(page, "document.getElementById('tree-test').hidden")
    assert view() == in_table
    page.forward()
    page.refresh()
    assert ready(page) and view() == in_tree

    # Tomorrow's tree numbers its nodes differently.
    write_recording(recording, {"p.Added#wide": (1, [f"q.New.m{i}" for i in range(200)])})
    page = show(recording, at=link[link.index("#") :])
    assert view() == in_tree and is_at(page, "calls")


def test_an_address_that_no_longer_fits_says_so(show, shop):
    page = show(
        shop, at="#gone?test=p.Old%23x&node=zz&zoom=%&list=constructor:x&sort=size&page=-3&show=toString"
    )
    assert find(page, "#tree-test").text == "Old#x is not in this recording ✕"
    assert "not in this recording" in find(page, "#test-list").text
    find(page, "#test-list").click()
    assert len(listed(page)) == 4


def test_findings_are_links_and_can_be_pasted_into_the_search(show, tmp_path):
    parse, gone = "q.Text.parse(Ljava/lang/String;Lq/Mode;)V", "q.Text.gone(Ljava/util/List;)V"
    old = write_recording(tmp_path / "old", {"p.T#reads": (10, [["read", gone]]), "p.T#same": (10, ["x"])})
    new = write_recording(
        tmp_path / "new", {"p.T#reads": (900, [["read", parse]]), "p.T#same": (11, ["x"])}, code=2
    )
    page = show(old, new)
    assert find(page, "#slower b").text == "1 test got slower by more than noise."
    assert texts(page, "#test-rows tr:has(.line.slower) td:first-child") == ["slowerT#reads"]
    page.find_element("link text", "Text.parse(String,Mode)").click()
    assert find(page, "#node-name").text == "q.Text.parse(java.lang.String,q.Mode)" and is_at(page, "calls")
    page.back()
    page.find_element("link text", "p.T#reads").click()
    assert find(page, "#tree-test").text == "T#reads ✕"
    find(page, "#tree-test").click()
    for pasted in ("Text.parse(String,Mode)", "q.Text.parse(String, q.Mode)", "parse(java.la"):
        assert search(page, pasted) == "found in 1 place"
    assert "Text.gone(List)" in texts(page, "#outline span.name")
    assert search(page, "Text.gone(List)") == "no test reaches it now"


@pytest.mark.parametrize(
    ("times", "verdict"),
    [
        ([100, 130], "Up 30% on the usual 100 ms. It takes 5 recordings to tell a trend from noise."),
        ([100, 120, 80, 100, 115], "Up 15% on the usual 100 ms: within the noise."),
        ([100, 102, 98, 100, 140], "Up 40% on the usual 100 ms: more than the noise."),
        ([85, 96, 104, 115, 125], "Up 25% on the usual 100 ms, and rising steadily: more than noise."),
    ],
    ids=["few", "noise", "jump", "drift"],
)
def test_a_trend_is_told_from_noise(show, tmp_path, times, verdict):
    page = show(*(write_recording(tmp_path / f"{i}", {"p.T#t": (ms, ["a"])}) for i, ms in enumerate(times)))
    assert texts(page, "#verdict, #noise") == [
        "No check failed. No test got slower by more than noise.",
        f"Time without class loading: {verdict}",
    ]


def test_a_methods_tests_are_its_own_and_not_those_of_longer_names(show, tmp_path):
    with Jvm(tmp_path / "night") as jvm:
        jvm.test("p.T#direct", 4, ["q.Node.child"])
        jvm.test("p.T#below", 3, ["q.Node.walk;q.Node.child"])
        jvm.test("p.T#plural", 2, ["q.Node.children"])
        with jvm.in_class("p.U", 1, ["q.Node.load;q.Node.child"]):
            jvm.test("p.U#other", 1, ["q.TextNode.child"])
    page = show(jvm.directory)
    find(page, "#tree-search").send_keys("Node.child", Keys.ENTER)
    assert find(page, "#node-reach").text.startswith("This one chain is taken by 1 test,")
    assert "is reached by 2 tests and 1 set-up, along 3 chains" in find(page, "#node-method").text
    for button in ("#tree-list", "#node-method button"):
        find(page, button).click()
        assert listed(page) == ["T#direct", "T#below"]
    assert texts(page, "#test-kind option")[:2] == ["All that match (2)", "Run by the plan (2)"]
    find(page, "#node-reach button").click()
    assert listed(page) == ["T#direct"]
    assert find(page, "#tree-longer").text == "Include 2 longer names"
    find(page, "#tree-longer").click()
    find(page, "#tree-list").click()
    assert len(listed(page)) == 4


def test_a_tests_own_calls_fill_the_width(show, tmp_path):
    wide = ["one", *(f"two;m{i}" for i in range(2000))]
    tests = {"p.T#small": (9, ["one;x", "one;y", "one;z", "two;m7"]), "p.T#wide": (1, wide)}
    page = show(write_recording(tmp_path / "night", tests))
    assert click_first_call(page, 0.05) == "p.App.two()"
    find(page, "#test-rows button").click()
    assert click_first_call(page, 0.7) == "p.App.one()"
    assert texts(page, "#node-tests button") == ["T#wide", "T#small"]
    find(page, "#tree-reset").click()
    assert click_first_call(page, 0.8) == "p.App.two()"
    find(page, "#tree").send_keys(Keys.DOWN, Keys.RIGHT)
    assert find(page, "#node-name").text == "p.App.m7()"


def test_hotspots_lead_to_their_methods_and_tests(show, tmp_path):
    with Jvm(tmp_path / "night", version=2) as jvm:
        context = jvm.once("Spring context of p.Web", 500)
        for i in range(9):
            jvm.test(
                f"p.Web#t{i}", 10, [f"own{i}", *(["hub"] if i % 4 == 0 else [])], needs=[context] * (i > 5)
            )
        jvm.test("p.Web#again", 200, ["own1"])
        jvm.test("p.Web#broken", 10, ["own2"], outcome=FAILED)
    page = show(jvm.directory, at="#hotspots")
    assert is_at(page, "hotspots") and "class files were not found" in find(page, "#hot-caveat").text
    assert (
        "shares the Spring context of p.Web with a test that depends on the change"
        in find(page, "#hot-rows").text
    )
    find(page, "#hot-tabs button:nth-child(2)").click()
    assert texts(page, "#hot-rows li:first-child > *") == [
        "560 ms 70%",
        "p.App.hub()Run directly by 3 tests.",
        "6 tests",
    ]
    find(page, "#hot-rows button").click()
    assert sorted(listed(page)) == ["Web#broken", *(f"Web#t{i}" for i in (0, 4, 6, 7, 8))] and is_at(
        page, "tests"
    )
    page.back()
    find(page, "#hot-rows a").click()
    assert find(page, "#node-name").text == "p.App.hub()"
    firsts = {}
    for tab in page.find_elements("css selector", "#hot-tabs button")[2:]:
        tab.click()
        firsts[tab.text] = texts(page, "#hot-rows li:first-child > :nth-child(2)")
    assert firsts == {
        "Files": [],
        "Shared state": [],
        "Always run": ["It failedp.Web#broken"],
        "Redundant": ["p.Web#againCovered by p.Web#t1"],
        "Set-up": ["Spring context of p.Web"],
    }
    find(page, "#hot-rows button").click()
    page.refresh()
    assert texts(ready(page), "#hot-title, #test-range") == ["Shared set-up", "1 to 3 of 3 tests"]


def test_on_a_phone(show, tmp_path):
    long = "averyverylongname" * 6
    tests = SHOP | {f"p.Cart#{long}": (99, [long])}
    nights = [write_recording(tmp_path / "old", SHOP), write_recording(tmp_path / "new", tests)]
    page = show(*nights, at=f"#tests?find={long}&test=p.Cart%23{long}", opener=open_on_a_phone)
    find(page, "#tree-search").send_keys(Keys.ENTER)
    find(page, "#tree-list").click()
    assert script(page, "innerWidth") == 390
    assert script(page, "document.documentElement.scrollWidth <= document.documentElement.clientWidth")
    cells = script(page, "[...document.querySelectorAll('td')].map((cell) => cell.getBoundingClientRect())")
    assert len(cells) == 6 and all(cell["width"] > 30 and cell["right"] <= 390 for cell in cells)
    assert "Unique counts the test's paths that no other test covers" in find(page, "#test-help").text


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


def brightness(page):
    return int(script(page, "getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]"))


def test_themes(show, shop):
    page = show(shop)
    assert brightness(page) > 200
    find(page, "#theme").click()
    assert brightness(page) < 50


def test_the_systems_dark_theme(show, shop, browser):
    if browser.name == "firefox":
        pytest.skip("only Chromium's driver can change the system's theme")
    dark = [{"name": "prefers-color-scheme", "value": "dark"}]
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": dark})
    page = show(shop)
    seen = brightness(page), find(page, "#theme").text
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": []})
    assert seen[0] < 50 and seen[1] == "Light theme"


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
    assert listed(page)[0] == "t1" and not find(page, "#hotspots").is_displayed()
    assert not any(word in find(page, "main").get_attribute("innerHTML") for word in ("NaN", "undefined"))


def test_refusals_leave_the_old_page(shop, tmp_path):
    page = tmp_path / "report.html"
    page.write_text("yesterday")
    times = write_recording(tmp_path / "times", {name: (1, []) for name in SHOP}, mode="time")
    assert "holds only times" in coppice("report", times, "-o", page, status=2).stderr
    assert "is an input" in coppice("report", shop, "--plan", page, "-o", page, status=2).stderr
    assert "is an input" in coppice("report", shop, "--faults", page, "-o", page, status=2).stderr
    assert (
        "none.csv" in coppice("report", shop, "--faults", tmp_path / "none.csv", "-o", page, status=2).stderr
    )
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
            "const byId = (id) => document.getElementById(id);"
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
    timed(
        f"open the page ({page.stat().st_size / 1e6:.1f} MB)",
        lambda: open_page(browser, page) or ready(browser),
    )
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
