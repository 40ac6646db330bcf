"""Compiling the functions of this folder that allocate, or that Python calls."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from ...text import Localized

F = TypeVar("F", bound=Callable[..., Any])

_HERE = Path(__file__).parent
_COMPILED_SOURCES = sorted([*_HERE.glob("*.py"), *_HERE.with_name("search").glob("*.py")])
_DIGEST = hashlib.sha256(b"".join(map(Path.read_bytes, _COMPILED_SOURCES))).hexdigest()[:12]


def allocating(function: F, *, cache: bool = False) -> F:
    """Like the solver's `compiled`, but the function may make lists, sets and arrays."""
    return cast(F, numba.njit(cache=cache, nogil=True, error_model="numpy", _nrt=True)(function))


def cached(function: F) -> F:
    """Like the solver's `entry_point`, but it notices an edit in either folder."""
    function.__qualname__ += f"_{_DIGEST}"
    try:
        return allocating(function, cache=True)
    except RuntimeError:  # No folder is writable.
        return allocating(function)


@contextmanager
def announcing(message: Localized) -> Iterator[None]:
    """Print the message once if the block has to compile, so that the wait is no mystery."""
    with event.install_listener("numba:compile", _Announcer(message)):
        yield


class _Announcer(event.Listener):  # type: ignore[misc]
    def __init__(self, message: Localized) -> None:
        self._message: Localized | None = message

    def on_start(self, _: object) -> None:
        if self._message:
            print(self._message.text(), flush=True)
        self._message = None

    def on_end(self, _: object) -> None:
        pass
