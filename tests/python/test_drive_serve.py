"""The example that drives `callboard serve`."""

import os
import subprocess
import sys
from pathlib import Path


def test_it_plays_a_story_to_its_end(callboard: str, desk: Path) -> None:
    path = os.pathsep.join([str(Path(callboard).parent), os.environ["PATH"]])
    command = [sys.executable, "examples/drive_serve.py", "ferry.ron", "go to the office", "go to the clerk"]
    said = subprocess.run(command, cwd=desk, env=os.environ | {"PATH": path}, stdout=subprocess.PIPE, check=True).stdout
    assert b"clerk: You'll want to read the timetable." in said
    assert said.strip().endswith(b"ending departure")


def test_it_says_so_if_the_command_is_not_installed(desk: Path) -> None:
    command = [sys.executable, "examples/drive_serve.py", "ferry.ron"]
    done = subprocess.run(command, cwd=desk, env=os.environ | {"PATH": str(desk)}, capture_output=True, check=False)
    assert (done.returncode, done.stderr.strip()) == (1, b"`callboard` is not on the PATH")
