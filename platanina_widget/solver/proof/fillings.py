"""Trying the fillings that won before under new orders, which costs far less than a search.

The relaxed game's only choice is which cards fill the spaces, so a filling says how many spaces to
fill after each draw. If spaces are refilled at once, it names instead the lone card that each card
of the stock replaces, or 0 for a draw. An order is `EVENTS * earlier + later`.
"""

from __future__ import annotations

import numpy as np

from ..kernel.board import CARD_CODES, MAX_CARDS, Array
from ..kernel.hashing import mix
from ..kernel.intrinsics import lowest_bit
from ..kernel.jit import compiled, inlined, ir_inlined
from .relaxation import EVENTS, KINDS, Problem, State
from .relaxed_play import (
    add,
    begin,
    draw_card,
    fill_space,
    has,
    lone_cards,
    may_fill,
    refill,
    wins_endgame,
)

# The fillings are kept in one array: a ring of those that won lately, and then the witnesses.
RECENT_FILLINGS, WITNESSES = 4, 1024

FILLING = np.dtype(
    [
        ("fills", np.int8, (MAX_CARDS,)),  # Indexed as the deck is.
        ("delayed", np.int64, (KINDS,)),  # The events whose orders made it lose.
    ],
    align=True,
)


@ir_inlined
def drop_doubtful_orders(
    problem: Problem, fillings: Array, known: int, orders: Array, doubtful: int, scratch: Array
) -> int:
    """Replace by 0, newest first, each order without which the known fillings still lose.

    An order's witness is the filling that last won without it. It usually does so again, so it is
    tried before the `known` recent ones. Two orders may share a witness, which only spoils a guess.
    """
    spent = 0
    for index in range(len(orders) - 1, len(orders) - 1 - doubtful, -1):
        order, orders[index] = orders[index], 0
        impose(problem, orders)
        witness, spent = RECENT_FILLINGS + mix(order) % WITNESSES, spent + follow_cost(problem)
        if follow(problem, fillings[witness].fills, scratch):
            orders[index] = order
            continue
        for number in range(known):
            delayed = fillings[number].delayed
            if not has(delayed, order % EVENTS):
                continue
            spent += follow_cost(problem)
            if follow(problem, fillings[number].fills, scratch):
                orders[index], fillings[witness] = order, fillings[number]
                break
            note_delays(problem, orders, delayed)
    impose(problem, orders)
    return spent


@compiled
def impose(problem: Problem, orders: Array) -> None:
    """Make `before` say all that follows from the orders. An order of 0 is none."""
    before = problem.before
    for kind in range(KINDS):
        problem.ordered[kind] = 0
    for event in range(EVENTS):
        for kind in range(KINDS):
            before[event, kind] = problem.start.done[kind]
    for order in orders:
        if order:
            add(before[order % EVENTS], order // EVENTS)
            add(problem.ordered, order % EVENTS)
    gained = 1
    while gained:
        gained = 0
        for order in orders:
            earlier, later = divmod(order, EVENTS)
            for kind in range(KINDS if order else 0):
                gained |= before[earlier, kind] & ~before[later, kind]
                before[later, kind] |= before[earlier, kind]


@compiled
def note_delays(problem: Problem, orders: Array, noted: Array) -> None:
    """After a loss: note the events that were delayed, and all that must come before them."""
    for kind in range(KINDS):
        noted[kind] = problem.delayed[kind]
    for order in orders:
        if has(noted, order % EVENTS):
            for kind in range(KINDS):
                noted[kind] |= problem.before[order % EVENTS, kind]


@compiled
def follow(problem: Problem, fills: Array, scratch: Array) -> bool:
    """Play by a filling as far as it is legal, in `scratch[0]`, and say whether that wins."""
    problem.violation_count = problem.event_count = 0
    forget_delays(problem)
    state = begin(problem, scratch)
    for drawn in range(max(problem.start.waste_top, 0), problem.deck_size):
        if problem.refills_at_once and _refill(problem, state, fills[drawn], drawn):
            continue
        if drawn > problem.start.waste_top:
            draw_card(problem, state, drawn)
        for _ in range(0 if problem.refills_at_once else fills[drawn]):
            if may_fill(problem, state, drawn):
                fill_space(problem, state)
    return wins_endgame(problem, state)


@ir_inlined
def _refill(problem: Problem, state: State, card: int, drawn: int) -> bool:
    """Empty the pile of that card if it can leave, and otherwise any pile. For 0, empty none."""
    if not card or drawn == problem.start.waste_top:
        return False
    is_lone = lone_cards(problem, state, card >> 6) >> (card & 63) & 1
    if is_lone and refill(problem, state, card, drawn):
        return True
    for copy in range(2):
        cards = lone_cards(problem, state, copy)
        while cards:
            if refill(problem, state, copy * CARD_CODES + lowest_bit(cards), drawn):
                return True
            cards &= cards - 1
    return False


@inlined
def follow_cost(problem: Problem) -> int:
    """In states of a beam."""
    return int(problem.deck_size - problem.start.waste_top)


@inlined
def forget_delays(problem: Problem) -> None:
    for kind in range(KINDS):
        problem.delayed[kind] = 0
