"""A drama in this process."""

import base64
import os
import threading
import weakref
from collections.abc import Mapping
from pathlib import Path
from typing import Self

from callboard import _library
from callboard._messages import CallboardError, Client, StoryError, encode
from callboard.protocol import Attendance, Mode

LIBRARY = _library.load(Path(__file__).with_name(_library.FILE_NAME))


class Drama(Client):
    """One playthrough of a story, with the protocol's methods and results. Time moves only in `step`.

    story: A story's file or folder, or a built-in story's name. With `files`, a path among those.
    files: The story's files in memory, by path.
    language: A translation's file, or a tag such as "fr", which names fr.po in the story's folder.
    strict: Whether a misspelt parameter is an error.
    """

    def __init__(
        self,
        story: str | os.PathLike[str] | None = None,
        seed: int = 1,
        *,
        director: Mode = "predictive",
        attendance: Attendance = "host",
        files: Mapping[str, str | bytes] | None = None,
        language: str | os.PathLike[str] | None = None,
        strict: bool = False,
    ) -> None:
        options = {
            "story": None if story is None else os.fspath(story),
            "files": None if files is None else {os.fspath(path): as_json(it) for path, it in files.items()},
            "language": None if language is None else os.fspath(language),
            "seed": seed,
            "director": director,
            "attendance": attendance,
            "strict": strict,
        }
        self._handle = LIBRARY.callboard_open(encode(options).encode())
        if self._handle is None:
            raise StoryError(LIBRARY.callboard_last_error().decode())
        # A reply lasts only until the next call, so no other thread may make one before it has been copied.
        self._lock = threading.Lock()
        self._close = weakref.finalize(self, LIBRARY.callboard_close, self._handle)
        self._close.atexit = False

    def ask(self, message: str) -> str:
        """Gives the reply to a JSON-RPC message, as text. It is empty for a notification."""
        if "\0" in message:
            raise ValueError("a message cannot hold a zero character")
        with self._lock:
            reply: bytes | None = LIBRARY.callboard_ask(self._handle, message.encode())
        if reply is None:
            raise CallboardError(LIBRARY.callboard_last_error().decode())
        return reply.decode()

    def close(self) -> None:
        """Frees the drama now, which otherwise happens when nothing refers to it."""
        with self._lock:
            self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __getstate__(self) -> None:
        raise TypeError("a drama cannot be copied or pickled: `save` it, and `load` that into another")


def as_json(contents: str | bytes) -> object:
    return contents if isinstance(contents, str) else {"base64": base64.b64encode(contents).decode()}
