"""Playing without peeking. Every choice here is made from a `View`."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable
from functools import lru_cache, partial
from time import perf_counter
from typing import NamedTuple, overload

from ...core import Move, Position, Rules, View
from ...core.movegen import parents
from ...core.position import require_position
from ...core.referee import transfers_of
from ...core.stacks import FIRST_PILE
from ...core.validation import real_number
from ...text import Series, hints, traces
from ..kernel.compiler import why_no_kernel
from ..limits import (
    Limits,
    ProgressListener,
    Slices,
    compiled_work,
    passing_interrupts,
    require_listener,
    run_slices,
)
from ..result import Result
from ..solve import load_search, solving
from ..teaching import greedy

LEAST_EFFORT, MOST_EFFORT = 0.01, 30

_MOST_REVERSIBLE_MOVES = 4
_MOST_ARRANGEMENTS = 200

# Once every card is known, nothing is left to guess, and asking the solver is fair.
_ENDGAME_NODES = 50_000
_PLANS_BETWEEN_SEARCHES = 8


class Plan(NamedTuple):
    """Moves up to the game's next step, and how many positions it took to choose them."""

    moves: tuple[Move, ...]
    nodes: int = 0


@overload
def fair_player(position: Position, *, effort: float = 1.0) -> Result: ...
@overload
def fair_player(position: View, *, effort: float = 1.0) -> Move | None: ...
def fair_player(position: Position | View, *, effort: float = 1.0) -> Result | Move | None:
    """Play the game to its end, knowing only what a player knows. Given a `View`, make one move.

    It lists the lines up to the next unknown card, and tries the best of them on random deals of
    the unknown cards. `effort` scales that work. The same call always gives the same moves.
    The verdict is "winnable" if it wins and "unknown" if not: its loss proves nothing.
    """
    effort = real_number(effort, "effort", LEAST_EFFORT, MOST_EFFORT)
    if isinstance(position, View):
        return next(iter(run_slices(hinted_line(position, effort))), None)
    require_position(position)
    return run_slices(playing(position, effort))


def playing(position: Position, effort: float) -> Slices[Result]:
    obstacle = yield from why_no_kernel(position.rules, load_search, load_hints)
    best_plan = _greedy_plan if obstacle else _WholeGame(effort).best_plan
    began, nodes = perf_counter(), 0
    moves: list[Move] = []
    while not position.is_won and (plan := best_plan(position.view())).moves:
        for move in plan.moves:
            position = position.after(move)
        moves += plan.moves
        nodes += plan.nodes
        yield None
    reasons = [] if position.is_won else [traces.GAVE_UP(count=position.cards_left)]
    reasons += [hints.GREEDY_INSTEAD(cause=obstacle)] if obstacle else []
    return Result(
        "winnable" if position.is_won else "unknown",
        moves,
        nodes=nodes,
        seconds=perf_counter() - began,
        reason=Series(reasons, separator=" ") if reasons else None,
        reason_code=None if position.is_won else "gave_up",
    )


def warm_up(*, progress: ProgressListener | None = None) -> None:
    """Compile the solver and the hints now, so that nothing on this machine has to wait later."""
    require_listener(progress)
    run_slices(why_no_kernel(Rules(), load_search, load_hints), progress)


def load_hints() -> None:
    """Only what a hint needs while some card is unknown."""
    from .choice import sample_choice

    sample_choice()


class _WholeGame:
    """The plans for one game. A search that has failed is not made again at once."""

    def __init__(self, effort: float) -> None:
        self._effort = effort
        self._wait = 0.0

    def best_plan(self, view: View) -> Plan:
        self._wait -= 1
        nodes = 0
        if self._wait < 0 and not view.unknown_count:
            limits = Limits(nodes=math.ceil(_ENDGAME_NODES * self._effort))
            result = run_slices(solving(view.sample(0), limits))
            nodes = result.nodes or 0
            if result.verdict == "winnable":
                return Plan(result.moves, nodes)
            self._wait = _PLANS_BETWEEN_SEARCHES if result.verdict == "unknown" else math.inf
        plan = _plan(view, self._effort)
        return Plan(plan.moves, plan.nodes + nodes)


def hinted_line(view: View, effort: float = 1) -> Slices[tuple[Move, ...]]:
    """A plan for someone who makes its first move and asks again, and must never go in circles.

    Only reversible moves can close a circle. So the plan stands if asking again and again would
    soon reach a lasting move. If not, the hint is the shortest way to one.
    """
    obstacle = yield from why_no_kernel(view.rules, load_hints)
    if not view.unknown_count and not obstacle:
        win = yield from _steady_win(view, effort)
        if win:
            return win
    plan = _greedy_plan if obstacle else partial(_plan, effort=effort)
    if _soon_makes_lasting_move(view, plan):
        return plan(view).moves
    last_resort = _greedy_plan if obstacle else partial(_plan, only_lasting=True)
    return _way_to_lasting_move(view) or last_resort(view).moves


def _steady_win(view: View, effort: float) -> Slices[tuple[Move, ...]]:
    """The solver's win, if asking it again and again would soon reach a lasting move.

    The searches share one budget, so what passes here also passes after its first move.
    """
    nodes = math.ceil(_ENDGAME_NODES * effort)
    first: tuple[Move, ...] = ()
    for _ in range(2 * _MOST_REVERSIBLE_MOVES):
        result = yield from solving(view.sample(0), Limits(nodes=nodes))
        if not result.moves:
            break
        first = first or result.moves
        if not is_reversible(view, result.moves[0]):
            return first
        view, nodes = _after(view, result.moves[0]), nodes - (result.nodes or 0)
    return ()


def _soon_makes_lasting_move(view: View, plan: Callable[[View], Plan]) -> bool:
    for _ in range(_MOST_REVERSIBLE_MOVES + 1):
        moves = plan(view).moves
        if not moves or not is_reversible(view, moves[0]):
            return True
        view = _after(view, moves[0])
    return False


def _way_to_lasting_move(start: View) -> tuple[Move, ...] | None:
    """The fewest reversible moves after which another kind of move is legal."""
    waiting: deque[tuple[View, tuple[Move, ...]]] = deque([(start, ())])
    reached = {start}
    while waiting and len(reached) < _MOST_ARRANGEMENTS:
        view, way = waiting.popleft()
        moves = view.legal_moves()
        if not all(is_reversible(view, move) for move in moves):
            return way
        for move in moves:
            if (following := _after(view, move)) not in reached:
                reached.add(following)
                waiting.append((following, (*way, move)))
    return None


def is_reversible(view: View, move: Move) -> bool:
    """Whether the card could go straight back, with nothing learnt on the way."""
    if move.kind != "card":
        return False
    source, target = transfers_of(view, move)[0]
    if min(source, target) < FIRST_PILE:
        return False
    *under, card = view.stacks[source]
    if not under:
        return view.rules.spaces == "any_card"
    return card is not None and under[-1] in parents(view.rules.tableau_build)[card]


def _after(view: View, reversible: Move) -> View:
    return view.sample(0).after(reversible).view()


@lru_cache(maxsize=32)
def _plan(view: View, effort: float = 1, only_lasting: bool = False) -> Plan:
    from .choice import choose

    with passing_interrupts():
        plan = Plan(*choose(view, effort, only_lasting=only_lasting))
    compiled_work.nodes += plan.nodes
    return plan


def _greedy_plan(view: View) -> Plan:
    return Plan(greedy(view.sample(0), node_limit=2).moves[:1], 1)
