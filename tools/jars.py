"""Resolves Maven coordinates to jars in the local repository, with the user's own Maven settings."""

import fcntl
import hashlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

CACHE = Path(__file__).resolve().parent.parent / "build" / "classpaths"
LIST_CLASSPATH = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath"


def _add(parent: ElementTree.Element, tag: str, **children: str) -> ElementTree.Element:
    element = ElementTree.SubElement(parent, tag)
    for name, text in children.items():
        ElementTree.SubElement(element, name).text = text
    return element


def _write_pom(path: Path, coordinates: tuple[str, ...]) -> None:
    holder = ElementTree.Element("holder")
    project = _add(holder, "project", modelVersion="4.0.0", groupId="coppice", artifactId="jars", version="1")
    dependencies = _add(project, "dependencies")
    for coordinate in coordinates:
        fields = zip(("groupId", "artifactId", "version", "classifier"), coordinate.split(":"), strict=False)
        _add(dependencies, "dependency", **dict(fields))
    ElementTree.ElementTree(project).write(path)


def resolve(*coordinates: str) -> list[Path]:
    """The jars of each group:artifact:version[:classifier], each followed by its dependencies."""
    cached = CACHE / hashlib.sha256(" ".join(coordinates).encode()).hexdigest()[:16]
    if cached.exists():
        jars = [Path(entry) for entry in cached.read_text().split(os.pathsep)]
        if all(jar.exists() for jar in jars):
            return jars
    CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch, (CACHE / "lock").open("w") as lock:
        # Tests run side by side, and Maven does not guard its local repository.
        fcntl.flock(lock, fcntl.LOCK_EX)
        pom, output = Path(scratch, "pom.xml"), Path(scratch, "classpath")
        _write_pom(pom, coordinates)
        command = ["mvn", "-B", "-q", "-f", str(pom), LIST_CLASSPATH, f"-Dmdep.outputFile={output}"]
        result = subprocess.run(command, capture_output=True, text=True)
        if result.returncode != 0:
            raise RuntimeError(f"Maven cannot resolve {' '.join(coordinates)}:\n{result.stdout}")
        output.replace(cached)
    return [Path(entry) for entry in cached.read_text().split(os.pathsep)]


def classpath(*coordinates: str) -> str:
    return os.pathsep.join(map(str, resolve(*coordinates)))


if __name__ == "__main__":
    print(classpath(*sys.argv[1:]))
