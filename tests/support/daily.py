"""A small project without a build tool, which tests edit and run under `coppice test`."""

import json
import shutil

import jars
from jvm import DEFAULT_JDK, JUNIT5, QUICK_START, console, javac, join
from products import coppice

TEST_IMPORTS = """import org.junit.jupiter.api.*; import org.junit.jupiter.params.*;
import org.junit.jupiter.params.provider.*; import static org.junit.jupiter.api.Assertions.*;"""
SOURCES = {
    "main/Cart": """public class Cart {
        public static int total(int price, int count) { return price * count; }
        public static String label(String name) { return name.trim(); }
    }""",
    "main/Tax": """public class Tax {
        public static boolean exempt;
        public static int on(int price) { return exempt ? 0 : price / 10; }
        public static String region() { return System.getProperty("shop.region", "north"); }
        public static String till() { return String.valueOf(System.getenv("SHOP_TILL")); }
    }""",
    "test/CartTest": """class CartTest {
        @Test void label() { assertEquals("tea", Cart.label(" tea ")); }
        @ParameterizedTest @ValueSource(ints = {1, 2, 3})
        void total(int count) { assertEquals(5 * count, Cart.total(5, count)); }
    }""",
    "test/TaxTest": """class TaxTest {
        @Test void rate() { assertEquals(5, Tax.on(50)); }
        @Test void region() { assertNotNull(Tax.region()); }
        @Test void till() { assertNotNull(Tax.till()); }
    }""",
}
LABEL, TOTAL = "shop.CartTest#label", "shop.CartTest#total"
RATE, REGION, TILL = "shop.TaxTest#rate", "shop.TaxTest#region", "shop.TaxTest#till"
ALL = {LABEL, TOTAL, RATE, REGION, TILL}


class Shop:
    libraries = ""

    def __init__(self, root):
        self.root, self.baseline = root, root / ".coppice/baseline"

    @classmethod
    def build(cls, root):
        shop = cls(root)
        for name, text in SOURCES.items():
            shop.write(name, text)
        shop.compile()
        return shop

    def copy(self, root):
        return Shop(shutil.copytree(self.root, root))

    def source(self, name):
        return self.root / "src" / f"{name}.java".replace("/", "/shop/")

    def write(self, name, text):
        self.source(name).parent.mkdir(parents=True, exist_ok=True)
        self.source(name).write_text(
            f"package shop; {TEST_IMPORTS if name.startswith('test') else ''}\n{text}\n"
        )

    def compile(self, *parts):
        classpath = join(self.root / "target/classes", jars.classpath(JUNIT5), self.libraries)
        for part in parts or ("main", "test"):
            output = self.root / "target" / {"main": "classes", "test": "test-classes"}[part]
            javac(self.root / "src" / part, output, classpath)

    def edit(self, name, old, new):
        text = self.source(name).read_text()
        assert old in text
        self.source(name).write_text(text.replace(old, new))
        self.compile(name.partition("/")[0])

    def command(self, *selectors, flags=()):
        classpath = join("target/test-classes", "target/classes", jars.classpath(JUNIT5), self.libraries)
        selectors = selectors or ["--select-package=shop"]
        return [DEFAULT_JDK / "bin/java", *QUICK_START, *flags, "-cp", classpath, *console(*selectors)]

    def test(self, *options, command=None, status=0, **more):
        """The JSON result, with what was said under "said"."""
        result = coppice(
            "test",
            "--json",
            *options,
            "--",
            *(command or self.command()),
            cwd=self.root,
            status=status,
            **more,
        )
        return json.loads(result.stdout) | {"said": result.stderr}

    def ran(self, *options, **more):
        return set(self.test(*options, **more)["tests"])
