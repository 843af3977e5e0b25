"""Reads what the scopes of a recording used, independently of the engine's reader."""

import io
import struct
from collections import defaultdict
from pathlib import Path

USES = dict(enumerate(["read", "assigned", "changed", "cached", "may have changed"], start=5))
SUBJECTS = ["field", "instance", "thread", "property", "file", "presence", "resource"]
SUBJECTS += [
    "methods",
    "fields",
    "constructors",
    "annotations",
    "class",
    "program",
    "host",
    "variable",
    "library-property",
    "default",
    "network-default",
    "library",
    "unwatched",
]
PROPERTY, METHOD, BEGIN, END, INITIALIZER, SUBJECT, USED, SITE = 1, 2, 4, 5, 6, 11, 12, 13


class Fields(io.BytesIO):
    def number(self):
        value = shift = 0
        while (byte := self.read(1)[0]) & 0x80:
            value, shift = value | (byte & 0x7F) << shift, shift + 7
        return value | byte << shift

    def text(self):
        return self.read(self.number()).decode()

    def ids(self):
        last = 0
        return [last := last + self.number() for _ in range(self.number())]


def records(path):
    data = Fields(path.read_bytes()[12:])
    while length := data.read(4):
        body = data.read(struct.unpack(">I", length)[0])
        data.read(4)
        yield body[0], Fields(body[1:])


class Observations:
    """Of a recording with one JVM. A subject is written as in `field app.State.counter`."""

    def __init__(self, directory):
        (path,) = Path(directory).glob("*.coppice")
        self.properties, self.digests, self.sites = {}, {}, defaultdict(set)
        self._uses = defaultdict(set)
        self._methods, self._scopes, self._subjects = {0: ""}, {}, {}
        for kind, fields in records(path):
            self._add(kind, fields)

    def _add(self, kind, fields):
        if kind == PROPERTY:
            key = fields.text()
            self.properties[key] = fields.text()
        elif kind == METHOD:
            method, _ = fields.number(), fields.number()
            self._methods[method] = f"{fields.text()}.{fields.text()}"
        elif kind == BEGIN:
            scope, *_ = fields.number(), fields.number(), fields.number(), fields.read(8), fields.number()
            self._scopes[scope] = fields.text()
        elif kind == INITIALIZER:
            method, *_ = fields.number(), fields.number(), fields.ids()
            self._scopes[fields.number()] = self._methods[method]
        elif kind == SUBJECT:
            subject = fields.number()
            name = self._subjects[subject] = f"{SUBJECTS[fields.number()]} {fields.text()}"
            (self.digests[name],) = struct.unpack(">Q", fields.read(8))
        elif kind == USED:
            scope, use = fields.number(), USES.get(fields.number())
            if use:
                self._uses[self._scopes[scope]] |= {
                    (use, self._subjects[subject]) for subject in fields.ids()
                }
        elif kind == SITE:
            subject = self._subjects[fields.number()]
            self.sites[subject].add((self._methods[fields.number()], fields.text(), fields.text()))

    def of(self, scope, *prefixes):
        """The scope's uses of subjects with these beginnings, as `read field app.State.counter`."""
        return {
            f"{use} {subject}" for use, subject in self._uses[scope] if subject.startswith(prefixes or "")
        }

    def scopes(self):
        return list(self._uses)
