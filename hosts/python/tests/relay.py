"""The Python host, for the conformance suite: a line of options, and then a reply for each line of request."""

import base64
import json
import sys

import callboard

options = json.loads(sys.stdin.buffer.readline())
for path, contents in options.get("files", {}).items():
    if isinstance(contents, dict):
        options["files"][path] = base64.b64decode(contents["base64"])
with callboard.Drama(**options) as drama:
    for line in sys.stdin.buffer:
        sys.stdout.buffer.write(drama.ask(line.decode().removesuffix("\n")).encode() + b"\n")
        sys.stdout.buffer.flush()
