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
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.types.misc import unliteral

_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
_COMPILED_FOLDERS = ("kernel", "evaluation", "search", "proof", "planning")

intrinsic = numba.extending.intrinsic

entry_points: list[Any] = []
"""All that have been imported, for tools/build_wasm.py."""


def helper(function: Callable[..., Any], **options: object) -> Any:
    dispatcher = _jit(function, no_cpython_wrapper=True, pipeline_class=_HelperCompiler, **options)
    template_for = dispatcher.get_call_template

    def with_plain_types(arguments: Any, keywords: Any) -> Any:
        """Avoid a compiled copy for each width of an integer, and for each constant."""
        plain = [types.int64 if isinstance(a, types.Integer) else a for a in arguments]
        return template_for([*map(unliteral, plain)], keywords)

    def add_for_linking(compiled: Any) -> None:
        """Numba knows a function by its machine code. A helper has none, so its library serves."""
        library = compiled.library
        dispatcher.targetctx.insert_user_function(library, compiled.fndesc, [library])
        dispatcher.overloads[compiled.signature.args] = compiled._replace(entry_point=library)

    dispatcher.get_call_template, dispatcher.add_overload = with_plain_types, add_for_linking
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
    """Within the block, call `listener` for each function that is compiled, and not loaded."""

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            listener()

        def on_end(self, _: object) -> None:
            pass

    return cast(AbstractContextManager[object], event.install_listener("numba:compile", Listener()))


class _HelperLibrary(JITCodeLibrary):  # type: ignore[misc]
    """LLVM code that is optimized and made into machine code only as part of an entry point.

    Numba would do both for each helper, and again for each caller on the way up.
    """

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _HelperCompiler(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> object:
        state = self.state
        state.flags.no_compile = True
        state.library = _HelperLibrary(state.targetctx.codegen(), state.func_id.func_qualname)
        return super().define_pipelines()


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
