"""What a move does: a run of single cards from the top of one stack to the top of another.

A refill, a recycle and a redeal take this form too, so any move can be shown card by card, and
undone by running it backwards.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from .moves import DRAW, RECYCLE, Move
from .referee import Referee
from .rules import Rules
from .stacks import FIRST_PILE, STOCK, WASTE, Transfer, piles_of
from .table import AnyTable

T = TypeVar("T")


def transfers_of(table: AnyTable, move: Move) -> list[Transfer]:
    """The transfers of a legal move. An illegal one raises `IllegalMoveError`."""
    referee = Referee(table, move)
    if move.source and move.target:
        played = referee.check_card_move(move.source, move.target)
        return [played, *_refill(table, played.source)]
    referee.check_stock_move()
    if move == DRAW:
        return [Transfer(STOCK, WASTE)]
    if move == RECYCLE:
        return _gather(table, [WASTE])
    # Stacked in this order, the last pile's bottom card ends on top and is dealt first.
    gathered = _gather(table, [WASTE, *piles_of(table.rules)])
    return gathered + dealing(table.rules, len(gathered))


def dealing(rules: Rules, stock_size: int) -> list[Transfer]:
    """Dealing by rows, until the piles are full or the stock runs out."""
    count = min(stock_size, rules.pile_count * rules.pile_size)
    return [Transfer(STOCK, FIRST_PILE + card % rules.pile_count) for card in range(count)]


def carried_out(
    stacks: Sequence[tuple[T, ...]], transfers: Sequence[Transfer]
) -> tuple[tuple[T, ...], ...]:
    moved = list(stacks)
    for source, target in transfers:
        moved[target] += moved[source][-1:]
        moved[source] = moved[source][:-1]
    return tuple(moved)


def _refill(table: AnyTable, source: int) -> list[Transfer]:
    rules = table.rules
    if source < FIRST_PILE or len(table.stacks[source]) > 1 or not rules.refills_itself:
        return []
    donors = (STOCK, WASTE) if rules.spaces == "stock_first" else (WASTE, STOCK)
    supply = [donor for donor in donors for _ in table.stacks[donor][: rules.refill_size]]
    return [Transfer(donor, source) for donor in supply[: rules.refill_size]]


def _gather(table: AnyTable, stacks: Sequence[int]) -> list[Transfer]:
    return [Transfer(stack, STOCK) for stack in stacks for _ in table.stacks[stack]]
