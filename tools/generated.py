"""Java sources that are too large to keep, for tests of limits and for benchmarks."""

from collections.abc import Mapping
from pathlib import Path


def wide_tree(width: int, depth: int) -> str:
    """Methods mLEVEL_INDEX that each call all of the next level: m0_0 has width ** (depth - 1) paths."""

    def body(level: int) -> str:
        return "".join(f"m{level + 1}_{index}();" for index in range(width)) if level + 1 < depth else ""

    return "\n".join(
        f"public static void m{level}_{index}() {{ {body(level)} }}"
        for level in range(depth)
        for index in range(width)
    )


def write_program(root: Path, classes: Mapping[str, str], tests: str, ordered: bool = True) -> Path:
    """Writes the bodies of classes in package app, and of the JUnit 4 class checks.GeneratedTest."""
    sources = root / "sources"
    for directory in ("main/app", "test/checks"):
        (sources / directory).mkdir(parents=True, exist_ok=True)
    for name, body in classes.items():
        (sources / f"main/app/{name}.java").write_text(f"package app; public class {name} {{ {body} }}")
    order = "@org.junit.FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING)" if ordered else ""
    (sources / "test/checks/GeneratedTest.java").write_text(
        f"package checks; {order} public class GeneratedTest {{ {tests} }}"
    )
    return sources
