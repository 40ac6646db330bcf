"""Playing without peeking. Every choice here is made from a `View`."""

from __future__ import annotations

import math
from collections import deque
from time import perf_counter
from typing import overload

from ...core import Move, Position, Rules, View
from ...core.movegen import is_reversible
from ...core.position import require_position, view_to_play
from ...core.validation import real_number
from ...text import Series, hints, traces
from ..engines import Engine, engine_for
from ..limits import ProgressListener, Slices, require_listener
from ..players import Plan
from ..result import Result
from .chance import chance_of
from .proofs import ENDGAME_NODES, is_all_known

LEAST_EFFORT, MOST_EFFORT = 0.01, 30

_MOST_REVERSIBLE_MOVES = 4
_MOST_ARRANGEMENTS = 200

_PLANS_BETWEEN_SEARCHES = 8


@overload
def fair_player(position: Position, *, effort: float = 1.0) -> Result: ...
@overload
def fair_player(position: View, *, effort: float = 1.0) -> Move | None: ...
def fair_player(position: Position | View, *, effort: float = 1.0) -> Result | Move | None:
    """Play the game to its end, knowing only what a player knows. Given a `View`, make one move.

    It lists the lines up to the next unknown card, and tries the best of them on random deals of
    the unknown cards. `effort` scales that work, and above 1 it also looks further ahead.
    The same call always gives the same moves.
    The verdict is "winnable" if it wins and "unknown" if not: its loss proves nothing.
    """
    effort = real_number(effort, "effort", LEAST_EFFORT, MOST_EFFORT)
    if isinstance(position, View):
        engine = engine_for(position.rules)
        return next(iter(engine.run(hinted_line(engine, view_to_play(position), effort))), None)
    require_position(position)
    engine = engine_for(position.rules)
    return engine.run(play_fairly(engine, position, effort))


def play_fairly(engine: Engine, position: Position, effort: float) -> Slices[Result]:
    yield from engine.warm_up()  # Compiling does not count among the result's seconds.
    game, began, nodes = _WholeGame(engine, effort), perf_counter(), 0
    moves: list[Move] = []
    while not position.is_won and (plan := (yield from game.best_plan(position.view()))).moves:
        for move in plan.moves:
            position = position.after(move)
        moves += plan.moves
        nodes += plan.nodes
        yield None
    reasons = [] if position.is_won else [traces.GAVE_UP(count=position.cards_left)]
    reasons += [hints.GREEDY_INSTEAD(cause=engine.obstacle)] if engine.obstacle else []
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
    engine = engine_for(Rules())
    engine.run(engine.warm_up(), progress)


class _WholeGame:
    """The plans for one game. A search that has failed is not made again at once."""

    def __init__(self, engine: Engine, effort: float) -> None:
        self._engine, self._effort = engine, effort
        self._wait = 0.0

    def best_plan(self, view: View) -> Slices[Plan]:
        self._wait -= 1
        nodes = 0
        if self._wait < 0 and is_all_known(view):
            budget = math.ceil(ENDGAME_NODES * self._effort)
            result = yield from self._engine.solve_quickly(view.sample(0), budget)
            nodes = result.nodes or 0
            if result.verdict == "winnable":
                return Plan(result.moves, nodes)
            self._wait = _PLANS_BETWEEN_SEARCHES if result.verdict == "unknown" else math.inf
        plan = yield from self._engine.plan(view, self._effort)
        return Plan(plan.moves, plan.nodes + nodes)


def hinted_line(engine: Engine, view: View, effort: float = 1) -> Slices[tuple[Move, ...]]:
    """A plan whose first move can be a hint: following hints must never go in circles.

    Only reversible moves can close a circle. So the best plan is used if repeated hints would soon
    reach a lasting move. If not, the plan is the shortest way to such a move.
    """
    if is_all_known(view) and (win := (yield from _steady_win(engine, view, effort))):
        return win
    if (yield from _soon_makes_lasting_move(engine, view, effort)):
        line = (yield from engine.plan(view, effort)).moves
    else:
        line = _way_to_lasting_move(view) or (yield from engine.plan(view, only_lasting=True)).moves
    return (yield from _way_round_deadlock(engine, view, line[0])) or line if line else ()


def _way_round_deadlock(engine: Engine, view: View, move: Move) -> Slices[tuple[Move, ...]]:
    """If the move would deadlock the known cards, the best lasting move that would not."""
    if is_reversible(view, move) or not (yield from engine.is_deadlocked(view.after(move))):
        return ()
    if (yield from engine.is_deadlocked(view)):
        return ()
    safe = []
    for other in view.legal_moves():
        if not (is_reversible(view, other) or (yield from engine.is_deadlocked(view.after(other)))):
            safe.append(other)
    chances = {}
    for other in safe:
        chances[other] = yield from chance_of(engine, view.after(other))
    return (max(safe, key=chances.__getitem__),) if safe else ()


def _steady_win(engine: Engine, view: View, effort: float) -> Slices[tuple[Move, ...]]:
    """The solver's win, provided that repeated hints would soon reach a lasting move.

    The searches share one budget, so a position that passes this check still passes after the first
    move.
    """
    nodes = math.ceil(ENDGAME_NODES * effort)
    first: tuple[Move, ...] = ()
    for _ in range(2 * _MOST_REVERSIBLE_MOVES):
        result = yield from engine.solve_quickly(view.sample(0), nodes)
        if not result.moves:
            break
        first = first or result.moves
        if not is_reversible(view, result.moves[0]):
            return first
        view, nodes = view.after(result.moves[0]), nodes - (result.nodes or 0)
    return ()


def _soon_makes_lasting_move(engine: Engine, view: View, effort: float) -> Slices[bool]:
    for _ in range(_MOST_REVERSIBLE_MOVES + 1):
        moves = (yield from engine.plan(view, effort)).moves
        if not moves or not is_reversible(view, moves[0]):
            return True
        view = view.after(moves[0])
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
            if (following := view.after(move)) not in reached:
                reached.add(following)
                waiting.append((following, (*way, move)))
    return None
