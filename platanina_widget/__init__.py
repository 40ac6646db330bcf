"""Eight Polish two-deck patiences to play, teach and solve in Jupyter."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import pickling, solvers
from .autosave.games import saved_games
from .autosave.preferences import own_games
from .autosave.statistics import Statistics, statistics
from .core import (
    RELATIVES,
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
from .solver.fair.chance import Chance, chance_of_winning
from .solver.fair.hints import Hint, hint
from .solver.fair.player import fair_player, warm_up
from .solver.result import Result
from .solver.solve import engine, solve
from .solver.trace import Trace
from .study.compare.comparison import Comparison, compare
from .study.compare.readings import open_clauses
from .study.contest.results import Contest
from .study.contest.running import contest
from .study.contest.secrecy import secret_deals
from .study.heuristics import HeuristicCheck, check_heuristic
from .study.puzzles.finding import find_puzzles
from .study.puzzles.puzzle import Puzzle
from .study.puzzles.sets import PuzzleSet, puzzles
from .study.review.ratings import rate_moves
from .study.review.results import Review
from .study.review.running import review
from .study.searches.check import SearchCheck, check_search
from .study.survey.published import published_survey
from .study.survey.results import Survey
from .study.survey.running import find_seed, survey

if TYPE_CHECKING:
    from .widgets.explorer.widget import TraceExplorer
    from .widgets.side_by_side.widget import SideBySide
    from .widgets.table.widget import Solitaire

__version__ = "0.3.0"

pickling.install()

# Imported on first use, so that a script or a survey's worker does not pay for Jupyter.
_WIDGETS = {"SideBySide": "side_by_side", "Solitaire": "table", "TraceExplorer": "explorer"}

__all__ = [
    "RELATIVES",
    "VARIANTS",
    "Card",
    "Chance",
    "Comparison",
    "Contest",
    "Game",
    "HeuristicCheck",
    "Hint",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "PlataninaError",
    "Position",
    "Puzzle",
    "PuzzleSet",
    "Result",
    "Review",
    "Rules",
    "RulesError",
    "SaveFileError",
    "SearchCheck",
    "SideBySide",
    "Solitaire",
    "Statistics",
    "Survey",
    "Trace",
    "TraceExplorer",
    "View",
    "chance_of_winning",
    "check_heuristic",
    "check_search",
    "compare",
    "contest",
    "deal",
    "engine",
    "fair_player",
    "find_puzzles",
    "find_seed",
    "hint",
    "miniature",
    "open_clauses",
    "own_games",
    "published_survey",
    "puzzles",
    "rate_moves",
    "review",
    "saved_games",
    "secret_deals",
    "set_language",
    "solve",
    "solvers",
    "statistics",
    "survey",
    "variant",
    "warm_up",
]


def __getattr__(name: str) -> Any:
    if name not in _WIDGETS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".widgets.{_WIDGETS[name]}.widget", __name__), name)


def __dir__() -> list[str]:
    return __all__
