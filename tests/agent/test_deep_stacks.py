"""A read from far down is credited rightly, also after the agent has found no project frame there."""

import pytest
from daily import Shop
from jvm import agent_flag, java, make_jar
from observations import Observations

LIBRARY = {
    "Deep": """public class Deep {
        public static void read(String name, int depth) {
            if (depth > 0) read(name, depth - 1); else new java.io.File(name).exists();
        }
    }""",
    "Late": "public class Late {}",
    "Weaver": """import java.lang.instrument.*; public class Weaver implements ClassFileTransformer {
        public static void premain(String options, Instrumentation jvm) { jvm.addTransformer(new Weaver()); }
        public byte[] transform(
                ClassLoader l, String name, Class<?> c, java.security.ProtectionDomain d, byte[] bytes) {
            if ("deep/Late".equals(name)) Deep.read("woven", 100);
            return null;
        }
    }""",
    "Before": """import org.junit.jupiter.api.extension.*; public class Before implements BeforeEachCallback {
        public void beforeEach(ExtensionContext context) throws Exception {
            Deep.read("first", 100);
            Deep.read("second", 100);
            new Late();
            Deep.read("third", 100);
            Class.forName("shop.Table");
            Deep.read("fourth", 100);
        }
    }""",
}
TEST = """@org.junit.jupiter.api.extension.ExtendWith(deep.Before.class)
    class DeepTest { @Test void reads() { deep.Deep.read("own", 100); } }"""


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    shop = Shop(tmp_path_factory.mktemp("deep"))
    manifest = {"META-INF/MANIFEST.MF": "Premain-Class: deep.Weaver\n"}
    shop.libraries = make_jar(shop.root / "deep.jar", "deep", LIBRARY, manifest)
    shop.write("main/Table", 'class Table { static { deep.Deep.read("table", 100); } }')
    shop.write("test/DeepTest", TEST)
    shop.compile()
    flags = [agent_flag(out="out"), "-javaagent:deep.jar"]
    assert java(*shop.command(flags=flags)[1:], cwd=shop.root).returncode == 0
    return Observations(shop.root / "out"), f"presence {shop.root}/"


@pytest.mark.parametrize(
    ("name", "method"),
    [("second", ""), ("table", "shop.Table.<clinit>"), ("fourth", ""), ("own", "shop.DeepTest.reads")],
)
def test_a_site_names_the_nearest_method_of_the_project(seen, name, method):
    observations, prefix = seen
    assert observations.sites[prefix + name] == {(method, "deep.Deep" if method else "", "deep.Deep")}


def test_a_weaver_reads_for_the_whole_jvm(seen):
    observations, prefix = seen
    reads = {name: f"read {prefix}{name}" for name in ("second", "woven")}
    assert reads["woven"] in observations.of("") - observations.of("shop.DeepTest#reads")
    assert reads["second"] in observations.of("shop.DeepTest#reads") - observations.of("")
