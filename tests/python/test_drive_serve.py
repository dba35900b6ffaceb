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
