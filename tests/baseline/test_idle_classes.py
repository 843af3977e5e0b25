"""Surefire is not shown the classes that have nothing due, and still finds every test that is new."""

import pytest
from small_maven import JUPITER, Project


def jupiter_project(root, surefire):
    project = Project(root, surefire, "import org.junit.jupiter.api.*;", JUPITER)
    project.write(
        Check="@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) @Test "
        "@interface Check {}",
        Base="abstract class Base {}",
        CartTest='class CartTest extends Base { @Test void a() {} @Test @Tag("slow") void slow() {} }',
        TaxTest="class TaxTest { @Test void a() {} }",
    )
    return project


def test_a_filter_that_goes_shows_its_tests(tmp_path):
    project = jupiter_project(tmp_path, "3.6.1")
    pom = (tmp_path / "pom.xml").read_text()
    project.file("pom.xml", pom.replace("<argLine>", "<excludedGroups>slow</excludedGroups><argLine>"))
    assert project.run() == ({"CartTest#a", "TaxTest#a"}, {"CartTest", "TaxTest"})
    assert project.run() == (set(), set())
    project.file("pom.xml", pom)
    assert project.run() == ({"CartTest#slow"}, {"CartTest", "TaxTest"})


@pytest.mark.slow
@pytest.mark.parametrize("surefire", ["3.5.2", "3.6.1"])
def test_tests_that_no_class_file_announces_are_found(tmp_path, surefire):
    project = jupiter_project(tmp_path, surefire)
    assert project.run()[1] == {"CartTest", "TaxTest"}
    assert project.run() == (set(), set())
    project.write(Base="abstract class Base { @Nested class Inner { @Check void b() {} } }")
    ran, loaded = project.run()
    assert ran == {"CartTest$Inner#b"} and "TaxTest" not in loaded
    project.write(TaxTest="class TaxTest { @Test void a() {} @Check void c() {} }")
    assert "TaxTest#c" in project.run()[0]


@pytest.mark.slow
@pytest.mark.parametrize("surefire", ["2.22.2", "3.5.6", "3.6.1"])
def test_a_suite_is_built_only_if_it_may_differ(tmp_path, surefire):
    project = Project(tmp_path, surefire, "import junit.framework.*;", "junit:junit:4.13.2")
    project.file("members.txt", "shop.Carts")
    project.write(
        Carts="public class Carts extends TestCase { public void testA() {} }",
        Taxes="public class Taxes extends TestCase { public void testA() {} }",
        PlainTest="public class PlainTest { @org.junit.Test public void a() {} }",
        ListedTest="""public class ListedTest { public static Test suite() throws Exception {
            TestSuite suite = new TestSuite("listed");
            for (String name : java.nio.file.Files.readAllLines(java.nio.file.Path.of("members.txt")))
                suite.addTest(new TestSuite(Class.forName(name)));
            return suite; } }""",
    )
    assert project.run()[0] == {"Carts#testA", "PlainTest#a"}
    assert project.run() == (set(), set())
    project.file("members.txt", "shop.Carts\nshop.Taxes")
    assert "Taxes#testA" in project.run()[0]
    project.write(
        Carts="public class Carts extends TestCase { public void testA() {} public void testB() {} }"
    )
    ran, loaded = project.run()
    assert "Carts#testB" in ran and loaded == {"ListedTest"}


@pytest.mark.slow
def test_all_names_a_failure_that_an_idle_suite_would_hide(tmp_path):
    (tmp_path / "shop").mkdir()
    project = Project(tmp_path / "shop", "3.5.6", "import junit.framework.*;", "junit:junit:4.13.2")
    project.write(
        Carts="public class Carts extends TestCase { public void testA() {} }",
        Taxes="public class Taxes extends TestCase { public void testA() { fail(); } }",
        EitherTest="""public class EitherTest { public static Test suite() {
            return new TestSuite(new java.io.File("../unseen").exists() ? Taxes.class : Carts.class); } }""",
    )
    assert project.run()[0] == {"Carts#testA"}
    (tmp_path / "unseen").touch()
    assert project.test(options=["--all"], status=1)["missed"] == ["shop.Taxes#testA"]


@pytest.mark.slow
def test_a_suite_of_packages_finds_a_new_class_and_a_new_feature(tmp_path):
    cucumber = [f"io.cucumber:cucumber-{part}:7.20.1" for part in ("java", "junit-platform-engine")]
    platform = [
        f"org.junit.platform:junit-platform-{part}:1.14.5" for part in ("suite", "engine", "launcher")
    ]
    libraries = [JUPITER, *platform, *cucumber]
    project = Project(tmp_path, "3.5.2", "import org.junit.platform.suite.api.*;", *libraries)
    check = "class {} {{ @org.junit.jupiter.api.Test void a() {{}} }}"
    feature = "Feature: till\n  Scenario: {}\n    Given a till\n"
    project.file("features/a.feature", feature.format("first"))
    project.write(
        Carts=check.format("Carts"),
        Steps='public class Steps { @io.cucumber.java.en.Given("a till") public void till() {} }',
        AllTest='@Suite @SelectPackages("shop") @IncludeClassNamePatterns(".*s") class AllTest {}',
        StoryTest='@Suite @SelectDirectories("features") class StoryTest {}',
    )
    assert len(project.run()[0]) == 2
    assert project.run() == (set(), set())
    project.file("features/b.feature", feature.format("second"))
    assert any(test.endswith("second") for test in project.run()[0])
    project.write(Taxes=check.format("Taxes"))
    assert "Taxes#a" in project.run()[0]
