"""Plays a story through `callboard serve`, with the standard library alone.

    python examples/drive_serve.py STORY COMMAND...

Each command is given once the one before it is done. `callboard` must be on the PATH.
"""

import json
import shutil
import subprocess
import sys
from typing import IO, Any

LIMIT = 600  # seconds of story


class Client:
    """JSON-RPC 2.0 over a pair of pipes, one message a line."""

    def __init__(self, requests: IO[str], replies: IO[str]) -> None:
        self.requests, self.replies, self.sent = requests, replies, 0

    def call(self, method: str, **params: object) -> Any:
        self.sent += 1
        request = {"jsonrpc": "2.0", "id": self.sent, "method": method, "params": params}
        print(json.dumps(request), file=self.requests, flush=True)
        reply = json.loads(self.replies.readline() or sys.exit("the server has stopped"))
        if "error" in reply:
            sys.exit(reply["error"]["message"])
        return reply["result"]


def play(client: Client, commands: list[str]) -> None:
    print(client.call("describe")["title"])
    for _ in range(LIMIT):
        if commands and not client.call("view")["busy"]:
            text = commands.pop(0)
            print(">", text, client.call("command", text=text)["message"])
        step = client.call("step", seconds=1)
        for event in step["events"]:
            if event["type"] == "say" and "witnesses" in event:
                print(f"{event['who']}: {event['text']}")
            elif event["type"] in ("plot_point", "ending"):
                print(f"[{event['t']}] {event['type']} {event['id']}")
        if step["ended"]:
            return


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    if not shutil.which("callboard"):
        sys.exit("`callboard` is not on the PATH")
    command = ["callboard", "serve", sys.argv[1]]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as server:
        assert server.stdin and server.stdout
        play(Client(server.stdin, server.stdout), sys.argv[2:])


if __name__ == "__main__":
    main()
