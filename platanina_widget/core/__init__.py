"""The rules of the game, on the standard library alone."""

from .cards import Card
from .errors import IllegalMoveError, NotationError, PlataninaError, RulesError, SaveFileError
from .game import Game
from .moves import Move
from .position import Position, View, deal
from .rules import Rules
from .validation import set_language
from .variants import RELATIVES, VARIANTS, miniature, variant

__all__ = [
    "RELATIVES",
    "VARIANTS",
    "Card",
    "Game",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "PlataninaError",
    "Position",
    "Rules",
    "RulesError",
    "SaveFileError",
    "View",
    "deal",
    "miniature",
    "set_language",
    "variant",
]
