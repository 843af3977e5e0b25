"""Reads what a Java test's comments say it must record.

// path: Cart.add(Item) > Item.cents()     a root-to-leaf path, without packages
// outcome: failed                         passed, if absent
// name: SubTest#inherited                 if it is not the file's class and the method's name
// incomplete
// no paths
"""

import re
from dataclasses import dataclass, field


@dataclass
class Expected:
    paths: set = field(default_factory=set)
    outcome: str = "passed"
    complete: bool = True


def without_packages(name):
    return re.sub(r"\b[a-z][a-z0-9]*\.(?=[a-z0-9.]*[A-Z])", "", name)


def as_expected(test):
    paths = {" > ".join(map(without_packages, path)) for path in test["paths"]}
    return Expected(paths, test["outcome"], test["complete"])


def by_short_name(tests):
    return {without_packages(name): as_expected(test) for name, test in tests.items()}


def stated_in(*sources):
    stated = {}
    for source in sources:
        expected, names = None, []
        for line in source.read_text(encoding="utf-8").splitlines():
            if comment := re.match(r"\s*// (path|outcome|name|incomplete|no paths)(?:: (.*))?$", line):
                expected = expected or Expected()
                key, value = comment.groups()
                if key == "path":
                    expected.paths.add(value)
                elif key == "name":
                    names.append(value)
                elif key == "outcome":
                    expected.outcome = value
                elif key == "incomplete":
                    expected.complete = False
            elif expected and (method := re.match(r"\s*[^@\s].*? (\w+)\(", line)):
                stated |= dict.fromkeys(names or [f"{source.stem}#{method[1]}"], expected)
                expected, names = None, []
    assert stated, f"no expectations in {sources}"
    return stated
