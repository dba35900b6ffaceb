"""The drama of a run in `callboard eval`."""

import sys

from callboard._messages import CallboardError, Client


class Lab(Client):
    """For a director or a player that the lab starts with `exec:`. It takes over standard input and output."""

    def ask(self, message: str) -> str:
        sys.stdout.buffer.write(message.encode() + b"\n")
        sys.stdout.buffer.flush()
        reply = sys.stdin.buffer.readline()
        if not reply:
            raise CallboardError("the lab has ended this run")
        return reply.decode()
