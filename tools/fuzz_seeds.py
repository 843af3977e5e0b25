"""Gives a fuzzer well-formed inputs to start from: fuzz_seeds.py FUZZER DIRECTORY."""

import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

import jars

DATA = Path(__file__).resolve().parent.parent / "tests" / "data"
LARGEST_CLASS = 4096


def records(recording: bytes) -> Iterator[bytes]:
    """The bodies, which tests/fuzz/recording.c takes without checksums."""
    at = len(b"COPPICE\n") + 4
    while at < len(recording):
        end = at + 4 + int.from_bytes(recording[at : at + 4], "big")
        yield recording[at + 4 : end]
        at = end + 4


def seeds(fuzzer: str) -> Iterator[bytes]:
    if fuzzer == "classfile":
        for artifact in ("junit:junit:3.8.1", "org.apache.commons:commons-lang3:3.20.0"):
            with zipfile.ZipFile(jars.resolve(artifact)[0]) as jar:
                classes = (jar.read(name) for name in jar.namelist() if name.endswith(".class"))
                yield from (data for data in classes if len(data) <= LARGEST_CLASS)
    elif fuzzer == "options":
        yield b"out=a%2Cb,include=c:d,exclude=e,tests=f,record=time,memory=64m,native=on,run=g"
        yield b"plan=a,rest=on,shard=1/2"
    elif fuzzer == "matrix":
        yield b'test,cost,requirements,keep\nA#a,4,r1 r2,yes\n"A$B#b",0.5,r2 r3,\n'
    elif fuzzer == "plan":
        yield from (file.read_bytes() for file in DATA.rglob("*.plan"))
    else:
        for file in DATA.rglob("*.coppice"):
            recording = file.read_bytes()
            yield recording
            bodies = b"".join(bytes([len(body)]) + body for body in records(recording) if len(body) < 256)
            yield bodies
            yield bodies + b"\0" + bodies


if __name__ == "__main__":
    for number, seed in enumerate(seeds(sys.argv[1])):
        Path(sys.argv[2], f"seed-{number}").write_bytes(seed)
