"""Another version of a jar runs the tests that can have used it."""

import zipfile

import pytest
from daily import ALL, RATE
from jvm import join, make_jar

RATES = {
    "Rates": """public class Rates {
        public static int current = VERSION;
        public static int rate() { return VERSION; }
    }""",
    "Source": """public class Source implements java.util.function.IntSupplier {
        public int getAsInt() { return VERSION; }
    }""",
}
MAKE = "((java.util.function.IntSupplier) Class.forName({}).getConstructor().newInstance())"
# Put together at run time, as if it came from a file.
SOURCE = '"RATES".toLowerCase() + ".Source"'
KEEPER = f"""public class Keeper {{
    static int kept;
    public static int value(String name) throws Exception {{
        return kept != 0 ? kept : (kept = {MAKE.format("name")}.getAsInt());
    }}
}}"""
HOLDER = f"""public class Holder {{
    static java.util.function.IntSupplier held;
    public static java.util.function.IntSupplier get() throws Exception {{
        return held != null ? held : (held = {MAKE.format(SOURCE)});
    }}
}}"""
INITIAL = f"""class Initial {{
    static final int VALUE;
    static {{
        try {{ VALUE = {MAKE.format(SOURCE)}.getAsInt(); }} catch (Exception e) {{ throw new Error(e); }}
    }}
}}"""
LAST_JAR = 'System.getProperty("java.class.path").replaceAll(".*:", "")'
POOL = "java.util.concurrent.ForkJoinPool.commonPool()"
# Each gives the jar's version. Only the first to run loads the classes.
WAYS = {
    "Call": f"rates.Rates.rate() * {MAKE.format(SOURCE)}.getAsInt()",
    "Entry": f'(int) new java.util.zip.ZipFile({LAST_JAR}).getEntry("rates.txt").getSize()',
    "Field": "rates.Rates.current",
    "Held": "Holder.get().getAsInt()",
    "Initial": "Initial.VALUE",
    "Kept": f"keeper.Keeper.value({SOURCE})",
    "Lookup": 'Lookups.has("RATES".toLowerCase() + ".Extra") ? 2 : 1',
    "Name": f"{MAKE.format(SOURCE)}.getAsInt()",
    "Relayed": "relay.Relay.value()",
    "Resource": 'getClass().getResourceAsStream("/rates.txt").available()',
    "Thread": f"{POOL}.submit(() -> {MAKE.format(SOURCE)}).get().getAsInt()",
}
LOOKUPS = """class Lookups {
    static boolean has(String name) {
        try { return Class.forName(name) != null; } catch (ClassNotFoundException e) { return false; }
    }
}"""


def in_order(shop, **options):
    names = sorted(path.stem for path in shop.root.glob("src/test/shop/*Test.java"))
    return shop.command(*(f"--select-class=shop.{name}" for name in names), **options)


def rates_jar(directory, version, classes=(), files=()):
    sources = {name: text.replace("VERSION", str(version)) for name, text in (RATES | dict(classes)).items()}
    return make_jar(
        directory / f"rates-{version}.jar", "rates", sources, {"rates.txt": "x" * version} | dict(files)
    )


def write_user(shop, way, expression):
    tests = "".join(
        f"@Test void {name}() throws Exception {{ assertEquals(1, {expression}); }}" for name in "ab"
    )
    shop.write(f"test/{way}Test", f"class {way}Test {{ {tests} }}")
    return {f"shop.{way}Test#a", f"shop.{way}Test#b"}


def test_each_way_to_a_jar_is_followed_and_other_tests_are_skipped(fresh_shop, tmp_path):
    shop, old = fresh_shop.copy(tmp_path / "shop"), rates_jar(tmp_path, 1)
    relay = "public class Relay { public static int value() { return rates.Rates.current; } }"
    others = join(
        make_jar(tmp_path / "keeper.jar", "keeper", {"Keeper": KEEPER}),
        make_jar(tmp_path / "relay.jar", "relay", {"Relay": relay}, classpath=old),
        make_jar(tmp_path / "apart.jar", "apart", {"Apart": "public class Apart {}"}),
    )
    users = set().union(*(write_user(shop, *way) for way in WAYS.items()))
    write_user(shop, "Apart", "new apart.Apart() == null ? 0 : 1")
    shop.write("test/Holder", HOLDER)
    shop.write("test/Initial", INITIAL)
    shop.write("test/Lookups", LOOKUPS)
    shop.libraries = join(others, old)
    shop.compile("test")
    shop.test(command=in_order(shop))

    old.unlink()
    shop.libraries = join(others, rates_jar(tmp_path, 2, {"Extra": "public class Extra {}"}))
    result = shop.test(command=in_order(shop), status=1)
    assert set(result["tests"]) == set(result["failures"]) == users
    assert result["rules"]["shop.NameTest#b"] == "dependency"
    assert result["reasons"]["shop.NameTest#b"] == (
        "dependency rates-2.jar took the place of rates-1.jar; the test uses it"
    )


OLD_CLASSES = {
    "Dropped": "public class Dropped {}",
    "Former": "package old.former; public class Former { public static int one = 1; }",
    "Listed": "package old.listed; public class Listed {}",
}
NEW_CLASSES = {
    "Added": "package added; public class Added {}",
    "Hidden": "package hidden; public class Hidden { public static int value() { return 2; } }",
}
# Each gives 1 with the old classes only.
WAYS_TO_OTHER_CLASSES = {
    "Added": 'Lookups.has("ADDED".toLowerCase() + ".Added") ? 2 : 1',
    "Directory": 'getClass().getResource("/OLD".toLowerCase()) == null ? 2 : 1',
    "Dropped": 'Lookups.has("RATES".toLowerCase() + ".Dropped") ? 1 : 2',
    "Field": "old.former.Former.one",
    "Hidden": "relay.Relay.hidden()",
    "Listed": 'Lookups.has("OLD.LISTED".toLowerCase() + ".Listed") ? 1 : 2',
    "Relayed": "inner.Inner.value()",
}


def test_classes_and_packages_may_come_and_go(fresh_shop, tmp_path):
    shop, old = fresh_shop.copy(tmp_path / "shop"), rates_jar(tmp_path, 1, OLD_CLASSES)
    relay = {
        "Relay": "public class Relay { public static int hidden() { return hidden.Hidden.value(); } }",
        "Hidden": NEW_CLASSES["Hidden"].replace("2", "1"),
    }
    inner = {"Inner": "public class Inner { public static int value() { return old.former.Former.one; } }"}
    others = join(
        make_jar(tmp_path / "relay.jar", "relay", relay),
        make_jar(tmp_path / "inner.jar", "inner", inner, classpath=old),
    )
    with zipfile.ZipFile(old, "a") as jar:
        jar.writestr("old/", "")
    users = set().union(*(write_user(shop, *way) for way in WAYS_TO_OTHER_CLASSES.items()))
    shop.write("test/Lookups", LOOKUPS)
    shop.libraries = join(old, others)
    shop.compile("test")
    shop.test(command=in_order(shop))

    old.unlink()
    shop.libraries = join(rates_jar(tmp_path, 2, NEW_CLASSES), others)
    result = shop.test(command=in_order(shop), status=1)
    assert set(result["tests"]) == set(result["failures"]) == users


def test_the_users_run_once_and_those_that_did_not_stay_due(fresh_shop, tmp_path):
    shop = fresh_shop.copy(tmp_path / "shop")
    shop.libraries = rates_jar(tmp_path, 1)
    first, second = (write_user(shop, way, "Integer.signum(rates.Rates.rate())") for way in "AB")
    shop.compile("test")
    shop.test()
    shop.libraries = rates_jar(tmp_path, 2)
    assert shop.ran(command=shop.command("--select-class=shop.ATest")) == first
    assert shop.ran() == second
    assert shop.ran() == set()


LISTENER = """public class Listener implements org.junit.platform.launcher.TestExecutionListener {
    int version = VERSION;
}"""
CHARSETS = """public class Charsets extends java.nio.charset.spi.CharsetProvider {
    public java.util.Iterator<java.nio.charset.Charset> charsets() { return null; }
    public java.nio.charset.Charset charsetForName(String name) { return null; }
}"""
SERVICES = "META-INF/services/"
LISTENS = {"classes": {"Listener": LISTENER}}
LISTENS["files"] = {f"{SERVICES}org.junit.platform.launcher.TestExecutionListener": "rates.Listener"}
SERVES = {"classes": {"Charsets": CHARSETS}}
SERVES["files"] = {f"{SERVICES}java.nio.charset.spi.CharsetProvider": "rates.Charsets"}
RESHAPED = ", and has other files or services"
WHOLE = {
    "a package of the test framework": (
        {},
        {"classes": {"More": "package org.junit.jupiter.api; class More {}"}},
        ", and rates-2.jar has classes whose use is not watched",
    ),
    "a new file": ({}, {"files": {"logback.xml": ""}}, RESHAPED),
    "another service": ({"files": {f"{SERVICES}a.B": "a.C"}}, {"files": {f"{SERVICES}a.B": "a.D"}}, RESHAPED),
    "a listener": (LISTENS, LISTENS, ", and rates-2.jar was used outside every test class"),
    "a service of the JDK": (SERVES, SERVES, ", and rates-2.jar offers a service that the JDK may keep"),
}


@pytest.mark.parametrize("case", WHOLE)
def test_what_shows_unasked_runs_the_whole_jvm(fresh_shop, tmp_path, case):
    before, after, why = WHOLE[case]
    shop = fresh_shop.copy(tmp_path / "shop")
    shop.libraries = rates_jar(tmp_path, 1, **before)
    users = write_user(shop, "A", "Integer.signum(rates.Rates.rate())")
    shop.compile("test")
    shop.test()
    shop.libraries = rates_jar(tmp_path, 2, **after)
    result = shop.test()
    assert set(result["tests"]) == ALL | users
    assert result["reasons"][RATE].endswith(f"rates-2.jar took the place of rates-1.jar{why}")


def test_a_jar_in_the_jvms_options_may_be_used_unseen(fresh_shop, tmp_path):
    shop = fresh_shop.copy(tmp_path / "shop")
    shop.libraries = rates_jar(tmp_path, 1).rename(tmp_path / "rates.jar")
    command = shop.command(flags=[f"--patch-module=java.logging={shop.libraries}"])
    shop.test(command=command)
    rates_jar(tmp_path, 2).replace(shop.libraries)
    result = shop.test(command=command)
    assert set(result["tests"]) == ALL
    assert result["reasons"][RATE].endswith("rates.jar is named in the JVM's options")


OWN_LOADER = """class Own extends ClassLoader {
    static final java.util.function.IntSupplier make() throws Exception {
        byte[] bytes = java.nio.file.Files.readAllBytes(java.nio.file.Paths.get("Source.bin"));
        return (java.util.function.IntSupplier)
            new Own().defineClass(null, bytes, 0, bytes.length).getConstructor().newInstance();
    }
}"""


def test_a_class_of_unknown_origin_may_be_anyones(fresh_shop, tmp_path):
    shop = fresh_shop.copy(tmp_path / "shop")
    shop.libraries = rates_jar(tmp_path, 1)
    (shop.root / "Source.bin").write_bytes(zipfile.ZipFile(shop.libraries).read("rates/Source.class"))
    shop.write("test/Own", OWN_LOADER)
    write_user(shop, "A", "Own.make().getAsInt()")
    shop.compile("test")
    shop.test()
    shop.libraries = rates_jar(tmp_path, 2)
    assert "rates-2.jar has classes whose use is not watched" in shop.test()["reasons"][RATE]


RETRANSFORMER = """public class Agent {
    public static java.lang.instrument.Instrumentation jvm;
    public static void premain(String options, java.lang.instrument.Instrumentation given) { jvm = given; }
}"""


def test_a_class_is_still_watched_after_a_mock_has_retransformed_it(fresh_shop, tmp_path):
    shop = fresh_shop.copy(tmp_path / "shop")
    manifest = {"META-INF/MANIFEST.MF": "Premain-Class: mocks.Agent\nCan-Retransform-Classes: true\n"}
    mocks = make_jar(tmp_path / "mocks.jar", "mocks", {"Agent": RETRANSFORMER}, manifest)
    retransform = f"mocks.Agent.jvm.retransformClasses(Class.forName({SOURCE}));"
    shop.write("test/ATest", f"class ATest {{ @Test void t() throws Exception {{ {retransform} }} }}")
    users = write_user(shop, "B", WAYS["Name"])
    shop.libraries = join(mocks, rates_jar(tmp_path, 1))
    shop.compile("test")
    shop.test(command=in_order(shop, flags=[f"-javaagent:{mocks}"]))
    shop.libraries = join(mocks, rates_jar(tmp_path, 2))
    command = in_order(shop, flags=[f"-javaagent:{mocks}"])
    result = shop.test(command=command, status=1)
    assert set(result["tests"]) == users | {"shop.ATest#t"}


SLOW_START = """class Slow {
    static { while (Thread.currentThread().getName().equals("waiting")) Thread.yield(); }
    static int one() { return 1; }
}"""
SERVER = """class ATest {
    @Test void t() {
        Thread main = Thread.currentThread();
        main.setName("waiting");
        new Thread(() -> {
            while (!java.util.Arrays.toString(main.getStackTrace()).contains("Thread.yield")) {}
            rates.Rates.rate();
            main.setName("main");
        }).start();
        Slow.one();
    }
}"""


def test_an_initializer_does_not_use_what_another_thread_does_meanwhile(fresh_shop, tmp_path):
    shop = fresh_shop.copy(tmp_path / "shop")
    shop.libraries = rates_jar(tmp_path, 1)
    shop.write("test/Slow", SLOW_START)
    shop.write("test/ATest", SERVER)
    write_user(shop, "B", "Slow.one()")
    shop.compile("test")
    shop.test(command=in_order(shop))
    shop.libraries = rates_jar(tmp_path, 2)
    assert shop.ran(command=in_order(shop)) == {"shop.ATest#t"}


# It stops the server when every class has ended, and only the engine is still running.
STOPPER = """package stopper;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.*;
public class Stopper implements TestExecutionListener {
    public void executionFinished(TestIdentifier ended, TestExecutionResult result) {
        for (Thread thread : Thread.getAllStackTraces().keySet())
            while (!ended.getParentId().isPresent() && thread.getName().equals("server") && thread.isAlive())
                thread.interrupt();
    }
}"""
SERVER_IN_A_JAR = {
    "Server": """public class Server extends Thread {
        public Server() { super("server"); Rates.rate(); start(); }
        public void run() {
            while (!interrupted()) java.util.concurrent.locks.LockSupport.park();
            Rates.rate();
        }
    }"""
}


def test_a_servers_thread_that_works_outside_every_class_is_not_the_whole_jvms(fresh_shop, tmp_path):
    shop = fresh_shop.copy(tmp_path / "shop")
    service = {f"{SERVICES}org.junit.platform.launcher.TestExecutionListener": "stopper.Stopper"}
    stopper = make_jar(tmp_path / "stopper.jar", "stopper", {"Stopper": STOPPER}, service)
    shop.libraries = join(stopper, rates_jar(tmp_path, 1, SERVER_IN_A_JAR))
    shop.write("test/ATest", "class ATest { @Test void t() { new rates.Server(); } }")
    write_user(shop, "B", "1")
    shop.compile("test")
    shop.test(command=in_order(shop))
    shop.libraries = join(stopper, rates_jar(tmp_path, 2, SERVER_IN_A_JAR))
    assert shop.ran(command=in_order(shop)) == {"shop.ATest#t"}


# Under the name of Spring's own, which also reads class files for the scan of components.
LOADER = """package org.springframework.core.io;
public class Loader {
    public static String read(String path) throws Exception {
        return new String(java.nio.file.Files.readAllBytes(java.nio.file.Paths.get(path)));
    }
}"""


def test_the_time_of_the_build_does_not_count_in_a_file_that_spring_reads(fresh_shop, tmp_path):
    shop, path = fresh_shop.copy(tmp_path / "shop"), "target/classes/META-INF/build-info.properties"
    shop.libraries = make_jar(tmp_path / "spring.jar", "", {"Loader": LOADER})
    users = write_user(shop, "A", f'org.springframework.core.io.Loader.read("{path}").isEmpty() ? 0 : 1')
    shop.compile("test")
    (shop.root / path).parent.mkdir()

    def run_with(time, version):
        (shop.root / path).write_text(f"build.time={time}\nbuild.version={version}\n")
        return shop.ran()

    assert run_with(time=1, version=1) == ALL | users
    assert run_with(time=22, version=1) == set()
    assert run_with(time=3, version=2) == users
