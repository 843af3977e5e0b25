"""`select` on what tests take from outside the code: files, resources, programs and libraries."""

import shutil
import zipfile

import jars
import pytest
from jvm import JUNIT5, Program, agent_flag, console, javac, join
from products import coppice, coppice_json

FILES = {
    "main/Shop.java": """package shop;
        public class Shop {
            public static void open() {}
            public static int rate() { return library.Once.get(Shop::compute); }
            static int compute() { return 1; }
        }""",
    "test/ShopTest.java": """package shop;
        import java.io.File; import java.nio.file.*; import java.util.*; import org.junit.jupiter.api.*;
        class ShopTest {
            @BeforeEach void open() { Shop.open(); }
            @Test void file() throws Exception { Files.readAllBytes(Paths.get("data/rates.txt")); }
            @Test void listing() { new File("data").list(); }
            @Test void asJar() {
                Assertions.assertThrows(java.io.IOException.class, () -> new java.util.jar.JarFile("data"));
            }
            @Test void absent() { new File("local.conf").exists(); }
            @Test void hidden() throws Exception { Shop.class.getResourceAsStream("/.well/known").close(); }
            @Test void optional() { Shop.class.getResource("/optional.txt"); }
            @Test void bundle() { ResourceBundle.getBundle("texts"); }
            @Test void bundleAgain() { ResourceBundle.getBundle("texts"); }
            @Test void program() throws Exception { new ProcessBuilder("true").start().waitFor(); }
            @Test void rate1() { Shop.rate(); }
            @Test void rate2() { Shop.rate(); }
            @Test void rate3() { Shop.rate(); }
        }""",
    "library/Once.java": """package library;
        public class Once {
            static Integer kept;
            public static int get(java.util.function.IntSupplier work) {
                return kept != null ? kept : (kept = Rounding.of(work.getAsInt()));
            }
        }""",
    "library/Rounding.java": "package library; class Rounding { static int of(int n) { return n; } }",
    "data/rates.txt": "1",
    "pom.xml": "<project/>",
    "bom/pom.xml": "<project><packaging>pom</packaging></project>",
    "unrelated/pom.xml": "<project/>",
}
RESOURCES = {".well/known": "a", "texts.properties": "a=1", "unread.txt": "a"}


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def pack(classes, jar_path):
    with zipfile.ZipFile(jar_path, "w") as jar:
        for file in classes.rglob("*.class"):
            jar.write(file, file.relative_to(classes))


def record(program, out, **options):
    result = program.run(*console("-c", "shop.ShopTest"), flags=[agent_flag(out=out, **options)])
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    root = tmp_path_factory.mktemp("inputs")
    write(root, FILES)
    javac(root / "library", root / "library/out")
    pack(root / "library/out", root / "library.jar")
    program = Program(root, join(jars.classpath(JUNIT5), root / "library.jar"))
    javac(root / "main", program.classes, program.libraries)
    javac(root / "test", program.test_classes, join(program.classes, program.libraries))
    write(program.classes, RESOURCES)
    record(program, root / ".coppice/usual")
    record(program, root / ".coppice/reversed", order="reversed")
    return program


@pytest.fixture
def checkout(recorded, tmp_path):
    return shutil.copytree(recorded.root, tmp_path / "checkout")


def select(checkout, *arguments):
    """The rule by test, without the test that always runs."""
    rules = coppice_json("select", ".coppice/usual", *arguments, cwd=checkout)["rules"]
    assert rules.pop("shop.ShopTest#program") == "program"
    return {name.partition("#")[2]: rule for name, rule in rules.items()}


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("data/rates.txt", {"file": "file"}),
        ("data/more.txt", {"listing": "file"}),
        ("local.conf", {"absent": "file"}),
        ("target/classes/.well/known", {"hidden": "resource"}),
        ("target/classes/optional.txt", {"optional": "resource"}),
        ("target/classes/META-INF/versions/11/shop/Shop.class", {}),
        ("target/classes/unread.txt", {}),
        ("unrelated/pom.xml", {}),
    ],
)
def test_a_file_selects_its_readers(checkout, path, expected):
    write(checkout, {path: "changed"})
    assert select(checkout) == expected


def test_a_resource_that_a_library_cached_selects_all_who_ask_for_it(checkout):
    write(checkout, {"target/classes/texts.properties": "a=2"})
    rules = select(checkout)
    assert set(rules) == {"bundle", "bundleAgain"} and set(rules.values()) == {"resource", "library-cache"}


def test_ignore_exempts_files_resources_and_build_files(checkout):
    write(checkout, {"data/rates.txt": "2", "target/classes/texts.properties": "a=2", "pom.xml": "<a/>"})
    assert select(checkout, "--ignore", "data/*", "--ignore", "texts.*", "--ignore", "pom.xml") == {}


def test_a_sibling_bom_is_a_change(checkout):
    write(checkout, {"bom/pom.xml": FILES["bom/pom.xml"] + "\n"})
    assert (
        "build file bom/pom.xml changed"
        in coppice_json("select", ".coppice/usual", cwd=checkout)["everything"]
    )


def test_a_class_that_hides_one_of_a_library_runs_everything(checkout):
    write(checkout, {"patch/Rounding.java": FILES["library/Rounding.java"].replace("return n", "return -n")})
    javac(checkout / "patch", checkout / "target/classes")
    everything = coppice_json("select", ".coppice/usual", cwd=checkout)["everything"]
    assert everything == "class library.Rounding was added, and library.jar has a class of that name"


def test_a_new_class_in_the_package_of_a_library_selects_nothing(checkout):
    write(checkout, {"patch/Extra.java": "package library; class Extra {}"})
    javac(checkout / "patch", checkout / "target/classes")
    assert select(checkout) == {}


def test_two_orders_reveal_what_a_library_keeps(recorded, checkout):
    write(checkout, {"main/Shop.java": FILES["main/Shop.java"].replace("return 1", "return 2")})
    javac([checkout / "main/Shop.java"], checkout / "target/classes", classpath=recorded.libraries)
    rules = select(checkout, ".coppice/reversed")
    assert rules == {"rate1": "changed-code", "rate2": "moved-work", "rate3": "changed-code"}
    coppice("select", ".coppice/usual", ".coppice/reversed", "-o", "changed.plan", cwd=checkout)
    explained = coppice("explain", "changed.plan", "shop.ShopTest#rate2", ".coppice/usual", cwd=checkout)
    assert "Rule: moved-work" in explained.stdout
