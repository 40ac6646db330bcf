"""Checking the teaching solvers' arguments, and marking their losses as proved.

A decorator does both, so that a student can copy a solver's source, which needs only public names.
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

calls = 0  # Calls in this process. A contest reads it to see who used one of our solvers.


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
    """Refuse an infinite estimate, which would make a search call a game lost without proof."""
    return real_number(any_number(heuristic(position), "heuristic"), "heuristic", -1e15, 1e15)
