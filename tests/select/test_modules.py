"""`select` across modules, on what real Maven packs, and on the fingerprints of an earlier release."""

import os
import re
import shutil
import subprocess

import jars
import pytest
from jvm import JUNIT5, Program, agent_flag, console, javac, join
from products import ROOT, coppice, coppice_json

SCHEME_1 = ROOT / "tests/data/select/scheme-1"


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_recording_of_scheme_1_is_compared_by_that_scheme(tmp_path):
    recording, classes = SCHEME_1 / "night.coppice", tmp_path / "target/classes"
    shutil.copytree(SCHEME_1 / "resources", classes)
    junit = shutil.copy(jars.classpath(JUNIT5), tmp_path / "junit.jar")
    javac(SCHEME_1 / "main", classes)
    javac(SCHEME_1 / "test", tmp_path / "target/test-classes", join(classes, junit))
    version = re.search(rb"java\.version.([\d.]+)", recording.read_bytes(), re.S)[1].decode()
    write(tmp_path, {"jdk/release": f'JAVA_VERSION="{version}"\n', ".git": ""})
    arguments = ("select", recording, "--root", tmp_path, "--java-home", tmp_path / "jdk")
    result = coppice_json(*arguments)
    assert (result["changes"], result["everything"], result["tests"]) == ([], None, [])
    write(tmp_path, {"Cart.java": (SCHEME_1 / "main/Cart.java").read_text().replace("return 1", "return 2")})
    javac([tmp_path / "Cart.java"], classes)
    assert coppice_json(*arguments)["tests"] == ["shop.CartTest#tax"]


def test_a_build_file_runs_only_the_jvms_that_see_its_module(tmp_path):
    write(tmp_path, {"pom.xml": "<project/>", ".git": ""})
    for name in ("cart", "till"):
        write(tmp_path, {f"{name}/pom.xml": "<project/>"})
        for part, file in (("main", "Cart.java"), ("test", "CartTest.java")):
            source = (SCHEME_1 / part / file).read_text()
            write(tmp_path / name, {f"{part}/{file}": source.replace("package shop", f"package {name}")})
        program = Program.build(tmp_path / name, tmp_path / name, JUNIT5)
        program.run(*console("-c", f"{name}.CartTest"), flags=[agent_flag(out=tmp_path / "night", run="one")])
    write(tmp_path, {"till/pom.xml": "<project></project>"})
    result = coppice_json("select", "night", cwd=tmp_path)
    assert (set(result["tests"]), result["everything"]) == (
        {"till.CartTest#tax", "till.CartTest#count"},
        None,
    )
    assert "pom.xml changed for till/target/" in result["reasons"]["till.CartTest#tax"]


def pom(name, body, parent=True):
    above = "<parent><groupId>shop</groupId><artifactId>all</artifactId><version>1</version></parent>"
    own = above if parent else "<groupId>shop</groupId><version>1</version>"
    return f"<project><modelVersion>4.0.0</modelVersion>{own}<artifactId>{name}</artifactId>{body}</project>"


def coordinates(name):
    parts = zip(("groupId", "artifactId", "version"), name.split(":"), strict=True)
    return "".join(f"<{tag}>{text}</{tag}>" for tag, text in parts)


def plugin(name, body=""):
    return f"<plugin>{coordinates(name)}{body}</plugin>"


def needs(*names):
    listed = "".join(f"<dependency>{coordinates(name)}</dependency>" for name in names)
    return f"<dependencies>{listed}</dependencies>"


JUPITER = "org.junit.jupiter:junit-jupiter:5.11.4"
SHADE = plugin(
    "org.apache.maven.plugins:maven-shade-plugin:3.6.0",
    """<executions><execution><goals><goal>shade</goal></goals><configuration>
    <createDependencyReducedPom>false</createDependencyReducedPom>
    <relocations><relocation><pattern>sums</pattern><shadedPattern>hidden.sums</shadedPattern></relocation></relocations>
    </configuration></execution></executions>""",
)
BUNDLE = plugin(
    "org.apache.felix:maven-bundle-plugin:5.1.9",
    "<executions><execution><goals><goal>manifest</goal></goals></execution></executions>",
)
COMPILER = plugin("org.apache.maven.plugins:maven-compiler-plugin:3.13.0")
SUREFIRE = plugin("org.apache.maven.plugins:maven-surefire-plugin:3.5.2")
REACTOR = {
    ".git": "",
    "pom.xml": pom(
        "all",
        f"""<packaging>pom</packaging><modules><module>core</module><module>app</module></modules>
        <properties><maven.compiler.release>8</maven.compiler.release></properties>
        <build><plugins>{COMPILER}{SUREFIRE}</plugins></build>""",
        parent=False,
    ),
    "core/pom.xml": pom("core", f"<build><plugins>{SHADE}</plugins></build>"),
    "core/src/main/java/sums/Sums.java": """package sums;
        public class Sums { public static int one() { return 1; } }""",
    "core/src/main/java/shop/Cart.java": """package shop;
        public class Cart {
            public static int tax() { return sums.Sums.one(); }
            public static int count() { return 0; }
        }""",
    "app/pom.xml": pom("app", f"{needs('shop:core:1', JUPITER)}<build><plugins>{BUNDLE}</plugins></build>"),
    "app/src/main/java/app/App.java": "package app; public class App {}",
    "app/src/test/java/shop/CartTest.java": (SCHEME_1 / "test/CartTest.java").read_text(),
}


@pytest.mark.slow
def test_shading_and_a_rewritten_manifest_are_no_change(tmp_path):
    def select_after_compiling():
        subprocess.run(["mvn", "-B", "-q", "process-test-classes"], cwd=tmp_path, check=True)
        return coppice_json("select", cwd=tmp_path)

    write(tmp_path, REACTOR)
    coppice("record", "--", "mvn", "-B", "-q", "verify", cwd=tmp_path)
    assert coppice_json("select", cwd=tmp_path)["changes"] == []
    manifest = tmp_path / "app/target/classes/META-INF/MANIFEST.MF"
    os.utime(manifest, (0, 0))
    edit(tmp_path / "core/src/main/java/shop/Cart.java", "return 0", "return 5")
    result = select_after_compiling()
    assert (result["changes"], result["tests"]) == (["shop.Cart.count() changed"], ["shop.CartTest#count"])
    edit(tmp_path / "core/src/main/java/sums/Sums.java", "return 1", "return 2")
    assert "core-1.jar may hold that class under another name" in select_after_compiling()["everything"]
