"""Eight Polish two-deck patiences to play, teach and solve in Jupyter."""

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
    "View",
    "deal",
    "miniature",
    "set_language",
    "variant",
]
