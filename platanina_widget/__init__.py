"""Eight Polish two-deck patiences to play, teach and solve in Jupyter."""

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

__version__ = "0.1.0"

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
    "Trace",
    "View",
    "deal",
    "miniature",
    "set_language",
    "solve",
    "solvers",
    "variant",
    "warm_up",
]
