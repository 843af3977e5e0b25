"""Logs and reports that one run leaves in the checkout make nothing due in the next."""

import shutil

import jars
import pytest
from daily import ALL
from jvm import make_jar

LOGS = "shop.LogTest#logs"
LOGBACK = """<configuration><appender name="F" class="ch.qos.logback.core.rolling.RollingFileAppender">
    <file>logs/app.log</file><encoder><pattern>%m%n</pattern></encoder>
    <rollingPolicy class="ch.qos.logback.core.rolling.SizeAndTimeBasedRollingPolicy">
        <fileNamePattern>logs/%d.%i.gz</fileNamePattern><maxFileSize>1MB</maxFileSize>
    </rollingPolicy></appender><root level="INFO"><appender-ref ref="F"/></root></configuration>"""
LOG4J2 = """<Configuration><Appenders><File name="F" fileName="logs/plain.log"/>
    <RollingRandomAccessFile name="R" fileName="logs/app.log" filePattern="logs/%i.log">
        <SizeBasedTriggeringPolicy size="1MB"/></RollingRandomAccessFile></Appenders>
    <Loggers><Root level="INFO"><AppenderRef ref="F"/><AppenderRef ref="R"/></Root></Loggers>
</Configuration>"""
LOG4J1 = """log4j.rootLogger=INFO,F
log4j.appender.F=org.apache.log4j.RollingFileAppender
log4j.appender.F.File=logs/app.log
log4j.appender.F.layout=org.apache.log4j.SimpleLayout"""

# A library, its settings and their file, and the class that gives its loggers.
LOGGERS = {
    "logback": ("ch.qos.logback:logback-classic:1.5.22", LOGBACK, "logback.xml", "org.slf4j.LoggerFactory"),
    "log4j2": (
        "org.apache.logging.log4j:log4j-core:2.24.3",
        LOG4J2,
        "log4j2.xml",
        "org.apache.logging.log4j.LogManager",
    ),
    "log4j1": ("ch.qos.reload4j:reload4j:1.2.25", LOG4J1, "log4j.properties", "org.apache.log4j.Logger"),
}


def with_test(fresh_shop, tmp_path, members, *libraries):
    shop = fresh_shop.copy(tmp_path / "shop")
    shop.libraries = jars.classpath(*libraries) if libraries else ""
    shop.write("test/LogTest", f"public class LogTest {{ {members} }}")
    shop.compile("test")
    return shop


@pytest.mark.parametrize(
    "logger", ["logback", *(pytest.param(name, marks=pytest.mark.slow) for name in ("log4j2", "log4j1"))]
)
def test_a_log_is_no_input_but_the_settings_of_its_logger_are(fresh_shop, tmp_path, logger):
    library, settings, file, factory = LOGGERS[logger]
    members = f'@Test void logs() {{ {factory}.getLogger("a").info("sold"); }}'
    shop = with_test(fresh_shop, tmp_path, members, library)
    (shop.root / "target/classes" / file).write_text(settings)
    assert LOGS in shop.ran() and "sold" in (shop.root / "logs/app.log").read_text()
    assert shop.ran() == set()
    (shop.root / "target/classes" / file).write_text(settings.replace("INFO", "DEBUG"))
    assert LOGS in shop.ran()
    shutil.rmtree(shop.root / "logs")
    assert shop.ran() == set()


@pytest.mark.parametrize(
    ("look", "expected"), [("", set()), ('new java.io.FileReader("a.log").close();', {LOGS})]
)
def test_a_log_is_the_input_of_a_test_that_reads_it(fresh_shop, tmp_path, look, expected):
    members = f"""@Test void logs() throws Exception {{
        java.util.logging.Handler handler = new java.util.logging.FileHandler("a.log", true);
        handler.close(); {look} }}"""
    shop = with_test(fresh_shop, tmp_path, members)
    assert LOGS in shop.ran()
    assert shop.ran() == expected


def test_the_reports_of_testng_are_no_input_but_its_suite_is(fresh_shop, tmp_path):
    members = "@org.testng.annotations.Test public void logs() { Cart.total(1, 1); }"
    shop = with_test(fresh_shop, tmp_path, members, "org.testng:testng:7.12.0")
    suite = shop.root / "suite.xml"
    suite.write_text(
        '<suite name="a">'
        '<listeners><listener class-name="org.testng.reporters.SuiteHTMLReporter"/></listeners>'
        '<test name="b"><classes><class name="shop.LogTest"/></classes></test></suite>'
    )
    command = shop.command()
    command = [*command[: command.index("-cp") + 2], "org.testng.TestNG", "suite.xml"]
    assert shop.ran(command=command) == {LOGS} and list(shop.root.glob("test-output/**/toc.html"))
    # TestNG has a status of its own for a run without tests.
    assert shop.ran(command=["sh", "-c", '"$@" || true', "-", *command]) == set()
    suite.write_text(suite.read_text().replace('name="a"', 'name="a" time-out="9000"'))
    assert shop.ran(command=command) == {LOGS}


@pytest.mark.parametrize(("package", "is_input"), [("com.gradle.maven.scan", False), ("com.acme", True)])
def test_a_listeners_file_is_an_input_unless_it_is_the_build_tools(fresh_shop, tmp_path, package, is_input):
    shop, listener = fresh_shop.copy(tmp_path / "shop"), "org.junit.platform.launcher.TestExecutionListener"
    port = f"""public class Port implements {listener} {{
        public Port() throws Exception {{ new java.io.FileReader("target/port").close(); }} }}"""
    services = {f"META-INF/services/{listener}": f"{package}.Port"}
    shop.libraries = make_jar(tmp_path / "listener.jar", package, {"Port": port}, services)
    for number, expected in [("1", ALL), ("2", ALL if is_input else set())]:
        (shop.root / "target/port").write_text(number)
        assert shop.ran() == expected


@pytest.mark.slow
def test_the_database_of_jqwik_is_no_input(fresh_shop, tmp_path):
    members = "@net.jqwik.api.Example void logs() { Cart.total(1, 1); }"
    shop = with_test(fresh_shop, tmp_path, members, "net.jqwik:jqwik:1.9.2")
    assert LOGS in shop.ran() and (shop.root / ".jqwik-database").exists()
    assert shop.ran() == set()
