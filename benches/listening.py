"""Measures how many synthesised commands `examples/listen.py` gets right.

    pip install pocketsphinx piper-tts huggingface_hub
    PYTHONPATH=examples python benches/listening.py STORY COMMANDS.txt [--unbiased]

A line of the file that starts with `>` is typed and played out, to set the scene. Any other is spoken by Piper, in each
of the voices in turn, and is right if the story makes the same actions of it as it does of the line itself.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from drive_serve import Client
from huggingface_hub import hf_hub_download
from listen import Listener, Vocabulary, finish_turn
from pocketsphinx import Decoder

VOICES = ["en_US-ljspeech-medium", "en_US-john-medium"]


class UnbiasedListener(Listener):
    """The same recogniser with its own model of everyday English."""

    def decoder_for(self, vocabulary: Vocabulary, rate: int) -> Decoder:
        return Decoder(samprate=rate, dither=True, seed=1, loglevel="FATAL")


def download(voice: str) -> str:
    """The path of one of Piper's voices."""
    region, name, quality = voice.split("-")
    model = f"{region[:2]}/{region}/{name}/{quality}/{voice}.onnx"
    hf_hub_download("rhasspy/piper-voices", f"{model}.json")
    return hf_hub_download("rhasspy/piper-voices", model)


def synthesise(commands: list[str], voice: str, folder: Path) -> dict[str, Path]:
    """A sound file for each command. With its noise turned off, Piper makes the same sound each time."""
    piper = [
        sys.executable,
        "-m",
        "piper",
        "--noise-scale=0",
        "--noise-w-scale=0",
        "-m",
        download(voice),
        "-d",
        str(folder),
    ]
    subprocess.run(piper, input="".join(f"{it}.\n" for it in commands), text=True, capture_output=True, check=True)
    return dict(zip(commands, sorted(folder.iterdir(), key=lambda file: int(file.stem)), strict=True))


def measure(client: Client, listener: Listener, lines: list[str], sounds: dict[str, Path]) -> int:
    """Prints each miss, and gives how many commands were right."""
    right = 0
    finish_turn(client)
    for line in lines:
        typed = client.call("command" if line.startswith(">") else "parse", text=line.lstrip("> "))
        if not typed["actions"]:
            sys.exit(f"`{line}` means nothing here, even when typed: {typed['message']}")
        if line.startswith(">"):
            finish_turn(client)
            continue
        heard = client.call("parse", hypotheses=listener.hear(sounds[line], client.call("vocabulary")))
        if (heard["status"], heard["actions"]) == (typed["status"], typed["actions"]):
            right += 1
        else:
            print(f"{line}: heard as `{heard['heard']}`. {heard['message']}")
    return right


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("story")
    parser.add_argument("commands", type=Path)
    parser.add_argument("--voices", nargs="+", default=VOICES)
    parser.add_argument("--unbiased", action="store_true", help="do not give the recogniser the story's vocabulary")
    arguments = parser.parse_args()
    lines = [line for line in arguments.commands.read_text(encoding="utf-8").splitlines() if line and line[0] != "#"]
    spoken = [line for line in lines if not line.startswith(">")]
    serve = ["callboard", "serve", arguments.story, "--director", "none"]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(serve, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as server,
    ):
        assert server.stdin and server.stdout
        sounds: dict[str, Path] = {}
        for turn, voice in enumerate(arguments.voices):
            sounds |= synthesise(spoken[turn :: len(arguments.voices)], voice, Path(folder, voice))
        listener = UnbiasedListener() if arguments.unbiased else Listener()
        print(f"{measure(Client(server.stdin, server.stdout), listener, lines, sounds)} of {len(spoken)} right")


if __name__ == "__main__":
    main()
