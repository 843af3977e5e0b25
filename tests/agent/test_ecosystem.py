"""Spring Boot, Kotlin and Spock: the same outcomes as a plain run, and the right paths."""

import subprocess
from pathlib import Path

import jars
import pytest
from expectations import by_short_name, stated_in
from jvm import JUNIT5, JUNIT6, Program, agent_flag, console, javac, join, recorded_tests
from products import coppice_json
from suites import outcomes

pytestmark = pytest.mark.slow
PROGRAMS = Path(__file__).parent / "programs"


def record(program, name, passing):
    arguments = console(f"--select-class={name}")
    recorded = program.run(*arguments, flags=[agent_flag(out="out")])
    assert f"{passing} tests successful" in outcomes(recorded.stdout), recorded.stdout
    assert outcomes(recorded.stdout) == outcomes(program.run(*arguments).stdout)
    assert "coppice:" not in recorded.stderr
    return by_short_name(recorded_tests(program.root / "out"))


def test_spring_boot(tmp_path):
    starter = "org.springframework.boot:spring-boot-starter-test:3.5.16"
    program = Program(tmp_path, jars.classpath(JUNIT5, starter))
    javac(PROGRAMS / "spring/main", program.classes, program.libraries, 17)
    javac(PROGRAMS / "spring/test", program.test_classes, join(program.classes, program.libraries), 17)
    assert record(program, "app.PricesTest", 2) == stated_in(PROGRAMS / "spring/test/app/PricesTest.java")


def test_kotlin(tmp_path):
    program = Program(tmp_path, jars.classpath(JUNIT5, "org.jetbrains.kotlin:kotlin-stdlib:2.4.21"))
    compiler = ["java", "-cp", jars.classpath("org.jetbrains.kotlin:kotlin-compiler:2.4.21")]
    compiler += ["org.jetbrains.kotlin.cli.jvm.K2JVMCompiler", "-no-stdlib", "-no-reflect", "-nowarn"]
    for part, output in (("main", program.classes), ("test", program.test_classes)):
        classpath = join(program.classes, program.libraries)
        subprocess.run([*compiler, "-cp", classpath, "-d", output, PROGRAMS / "kotlin" / part], check=True)
    assert {name: test.paths for name, test in record(program, "checks.BasketTest", 2).items()} == {
        "BasketTest#doubles, then sums (#1) 🧺": {
            "Basket.<init>(int)",
            "Basket.add(int)",
            "Basket.doubled() > Basket.doubled$lambda$0(Basket,int) > Basket.twice(int)",
        },
        "BasketTest#refuses too many": {
            "Basket.<init>(int)",
            "Basket.add$default(Basket,int,int,Object) > Basket.add(int)",
        },
    }


def test_spock(tmp_path):
    program = Program(tmp_path, jars.classpath(JUNIT6, "org.spockframework:spock-core:2.5-groovy-5.0"))
    javac(PROGRAMS / "core/main", program.classes)
    compiler = [
        "java",
        "-cp",
        join(program.classes, program.libraries),
        "org.codehaus.groovy.tools.FileSystemCompiler",
    ]
    subprocess.run([*compiler, "-d", program.test_classes, PROGRAMS / "spock/CallsSpec.groovy"], check=True)
    assert {name: test.paths for name, test in record(program, "checks.CallsSpec", 5).items()} == {
        "CallsSpec#counts down from #depth": {"Calls.down(int)"},
        "CallsSpec#calls back into a closure": {"Calls.around(Runnable) > Faults.relay() > Faults.fail()"},
    }

    # PIT knows a feature only by its compiled method.
    killer = "checks.CallsSpec.[engine:spock]/[spec:checks.CallsSpec]/[feature:$spock_feature_0_1]"
    (tmp_path / "pit.xml").write_text(
        f"<mutations><mutation detected='true'><killingTests>{killer}</killingTests></mutation></mutations>"
    )
    for feature, lost in (("calls back into a closure", 1), ("counts down from #depth", 0)):
        (tmp_path / "plan").write_text(f"skip checks.CallsSpec#{feature}\n")
        assert (
            coppice_json("evaluate", "plan", "out", "--faults", "pit.xml", cwd=tmp_path)["faults_lost"]
            == lost
        )
