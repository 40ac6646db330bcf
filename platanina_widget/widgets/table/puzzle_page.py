"""A puzzle and the list of puzzles, as the browser shows them."""

from __future__ import annotations

from collections.abc import Sequence

from ...study.puzzles.routine import is_routine
from ...text import puzzles as say
from .coach import next_in, title_in
from .history import History
from .messages import PuzzleGroup
from .protocol import PuzzleData, PuzzleGroupData


def puzzle_data(history: History, lang: str) -> PuzzleData | None:
    exercise, puzzle, position = history.exercise, history.puzzle, history.game.position
    if not (exercise and puzzle):
        return None
    is_over = exercise.status != "open"
    return {
        "title": title_in(exercise.series, puzzle).text(lang),
        "task": puzzle.text(lang),
        "isOver": is_over,
        "canPlayOut": is_over and not position.is_won and is_routine(position),
        "hasNext": next_in(exercise) is not None,
    }


def groups_data(groups: Sequence[PuzzleGroup], lang: str) -> list[PuzzleGroupData]:
    return [
        {
            "heading": heading.text(lang),
            "entries": [
                (it.id, say.LISTED(title=title, standing=say.STANDINGS[how]).text(lang), how)
                for it, title, how in entries
            ],
        }
        for heading, entries in groups
    ]
