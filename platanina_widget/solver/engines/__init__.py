"""The engine that solves, plans and estimates: compiled where it can be, and else plain Python."""

from __future__ import annotations

from functools import cache

from ...core import Rules
from ...text import Localized
from ...text import solver as say
from ..kernel.support import KERNEL_SCOPE, USES_WASM, has_numba
from .compiled import CompiledEngine
from .interface import Engine, EngineName
from .python import PythonEngine

__all__ = ["Engine", "EngineName", "engine_for"]

_compiled = CompiledEngine()


def engine_for(rules: Rules) -> Engine:
    """The strongest engine that can play these rules here. Choosing it loads nothing."""
    if not (USES_WASM or has_numba()):
        return _python_engine(None)
    field = KERNEL_SCOPE.unknown_field(rules)
    return _python_engine(field) if field else _compiled


@cache
def _python_engine(unknown_field: str | None) -> Engine:
    cause: Localized = say.UNKNOWN_RULE(field=unknown_field) if unknown_field else say.NO_NUMBA
    return PythonEngine(cause)
