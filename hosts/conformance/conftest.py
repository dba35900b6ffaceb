"""Each host, as a program that reads a line of options and then answers the protocol a line at a time.

`.ci/hosts/` builds a program for each host, and leaves a script that starts it in `target/hosts/relays/`.
"""

import base64
import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
RELAYS = ROOT / "target/hosts/relays"
NATIVE = "native"
STORY_FILES = {".ron", ".rhai", ".yarn", ".obj", ".tmx", ".tx", ".tiled-project"}
HOSTS = os.environ["CALLBOARD_HOSTS"].split()


class Host:
    """One drama in one host. `story` is a built-in name, or the path of a story's first file."""

    def __init__(self, name, story, seed, director):
        self.name = name
        options = {"story": story, "seed": seed, "director": director, "strict": True}
        folder = ROOT / "hosts"
        if isinstance(story, Path):
            options |= {"story": story.name, "files": files_beside(story)}
        if name == NATIVE:
            # Only the native command reads the disk. The others are given the same files in memory.
            folder = story.parent if isinstance(story, Path) else folder
            flags = ["--seed", str(seed), "--director", director, "--strict"]
            command = [os.environ["CALLBOARD"], "serve", options["story"], *flags]
        else:
            command = [RELAYS / name]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder)
        if name != NATIVE:
            self.send(json.dumps(options, separators=(",", ":")).encode())

    def send(self, line):
        self.process.stdin.write(line + b"\n")
        self.process.stdin.flush()

    def receive(self):
        reply = self.process.stdout.readline()
        assert reply, f"{self.name} has stopped"
        return reply


def files_beside(story):
    """Every other file goes as bytes, and the rest as text."""
    paths = sorted(path for path in story.parent.rglob("*") if path.suffix in STORY_FILES)
    as_bytes = {path: {"base64": base64.b64encode(path.read_bytes()).decode()} for path in paths[::2]}
    return {path.relative_to(story.parent).as_posix(): as_bytes.get(path) or path.read_text("utf-8") for path in paths}


class Chorus:
    """The same drama in the native command and in every host. Every reply must be the same, byte for byte."""

    def __init__(self, story, seed, director):
        self.hosts = [Host(name, story, seed, director) for name in [NATIVE, *HOSTS]]

    def ask(self, line):
        for host in self.hosts:
            host.send(line)
        native, *others = [host.receive() for host in self.hosts]
        for host, reply in zip(self.hosts[1:], others, strict=True):
            if reply != native:
                start = max(0, next(at for at in range(len(native)) if reply[at] != native[at]) - 200)
                pytest.fail(f"{line[:200]}\n{host.name}: {reply[start:][:400]}\nnative: {native[start:][:400]}")
        return json.loads(native)

    def call(self, method, **params):
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        reply = self.ask(json.dumps(request, ensure_ascii=False, separators=(",", ":")).encode())
        assert "result" in reply, reply
        return reply["result"]

    def close(self):
        for host in self.hosts:
            host.process.communicate()
        assert [host.name for host in self.hosts if host.process.returncode != 0] == []


@pytest.fixture
def chorus():
    opened = []

    def start(story, seed=1, director="predictive"):
        opened.append(Chorus(story, seed, director))
        return opened[-1]

    yield start
    for each in opened:
        each.close()
