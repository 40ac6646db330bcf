"""Solving the loose game under given orders. Its only choice is which cards fill the spaces.

An order is `EVENTS * earlier + later`. A plan says how many spaces to fill after each draw.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from .board import MAX_CARDS, MAX_PILES, Array
from .jit import bit_count, compiled, entry_point, inlined
from .loose_game import (
    EVENTS,
    KINDS,
    SHOWN,
    TABLE,
    Deal,
    Table,
    add,
    draw,
    fill_space,
    has,
    may_fill,
    settle,
    wins_without_stock,
)
from .seen import scramble

WON, LOST, TOO_WIDE = range(3)

# The widest sweep is short enough for an interrupt to wait for it.
FIRST_WIDTH, WIDENING, MAX_WIDTH = 4, 8, 16_384
_RIVALS = 32  # How many of the best tables are tried as a reason to drop another.
_NO_FILL = -1
_ROW_BITS = 20

# A table's fills are a linked list, newest first.
FILL = np.dtype([("previous", np.int32), ("stock_left", np.int32)])
BYTES_A_WIDTH = 4 * TABLE.itemsize + 2 * 8 + MAX_CARDS * FILL.itemsize


class Workspace(NamedTuple):
    tables: Array
    children: Array
    ranking: Array
    fills: Array
    plans: Array  # The last two that won, by the size of the stock; the newer is first.


def new_workspace(width: int) -> Workspace:
    room = 2 * width + MAX_PILES + 1
    return Workspace(
        tables=np.empty(width, TABLE),
        children=np.empty(room, TABLE),
        ranking=np.empty(room, np.int64),
        fills=np.empty(room * MAX_CARDS // 2, FILL),
        plans=np.zeros((2, MAX_CARDS + 1), np.int64),
    )


@entry_point
def judge(
    deals: Array,
    orders: Array,
    effort: int,
    tables: Array,
    children: Array,
    ranking: Array,
    fills: Array,
    plans: Array,
) -> tuple[int, int]:
    """The outcome under these orders, and how many tables it took. `effort` bounds those.

    After a win, the deal's `clashes` are the orders that the plan broke the real rules by.
    After a loss, each order that played no part is struck out with a 0.
    """
    deal = deals[0]
    space = Workspace(tables, children, ranking, fills, plans)
    _impose(deal, orders)
    spent = 0
    for age in range(len(plans)):
        spent += deal.deck_size - deal.start.waste_top
        if _follow(deal, space, plans[age]):
            if age:
                _swap_plans(plans)
            return WON, spent

    outcome, width = TOO_WIDE, min(FIRST_WIDTH, len(tables))
    while outcome == TOO_WIDE and width <= len(tables) and spent < effort:
        outcome, made = _sweep(deal, space, width)
        spent, width = spent + made, width * WIDENING
    if outcome == WON:
        _follow(deal, space, plans[0])
    elif outcome == LOST:
        _strike_out_idle(deal, orders)
    return outcome, spent


@compiled
def _impose(deal: Deal, orders: Array) -> None:
    """Make `before` say all that follows from the orders."""
    before = deal.before
    for event in range(EVENTS):
        for kind in range(KINDS):
            before[event, kind] = deal.start.done[kind]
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
def _strike_out_idle(deal: Deal, orders: Array) -> None:
    """Keep the orders that bear on a delayed event, directly or through others."""
    for order in orders:
        if has(deal.delayed, order % EVENTS):
            for kind in range(KINDS):
                deal.delayed[kind] |= deal.before[order % EVENTS, kind]
    for index in range(len(orders)):
        orders[index] *= has(deal.delayed, orders[index] % EVENTS)


@compiled
def _follow(deal: Deal, space: Workspace, plan: Array) -> bool:
    """Play by a plan as far as it is legal, and note the clashes."""
    deal.is_watched, deal.clash_count = True, 0
    space.tables[0] = deal.start
    table = space.tables[0]
    settle(deal, table)
    for drawn in range(deal.start.waste_top, deal.deck_size):
        if drawn > deal.start.waste_top:
            draw(deal, table, drawn)
        for _ in range(plan[deal.deck_size - 1 - drawn]):
            if may_fill(deal, table, drawn):
                fill_space(deal, table)
    return wins_without_stock(deal, table)


@compiled
def _sweep(deal: Deal, space: Workspace, width: int) -> tuple[int, int]:
    """Go through the stock with the best `width` tables. If none was dropped, a loss is sure."""
    tables, children = space.tables, space.children
    deal.is_watched = False
    for kind in range(KINDS):
        deal.delayed[kind] = 0
    tables[0] = deal.start
    tables[0].last_fill = _NO_FILL
    settle(deal, tables[0])
    count, fills, made, is_complete = 1, 0, 0, True
    for drawn in range(deal.start.waste_top, deal.deck_size):
        born = 0
        for table in tables[:count]:
            if drawn > deal.start.waste_top:
                draw(deal, table, drawn)
            while True:
                if born == len(children) or fills == len(space.fills):
                    return TOO_WIDE, made
                children[born], born = table, born + 1
                if not may_fill(deal, table, drawn):
                    break
                fill_space(deal, table)
                fill = space.fills[fills]
                fill.previous, fill.stock_left = table.last_fill, deal.deck_size - 1 - drawn
                table.last_fill, fills = fills, fills + 1
        made += born
        count = _select(deal, space, born, width)
        is_complete &= count <= width
        count = min(count, width)

    for table in tables[:count]:
        made += 1
        if wins_without_stock(deal, table):
            _adopt_plan(space, table.last_fill)
            return WON, made
    return LOST if is_complete else TOO_WIDE, made


@compiled
def _select(deal: Deal, space: Workspace, born: int, width: int) -> int:
    """Move the best undominated children to `tables`. Returns `width + 1` if they do not fit."""
    for row in range(born):
        space.ranking[row] = _rank(space.children[row]) << _ROW_BITS | row
    _sort_descending(space.ranking, born)
    count = 0
    for ranked in space.ranking[:born]:
        child = space.children[ranked & (1 << _ROW_BITS) - 1]
        # Equal tables rank next to each other.
        is_needless = count > 0 and _dominates(deal, space.tables[count - 1], child)
        for rival in space.tables[: min(count, _RIVALS)]:
            is_needless = is_needless or _dominates(deal, rival, child)
        if not is_needless:
            if count == width:
                return width + 1
            space.tables[count], count = child, count + 1
    return count


@inlined
def _rank(table: Table) -> int:
    """A guess at the table's worth, and below it some bits that tell tables apart."""
    done, shown = table.done, table.done[SHOWN:]
    worth = 4 * table.spaces + bit_count(shown[0]) + bit_count(shown[1])
    for kind in range(SHOWN):
        worth += bit_count(done[kind]) * (2 if kind < 2 else 1)
    identity = scramble(scramble(shown[0] + 3 * done[0]) + shown[1] + 3 * done[1])
    return int(worth << 30 | identity & (1 << 30) - 1)


@inlined
def _dominates(deal: Deal, better: Table, worse: Table) -> bool:
    """`better` has done and shown all that `worse` has, and holds no other card in a space."""
    lacking = 0
    for copy in range(2):
        in_spaces = deal.in_deck[copy] & better.done[SHOWN + copy] & ~better.done[copy]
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
def _adopt_plan(space: Workspace, fill: int) -> None:
    _swap_plans(space.plans)
    for stock_left in range(MAX_CARDS + 1):
        space.plans[0, stock_left] = 0
    while fill != _NO_FILL:
        space.plans[0, space.fills[fill].stock_left] += 1
        fill = space.fills[fill].previous


@inlined
def _swap_plans(plans: Array) -> None:
    for column in range(MAX_CARDS + 1):
        plans[0, column], plans[1, column] = plans[1, column], plans[0, column]
