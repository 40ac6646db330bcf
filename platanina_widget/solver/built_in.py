"""What our own teaching solvers have, and a student's copy of one has not.

It is added from outside, so that each solver's source needs only public names.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, TypeVar, cast

from ..core import Position
from ..core.validation import any_number, real_number, whole_number
from .limits import require_callable
from .result import Result, proved

Solver = TypeVar("Solver", bound=Callable[..., Result])

calls = 0  # In this process. A contest tells by it who used one of our solvers.


def built_in(solver: Solver) -> Solver:
    """The solver with its arguments checked, and with its losses marked as proved."""

    @wraps(solver)
    def solve(position: Position, **options: Any) -> Result:
        global calls
        calls += 1
        checked = {name: _checked(name, value) for name, value in options.items()}
        return proved(solver(position, **checked), position)

    return cast(Solver, solve)


def _checked(name: str, value: Any) -> Any:
    if name in ("heuristic", "score"):
        require_callable(value, name)
    if name == "heuristic":
        return partial(_finite_guess, value)
    if name in ("width", "seed"):
        return whole_number(value, name, int(name == "width"), sys.maxsize)
    return real_number(value, name, 0, 1000) if name == "exploration" else value


def _finite_guess(heuristic: Callable[[Position], float], position: Position) -> float:
    """A search that believed an infinite guess would call a game lost without having proved it."""
    return real_number(any_number(heuristic(position), "heuristic"), "heuristic", -1e15, 1e15)
