"""Which tests of a full run reached an edit, judged from javap and git and not by `select`'s own comparison.

An instruction is edited if it is in only one of the two listings of its method and git says that its line
changed. A test reached it if the branches that the test took lead there. Only production code is judged.
"""

import difflib
import json
import re
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

PRIMITIVES = dict(
    zip("BCDFIJSZ", ["byte", "char", "double", "float", "int", "long", "short", "boolean"], strict=True)
)
INSTRUCTION = re.compile(r"^ +(\d+): ([a-z]\w*)( +\{.*?\n +\}|[^\n]*)", re.MULTILINE | re.DOTALL)
Decisions = Counter[tuple[int, int]]  # branches from a line to a line; a handler has its own line twice


@dataclass
class Test:
    cost_ms: float
    failed: bool
    decisions: dict[str, Decisions]  # by each method that it ran


class FullRun:
    def __init__(self, coppice: Path, recording: Path, classes: Path) -> None:
        self.recording, self.classes = recording, classes
        self.tests: dict[str, Test] = {}
        command: list[str | Path] = [
            coppice,
            "export",
            recording,
            "--format",
            "jsonl",
            "--criterion",
            "branch",
        ]
        for line in subprocess.check_output(command).splitlines():
            test = json.loads(line)
            decisions: dict[str, Decisions] = defaultdict(Counter)
            for method, label in set(
                map(tuple, test["paths"] + test["unstable_paths"] + test["setup_paths"])
            ):
                lines = [int(number) for number in re.findall(r"(?:line|to) (\d+)", label)]
                decisions[method].update([(lines[0], lines[-1])] if lines else [])
            self.tests[test["name"]] = Test(test["cost_ms"], test["outcome"] == "failed", dict(decisions))

    def share(self, names: Iterable[str]) -> float:
        chosen = sum(self.tests[name].cost_ms for name in names if name in self.tests)
        return chosen / sum(test.cost_ms for test in self.tests.values())


@dataclass
class Instruction:
    text: str  # without constant pool indexes and offsets
    line: int
    following: int | None
    targets: list[int]

    @property
    def ways(self) -> set[int]:
        return {*self.targets, *([] if self.following is None else [self.following])}


@dataclass
class Method:
    source: str
    code: dict[int, Instruction]  # by offset
    handlers: list[int]
    edited: set[int] = field(default_factory=set)

    def reached(self, decisions: Decisions, surely: bool) -> set[int]:
        """Lines cannot tell apart the branches that join the same two, unless the test took them all."""
        alike = Counter(
            (here.line, self.code[to].line)
            for here in self.code.values()
            if len(here.ways) > 1
            for to in here.ways
        )
        taken = {lines for lines, count in decisions.items() if not surely or count >= alike[lines]}
        todo = [0, *(at for at in self.handlers if (self.code[at].line,) * 2 in decisions)]
        seen: set[int] = set()
        while todo:
            if (at := todo.pop()) not in seen:
                seen.add(at)
                here = self.code[at]
                todo += [
                    to for to in here.ways if len(here.ways) == 1 or (here.line, self.code[to].line) in taken
                ]
        return seen


def parse_code(listing: str) -> dict[int, Instruction]:
    lines = {int(at): int(line) for line, at in re.findall(r"^ +line (\d+): (\d+)$", listing, re.MULTILINE)}
    found = INSTRUCTION.findall(listing)
    code, line = {}, 0
    for (at, opcode, operands), after in zip(
        found, [*(int(row[0]) for row in found[1:]), None], strict=False
    ):
        line = lines.get(int(at), line)
        jumps = opcode.startswith(("if", "goto")) or opcode.endswith("switch")
        targets = (
            [int(to) for to in re.findall(r"(\d+)$", re.sub(r"//.*", "", operands), re.MULTILINE)]
            if jumps
            else []
        )
        text = re.sub(
            r"#\d+|_w\b|\s+|(?<=\$)\d+",
            "",
            opcode + re.sub(r"\d+$", "", operands, flags=re.MULTILINE) if jumps else opcode + operands,
        )
        ends = opcode.endswith(("return", "athrow", "switch")) or opcode.startswith("goto")
        code[int(at)] = Instruction(text, line, None if ends else after, targets)
    return code


def parameter_names(descriptor: str) -> str:
    types = re.findall(r"(\[*)(L[^;]+;|.)", descriptor[1 : descriptor.index(")")])
    return ",".join(
        (PRIMITIVES.get(name) or name[1:-1].replace("/", ".")) + "[]" * len(arrays) for arrays, name in types
    )


def parse_class(listing: str) -> dict[str, Method]:
    """By the names that Coppice gives them."""
    head = re.match(r'"(.*)"\n.*?(?:class|interface) ([^\s<]+)', listing)
    if not head:
        return {}
    source = "/".join([*head[2].split(".")[:-1], head[1]])
    members = re.findall(
        r"^  \S[^\n]*?([^\s(]+)\([^\n]*\n    descriptor: (\S+)\n(.*?)(?=^  \S|^\})",
        listing,
        re.MULTILINE | re.DOTALL,
    )
    lambdas: Counter[tuple[str, str]] = Counter()
    methods = {}
    for name, descriptor, body in sorted(members, key=lambda member: (len(member[0]), member[0])):
        parameters = parameter_names(descriptor)
        if name.startswith("lambda$"):
            kin = (name.rpartition("$")[0], parameters)
            name = f"{kin[0]}${lambdas[kin]}"
            lambdas[kin] += 1
        handlers = [int(at) for at in re.findall(r"^ +\d+ +\d+ +(\d+) +(?:Class|any)", body, re.MULTILINE)]
        methods[f"{head[2]}.{'<init>' if name == head[2] else name}({parameters})"] = Method(
            source, parse_code(body), handlers
        )
    return methods


def methods_in(files: list[Path]) -> dict[str, Method]:
    command: list[str | Path] = ["javap", "-J-XX:TieredStopAtLevel=1", "-c", "-p", "-l", "-s", *files]
    listings = (
        subprocess.check_output(command, text=True, errors="replace").split("Compiled from ") if files else []
    )
    return {name: method for listing in listings for name, method in parse_class(listing).items()}


@dataclass
class Side:
    """The changed methods of one version."""

    methods: dict[str, Method]

    def reached_by(self, test: Test, surely: bool) -> str | None:
        for name in self.methods.keys() & test.decisions.keys():
            method = self.methods[name]
            if hits := method.edited & method.reached(test.decisions[name], surely):
                return f"{method.source}:{method.code[min(hits)].line}"
        return None


@dataclass
class Edits:
    removed: Side
    added: Side

    def reached_by(self, old: Test, new: Test, surely: bool) -> str | None:
        return self.removed.reached_by(old, surely) or self.added.reached_by(new, surely)

    def by_reach(self, old: FullRun, new: FullRun) -> set[str]:
        """The tests that no safe selection can skip."""
        both = old.tests.keys() & new.tests.keys()
        return {name for name in both if self.reached_by(old.tests[name], new.tests[name], surely=True)}

    def by_method(self, run: FullRun) -> set[str]:
        """The tests that ran a changed method."""
        return {
            name for name, test in run.tests.items() if self.removed.methods.keys() & test.decisions.keys()
        }

    def by_class(self, run: FullRun) -> set[str]:
        """The tests of the test classes that ran a changed class, or that changed themselves."""
        changed = {owner_of(method) for side in (self.removed, self.added) for method in side.methods}
        users = {
            name.partition("#")[0]
            for name, test in run.tests.items()
            if changed & set(map(owner_of, test.decisions))
        }
        return {name for name in run.tests if name.partition("#")[0] in users | changed}


def owner_of(method: str) -> str:
    return method.partition("(")[0].rpartition(".")[0]


def changed_lines(diff: str, sign: str) -> dict[str, set[int]]:
    """By path, on the side of the diff with this sign."""
    lines: dict[str, set[int]] = defaultdict(set)
    for part in diff.split("\ndiff --git "):
        if path := re.search(rf"^\{sign}{{3}} [ab]/(.*?)\t?$", part, re.MULTILINE):
            for first, count in re.findall(rf"^@@[^@]* \{sign}(\d+)(?:,(\d+))? ", part, re.MULTILINE):
                lines[path[1]] |= set(range(int(first), int(first) + int(count or 1)))
    return lines


def differing_files(classes: Path, other: Path) -> list[Path]:
    twins = ((file, other / file.relative_to(classes)) for file in classes.rglob("*.class"))
    return [file for file, twin in twins if not twin.exists() or twin.read_bytes() != file.read_bytes()]


def edited_side(methods: dict[str, Method], others: dict[str, Method], lines: dict[str, set[int]]) -> Side:
    side = Side({})
    for name, method in methods.items():
        texts = [instruction.text for instruction in method.code.values()]
        other = [instruction.text for instruction in others[name].code.values()] if name in others else []
        if texts != other:
            changed = {line for path in lines if path.endswith(method.source) for line in lines[path]}
            blocks = difflib.SequenceMatcher(None, texts, other, autojunk=False).get_matching_blocks()
            same = {index for start, _, size in blocks for index in range(start, start + size)}
            method.edited = {
                at
                for index, at in enumerate(method.code)
                if index not in same and method.code[at].line in changed
            }
            side.methods[name] = method
    return side


def edits_between(old: FullRun, new: FullRun, diff: str) -> Edits:
    before = methods_in(differing_files(old.classes, new.classes))
    after = methods_in(differing_files(new.classes, old.classes))
    return Edits(
        edited_side(before, after, changed_lines(diff, "-")),
        edited_side(after, before, changed_lines(diff, "+")),
    )
