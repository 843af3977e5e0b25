"""Line by line, each test has as many branches as JaCoCo counts when it is reset before every test.

Beside JaCoCo, each method has the same blocks as without it.
"""

import re
from collections import Counter
from pathlib import Path

import jars
import pytest
from branches import CASE, CONDITION, Branches
from jvm import JUNIT4, JUNIT5, Program, agent_flag, javac, join
from suites import SUITES

PROGRAMS = Path(__file__).parent / "programs"
JACOCO = "org.jacoco:org.jacoco.agent:0.8.16:runtime"
ANALYSIS = "org.jacoco:org.jacoco.core:0.8.16"


def place(class_name, method, line):
    """Coppice numbers lambdas in its own way."""
    return class_name, re.sub(r"\$\d+\(", "(", method), int(line)


def thrown_through(log):
    """Each test's methods that an exception came to, from the JVM's own log."""
    found = set()
    for test, text in re.findall(r"^started (\S+)$(.*?)(?=^started |\Z)", log, re.MULTILINE | re.DOTALL):
        for name, descriptor, owner in re.findall(r"\{method\} \{\w+\} '(.*?)' '(.*?)' in '(.*?)'", text):
            found.add((test, *place(owner.replace("/", "."), name + descriptor, 0)[:2]))
    return found


def run_both(program, tests, prefix, out):
    libraries = join(program.libraries, jars.classpath(JACOCO, ANALYSIS))
    libraries = join(javac(PROGRAMS / "jacoco", out / "runner", libraries), libraries)
    jacoco = f"-javaagent:{jars.resolve(JACOCO)[0]}=output=none,includes={prefix}.*"
    flags = [jacoco, f"-Dreport={out}/report", "-Xlog:exceptions=info", "-XX:-OmitStackTraceInFastThrow"]
    flags.append(agent_flag(out=out / "beside"))
    theirs = program.run("OneTestAtATime", *tests, flags=flags, libraries=libraries, errors="replace")
    ours = program.run("OneTestAtATime", *tests, flags=[agent_flag(out=out / "out")], libraries=libraries)
    assert (theirs.returncode, ours.returncode) == (0, 0), theirs.stderr + ours.stderr
    alone, beside = Branches(out / "out"), Branches(out / "beside")
    print(f"{len(alone.blocks)} methods with branches")
    assert [method for method, blocks in alone.blocks.items() if beside.blocks[method] != blocks] == []
    return alone, (out / "report").read_text().splitlines(), thrown_through(theirs.stdout)


def count_by_line(program, branches):
    return Counter(
        place(branch.class_name, branch.method, branch.line)
        for branch in branches
        if branch.kind in (CONDITION, CASE)
        and (program.classes / f"{branch.class_name.replace('.', '/')}.class").exists()
    )


def compare(program, tests, prefix, out):
    """Sorts every pair of a test and a line with branches by how the two counts stand."""
    recorded, report, threw = run_both(program, tests, prefix, out)
    totals = count_by_line(program, recorded.known.values())
    ours = {
        (test, line): count
        for test, taken in recorded.taken.items()
        if "#" in test
        for line, count in count_by_line(program, taken).items()
    }
    theirs, their_totals = Counter(), {}
    for test, *where, covered, total in map(str.split, report):
        theirs[test, place(*where)] += int(covered)
        their_totals[place(*where)] = int(total)
    verdicts, wrong = Counter(), []
    for test, line in ours.keys() | theirs.keys():
        surplus = ours.get((test, line), 0) - theirs[test, line]
        if surplus == 0:
            verdicts["equal"] += 1
        elif surplus > 0 and (test, *line[:2]) in threw:
            verdicts["more, in a method that an exception came to"] += 1
        elif totals[line] > 0 and their_totals.get(line) != totals[line]:
            # JaCoCo hides what compilers generate, and Coppice joins cases that lead to one place.
            verdicts["on a line whose branches are counted in another way"] += 1
        else:
            wrong.append((test, line, surplus))
    print(dict(verdicts))
    assert wrong == []
    return verdicts


def test_a_small_program(tmp_path):
    program = Program.build(PROGRAMS / "branches", tmp_path, JUNIT5)
    verdicts = compare(program, ["checks.ChoicesTest"], "app", tmp_path)
    assert verdicts["equal"] >= 10 and verdicts["more, in a method that an exception came to"] == 2


@pytest.mark.slow
def test_commons_math(tmp_path):
    suite = SUITES["math"]
    suite.prepare()
    wanted = r".*\.(complex|fraction|analysis\.(solvers|polynomials)|euclidean\.(oned|twod))\.\w+"
    tests = [name for name in suite.test_classes() if re.fullmatch(wanted, name)]
    verdicts = compare(
        Program(suite.directory, jars.classpath(JUNIT4)), tests, "org.apache.commons", tmp_path
    )
    assert verdicts["equal"] > 0.95 * verdicts.total() > 10_000
