"""Orders that Jupiter's orderers impose, which a plan must not break."""

import jars
import pytest
from builds import started, write_plan
from jvm import JUNIT5, agent_flag, console
from products import coppice_json

METHODS = "--config=junit.jupiter.testmethod.order.default=org.junit.jupiter.api.MethodOrderer$"
CLASSES = "--config=junit.jupiter.testclass.order.default=org.junit.jupiter.api.ClassOrderer$"
UNBOUND = "run edge.Orders$Unbound#b\nskip edge.Orders$Unbound#a\n"


def run(edge, tests, configuration, libraries=None, **options):
    classes = dict.fromkeys(test.split("#")[0].split("$")[0] for test in tests)
    command = console(*(f"--select-class=edge.Orders${name}" for name in classes), *configuration)
    result = edge.run(*command, flags=[agent_flag(**options)], libraries=libraries)
    assert result.returncode == 0, result.stdout + result.stderr
    return [test.removeprefix("edge.Orders$") for test in started(result.stdout)], result.stderr


def against(tmp_path, fills, reads, verb="skip"):
    return write_plan(tmp_path / "plan", f"run edge.Orders${reads}\n{verb} edge.Orders${fills}\n{UNBOUND}")


CASES = [
    (["Outer$Earlier#fills", "Outer$Later#reads"], []),
    (["Methods#fills", "Methods#reads"], [METHODS + "OrderAnnotation"]),
    (["Plain$Earlier#fills", "Plain$Later#reads"], [CLASSES + "OrderAnnotation"]),
    (["Filling#fills", "Reading#reads"], [CLASSES + "OrderAnnotation"]),
]


@pytest.mark.parametrize(("tests", "configuration"), CASES)
def test_a_plan_keeps_what_is_bound_and_prunes_the_rest(edge, tmp_path, tests, configuration):
    order, _ = run(edge, [*tests, "Unbound"], configuration, plan=against(tmp_path, *tests))
    assert order == [*tests, "Unbound#b"]


@pytest.mark.slow
@pytest.mark.parametrize(("tests", "configuration"), CASES)
def test_jupiter_5_keeps_the_order_and_reduce_the_tests(edge, tmp_path, tests, configuration):
    plan = against(tmp_path, *tests, verb="run")
    assert run(edge, tests, configuration, jars.classpath(JUNIT5), plan=plan)[0] == tests
    run(edge, tests, configuration, out=tmp_path / "recording")
    kept = coppice_json("reduce", tmp_path / "recording")["tests"]
    assert sorted(kept) == [f"edge.Orders${test}" for test in tests]


def test_an_order_by_name_binds_all_until_the_suite_is_declared_independent(edge, tmp_path):
    tests = ["Filling#fills", "Reading#reads", "Unbound#a", "Unbound#b"]
    plan = against(tmp_path, *tests[:2])
    order, messages = run(edge, tests, [CLASSES + "ClassName"], plan=plan)
    assert order == tests and "coppice.independent=true" in messages
    free = [CLASSES + "ClassName", METHODS + "MethodName", "--config=coppice.independent=true"]
    assert run(edge, ["Unbound"], free, plan=plan) == (["Unbound#b"], "")


def test_a_random_order_binds_nothing(edge, tmp_path):
    plan = write_plan(tmp_path / "plan", UNBOUND)
    assert run(edge, ["Unbound"], [CLASSES + "Random", METHODS + "Random"], plan=plan)[0] == ["Unbound#b"]
