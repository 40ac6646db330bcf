"""The ways in which a view's unknown cards may lie, and what the solver makes of them."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator
from itertools import permutations
from math import factorial, prod
from typing import NamedTuple

from ...core import Move, Position, View
from ...core.position import dealt, unknown_cards
from ..engines import Engine
from ..limits import Slices

MOST_ORDERS = 120  # With no more than this, every order is tried.
FEW_UNKNOWN = 12  # With no more cards than this, a sample of their orders is.
SAMPLE = 16

_NODES_AN_ORDER = 30_000
_MOST_UNDECIDED = 3  # An undecided order takes its whole budget and tells nothing.


class Orders(NamedTuple):
    """Of `total` orders, how many the solver won and proved lost. It left the others undecided."""

    total: int
    won: int
    lost: int
    is_every_order: bool

    @property
    def are_all_lost(self) -> bool:
        return self.is_every_order and self.lost == self.total

    @property
    def bound(self) -> float:
        """The share that may be winnable. A sample proves nothing, and so never gives 0."""
        return max(self.total - self.lost, 0 if self.is_every_order else 0.5) / self.total


def has_few_orders(view: View) -> bool:
    copies = Counter(unknown_cards(view)).values()
    return factorial(sum(copies)) <= MOST_ORDERS * prod(map(factorial, copies))


def try_orders(engine: Engine, view: View) -> Slices[Orders]:
    """Search every order if there are few, and else a fixed sample. The budget is of positions."""
    orders, verdicts = _orders_of(view), Counter[str]()
    for position in orders:
        verdicts[(yield from engine.decide(position, _NODES_AN_ORDER))] += 1
        if verdicts["unknown"] == _MOST_UNDECIDED:
            break
        yield None
    return Orders(len(orders), verdicts["winnable"], verdicts["unwinnable"], has_few_orders(view))


def loses_in_every_order(engine: Engine, view: View) -> Slices[bool]:
    """As `try_orders(...).are_all_lost`, but it stops at the first order that is not lost."""
    if not has_few_orders(view):
        return False
    for position in _orders_of(view):
        if (yield from engine.decide(position, _NODES_AN_ORDER)) != "unwinnable":
            return False
        yield None
    return True


def wins_in_some_order(engine: Engine, view: View) -> Slices[bool]:
    """True if the solver wins with the unknown cards in some order. False proves nothing."""
    for position in _orders_of(view):
        if (yield from engine.decide(position, _NODES_AN_ORDER)) == "winnable":
            return True
        yield None
    return False


def share_thrown_away(engine: Engine, view: View, better: Move, worse: Move) -> Slices[float]:
    """The share of the orders in which the solver wins after one move, and the other is lost."""
    orders, count = _orders_of(view), 0
    for position in orders:
        if (yield from engine.decide(position.after(worse), _NODES_AN_ORDER)) == "unwinnable":
            verdict = yield from engine.decide(position.after(better), _NODES_AN_ORDER)
            count += verdict == "winnable"
        yield None
    return count / len(orders)


def turned_up(view: View) -> tuple[Counter[View], bool]:
    """What the player may see once the view's face-up cards are known, and whether that is all.

    Each view is counted in proportion to its likelihood.
    """
    is_exact = has_few_orders(view)
    views = Counter(each.view() for each in (_orders_of(view) if is_exact else _rotations(view)))
    return views, is_exact or view.unknown_count - next(iter(views)).unknown_count == 1


def _orders_of(view: View) -> list[Position]:
    if not has_few_orders(view):
        return list(map(view.sample, range(SAMPLE)))
    orders = sorted(set(permutations(unknown_cards(view))))
    random.Random(0).shuffle(orders)  # So that a search that is cut short has met a fair sample.
    return [dealt(view, order) for order in orders]


def _rotations(view: View) -> Iterator[Position]:
    """As many orders as there are unknown cards, in which each card lies in each place once."""
    cards = unknown_cards(view)
    random.Random(0).shuffle(cards)
    return (dealt(view, cards[shift:] + cards[:shift]) for shift in range(len(cards)))
