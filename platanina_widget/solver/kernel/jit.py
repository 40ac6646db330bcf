"""The decorators that compile the solver, and name its cache on disk."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event, types
from numba.core.caching import FunctionCache

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
_COMPILED_FOLDERS = ("kernel", "evaluation", "search", "proof", "fair")


def compiled(function: F) -> F:
    """Compile a function as part of whatever calls it. Only compiled code may call it."""
    return _helper(function)


def inlined(function: F) -> F:
    """The same for a function so small or so hot that a call would cost too much."""
    return _helper(function, forceinline=True)


def ir_inlined(function: F) -> F:
    """The same for a step with one caller. Numba inlines it before LLVM, which compiles sooner."""
    return _helper(function, inline="always")


def entry_point(function: F) -> F:
    """Compile a function that Python calls. Like the others, it may not allocate."""
    function.__qualname__ += f"_{_cache_key()}"
    dispatcher = _jit(function)
    if found := _cache_of(function):
        dispatcher._cache = found  # noqa: SLF001 (`cache=True` takes no class)
    return cast(F, dispatcher)


def new_record(dtype: np.dtype[Any]) -> Any:
    """Zeroed, to pass to an entry point. Python reads its fields by name, in brackets.

    An `np.record` would run Python code while Numba unpacks it, and lose an interrupt there.
    """
    return np.zeros(1, dtype)[0]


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
    """Numba's own cache raises if a file is damaged or cannot be written."""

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
    """Numba names its cache after the function, and misses an edit to a callee or new checks."""
    solver = Path(__file__).parents[1]
    sources = sorted(path for name in _COMPILED_FOLDERS for path in (solver / name).glob("*.py"))
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:12]
    return f"{digest}_checked" if numba.config.BOUNDSCHECK else digest


def _helper(function: F, **options: object) -> F:
    dispatcher = _jit(function, no_cpython_wrapper=True, **options)
    template_for = dispatcher.get_call_template

    def with_wide_integers(arguments: Any, keywords: Any) -> Any:
        """Numba would compile a copy for each width of integer, and for each constant."""
        widened = [types.int64 if isinstance(a, types.Integer) else a for a in arguments]
        return template_for(widened, keywords)

    dispatcher.get_call_template = with_wide_integers
    return cast(F, dispatcher)
