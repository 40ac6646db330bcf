"""Deciding whether the loose game can be won under some order of its events."""

from __future__ import annotations

import numpy as np

from .board import Array
from .loose_search import LOST, WON, judge, new_workspace
from .nogoods import Orders

_UNBOUNDED = 2**62
# A nogood is worth shrinking only while that costs little more than its proof.
_SHRINKING_EFFORT = 2
# What a call to `judge` costs in Python, counted in tables.
_OVERHEAD = 100


class Inquiry:
    """Wins the loose game, settles the order of two events that clash, and starts again.

    It ends as LOST when every order has been ruled out, which proves the real game lost; as WON
    with a plan free of clashes, which proves nothing; or as TOO_WIDE.
    """

    def __init__(self, deals: Array, width: int) -> None:
        self.outcome: int | None = None
        self.spent = 0
        self.workspace = new_workspace(width)
        self.orders = Orders()
        self._deals = deals
        self._clashes, self._clash_count = deals["clashes"][0], deals["clash_count"]
        self._nogood: list[int] | None = None
        self._doubtful: list[int] = []
        self._effort = 0

    def run(self, until: int) -> int | None:
        """Go on until the outcome is known, or `spent` has reached `until`."""
        while self.outcome is None and self.spent < until:
            if self._nogood is None:
                self._extend()
            elif self._doubtful:
                self._shrink(self._nogood, self._doubtful.pop())
            else:
                self.orders.forbid(self._nogood)
                self._nogood = None
            if self.orders.is_refuted:
                self.outcome = LOST
        return self.outcome

    def _extend(self) -> None:
        orders, spent = self.orders, self.spent
        outcome, needed = self._judge(list(orders.levels), _UNBOUNDED)
        if outcome == LOST:
            self._nogood, self._effort = needed, _SHRINKING_EFFORT * (self.spent - spent)
            self._doubtful = [order for order in needed if orders.levels[order]]
        elif outcome == WON and self._clash_count[0]:
            orders.choose(self._clashes[: self._clash_count[0]].tolist())
        else:
            self.outcome = outcome

    def _shrink(self, nogood: list[int], doubtful: int) -> None:
        """Drop an order from the nogood if the game is lost without it too."""
        if doubtful in nogood:
            outcome, needed = self._judge([o for o in nogood if o != doubtful], self._effort)
            if outcome == LOST:
                self._nogood = needed

    def _judge(self, orders: list[int], effort: int) -> tuple[int, list[int]]:
        """The outcome and, for a loss, the orders that it rests on."""
        imposed = np.array(orders, np.int64)
        outcome, spent = judge(self._deals, imposed, effort, *self.workspace)
        self.spent += spent + _OVERHEAD
        return outcome, imposed[imposed != 0].tolist() if outcome == LOST else []
