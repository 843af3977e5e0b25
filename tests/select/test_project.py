"""`select` on a whole project: what runs everything, what always runs, order, budgets and bad input."""

import os
import shutil
import zipfile

import pytest
from jvm import JUNIT5, Program, agent_flag, console, javac, join
from products import coppice, coppice_json

CART = """package shop;
public class Cart {
    public static int tax() { return 1; }
    public static int total() { return net() + tax(); }
    public static int net() { return 10; }
    public static int count() { return 0; }
}"""
PRICES = "package shop.legacy; public class Prices { public static int base() { return 1; } }"
TESTS = """package shop;
import org.junit.jupiter.api.*;
class CartTest {
    @Test void slow() throws Exception { Cart.total(); Thread.sleep(300); }
    @Test void quick() { Cart.tax(); }
    @Test void count() { Cart.count(); shop.legacy.Prices.base(); }
    @Test void fails() { Cart.count(); Assertions.fail(); }
    @Test void empty() {}
}"""
ALWAYS = {"shop.CartTest#fails", "shop.CartTest#empty"}


def write_jar(path, text, year=2020):
    with zipfile.ZipFile(path, "w") as jar:
        jar.writestr(zipfile.ZipInfo("library.txt", (year, 1, 1, 0, 0, 0)), text)
        jar.writestr("META-INF/maven/a/library/pom.properties", f"#Jan 1 {year}\nversion=1\n")


def write_manifest(root, stamp, version=1):
    (root / "target/classes/META-INF").mkdir(exist_ok=True)
    lines = f"Bnd-LastModified: {stamp}\r\nBuilt-By: a\r\n {stamp}\r\nImplementation-Version: {version}\r\n"
    (root / "target/classes/META-INF/MANIFEST.MF").write_text(lines)


def record(program, out, **options):
    libraries = join(program.libraries, program.root / "library.jar")
    flags = [agent_flag(out=out, **options)]
    program.run(*console("-c", "shop.CartTest"), flags=flags, libraries=libraries)
    return out


def compile_source(root, name, text):
    (root / name).write_text(text)
    javac([root / name], root / "target/classes")


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    root = tmp_path_factory.mktemp("recorded")
    for name, text in {
        "main/Cart.java": CART,
        "main/Prices.java": PRICES,
        "test/CartTest.java": TESTS,
    }.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text)
    program = Program.build(root, root, JUNIT5)
    (root / "pom.xml").write_text("<project/>")
    (program.classes / "rates.properties").write_text("tax=1")
    write_jar(root / "library.jar", "one")
    write_manifest(root, stamp=1)
    record(program, root / ".coppice/night")
    record(program, root / "paths", record="paths")
    return program


@pytest.fixture
def checkout(recorded, tmp_path):
    """Another checkout of the recorded project, with the recording."""
    return shutil.copytree(recorded.root, tmp_path / "checkout")


@pytest.fixture(scope="module")
def taxed(recorded, tmp_path_factory):
    root = shutil.copytree(recorded.root, tmp_path_factory.mktemp("taxed") / "checkout")
    compile_source(root, "main/Cart.java", CART.replace("return 1;", "return 2;"))
    return root


def test_unchanged_code_selects_only_what_is_unknown(recorded):
    result = coppice_json("select", cwd=recorded.root)
    assert result["tests"] == ["shop.CartTest#fails", "shop.CartTest#empty"]
    assert result["reasons"]["shop.CartTest#fails"] == "it failed"
    assert (result["total_tests"], result["changes"], result["everything"]) == (5, [], None)


def test_times_stamps_plans_and_hidden_directories_are_no_change(checkout):
    write_jar(checkout / "library.jar", "one", year=2024)
    write_manifest(checkout, stamp=2)
    os.utime(checkout / "target/classes/shop/Cart.class", (0, 0))
    (checkout / "target/classes/.cache").mkdir()
    (checkout / "target/classes/.cache/state").write_text("x")
    (checkout / "target/classes/shop/Cart.java").write_text(CART)
    coppice("select", "-o", "target/classes/changed.plan", cwd=checkout)
    assert set(coppice_json("select", cwd=checkout)["tests"]) == ALWAYS


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (
            lambda root: (root / "target/classes/rates.properties").write_text("tax=2"),
            "resource rates.properties changed",
        ),
        (
            lambda root: (root / "target/classes/rates.properties").unlink(),
            "resource rates.properties was removed",
        ),
        (lambda root: (root / "target/test-classes/new.json").write_text("1"), "resource new.json was added"),
        (
            lambda root: (root / "target/classes/shop/Cart.class").write_text("torn"),
            "resource shop/Cart.class was added",
        ),
        (lambda root: write_jar(root / "library.jar", "two"), "library.jar changed"),
        (lambda root: write_manifest(root, stamp=1, version=2), "MANIFEST.MF changed"),
        (lambda root: (root / "library.jar").unlink(), "library.jar is gone"),
        (lambda root: (root / "pom.xml").write_text("<project></project>"), "build file pom.xml changed"),
        (lambda root: shutil.rmtree(root / "target/test-classes"), "test-classes is missing or empty"),
    ],
)
def test_what_cannot_be_attributed_runs_everything(checkout, change, why):
    change(checkout)
    recording = (
        "paths" if why.startswith(("resource rates", "resource new", "MANIFEST")) else ".coppice/night"
    )
    result = coppice_json("select", recording, cwd=checkout)
    assert why in result["everything"]
    assert len(result["tests"]) == 5
    assert why in coppice("select", recording, cwd=checkout).stdout


def test_a_manifest_counts_by_its_attributes(checkout):
    manifest = "Originally-Created-By: a tool\nImplementation-Vers\n ion: 1\n\n"
    (checkout / "target/classes/META-INF/MANIFEST.MF").write_text(manifest)
    assert coppice_json("select", cwd=checkout)["changes"] == []
    write_manifest(checkout, stamp=1, version=2)
    result = coppice_json("select", cwd=checkout)
    # Only in a jar does the JVM read it unasked, so a new version of the project runs nothing.
    assert result["changes"] == ["resource META-INF/MANIFEST.MF changed"] and set(result["tests"]) == ALWAYS


def test_the_parameters_of_an_exported_package_may_move(recorded, checkout):
    def export(packages):
        (checkout / "target/classes/META-INF/MANIFEST.MF").write_text(f"Export-Package: {packages}\n")

    export('a;uses:="b,c";version=1,b;version=2')
    record(Program(checkout, recorded.libraries), checkout / "exported")
    export('a;version=1;uses:="b,c",b;version=2')
    assert coppice_json("select", "exported", cwd=checkout)["changes"] == []
    export('a;version=2;uses:="b,c",b;version=1')
    assert coppice_json("select", "exported", cwd=checkout)["changes"] != []


def test_another_jdk_runs_everything(recorded, tmp_path):
    (tmp_path / "release").write_text('IMPLEMENTOR="x"\nJAVA_VERSION="99.0.1"\n')
    by_option = coppice_json("select", "--java-home", tmp_path, cwd=recorded.root)
    by_environment = coppice_json("select", cwd=recorded.root, env={"JAVA_HOME": str(tmp_path)})
    assert "to 99.0.1" in by_option["everything"]
    assert by_option == by_environment


def test_a_recording_that_was_cut_short_runs_everything(checkout):
    (file,) = (checkout / ".coppice/night").glob("*.coppice")
    file.write_bytes(file.read_bytes()[:-3])
    assert "was cut short" in coppice_json("select", cwd=checkout)["everything"]


def test_a_change_in_excluded_code_runs_everything(recorded, checkout):
    recording = record(Program(checkout, recorded.libraries), checkout / "excluded", exclude="shop.legacy")
    compile_source(checkout, "main/Prices.java", PRICES.replace("1", "2"))
    assert "left out of the recording" in coppice_json("select", recording, cwd=checkout)["everything"]


def pack(classes, jar_path):
    with zipfile.ZipFile(jar_path, "w") as jar:
        jar.writestr("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\n")
        for file in classes.rglob("*.class"):
            jar.write(file, file.relative_to(classes))


def test_a_sibling_module_counts_by_its_jar_and_by_classes_that_are_not_packed_yet(recorded, checkout, taxed):
    sibling = checkout / "cart/target"
    shutil.move(checkout / "target/classes", sibling / "classes")
    pack(sibling / "classes", sibling / "cart.jar")
    program = Program(checkout, join(sibling / "cart.jar", recorded.libraries))
    recording = record(program, checkout / "packed")
    assert coppice_json("select", recording, cwd=checkout)["changes"] == []
    expected = ALWAYS | {"shop.CartTest#quick", "shop.CartTest#slow"}
    shutil.copy(taxed / "target/classes/shop/Cart.class", sibling / "classes/shop")
    assert set(coppice_json("select", recording, cwd=checkout)["tests"]) == expected
    pack(sibling / "classes", sibling / "cart.jar")
    shutil.rmtree(sibling / "classes")
    assert set(coppice_json("select", recording, cwd=checkout)["tests"]) == expected
    with zipfile.ZipFile(sibling / "cart.jar", "a") as jar:
        jar.write(taxed / "target/classes/shop/Cart.class", "META-INF/versions/11/shop/Cart.class")
    assert "META-INF/versions/11" in coppice_json("select", recording, cwd=checkout)["everything"]


def test_later_forks_rely_on_the_fingerprints_of_the_first(recorded, checkout):
    program, recording = Program(checkout, recorded.libraries), checkout / "forks"
    (first,) = record(program, recording, run="one").iterdir()
    record(program, recording, run="one")
    assert coppice_json("select", recording, cwd=checkout)["everything"] is None
    first.unlink()
    assert "in none of the recording's files" in coppice_json("select", recording, cwd=checkout)["everything"]


def test_a_location_that_the_agent_could_not_describe_runs_everything(recorded, checkout):
    (checkout / "library.jar").unlink()
    (checkout / "library.jar").symlink_to("library.jar")
    recording = record(Program(checkout, recorded.libraries), checkout / "blind")
    assert "lacks part of its class path" in coppice_json("select", recording, cwd=checkout)["everything"]


def test_the_plan_has_the_likeliest_test_first_and_says_why(taxed):
    coppice("select", "-o", "changed.plan", cwd=taxed)
    plan = (taxed / "changed.plan").read_text()
    assert plan.index("run shop.CartTest#quick") < plan.index("run shop.CartTest#slow")
    assert "# because: shop.Cart.tax() changed; the test ran it\nrun shop.CartTest#quick\n" in plan
    assert "skip shop.CartTest#count\n" in plan
    explanation = coppice("explain", "changed.plan", "shop.CartTest#slow", cwd=taxed).stdout
    assert "shop.Cart.tax() changed" in explanation
    assert (
        "shop.Cart.tax() changed"
        in coppice("explain", "changed.plan", "shop.CartTest#slow", cwd=taxed).stdout
    )


def test_a_budget_drops_the_least_promising_and_says_so(taxed):
    whole = coppice_json("select", cwd=taxed)
    result = coppice_json("select", "--budget", f"{whole['cost_ms'] - 1:.0f}ms", cwd=taxed)
    assert set(result["tests"]) == ALWAYS | {"shop.CartTest#quick"}
    assert result["over_budget"] == 1
    starved = coppice("select", "--budget", "0s", "-o", "-", cwd=taxed)
    assert {line[4:] for line in starved.stdout.splitlines() if line.startswith("run ")} == ALWAYS
    assert "leaves out 2 tests" in starved.stderr and "over the budget" in starved.stderr


def test_keep_pins_a_test(recorded):
    assert "shop.CartTest#count" in coppice_json("select", "--keep", "*#count", cwd=recorded.root)["tests"]


def test_which_checkout_is_compared(recorded, taxed, tmp_path):
    recording = recorded.root / ".coppice/night"
    assert coppice_json("select", recording, cwd=tmp_path)["changes"] == []
    assert coppice_json("select", recording, "--root", taxed, cwd=tmp_path)["changes"] == [
        "shop.Cart.tax() changed"
    ]
    assert "none of the recorded classes" in coppice("select", recording, "--root", tmp_path, status=2).stderr


@pytest.mark.parametrize("inside", [".", "main"])
@pytest.mark.parametrize("sign", ["pom.xml", ".git"])
def test_an_uncompiled_clone_is_refused(recorded, tmp_path, sign, inside):
    (tmp_path / "main").mkdir()
    (tmp_path / sign).write_text("")
    result = coppice("select", recorded.root / ".coppice/night", cwd=tmp_path / inside, status=2)
    assert "compile it first" in result.stderr and str(recorded.root) in result.stderr


def test_a_subdirectory_stands_for_its_checkout(recorded, taxed):
    result = coppice_json("select", recorded.root / ".coppice/night", cwd=taxed / "main")
    assert result["changes"] == ["shop.Cart.tax() changed"]


def test_bad_input_is_refused(recorded, tmp_path):
    (tmp_path / "matrix.csv").write_text("test,cost,requirements\nt1,1,r1\n")
    assert "select needs a recording" in coppice("select", tmp_path / "matrix.csv", status=2).stderr
    assert "not a JDK" in coppice("select", "--java-home", tmp_path, cwd=recorded.root, status=2).stderr
