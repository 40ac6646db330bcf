"""The decorators that mark compiled code.

Numba compiles it here. In a browser, it has been compiled ahead to WebAssembly.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np

from .support import USES_WASM

if USES_WASM and not TYPE_CHECKING:
    from . import wasm as backend
else:
    from . import native as backend

F = TypeVar("F", bound=Callable[..., Any])

on_compiling = backend.on_compiling


def compiled(function: F) -> F:
    """Compile a function as part of whatever calls it. Only compiled code may call it."""
    return cast(F, backend.helper(function))


def inlined(function: F) -> F:
    """Like `compiled`, for a function so small or so hot that a call would cost too much."""
    return cast(F, backend.helper(function, forceinline=True))


def ir_inlined(function: F) -> F:
    """Like `inlined`, but Numba inlines it itself. That compiles sooner if it calls much code."""
    return cast(F, backend.helper(function, inline="always"))


def instruction(define: Callable[..., Any]) -> Callable[..., int]:
    """Like `compiled`, for a function that writes its own LLVM code."""
    return cast(Callable[..., int], backend.intrinsic(define))


def entry_point(function: F) -> F:
    """Compile a function that Python calls. Like the others, it may not allocate.

    Python must always pass it the same types, since a browser has only one version of it.
    """
    return cast(F, backend.entry_point(function))


def new_record(dtype: np.dtype[Any]) -> Any:
    """A zeroed record to pass to an entry point. Python reads its fields as `record["name"]`.

    It is no `np.record`: Numba runs Python code to unpack one of those, and would lose an interrupt
    there.
    """
    return np.zeros(1, dtype)[0]
