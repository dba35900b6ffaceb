"""What the Python tests share."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def callboard() -> str:
    """The command under test: `$CALLBOARD`, or else the debug build."""
    return os.environ.get("CALLBOARD", str(ROOT / "target/debug/callboard"))


@pytest.fixture
def desk(tmp_path: Path) -> Path:
    """A folder with the examples in it, and a small story called `ferry.ron`."""
    shutil.copy(ROOT / "stories/starter.ron", tmp_path / "ferry.ron")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    return tmp_path
