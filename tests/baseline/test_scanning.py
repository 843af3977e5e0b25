"""Which removed classes matter to a Spring context that scanned their package."""

import jars
import pytest

SPRING = ["org.springframework:spring-context:6.2.12", "org.springframework:spring-test:6.2.12"]
STARTS = "shop.ContextTest#starts"
CLASSES = {
    "Unused": "class Unused {}",
    "Annotated": "@org.springframework.stereotype.Component class Annotated {}",
    "Named": "class Named {}",
}
TEST = """import org.springframework.context.annotation.*;
    @org.springframework.test.context.junit.jupiter.SpringJUnitConfig class ContextTest {
        @ComponentScan(includeFilters = @ComponentScan.Filter(type = FilterType.REGEX, pattern = ".*Named"))
        @Configuration static class Beans {}
        @Test void starts(org.springframework.context.ApplicationContext context) {
            assertTrue(context.containsBean("annotated") && context.containsBean("named"));
        }
    }"""


@pytest.fixture(scope="module")
def scanned(fresh_shop, tmp_path_factory):
    shop = fresh_shop.copy(tmp_path_factory.mktemp("scanned") / "shop")
    shop.libraries = jars.classpath(*SPRING)
    for name, text in CLASSES.items():
        shop.write(f"main/{name}", text)
    shop.write("test/ContextTest", TEST)
    shop.compile()
    assert STARTS in shop.ran()
    return shop


@pytest.mark.parametrize(("name", "expected"), [("Unused", []), ("Annotated", [STARTS]), ("Named", [STARTS])])
def test_a_removed_class_matters_if_the_scan_took_it(scanned, tmp_path, name, expected):
    shop = scanned.copy(tmp_path / "shop")
    shop.libraries = scanned.libraries
    (shop.root / f"target/classes/shop/{name}.class").unlink()
    result = shop.test(status=len(expected))
    assert result["tests"] == result["failures"] == expected
