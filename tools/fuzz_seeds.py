"""Gives a fuzzer well-formed inputs to start from: fuzz_seeds.py FUZZER DIRECTORY."""

import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

import jars

DATA = Path(__file__).resolve().parent.parent / "tests" / "data"
LARGEST = 4096


def seeds(fuzzer: str) -> Iterator[bytes]:
    if fuzzer == "classfile":
        for artifact in ("junit:junit:3.8.1", "org.apache.commons:commons-lang3:3.20.0"):
            with zipfile.ZipFile(jars.resolve(artifact)[0]) as jar:
                yield from (jar.read(name) for name in jar.namelist() if name.endswith(".class"))
    elif fuzzer == "options":
        yield b"out=a%2Cb,include=c:d,exclude=e,tests=f,record=time,memory=64m,native=on,run=g"
        yield b"plan=a,rest=on,shard=1/2"
    elif fuzzer == "matrix":
        yield b'test,cost,requirements,keep\nA#a,4,r1 r2,yes\n"A$B#b",0.5,r2 r3,\n'
    else:
        suffix = {"recording": ".coppice", "plan": ".plan"}[fuzzer]
        yield from (file.read_bytes() for file in DATA.rglob(f"*{suffix}"))


if __name__ == "__main__":
    for number, seed in enumerate(seeds(sys.argv[1])):
        if len(seed) <= LARGEST:
            Path(sys.argv[2], f"seed-{number}").write_bytes(seed)
