"""Real Maven and Gradle over samples/library, whose tests print their names as they start."""

import os
import re
import shutil

import toolchains
from products import ROOT

LIBRARY = ROOT / "samples" / "library"
MAVEN = ["mvn", "--batch-mode", "-Dstyle.color=never"]
OLD_SUREFIRE = ["-Dsurefire.version=2.22.2", "-Djunit.version=5.9.3"]
QUICK_MAVEN = os.environ | {"MAVEN_OPTS": "-XX:+UseSerialGC -XX:TieredStopAtLevel=1"}

# A plan for the library that goes against every framework's own order. It leaves one test of each module
# unnamed, and tries to split and reverse each ordered class.
PLAN = """
run catalog.ShelfTest$Stocked#givesNoOther
run catalog.StocktakingTest#empties
skip catalog.StocktakingTest#fills
run catalog.IsbnTest#normalizes
run catalog.IsbnTest#accepts
skip catalog.ShelfTest#startsEmpty
skip catalog.ShelfTest$Stocked#givesItsBook
skip catalog.DeliveryIT#shelvesValidBooks
run lending.OldFinesTest#testRate
run lending.OldFinesTest#testCap
run lending.DeskTest#lendsNothingElse
run lending.DeskTest#lendsOnce
run lending.FineTableTest#waives
run lending.RoundTripTest#leaves
skip lending.RoundTripTest#arrives
skip lending.FineTableTest#charges
skip lending.OldFinesTest#testGrace
run notices.ReminderTest#counts
run notices.OutboxTest#delivers
skip notices.OutboxTest#queues
skip notices.ReminderTest#asksForOne
"""
FIRST_TIER = {
    "catalog": [
        "catalog.ShelfTest$Stocked#givesNoOther",
        "catalog.StocktakingTest#fills",
        "catalog.StocktakingTest#empties",
        "catalog.IsbnTest#acceptsNoTypo",
        "catalog.IsbnTest#normalizes",
        "catalog.IsbnTest#accepts",
    ],
    "lending": [
        "lending.OldFinesTest#testRate",
        "lending.OldFinesTest#testCap",
        "lending.DeskTest#lendsWhatItHas",
        "lending.DeskTest#lendsNothingElse",
        "lending.DeskTest#lendsOnce",
        "lending.FineTableTest#waives",
        "lending.RoundTripTest#arrives",
        "lending.RoundTripTest#leaves",
    ],
    "notices": [
        "notices.ReminderTest#asksForTwo",
        "notices.ReminderTest#counts",
        "notices.OutboxTest#queues",
        "notices.OutboxTest#delivers",
    ],
}
SECOND_TIER = {
    "catalog": ["catalog.ShelfTest#startsEmpty", "catalog.ShelfTest$Stocked#givesItsBook"],
    "lending": ["lending.FineTableTest#charges", "lending.OldFinesTest#testGrace"],
    "notices": ["notices.ReminderTest#asksForOne"],
}


def in_order(tier):
    return [test for module in tier.values() for test in module]


ALL_TESTS = sorted(in_order(FIRST_TIER) + in_order(SECOND_TIER))


def mirrored(tests):
    """Backwards, except within a class that declares an order, which stands where it first started."""
    ordered = ("catalog.StocktakingTest", "lending.RoundTripTest", "notices.OutboxTest")
    parts = {}
    for test in tests:
        parts.setdefault(test.split("#")[0] if test.startswith(ordered) else test, []).append(test)
    return [test for part in reversed(parts.values()) for test in part]


def write_plan(path, entries=PLAN):
    path.write_text("# coppice plan 1\n" + entries, encoding="utf-8")
    return path


def started(output):
    """The tests in the order of their first start."""
    return list(dict.fromkeys(re.findall(r"started (\S+#[^\r\n]+)", output)))


def copy_library(destination):
    return shutil.copytree(LIBRARY, destination, ignore=shutil.ignore_patterns("target", "build", ".*"))


def find_gradle():
    """$GRADLE, or else conda-forge's."""
    return os.environ.get("GRADLE") or str(toolchains.gradle() / "bin/gradle")
