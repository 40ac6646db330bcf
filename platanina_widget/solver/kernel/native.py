"""Compiling with Numba, and its cache on disk."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import cache
from pathlib import Path
from typing import Any, cast

import numba
import numba.extending
from numba.core import event, types
from numba.core.caching import FunctionCache

_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
_COMPILED_FOLDERS = ("kernel", "evaluation", "search", "proof", "planning")

intrinsic = numba.extending.intrinsic

entry_points: list[Any] = []
"""All that have been imported, for tools/build_wasm.py."""


def helper(function: Callable[..., Any], **options: object) -> Any:
    dispatcher = _jit(function, no_cpython_wrapper=True, **options)
    template_for = dispatcher.get_call_template

    def with_wide_integers(arguments: Any, keywords: Any) -> Any:
        """Treat every integer as 64 bits, or Numba would compile a copy for each width."""
        widened = [types.int64 if isinstance(a, types.Integer) else a for a in arguments]
        return template_for(widened, keywords)

    dispatcher.get_call_template = with_wide_integers
    return dispatcher


def entry_point(function: Callable[..., Any]) -> Any:
    function.__qualname__ += f"_{_cache_key()}"
    dispatcher = _jit(function)
    if found := _cache_of(function):
        dispatcher._cache = found  # noqa: SLF001 (`cache=True` takes no class)
    entry_points.append(dispatcher)
    return dispatcher


def has_cache() -> bool:
    return _cache_of(has_cache) is not None


def on_compiling(listener: Callable[[], None]) -> AbstractContextManager[object]:
    """Within the block, call `listener` whenever code is compiled, and not just loaded."""

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            listener()

        def on_end(self, _: object) -> None:
            pass

    return cast(AbstractContextManager[object], event.install_listener("numba:compile", Listener()))


class _OptionalCache(FunctionCache):  # type: ignore[misc]
    """A cache that ignores a file that is damaged or cannot be written. Numba's would raise."""

    def load_overload(self, signature: object, context: object) -> object:
        try:
            return super().load_overload(signature, context)
        except Exception:
            with suppress(OSError):
                self.flush()  # An empty index, which the new code can join.
            return None

    def save_overload(self, signature: object, code: object) -> None:
        with suppress(Exception):
            super().save_overload(signature, code)


def _cache_of(function: Callable[..., object]) -> _OptionalCache | None:
    try:
        return _OptionalCache(function)
    except RuntimeError:  # No folder is writable.
        return None


def _jit(function: Callable[..., object], **options: object) -> Any:
    if numba.config.DISABLE_JIT:
        raise RuntimeError("NUMBA_DISABLE_JIT is set")
    return numba.njit(**_OPTIONS, **options)(function)


@cache
def _cache_key() -> str:
    """A digest of all the compiled sources and options.

    Numba's own key misses an edit to a function that is only called, and a change of bounds
    checking.
    """
    solver = Path(__file__).parents[1]
    sources = sorted(path for name in _COMPILED_FOLDERS for path in (solver / name).glob("*.py"))
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:12]
    return f"{digest}_checked" if numba.config.BOUNDSCHECK else digest
