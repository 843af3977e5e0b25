"""The agent's cost by part, on generated programs: a call, start-up, a node, and a test."""

import json
import os
import re
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import jars
from generated import wide_tree, write_program
from suites import ENGINE, JUNIT4, recording_flag

CALLS = """
    int value;
    int leaf(int x) { return x * 31 + value; }
    int inner(int x) { return leaf(x) ^ leaf(x >> 3); }
    int outer(int x) { return inner(x) + inner(x + 1); }
    public static int spin(int rounds) {
        Calls calls = new Calls();
        for (int i = 0; i < rounds; i++) calls.value = calls.outer(i);
        return calls.value;
    }
"""
CALLS_PER_ROUND = 7
TESTS = """
    static void time() {
        app.Tree.m1_0();  // so that the JIT has seen the cache miss, as it has in any real suite
        for (int i = 0; i < 2000; i++) app.Calls.spin(1000);
        long start = System.nanoTime();
        for (int i = 0; i < 20000; i++) app.Calls.spin(1000);
        System.out.println("ns " + (System.nanoTime() - start) / 2e7);
    }
    @org.junit.Test public void run() throws Exception {
        switch (System.getProperty("work")) {
            case "call": time(); break;
            case "thread": Thread other = new Thread(GeneratedTest::time); other.start(); other.join(); break;
            case "tree": app.Tree.m0_0(); break;
            case "forest": app.Forest.m0_0(); break;
            default:
        }
    }
    public static junit.framework.Test many() {
        junit.framework.TestSuite suite = new junit.framework.TestSuite();
        for (int i = 0; i < Integer.getInteger("tests"); i++) {
            suite.addTest(new junit.framework.TestCase("test" + i) {
                @Override protected void runTest() { app.Tree.m5_0(); }
            });
        }
        return suite;
    }
    public static void main(String[] arguments) { many().run(new junit.framework.TestResult()); }
"""
TREES = {"tree": (12, 7), "forest": (12, 8)}


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_bytes: int
    output: str


class Bench:
    def __init__(self, root: Path) -> None:
        self.root, self.recording = root, root / "recording"
        trees = {name.title(): wide_tree(*shape) for name, shape in TREES.items()}
        sources = write_program(root, {"Calls": CALLS, **trees}, TESTS)
        self.classpath = f"target/test-classes:target/classes:{jars.classpath(JUNIT4)}"
        for part, output in (("main", "classes"), ("test", "test-classes")):
            files = list((sources / part).rglob("*.java"))
            subprocess.run(
                ["javac", "-cp", self.classpath, "-d", f"target/{output}", *files], cwd=root, check=True
            )

    def run(self, agent: list[str], work: str) -> Run:
        main = ["-Dtests=" + work] if work.isdigit() else ["-Dwork=" + work, "org.junit.runner.JUnitCore"]
        command = ["java", *agent, "-cp", self.classpath, *main, "checks.GeneratedTest"]
        start = time.monotonic()
        with subprocess.Popen(command, cwd=self.root, stdout=subprocess.PIPE, text=True) as process:
            assert process.stdout
            output = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            raise RuntimeError(output)
        return Run(time.monotonic() - start, usage.ru_maxrss * 1024, output)

    def pair(self, work: str, options: str = "") -> tuple[Run, Run]:
        return self.run([], work), self.run([recording_flag(self.recording) + options], work)

    def file_size(self) -> int:
        return sum(file.stat().st_size for file in self.recording.iterdir())

    def check_whole(self, tests: int) -> None:
        shown = json.loads(subprocess.check_output([ENGINE, "show", self.recording, "--json"]))
        if shown["total_tests"] != tests or shown["always_kept"]:
            raise RuntimeError(f"the recording is not whole: {shown}")


def nanoseconds(run: Run) -> float:
    return float(re.findall(r"ns (\S+)", run.output)[0]) / CALLS_PER_ROUND


def main(bench: Bench) -> None:
    for work, where in (("call", "the test's thread"), ("thread", "another thread")):
        plain, recorded = bench.pair(work)
        print(
            f"a call on {where}: {nanoseconds(plain):.1f} ns plain, {nanoseconds(recorded):.1f} ns recorded"
        )

    pairs = [bench.pair("nothing") for _ in range(11)]
    before, after = (statistics.median(pair[side].seconds for pair in pairs) for side in (0, 1))
    print(f"a JVM with one empty test: {before * 1000:.0f} ms plain, {after * 1000:.0f} ms recorded")

    for work, options in (("tree", ""), ("forest", ",memory=2g")):
        width, depth = TREES[work]
        nodes = sum(width**level for level in range(depth))
        plain, recorded = bench.pair(work, options)
        bench.check_whole(1)
        print(
            f"one test of {nodes:,} contexts: {(recorded.seconds - plain.seconds) / nodes * 1e9:.0f} ns,",
            f"{(recorded.peak_bytes - plain.peak_bytes) / nodes:.0f} bytes of memory and",
            f"{bench.file_size() / nodes:.1f} bytes of file a node",
        )

    for tests in (50_000, 500_000):
        plain, recorded = bench.pair(str(tests))
        bench.check_whole(tests)
        print(
            f"{tests:,} tests: {(recorded.seconds - plain.seconds) / tests * 1e6:.0f} us and",
            f"{bench.file_size() / tests:.0f} bytes of file a test;",
            f"peak memory {recorded.peak_bytes / 1e6:.0f} MB against {plain.peak_bytes / 1e6:.0f} MB plain",
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Bench(Path(scratch)))
