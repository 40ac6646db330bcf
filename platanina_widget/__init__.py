"""Eight Polish two-deck patiences to play, teach and solve in Jupyter."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import solvers
from .core import (
    VARIANTS,
    Card,
    Game,
    IllegalMoveError,
    Move,
    NotationError,
    PlataninaError,
    Position,
    Rules,
    RulesError,
    SaveFileError,
    View,
    deal,
    miniature,
    set_language,
    variant,
)
from .solver.result import Result
from .solver.solve import solve, warm_up
from .solver.trace import Trace

if TYPE_CHECKING:
    from .widgets.explorer import TraceExplorer
    from .widgets.solitaire import Solitaire

__version__ = "0.1.0"

# Imported on first use, so that a script or a survey's worker does not pay for Jupyter.
_WIDGETS = {"Solitaire": "solitaire", "TraceExplorer": "explorer"}

__all__ = [
    "VARIANTS",
    "Card",
    "Game",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "PlataninaError",
    "Position",
    "Result",
    "Rules",
    "RulesError",
    "SaveFileError",
    "Solitaire",
    "Trace",
    "TraceExplorer",
    "View",
    "deal",
    "miniature",
    "set_language",
    "solve",
    "solvers",
    "variant",
    "warm_up",
]


def __getattr__(name: str) -> Any:
    if name not in _WIDGETS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".widgets.{_WIDGETS[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
