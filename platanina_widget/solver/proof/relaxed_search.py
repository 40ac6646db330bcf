"""Solving the relaxed game under given orders, by a beam search that widens until it is complete.

The only choice is which cards fill the spaces, so a filling says how many spaces to fill after each
draw. An order is `EVENTS * earlier + later`.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..kernel.board import MAX_CARDS, MAX_PILES, Array
from ..kernel.hashing import mix
from ..kernel.intrinsics import bit_count
from ..kernel.jit import compiled, entry_point, inlined
from .relaxation import (
    EVENTS,
    KINDS,
    RELAXED_STATE,
    SHOWN,
    Problem,
    State,
    add,
    draw_card,
    fill_space,
    has,
    may_fill,
    propagate,
    wins_without_stock,
)

WON, LOST, TOO_WIDE, PAUSED = range(4)

FIRST_WIDTH, WIDENING = 4, 8
MAX_WIDTH = FIRST_WIDTH * WIDENING**6
_PAUSE_AFTER = 200_000  # A beam pauses after this many states, so that it can be cancelled.
_DOMINATORS_TRIED = 128  # How many of the best states are tried as a reason to drop another.
_NO_FILL = -1
_ROW_BITS = 22

# A state's fills are a linked list, newest first.
FILL = np.dtype([("previous", np.int32), ("stock_left", np.int32)])
# Where a paused beam stands. `width` is 0 if none is paused.
BEAM = np.dtype(
    [
        *[(name, np.int64) for name in ("width", "drawn", "count", "fills")],
        ("is_complete", np.bool_),
    ],
    align=True,
)
BYTES_A_WIDTH = 4 * RELAXED_STATE.itemsize + 2 * 8 + MAX_CARDS * FILL.itemsize


class Workspace(NamedTuple):
    states: Array
    children: Array
    ranking: Array
    fills: Array
    fillings: Array  # The last two that won, newer first, each indexed by the stock's size.
    beams: Array  # It has one element.


def new_workspace(width: int) -> Workspace:
    room = 2 * width + MAX_PILES + 1
    return Workspace(
        states=np.empty(width, RELAXED_STATE),
        children=np.empty(room, RELAXED_STATE),
        ranking=np.empty(room, np.int64),
        fills=np.empty(room * MAX_CARDS // 2, FILL),
        fillings=np.zeros((2, MAX_CARDS + 1), np.int64),
        beams=np.zeros(1, BEAM),
    )


@entry_point
def solve_relaxed(
    problems: Array,
    orders: Array,
    effort: int,
    states: Array,
    children: Array,
    ranking: Array,
    fills: Array,
    fillings: Array,
    beams: Array,
) -> tuple[int, int]:
    """The outcome under these orders, and how many states it took. `effort` bounds those.

    After a win, the problem's `violations` are the orders by which the filling broke a real rule.
    After a loss, each order that played no part is replaced by 0. After a pause, a call with the
    same arguments carries on.
    """
    problem, beam = problems[0], beams[0]
    workspace = Workspace(states, children, ranking, fills, fillings, beams)
    spent = 0
    if not beam.width:
        _impose(problem, orders)
        for age in range(len(fillings)):
            spent += problem.deck_size - problem.start.waste_top
            if _follow(problem, workspace, fillings[age]):
                if age:
                    _swap_fillings(fillings)
                return WON, spent
        _begin_beam(problem, workspace, min(FIRST_WIDTH, len(states)))

    outcome = TOO_WIDE
    while spent < effort:
        outcome, made = _beam_search(problem, workspace)
        spent += made
        if outcome == PAUSED:
            return outcome, spent
        if outcome != TOO_WIDE or beam.width * WIDENING > len(states):
            break
        _begin_beam(problem, workspace, beam.width * WIDENING)
    beam.width = 0
    if outcome == WON:
        _follow(problem, workspace, fillings[0])
    elif outcome == LOST:
        _drop_unused_orders(problem, orders)
    return outcome, spent


@compiled
def _impose(problem: Problem, orders: Array) -> None:
    """Make `before` say all that follows from the orders."""
    before = problem.before
    for event in range(EVENTS):
        for kind in range(KINDS):
            before[event, kind] = problem.start.done[kind]
    for order in orders:
        add(before[order % EVENTS], order // EVENTS)
    gained = 1
    while gained:
        gained = 0
        for order in orders:
            earlier, later = divmod(order, EVENTS)
            for kind in range(KINDS):
                gained |= before[earlier, kind] & ~before[later, kind]
                before[later, kind] |= before[earlier, kind]


@compiled
def _drop_unused_orders(problem: Problem, orders: Array) -> None:
    """Keep the orders that bear on a delayed event, directly or through others."""
    for order in orders:
        if has(problem.delayed, order % EVENTS):
            for kind in range(KINDS):
                problem.delayed[kind] |= problem.before[order % EVENTS, kind]
    for index in range(len(orders)):
        orders[index] *= has(problem.delayed, orders[index] % EVENTS)


@compiled
def _follow(problem: Problem, workspace: Workspace, filling: Array) -> bool:
    """Play by a filling as far as it is legal, and note the violations."""
    problem.notes_violations, problem.violation_count = True, 0
    workspace.states[0] = problem.start
    state = workspace.states[0]
    propagate(problem, state)
    for drawn in range(problem.start.waste_top, problem.deck_size):
        if drawn > problem.start.waste_top:
            draw_card(problem, state, drawn)
        for _ in range(filling[problem.deck_size - 1 - drawn]):
            if may_fill(problem, state, drawn):
                fill_space(problem, state)
    return wins_without_stock(problem, state)


@compiled
def _begin_beam(problem: Problem, workspace: Workspace, width: int) -> None:
    problem.notes_violations = False
    for kind in range(KINDS):
        problem.delayed[kind] = 0
    workspace.states[0] = problem.start
    workspace.states[0].last_fill = _NO_FILL
    propagate(problem, workspace.states[0])
    beam = workspace.beams[0]
    beam.width, beam.drawn, beam.count, beam.fills = width, problem.start.waste_top, 1, 0
    beam.is_complete = True


@compiled
def _beam_search(problem: Problem, workspace: Workspace) -> tuple[int, int]:
    """Go on through the stock with the best states. If none was dropped, a loss is sure."""
    states, children, beam = workspace.states, workspace.children, workspace.beams[0]
    width, count, fills, made = beam.width, beam.count, beam.fills, 0
    for drawn in range(beam.drawn, problem.deck_size):
        if made >= _PAUSE_AFTER:
            beam.drawn, beam.count, beam.fills = drawn, count, fills
            return PAUSED, made
        child_count = 0
        for state in states[:count]:
            if drawn > problem.start.waste_top:
                draw_card(problem, state, drawn)
            while True:
                if child_count == len(children) or fills == len(workspace.fills):
                    return TOO_WIDE, made
                children[child_count], child_count = state, child_count + 1
                if not may_fill(problem, state, drawn):
                    break
                fill_space(problem, state)
                fill = workspace.fills[fills]
                fill.previous, fill.stock_left = state.last_fill, problem.deck_size - 1 - drawn
                state.last_fill, fills = fills, fills + 1
        made += child_count
        count = _select(problem, workspace, child_count, width)
        beam.is_complete &= count <= width
        count = min(count, width)

    for state in states[:count]:
        made += 1
        if wins_without_stock(problem, state):
            _adopt_filling(workspace, state.last_fill)
            return WON, made
    return LOST if beam.is_complete else TOO_WIDE, made


@compiled
def _select(problem: Problem, workspace: Workspace, child_count: int, width: int) -> int:
    """Move the best undominated children to `states`. Returns `width + 1` if they do not fit."""
    for row in range(child_count):
        workspace.ranking[row] = _rank(workspace.children[row]) << _ROW_BITS | row
    _sort_descending(workspace.ranking, child_count)
    count = 0
    for ranked in workspace.ranking[:child_count]:
        child = workspace.children[ranked & (1 << _ROW_BITS) - 1]
        # Equal states rank next to each other.
        is_needless = count > 0 and _dominates(problem, workspace.states[count - 1], child)
        for better in workspace.states[: min(count, _DOMINATORS_TRIED)]:
            if is_needless:
                break
            is_needless = _dominates(problem, better, child)
        if not is_needless:
            if count == width:
                return width + 1
            workspace.states[count], count = child, count + 1
    return count


@inlined
def _rank(state: State) -> int:
    """A guess at the state's worth, and below it some bits that tell states apart."""
    done, shown = state.done, state.done[SHOWN:]
    worth = 4 * state.spaces + bit_count(shown[0]) + bit_count(shown[1])
    for kind in range(SHOWN):
        worth += bit_count(done[kind]) * (2 if kind < 2 else 1)
    identity = mix(mix(shown[0] + 3 * done[0]) + shown[1] + 3 * done[1])
    return int(worth << 30 | identity & (1 << 30) - 1)


@inlined
def _dominates(problem: Problem, better: State, worse: State) -> bool:
    """`better` has done and shown all that `worse` has, and holds no other card in a space."""
    if worse.done[SHOWN] & ~better.done[SHOWN]:
        return False  # This is the usual case, and the quickest to check.
    lacking = 0
    for copy in range(2):
        in_spaces = problem.in_deck[copy] & better.done[SHOWN + copy] & ~better.done[copy]
        lacking |= (
            worse.done[copy] & ~better.done[copy]
            | worse.done[SHOWN + copy] & ~better.done[SHOWN + copy]
        )
        lacking |= in_spaces & ~worse.done[SHOWN + copy]
    return lacking == 0


@inlined
def _sort_descending(values: Array, count: int) -> None:
    """Shell's sort, which needs no memory and is quick on the few values that are usual."""
    gap = count
    while gap > 1:
        gap = gap * 3 // 7 or 1
        for index in range(gap, count):
            value = values[index]
            while index >= gap and values[index - gap] < value:
                values[index], index = values[index - gap], index - gap
            values[index] = value


@inlined
def _adopt_filling(workspace: Workspace, fill: int) -> None:
    _swap_fillings(workspace.fillings)
    for stock_left in range(MAX_CARDS + 1):
        workspace.fillings[0, stock_left] = 0
    while fill != _NO_FILL:
        workspace.fillings[0, workspace.fills[fill].stock_left] += 1
        fill = workspace.fills[fill].previous


@inlined
def _swap_fillings(fillings: Array) -> None:
    for column in range(MAX_CARDS + 1):
        fillings[0, column], fillings[1, column] = fillings[1, column], fillings[0, column]
