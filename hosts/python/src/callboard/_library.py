"""The C library. `ctypes` lets go of the interpreter lock for the length of every call into it."""

import ctypes
import sys
from pathlib import Path
from typing import Any

FILE_NAME = {"win32": "callboard_c.dll", "darwin": "libcallboard_c.dylib"}.get(sys.platform, "libcallboard_c.so")


def load(path: Path) -> ctypes.CDLL:
    library = ctypes.CDLL(str(path))
    signatures: list[tuple[Any, type, list[type]]] = [
        (library.callboard_open, ctypes.c_void_p, [ctypes.c_char_p]),
        (library.callboard_ask, ctypes.c_char_p, [ctypes.c_void_p, ctypes.c_char_p]),
        (library.callboard_close, ctypes.c_int, [ctypes.c_void_p]),
        (library.callboard_last_error, ctypes.c_char_p, []),
    ]
    for function, result, arguments in signatures:
        function.restype = result
        function.argtypes = arguments
    return library
