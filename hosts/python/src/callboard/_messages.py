"""Calls as JSON-RPC messages, and failures as exceptions."""

import json
from abc import abstractmethod
from typing import Any

from callboard.protocol import Methods


class CallboardError(Exception):
    """Anything that Callboard refuses, such as the use of a drama that has been closed."""


class StoryError(CallboardError):
    """A drama could not be started. If its story has mistakes, the message shows each with its place."""


class ProtocolError(CallboardError):
    """A call was refused, and has changed nothing. `code` is JSON-RPC's."""

    def __init__(self, message: str, code: int) -> None:
        super().__init__(message, code)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[0])


def encode(value: object) -> str:
    """Gives a value as JSON. It may hold NumPy's numbers, truths and arrays."""
    return json.dumps(value, allow_nan=False, default=as_built_in)


def as_built_in(value: object) -> object:
    # Asking for the method spares the package a dependency on NumPy.
    if not hasattr(value, "tolist"):
        raise TypeError(f"Callboard cannot be given a value of the type `{type(value).__name__}`")
    return value.tolist()


class Client(Methods):
    """The protocol's methods, over anything that can exchange a message."""

    @abstractmethod
    def ask(self, message: str) -> str:
        """Gives the reply to a JSON-RPC message, as text."""

    def call(self, method: str, /, **params: object) -> Any:
        request = {"jsonrpc": "2.0", "id": 0, "method": method, "params": params}
        reply = json.loads(self.ask(encode(request)))
        if "error" in reply:
            raise ProtocolError(reply["error"]["message"], reply["error"]["code"])
        return reply["result"]
