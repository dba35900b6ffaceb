"""How long `callboard lsp` takes to answer, while a writer types in the largest file of a story.

Usage: python3 benches/lsp.py CALLBOARD STORY_FOLDER
"""

import json
import re
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

ROUNDS = 40
QUESTIONS = ["completion", "hover", "definition", "references", "documentSymbol"]
Json = dict[str, Any]


class Editor:
    """A client with one file open."""

    def __init__(self, command: str, file: Path) -> None:
        self.server = subprocess.Popen([command, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.uri = file.resolve().as_uri()
        self.count = 0
        self.checked_version = 0
        self.request("initialize", {"capabilities": {}})

    def send(self, message: Json) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.server.stdin.flush()

    def receive(self) -> Json:
        assert self.server.stdout
        length = int(self.server.stdout.readline().split(b":")[1])
        message: Json = json.loads(self.server.stdout.read(length + len(b"\r\n")))
        self.checked_version = message.get("params", {}).get("version", self.checked_version)
        return message

    def request(self, method: str, params: Json) -> Json:
        self.count += 1
        self.send({"id": self.count, "method": method, "params": params})
        while (message := self.receive()).get("id") != self.count:
            pass
        return message

    def set_text(self, version: int, text: str) -> None:
        document = {"uri": self.uri, "version": version, "text": text}
        method = "textDocument/didOpen" if version == 1 else "textDocument/didChange"
        self.send({"method": method, "params": {"textDocument": document, "contentChanges": [{"text": text}]}})

    def await_diagnostics(self, version: int) -> None:
        while self.checked_version < version:
            self.receive()

    def ask(self, question: str, text: str, offset: int) -> Json:
        lines = text[:offset].split("\n")
        position = {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}
        params = {"textDocument": {"uri": self.uri}, "position": position, "newName": "renamed", "context": {}}
        return self.request(f"textDocument/{question}", params)


def measure(command: str, file: Path) -> dict[str, list[float]]:
    """Each question is asked straight after an edit, so a compile is under way. Times are in seconds."""
    text = file.read_text(encoding="utf-8")
    # The first argument of each call.
    places = [call.end() for call in re.finditer(r"[a-z]\((?!me\b|player\b)(?=[a-z])", text)]
    times: dict[str, list[float]] = defaultdict(list)
    editor = Editor(command, file)
    for version in range(1, ROUNDS + 2):
        place = places[version * len(places) // (ROUNDS + 2)]
        edited = time.perf_counter()
        editor.set_text(version, f"{text}// {version}\n")
        for question in QUESTIONS if version > 1 else []:
            asked = time.perf_counter()
            reply = editor.ask(question, text, place)
            times[question].append(time.perf_counter() - asked)
            assert "result" in reply, reply
        editor.await_diagnostics(version)
        occasion = "after an edit" if version > 1 else "on opening"
        times[f"diagnostics, {occasion}"].append(time.perf_counter() - edited)
        asked = time.perf_counter()
        if "result" in editor.ask("rename", text, place):
            times["rename"].append(time.perf_counter() - asked)
    editor.server.communicate()
    return times


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    command, folder = sys.argv[1:]
    file = max(Path(folder).glob("*.ron"), key=lambda file: file.stat().st_size)
    print(f"{file}\n{'':28} count  median  slowest")
    for name, seconds in measure(command, file).items():
        print(f"{name:28} {len(seconds):5} {statistics.median(seconds) * 1e3:4.0f} ms {max(seconds) * 1e3:5.0f} ms")


if __name__ == "__main__":
    main()
