"""Writes synthetic recordings, independently of the agent's writer.

    with Jvm(tmp_path / "night") as jvm:
        with jvm.in_class("p.CartTest", ms=50, paths=["load"]):
            jvm.test("p.CartTest#total", 4, ["add;check", "total"])

A frame `add` is p.App.add(); `q.Cart.add` and `q.Cart.add(I)V` give the class and the descriptor too.
"""

import contextlib
import ctypes
import itertools
import struct
from pathlib import Path

SKIPPED, ABORTED, PASSED, FAILED = range(4)
ORDERED, MEMORY_CAP, UNKNOWN_THREAD, REACHED_GAP, AGENT_TROUBLE, CUT_SHORT = (1 << bit for bit in range(6))
TEST, CLASS, OUTSIDE, ONCE = range(4)
BRANCHES, NEEDED = 3, 4
DEPENDENCY, PRODUCTION, TESTS, MIXED = range(4)

_xxh3 = ctypes.CDLL("libxxhash.so.0").XXH3_64bits
_xxh3.argtypes = [ctypes.c_char_p, ctypes.c_size_t]
_xxh3.restype = ctypes.c_uint64

# Later calls happen later, across all files.
_clock = itertools.count(1_700_000_000 * 10**9, 10**6)


def number(value):
    encoded = bytearray()
    while value >= 0x80:
        encoded.append(value & 0x7F | 0x80)
        value >>= 7
    return bytes(encoded) + bytes([value])


def text(value):
    encoded = value if isinstance(value, bytes) else value.encode()
    return number(len(encoded)) + encoded


def ids(values):
    ascending = sorted(set(values))
    return number(len(ascending)) + b"".join(number(b - a) for a, b in itertools.pairwise([0, *ascending]))


def frame(short):
    """How Coppice prints a frame that was given by its bare name."""
    return f"p.App.{short}()"


def framed(body):
    return struct.pack(">I", len(body)) + body + struct.pack(">I", _xxh3(body, len(body)) & 0xFFFFFFFF)


class Jvm:
    """One file in `directory`, written when the `with` block ends.

    The run id is the directory's name unless given. `code` is the digest of the production code, or None for
    a JVM that noted no locations. Further keywords are properties, such as mode="time" or plan="fast.plan".
    """

    def __init__(
        self, directory, *, run=None, module="/project", code=1, closed=True, version=1, **properties
    ):
        self.directory = Path(directory)
        self.directory.mkdir(parents=True, exist_ok=True)
        self.path = self.directory / f"{len(list(self.directory.iterdir())) + 1}.coppice"
        self.path.touch()
        self.closed = closed
        self.data = bytearray(b"COPPICE\n" + struct.pack(">I", version))
        self._methods, self._nodes, self._first_branches = {}, {}, {}
        self._scopes = itertools.count(1)
        self._classes = [0]
        defaults = {"agent": "0.1.0", "mode": "paths", "java.version": "17", "started": str(next(_clock))}
        for key, value in {
            **defaults,
            "run": run or self.directory.name,
            "module": module,
            **properties,
        }.items():
            self.record(1, text(key) + text(value))
        if code is not None:
            self.location(PRODUCTION, f"{module}/target/classes", code)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.closed:
            self.record(9, b"")
        self.path.write_bytes(self.data)

    def record(self, kind, payload):
        body = bytes([kind]) + payload
        self.data += framed(body)

    def method(self, name, kind=0):
        if name not in self._methods:
            self._methods[name] = 3 * len(self._methods) + 2
            qualified, parenthesis, descriptor = name.partition("(")
            owner, _, member = qualified.rpartition(".")
            fields = text(owner or "p.App") + text(member) + text(parenthesis + descriptor or "()V")
            self.record(2, number(self._methods[name]) + number(kind) + fields)
        return self._methods[name]

    def nodes(self, paths):
        """A path is a string of frames split by ';', or a list of frames."""
        reached = []
        for path in paths:
            parent = 0
            for name in path.split(";") if isinstance(path, str) else path:
                key = (parent, self.method(name))
                if key not in self._nodes:
                    node = self._nodes[key] = len(self._nodes) + 1
                    self.record(3, number(node) + number(1) + number(node - parent) + number(key[1]))
                parent = self._nodes[key]
                reached.append(parent)
        return reached

    def begin(self, name, kind=TEST, row=0):
        scope = next(self._scopes)
        head = number(scope) + number(self._classes[-1]) + number(kind) + struct.pack(">Q", row)
        self.record(4, head + number(next(_clock)) + text(name))
        return scope

    def end(self, scope, ms=0, paths=(), *, outcome=PASSED, flags=0, back_edges=(), helpers=(), waited_ms=0):
        edges = b"".join(number(self.method(a)) + number(self.method(b)) for a, b in back_edges)
        lists = (
            ids(self.nodes(paths)) + number(len(back_edges)) + edges + ids(self.method(h, 1) for h in helpers)
        )
        head = number(scope) + number(outcome) + number(flags) + number(round(ms * 1e6))
        self.record(5, head + lists + number(round(waited_ms * 1e6)))

    def test(self, name, ms=1, paths=(), *, row=0, needs=(), branches=(), **details):
        scope = self.begin(name, TEST, row)
        self.end(scope, ms, paths, **details)
        if branches:
            self.used(scope, BRANCHES, [self.branch(*taken) for taken in branches])
        if needs:
            self.used(scope, NEEDED, needs)
        return scope

    def used(self, scope, kind, values):
        self.record(12, number(scope) + number(kind) + ids(values))

    def branch(self, method, way, kind=0):
        """The method has one decision, on line 10, whose ways 1 and 2 lead to lines 11 and 12."""
        if method not in self._first_branches:
            first = self._first_branches[method] = 3 * len(self._first_branches) + 1
            counts, branches = bytes([3, 1, 2, 0]), bytes([0, 9, 9, 1, 10, 11, 1, 10, 12])
            block = struct.pack(">Q", 7) + bytes([2, 0, 1, 0, 2])
            self.record(14, number(self.method(method, kind)) + number(first) + counts + branches + block)
        return self._first_branches[method] + way

    def once(self, name, ms, paths=(), **details):
        """Returns what goes into a test's `needs`."""
        scope = self.begin(name, ONCE)
        self.end(scope, ms, paths, **details)
        return scope

    @contextlib.contextmanager
    def in_class(self, name, ms=0, paths=(), **details):
        self._classes.append(self.begin(name, CLASS))
        yield
        self.end(self._classes.pop(), ms, paths, **details)

    def initializer(self, owner, ms=0, methods=(), set_off_by=None):
        ran = ids(self.method(name) for name in methods)
        origin = number(next(self._scopes)) + number(0) + number(set_off_by) if set_off_by else b""
        self.record(6, number(self.method(f"{owner}.<clinit>")) + number(round(ms * 1e6)) + ran + origin)

    def gap(self, owner, method, reason):
        self.record(7, text(owner) + text(method) + text(reason))

    def trouble(self, message):
        self.record(8, text(message))

    def location(self, kind, path, digest):
        self.record(10, number(kind) + text(path) + struct.pack(">Q", digest))


def write_recording(directory, tests, **options):
    """One JVM from {name: (ms, paths)} or {name: (ms, paths, {"outcome": FAILED})}. Returns the directory."""
    with Jvm(directory, **options) as jvm:
        for name, (ms, paths, *details) in tests.items():
            jvm.test(name, ms, paths, **(details[0] if details else {}))
    return Path(directory)
