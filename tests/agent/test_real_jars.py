"""The rewriter takes every class of real jars, and the JVM's verifier takes every result."""

import re
import zipfile
from pathlib import Path

import jars
import pytest
from jvm import JUNIT4, agent_flag, java, javac, join

SOURCES = Path(__file__).parent / "programs/linker"
QUICK = ["commons-lang:commons-lang:2.6", "junit:junit:3.8.1", "org.jetbrains.kotlin:kotlin-stdlib:2.4.21"]
LARGE = [
    "commons-collections:commons-collections:2.1",
    "xerces:xercesImpl:2.9.1",
    "org.apache.groovy:groovy:5.1.3",
    "org.codehaus.groovy:groovy-groovysh:3.0.25",
    "org.spockframework:spock-core:2.5-groovy-5.0",
    "org.jetbrains.kotlin:kotlin-reflect:2.4.21",
    "org.scala-lang:scala-library:2.13.16",
    "com.google.guava:guava:33.8.0-jre",
    "org.apache.commons:commons-math3:3.6.1",
]


@pytest.fixture(scope="module")
def linker(tmp_path_factory):
    return javac(SOURCES, tmp_path_factory.mktemp("test-classes"), jars.classpath(JUNIT4))


def class_files(jar):
    """By class name. In a multi-release jar, the version for Java 9 replaces the plain one."""
    versioned = "META-INF/versions/9/"
    with zipfile.ZipFile(jar) as archive:
        names = sorted(archive.namelist(), key=lambda name: name.startswith(versioned))
        return {
            name.removeprefix(versioned).removesuffix(".class").replace("/", "."): archive.read(name)
            for name in names
            if name.endswith(".class")
        }


@pytest.mark.parametrize(
    "artifact", [*QUICK, *(pytest.param(name, marks=pytest.mark.slow) for name in LARGE)]
)
def test_every_class_is_rewritten_and_verifies(linker, tmp_path, artifact):
    jar, *dependencies = jars.resolve(artifact)
    classpath = join(linker, jar, *dependencies, jars.classpath(JUNIT4))
    log = tmp_path / "loaded.log"

    def link(*flags):
        run = java(
            *flags, f"-Djar={jar}", "-cp", classpath, "org.junit.runner.JUnitCore", "LinkEveryClassTest"
        )
        assert run.returncode == 0, run.stdout + run.stderr
        return re.findall(r"(linked|refused) (.*)", run.stdout), run.stderr

    files = class_files(jar)
    packages = ":".join({name.split(".")[0] for name in files})
    rewritten, said = link(
        agent_flag(out=tmp_path / "out", include=packages), f"-Xlog:class+load=debug:file={log}"
    )
    assert said == ""
    assert rewritten == link()[0]

    # Only the log shows that the probes went in: a class that has a constructor must have grown.
    sizes = dict(re.findall(r"\] (\S+) source:.*\n.* bytes: (\d+)", log.read_text()))
    linked = [name for verdict, name in rewritten if verdict == "linked"]
    with_code = [
        name for name in linked if b"\x01\x00\x06<init>" in files[name] and b"\x01\x00\x04Code" in files[name]
    ]
    assert len(with_code) > len(files) / 3
    assert [name for name in with_code if int(sizes[name]) <= len(files[name])] == []
    versions = sorted({files[name][7] for name in linked})
    print(f"{artifact}: {len(linked)} of {len(rewritten)} classes link, versions {versions}")
