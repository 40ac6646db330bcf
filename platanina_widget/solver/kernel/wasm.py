"""Calling the entry points in WebAssembly, which work on NumPy's own memory.

tools/build_wasm.py builds them from Numba's output, so they take their arguments as Numba lays
them out. They check nothing, and a wrong argument would end the kernel, so each is checked here.
"""

from __future__ import annotations

import ctypes
import json
import struct
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any

import numpy as np

from .support import SIGNATURES_FILE, WASM_FILE

_SUCCESS = (0, -2)  # Numba's statuses for returning a value, and for returning `None`.
_RESULT_BYTES = 16


def helper(function: Callable[..., Any], **_: object) -> Callable[..., Any]:
    """Compiles nothing, since the function is already part of the WebAssembly entry points."""
    return function


intrinsic = helper


def on_compiling(listener: Callable[[], None]) -> AbstractContextManager[object]:
    return nullcontext()


def entry_point(function: Callable[..., Any]) -> Callable[..., Any]:
    name = symbol_of(function)
    signature = json.loads(SIGNATURES_FILE.read_bytes())[name]
    code = _library()[name]

    def call(*arguments: object) -> Any:
        kinds: list[str] = []
        words: list[int] = []
        _flatten(arguments, kinds, words)
        if kinds != signature["arguments"]:
            raise TypeError(f"{name} takes {signature['arguments']}, not {kinds}")
        result = ctypes.create_string_buffer(_RESULT_BYTES)
        if code(result, struct.pack(f"{len(words)}q", *words)) not in _SUCCESS:
            raise RuntimeError(f"{name} raised an exception")
        values = struct.unpack_from(signature["result"], result)
        return values[0] if len(values) == 1 else values or None

    return call


def symbol_of(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__name__}".replace(".", "_")


def kind_of(dtype: np.dtype[Any], dimensions: int) -> str:
    """What is checked of an array, or of a record, which has no dimensions."""
    return f"{dtype.kind}{dtype.itemsize}{'[]' * dimensions}"


@cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL(str(WASM_FILE))


def _flatten(values: Iterable[object], kinds: list[str], words: list[int]) -> None:
    """Add each value's kind to `kinds`, and the 64-bit words that stand for it to `words`."""
    for value in values:
        if isinstance(value, np.ndarray) and value.flags.c_contiguous:
            kinds.append(kind_of(value.dtype, value.ndim))
            # The first two would point to the array's owner, which our code never uses.
            words += 0, 0, value.size, value.itemsize, _address(value), *value.shape, *value.strides
        elif isinstance(value, np.void):
            kinds.append(kind_of(value.dtype, 0))
            words.append(_address(value))
        elif isinstance(value, tuple):
            _flatten(value, kinds, words)
        elif isinstance(value, int | np.integer):
            kinds.append("int")
            words.append(int(value))
        else:
            kinds.append(f"unusable {type(value).__name__}")


def _address(value: Any) -> int:
    return int(value.__array_interface__["data"][0])
