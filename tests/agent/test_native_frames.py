import os
import re
import subprocess
from pathlib import Path

import pytest
from expectations import by_short_name, stated_in
from jvm import DEFAULT_JDK, JUNIT4, Program, agent_flag, recorded_tests
from products import AGENT, ROOT

SOURCES = Path(__file__).parent / "programs/jni"


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    program = Program.build(SOURCES, tmp_path_factory.mktemp("jni"), JUNIT4)
    for directory, flags in (("symbols", []), ("stripped", ["-s"])):
        (program.root / directory).mkdir()
        headers = [f"-I{DEFAULT_JDK}/include", f"-I{DEFAULT_JDK}/include/linux"]
        library = program.root / directory / "libcodec.so"
        command = [
            "c++",
            "-shared",
            "-fPIC",
            "-O0",
            "-Wall",
            "-Werror",
            *headers,
            *flags,
            SOURCES / "codec.cpp",
        ]
        subprocess.run([*command, "-o", library], check=True)
    return program


def record(program, out, library="symbols", native="on", agent=AGENT, **settings):
    flags = [agent_flag(agent, out=out, native=native), f"-Djava.library.path={library}"]
    result = program.run("org.junit.runner.JUnitCore", "checks.CodecTest", flags=flags, **settings)
    assert "OK (5 tests)" in result.stdout, result.stdout + result.stderr
    return by_short_name(recorded_tests(out)), result.stderr


def test_c_functions_stand_in_the_path(program, tmp_path):
    assert record(program, tmp_path) == (stated_in(SOURCES / "test/checks/CodecTest.java"), "")


def test_a_stripped_library_keeps_its_routes_apart(program, tmp_path):
    tests, _ = record(program, tmp_path, "stripped")
    routes = [max(tests[f"CodecTest#{name}"].paths) for name in ("oneRoute", "anotherRoute")]
    assert routes[0] != routes[1]
    for route in routes:
        assert re.fullmatch(r"Codec.decode\(int\)( > libcodec.so`0x[0-9a-f]+){2} > Codec.emit\(int\)", route)


def test_native_methods_are_transparent_by_default(program, tmp_path):
    tests, _ = record(program, tmp_path, native="off")
    assert tests["CodecTest#oneRoute"].paths == {"Codec.<init>()", "Codec.emit(int)"}


def test_without_libunwind_it_says_so_and_goes_on(program, tmp_path):
    (tmp_path / "libunwind.so.8").write_text("not a library")
    tests, said = record(program, tmp_path / "out", env=os.environ | {"LD_LIBRARY_PATH": str(tmp_path)})
    assert said.startswith("coppice: native=on needs libunwind") and said.count("\n") == 1
    assert tests["CodecTest#oneRoute"].paths == {"Codec.<init>()", "Codec.decode(int) > Codec.emit(int)"}


@pytest.mark.slow
def test_a_build_without_it_says_so_and_goes_on(program, tmp_path):
    agent = tmp_path / "build/libcoppice.so"
    subprocess.run(
        ["make", "-s", "-C", ROOT, f"BUILD={agent.parent}", "NATIVE=off", "CFLAGS=-O0", agent], check=True
    )
    tests, said = record(program, tmp_path / "out", agent=agent)
    assert said.startswith("coppice: native=on is not in this build") and said.count("\n") == 1
    assert tests["CodecTest#oneRoute"].paths == {"Codec.<init>()", "Codec.emit(int)"}
