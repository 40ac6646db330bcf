"""Solving the relaxed game under given orders, by a beam that widens until it is complete."""

from __future__ import annotations

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ..kernel.board import CARD_CODES, MAX_CARDS, Array
from ..kernel.hashing import mix
from ..kernel.intrinsics import bit_count, lowest_bit
from ..kernel.jit import compiled, entry_point, inlined, ir_inlined
from .fillings import (
    FILLING,
    RECENT_FILLINGS,
    WITNESSES,
    drop_doubtful_orders,
    follow,
    follow_cost,
    forget_delays,
    impose,
    note_delays,
)
from .relaxation import EVENTS, RELAXED_STATE, SHOWN, Problem, State
from .relaxed_play import (
    NO_GOAL,
    begin,
    draw_card,
    fill_space,
    has,
    lone_cards,
    may_fill,
    refill,
    wins_endgame,
    wins_with_stock_shown,
)

Beam: TypeAlias = Any  # A record of the type BEAM.

WON, LOST, UNSURE, PAUSED = range(4)

_QUICK_WIDTH = 4
_WIDENING = 4  # Beams start narrow, since most wins need little width, and width costs time.
MAX_WIDTH = _QUICK_WIDTH * _WIDENING**9
_PAUSE_AFTER = 200_000  # A beam pauses after this many states, so that it can be cancelled.
_DOMINATORS_TRIED = 48  # How many of the best states are tried as a reason to drop another.
_BOUND_COST = 4  # What it costs to play a state out with the stock shown, counted in states.
_NO_FILL = -1
_ROW_BITS = 22

# A state's fills are a linked list, newest first, with one link for each draw that had any.
FILL = np.dtype([("previous", np.int32), ("drawn", np.int16), ("fills", np.int16)])
BEAM = np.dtype(
    [
        # Where a paused beam stands. `width` is 0 if none is paused, and `count` before a pass.
        *[(name, np.int64) for name in ("width", "drawn", "count", "fills")],
        # For each layer, the places in its ranking where this pass starts and where the next must.
        # `rest` is 0 if this pass takes the layer to its end.
        *[(name, np.int64, (MAX_CARDS,)) for name in ("first", "rest")],
        ("adopted", np.int64),  # How many fillings have been kept so far.
        ("last_winner", np.int64),  # An index into `fillings`.
    ]
)
BYTES_A_WIDTH = 3 * RELAXED_STATE.itemsize + 2 * 8 + MAX_CARDS * FILL.itemsize


class Workspace(NamedTuple):
    states: Array
    children: Array
    ranking: Array
    fills: Array
    fillings: Array
    beams: Array  # It has one element.


def new_workspace(width: int) -> Workspace:
    room = 2 * width + MAX_CARDS + 2  # The last child is scratch space.
    return Workspace(
        states=np.empty(width, RELAXED_STATE),
        children=np.empty(room, RELAXED_STATE),
        ranking=np.empty(room, np.int64),
        fills=np.empty(width * MAX_CARDS, FILL),
        fillings=np.zeros(RECENT_FILLINGS + WITNESSES, FILLING),
        beams=np.zeros(1, BEAM),
    )


@entry_point
def solve_relaxed(
    problems: Array,
    orders: Array,
    doubtful: int,
    states: Array,
    children: Array,
    ranking: Array,
    fills: Array,
    fillings: Array,
    beams: Array,
) -> tuple[int, int]:
    """The outcome under these orders, and how many states it took.

    After a win, the problem's `violations` are the orders by which the filling broke a real rule.
    After a loss, each order that played no part is replaced by 0. After a pause, the same call
    carries on.

    A complete beam is slow, so it runs only once, under a guess at which of the last `doubtful`
    orders matter. If it wins, the outcome is UNSURE, and its filling makes the next guess better.
    """
    problem, beam = problems[0], beams[0]
    workspace = Workspace(states, children, ranking, fills, fillings, beams)
    spent, known = 0, min(beam.adopted, RECENT_FILLINGS)
    if not beam.width:
        impose(problem, orders)
        problem.notes_violations = True
        for turn in range(known):
            number, spent = (beam.last_winner + turn) % known, spent + follow_cost(problem)
            if follow(problem, fillings[number].fills, states):
                beam.last_winner = number
                return WON, spent
            note_delays(problem, orders, fillings[number].delayed)
        _begin_beam(problem, beam, _QUICK_WIDTH)

    while spent < _PAUSE_AFTER:
        outcome, made = _beam_search(problem, workspace)
        spent += made
        if outcome == WON:
            is_sure = beam.width == _QUICK_WIDTH or not doubtful
            beam.width, problem.notes_violations = 0, True
            follow(problem, fillings[beam.last_winner].fills, states)
            return WON if is_sure else UNSURE, spent
        if beam.width == _QUICK_WIDTH:
            spent += drop_doubtful_orders(problem, fillings, known, orders, doubtful, states)
            _begin_beam(problem, beam, _QUICK_WIDTH * _WIDENING)
        elif outcome == LOST:
            beam.width = 0
            note_delays(problem, orders, problem.delayed)
            for index in range(len(orders)):
                orders[index] *= has(problem.delayed, orders[index] % EVENTS)
            return LOST, spent
        elif outcome == UNSURE and beam.width < len(states):
            _begin_beam(problem, beam, beam.width * _WIDENING)
        elif outcome == UNSURE:
            _begin_next_pass(problem, beam)
    return PAUSED, spent


@compiled
def _begin_beam(problem: Problem, beam: Beam, width: int) -> None:
    beam.width, beam.count, problem.notes_violations = width, 0, False
    forget_delays(problem)
    for drawn in range(MAX_CARDS):
        beam.first[drawn] = beam.rest[drawn] = 0


@inlined
def _begin_next_pass(problem: Problem, beam: Beam) -> None:
    """Beam-stack search: go through again, with the next part of the last layer that was cut."""
    cut = problem.deck_size - 1
    while not beam.rest[cut]:
        beam.first[cut], cut = 0, cut - 1
    beam.first[cut], beam.count = beam.rest[cut], 0


@compiled
def _beam_search(problem: Problem, workspace: Workspace) -> tuple[int, int]:
    """Go on through the stock with the best states. If none is left for later, a loss is sure."""
    beam, made = workspace.beams[0], 0
    if not beam.count:
        begin(problem, workspace.states).last_fill = _NO_FILL
        beam.drawn, beam.count, beam.fills = max(problem.start.waste_top, 0), 1, 0
    while beam.drawn < problem.deck_size:
        if made >= _PAUSE_AFTER:
            return PAUSED, made
        child_count = _expand(problem, workspace)
        made += child_count + _select(problem, workspace, child_count) * _BOUND_COST
        beam.drawn += 1
    for state in workspace.states[: beam.count]:
        made += 1
        if wins_endgame(problem, state):
            _adopt_filling(workspace, state.last_fill)
            return WON, made
    for drawn in range(problem.deck_size):
        if beam.rest[drawn]:
            return UNSURE, made
    return LOST, made


@ir_inlined
def _expand(problem: Problem, workspace: Workspace) -> int:
    """Draw a card in each state, and make a child for each way to fill spaces."""
    beam, children, count = workspace.beams[0], workspace.children, 0
    drawn = beam.drawn
    for state in workspace.states[: beam.count]:
        if count + MAX_CARDS + 1 >= len(children):
            beam.rest[drawn - 1] = state.place
            break
        if drawn > problem.start.waste_top:
            for copy in range(2 * problem.refills_at_once):
                cards = lone_cards(problem, state, copy)
                while cards:
                    children[count] = state
                    card = children[count].new_fills = copy * CARD_CODES + lowest_bit(cards)
                    count += refill(problem, children[count], card, drawn)
                    cards &= cards - 1
            draw_card(problem, state, drawn)
        state.new_fills = 0
        children[count], count = state, count + 1
        while may_fill(problem, state, drawn):
            fill_space(problem, state)
            state.new_fills += 1
            children[count], count = state, count + 1
    return count


@compiled
def _select(problem: Problem, workspace: Workspace, child_count: int) -> int:
    """Move the best children that may be needed to `states`. Returns how many were played out."""
    beam, states, played_out = workspace.beams[0], workspace.states, 0
    for row in range(child_count):
        workspace.ranking[row] = _rank(workspace.children[row]) << _ROW_BITS | row
    _sort_descending(workspace.ranking, child_count)
    count = beam.rest[beam.drawn] = 0
    for place in range(beam.first[beam.drawn], child_count):
        child = workspace.children[workspace.ranking[place] & (1 << _ROW_BITS) - 1]
        # Equal states rank next to each other.
        is_needless = count > 0 and _dominates(problem, states[count - 1], child)
        for better in states[: min(count, _DOMINATORS_TRIED)]:
            if is_needless:
                break
            is_needless = _dominates(problem, better, child)
        if is_needless:
            continue
        # Drop a child that loses even with the stock shown. Its parent passed that test, so it is
        # repeated only if the new card stays in the waste.
        is_first = beam.drawn == max(problem.start.waste_top, 0)
        if not problem.fills_from_waste and (is_first or child.waste_top == beam.drawn):
            workspace.children[-1], played_out = child, played_out + 1
            goal = NO_GOAL if is_first else beam.drawn
            if not wins_with_stock_shown(problem, workspace.children[-1], beam.drawn, goal):
                continue
        if count == min(beam.width, len(states)):
            beam.rest[beam.drawn] = place
            break
        if child.new_fills:
            fill = workspace.fills[beam.fills]
            fill.previous, fill.drawn, fill.fills = child.last_fill, beam.drawn, child.new_fills
            child.last_fill, beam.fills = beam.fills, beam.fills + 1
        child.place = place
        states[count], count = child, count + 1
    beam.count = count
    return played_out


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
def _adopt_filling(workspace: Workspace, last_fill: int) -> None:
    """Keep a state's fills as a filling, in place of the oldest."""
    beam = workspace.beams[0]
    beam.last_winner, beam.adopted = beam.adopted % RECENT_FILLINGS, beam.adopted + 1
    fills = workspace.fillings[beam.last_winner].fills
    for drawn in range(MAX_CARDS):
        fills[drawn] = 0
    while last_fill != _NO_FILL:
        fill = workspace.fills[last_fill]
        fills[fill.drawn], last_fill = fill.fills, fill.previous
