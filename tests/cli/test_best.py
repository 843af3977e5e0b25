"""What only a whole run of `best` shows: its progress, and how a long search ends."""

import json
import os
import pty
import random
import signal
import subprocess

import pytest
from products import ENGINE


@pytest.fixture
def hard_matrix(tmp_path):
    pick = random.Random(1)
    rows = (
        f"C{i // 5}#t{i},{pick.randint(1, 9)},{' '.join(map(str, pick.sample(range(1000), 20)))}\n"
        for i in range(2000)
    )
    path = tmp_path / "hard.csv"
    path.write_text("test,cost,requirements\n" + "".join(rows))
    return path


@pytest.mark.parametrize("command", [["reduce"], ["reduce", "--budget", "1%"], ["prioritize"]])
def test_a_terminal_shows_progress_until_ctrl_c_ends_the_search(hard_matrix, command):
    screen, terminal = pty.openpty()
    arguments = [ENGINE, *command, hard_matrix, "--json", "--time-limit", "120"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        while b"searching: " not in shown:
            shown += os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
        result = json.load(process.stdout)
    os.close(screen)
    assert process.returncode == 0 and result["interrupted"] and not result["optimal"]
    assert result["tests"]
