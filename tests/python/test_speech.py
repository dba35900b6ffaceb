"""Voices rendered by Piper, and commands heard by PocketSphinx."""

import json
import os
import shlex
import subprocess
import sys
import wave
from pathlib import Path

import pytest
from huggingface_hub import hf_hub_download

ROOT = Path(__file__).resolve().parents[2]

STORY = """Story(
    format: 1, plan: "ppp", legend: {"p": "porch"}, rooms: {"porch": ()}, include: [],
    characters: {
        "ann": (starts: "porch", mind: (steps: ["say(hello, bob)", "wait(60)"])),
        "bob": (starts: "porch", mind: (steps: ["wait(4)", "say(hello, ann)", "wait(60)"])),
    },
    lines: {"hello": "Good evening, {you}."},
)"""


def voice(name: str) -> str:
    model = f"en/en_US/{name}/medium/en_US-{name}-medium.onnx"
    hf_hub_download("rhasspy/piper-voices", f"{model}.json")
    return hf_hub_download("rhasspy/piper-voices", model)


def run(callboard: str, folder: Path, *command: str, given: str = "") -> str:
    path = os.pathsep.join([str(Path(callboard).parent), os.environ["PATH"]])
    settings = os.environ | {"PATH": path, "PYTHONPATH": str(ROOT / "examples")}
    return subprocess.run(
        command, cwd=folder, env=settings, input=given, text=True, stdout=subprocess.PIPE, check=True
    ).stdout


def test_piper_voices_a_story_and_its_recordings_time_the_lines(callboard: str, tmp_path: Path) -> None:
    (tmp_path / "story.ron").write_text(STORY)
    piper = f"{shlex.quote(sys.executable)} -m piper -m {{voice}} -f {{file}}"
    render = [callboard, "voice", ".", "--with", piper, "--voice", f"ann={voice('ljspeech')}", "--voice", voice("john")]
    assert run(callboard, tmp_path, *render).startswith("Rendered 2 lines.")
    assert run(callboard, tmp_path, *render).startswith("Rendered 0 lines.")

    (tmp_path / "story.ron").write_text(STORY.replace("include: []", 'include: ["voices/takes.ron"]'))
    step = '{"jsonrpc": "2.0", "id": 1, "method": "step", "params": [10]}'
    events = json.loads(run(callboard, tmp_path, callboard, "serve", ".", given=step))["result"]["events"]
    said = [event for event in events if event["type"] == "say"]
    assert len(said) == 2
    for line in said:
        with wave.open(str(tmp_path / line["asset"])) as sound:
            assert line["seconds"] == pytest.approx(sound.getnframes() / sound.getframerate() + 0.3, abs=0.051)


def test_the_example_plays_a_spoken_command(callboard: str, desk: Path) -> None:
    piper = [sys.executable, "-m", "piper", "--noise-scale=0", "--noise-w-scale=0", "-m", voice("john"), "-f", "go.wav"]
    run(callboard, desk, *piper, given="Go to the office.")
    assert "> go to the office" in run(callboard, desk, sys.executable, "examples/listen.py", "ferry.ron", "go.wav")


@pytest.mark.parametrize("story", ["arena", "haunt"])
def test_nine_in_ten_spoken_commands_are_understood(callboard: str, story: str) -> None:
    report = run(callboard, ROOT, sys.executable, "benches/listening.py", story, f"benches/spoken/{story}.txt")
    right, _, spoken, _ = report.splitlines()[-1].split()
    assert (int(right) >= 36, spoken) == (True, "40"), report
