"""make install, uninstall and dist; the man page and completion."""

import os
import re
import subprocess
import tarfile

import pytest
from builds import started
from products import ENGINE, ROOT, coppice


def make(*arguments, directory=ROOT):
    subprocess.run(["make", "-s", "-C", directory, *arguments], check=True, capture_output=True)


def files_under(directory):
    return sorted(str(path.relative_to(directory)) for path in directory.rglob("*") if not path.is_dir())


def record_reduce_and_run(engine, command, directory):
    def call(*arguments):
        return subprocess.run(
            [engine, *arguments], cwd=directory, check=True, capture_output=True, text=True
        ).stdout

    everything = started(call("record", "--", *command))
    call("reduce", "-o", "fast.plan")
    planned = re.findall(r"^run (.*)$", (directory / "fast.plan").read_text(), re.MULTILINE)
    assert started(call("run", "fast.plan", "--", *command)) == planned
    assert 0 < len(planned) < len(everything)


def test_an_installation_works_after_a_move_and_uninstalls_cleanly(lending, tmp_path):
    stage = tmp_path / "stage one"
    (stage / "opt/bin").mkdir(parents=True)
    (stage / "opt/bin/other").touch()
    make("install", f"DESTDIR={stage}", "PREFIX=/opt")
    assert {"opt/share/man/man1/coppice.1", "opt/share/doc/coppice/LICENSE"} < set(files_under(stage))

    moved = stage.rename(tmp_path / "moved, with a comma")
    (tmp_path / "link").symlink_to(moved / "opt/bin/coppice")
    record_reduce_and_run(tmp_path / "link", lending, tmp_path)
    make("uninstall", f"PREFIX={moved}/opt")
    assert files_under(moved) == ["opt/bin/other"] and not (moved / "opt/lib/coppice").exists()


@pytest.mark.slow
def test_the_archive_brings_its_libraries(lending, tmp_path):
    make("dist", f"PLATFORMS=linux-{os.uname().machine}")
    version = coppice("--version").stdout.split()[1]
    with tarfile.open(ROOT / f"build/coppice-{version}-linux-{os.uname().machine}.tar.gz") as archive:
        archive.extractall(tmp_path / "a b,c")
    (engine,) = tmp_path.glob("a b,c/*/bin/coppice")
    loaded = re.findall(r"(\S+) => (.*) \(", subprocess.check_output(["ldd", engine], text=True))
    assert {name.split(".")[0] for name, path in loaded if not path.startswith(str(tmp_path))} <= {
        "libc",
        "libm",
        "libpthread",  # these two are apart from libc until glibc 2.34
        "libdl",
    }
    record_reduce_and_run(engine, lending, tmp_path)


@pytest.mark.slow
def test_a_fresh_clone_installs(lending, tmp_path):
    subprocess.run(["git", "clone", "-q", ROOT, tmp_path / "clone"], check=True)
    make("install", f"PREFIX={tmp_path}/prefix", "CFLAGS=-O0", directory=tmp_path / "clone")
    make("clean", directory=tmp_path / "clone")
    record_reduce_and_run(tmp_path / "prefix/bin/coppice", lending, tmp_path)


def test_the_man_page_has_every_command_and_option():
    page = coppice("manual").stdout.replace("\\&", "").replace("\\-", "-")
    sections = dict(section.split("\n", 1) for section in page.split("\n.SS ")[1:])
    commands = re.findall(r"^  (\w+)  ", coppice("--help").stdout, re.MULTILINE)
    assert "run" in commands and list(sections) == commands
    for command in commands:
        options = set(re.findall(r"^ +(?:-\w, )?(--[\w-]+)", coppice(command, "--help").stdout, re.MULTILINE))
        assert all(f"\\fB{option}" in sections[command] for option in options - {"--help"})


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("rec", ["record"]),
        ("help fi", ["filter"]),
        ("run fast.plan --re", ["--rest", "--record"]),
        ("filter --format g", ["gradle"]),
        ("filter --format = s", ["surefire"]),
        ("run fast.plan -- mvn --re", []),
    ],
)
def test_bash_completes(words, offered):
    script = f"""source <("$0" completion bash)
        COMP_WORDS=(coppice {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
        _coppice; echo "${{COMPREPLY[@]}}" """
    assert subprocess.check_output(["bash", "-c", script, ENGINE], text=True).split() == offered
