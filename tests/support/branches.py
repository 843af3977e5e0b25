"""Reads the blocks and branches of a recording, independently of the engine's reader."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from observations import BEGIN, END, INITIALIZER, METHOD, USED, records

BLOCKS, USE_BRANCHES, BRANCHES_UNKNOWN = 14, 3, 1 << 19
ENTRY, CONDITION, CASE, HANDLER = range(4)


class Branch(NamedTuple):
    class_name: str
    method: str
    index: int
    kind: int
    line: int
    target_line: int


class Branches:
    """Of a recording with one JVM. An initializer's scope is named as in `app.Cart.<clinit>`."""

    def __init__(self, directory):
        (path,) = Path(directory).glob("*.coppice")
        self.taken, self.unknown = defaultdict(set), set()
        self.known, self.blocks = {}, defaultdict(list)
        self._methods, self._scopes = {}, {}
        for kind, fields in records(path):
            self._add(kind, fields)

    def _add(self, kind, fields):
        if kind == METHOD:
            method, _ = fields.number(), fields.number()
            self._methods[method] = (fields.text(), fields.text() + fields.text())
        elif kind == BEGIN:
            scope, *_ = fields.number(), fields.number(), fields.number(), fields.read(8), fields.number()
            self._scopes[scope] = fields.text()
        elif kind == END:
            scope, _, flags = fields.number(), fields.number(), fields.number()
            self.unknown |= {self._scopes[scope]} if flags & BRANCHES_UNKNOWN else set()
        elif kind == INITIALIZER:
            method, *_ = fields.number(), fields.number(), fields.ids()
            self._scopes[fields.number()] = f"{self._methods[method][0]}.<clinit>"
        elif kind == BLOCKS:
            self._add_blocks(fields)
        elif kind == USED:
            scope = fields.number()
            if fields.number() == USE_BRANCHES:
                self.taken[self._scopes[scope]] |= {self.known[branch] for branch in fields.ids()}

    def _add_blocks(self, fields):
        method, first_id = self._methods[fields.number()], fields.number()
        count, *_ = (fields.number() for _ in range(4))
        for index in range(count):
            self.known[first_id + index] = Branch(*method, index, *(fields.number() for _ in range(3)))
        self.blocks[method].append(fields.read())
