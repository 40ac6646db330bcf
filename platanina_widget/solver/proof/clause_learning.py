"""Deciding whether the relaxed game can be won under some order of its events.

This is conflict-driven clause learning, as in a SAT solver. A variable is the order of two events,
and a nogood is a set of orders that cannot all hold.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Generator, Iterable

import numpy as np

from ..kernel.board import Array
from .relaxation import EVENTS
from .relaxed_search import LOST, PAUSED, WON, new_workspace, solve_relaxed

_UNBOUNDED = 2**62
# A nogood is worth shrinking only while that costs little more than its proof.
_SHRINKING_EFFORT = 2
# What a call to `solve_relaxed` costs in Python, counted in states.
_OVERHEAD = 100
_RESTART_EVERY = 8
_ACTIVITY_GROWTH = 1.05


class OrderSearch:
    """Wins the relaxed game, settles the order of two events that violate a rule, and repeats.

    It ends as LOST when every order has been ruled out, which proves the real game lost; as WON
    with a solution free of violations, which proves nothing; or as TOO_WIDE.
    """

    def __init__(self, problems: Array, width: int) -> None:
        self.outcome: int | None = None
        self.spent = 0
        self.workspace = new_workspace(width)
        self.orders = Orders()
        self._problems = problems
        self._violations, self._violation_count = (
            problems["violations"][0],
            problems["violation_count"],
        )
        self._steps = self._search()

    def run(self, until: int) -> int | None:
        """Go on until the outcome is known, or `spent` has reached `until`."""
        while self.outcome is None and self.spent < until:
            self.outcome = next(self._steps)
        return self.outcome

    def close(self) -> None:
        """Free the beam's memory now, rather than when the garbage collector finds the cycle."""
        self._steps.close()

    def _search(self) -> Generator[int | None, None, None]:
        """`None` after each piece of work, and at last the outcome."""
        orders = self.orders
        while not orders.is_refuted:
            before = self.spent
            outcome, nogood = yield from self._solve(list(orders.levels), _UNBOUNDED)
            if outcome == LOST:
                effort = _SHRINKING_EFFORT * (self.spent - before)
                orders.forbid((yield from self._shrink(nogood, effort)))
            elif outcome == WON and self._violation_count[0]:
                orders.choose(self._violations[: self._violation_count[0]].tolist())
            else:
                yield outcome
            if not orders.is_refuted:
                yield None
        yield LOST

    def _shrink(self, nogood: list[int], effort: int) -> Generator[None, None, list[int]]:
        """Drop each chosen order from the nogood if the game is lost without it too."""
        for doubtful in reversed([order for order in nogood if self.orders.levels[order]]):
            yield None
            if doubtful in nogood:
                outcome, needed = yield from self._solve(
                    [o for o in nogood if o != doubtful], effort
                )
                nogood = needed if outcome == LOST else nogood
        return nogood

    def _solve(
        self, orders: list[int], effort: int
    ) -> Generator[None, None, tuple[int, list[int]]]:
        """The outcome and, for a loss, the orders that it rests on."""
        imposed, before = np.array(orders, np.int64), self.spent
        while True:
            left = max(effort - (self.spent - before), 1)
            outcome, spent = solve_relaxed(self._problems, imposed, left, *self.workspace)
            self.spent += spent + _OVERHEAD
            if outcome != PAUSED:
                return outcome, imposed[imposed != 0].tolist() if outcome == LOST else []
            yield None


def opposite(order: int) -> int:
    return order % EVENTS * EVENTS + order // EVENTS


class Orders:
    """The orders in force: some chosen, the rest forced by nogoods."""

    def __init__(self) -> None:
        self.is_refuted = False
        self.conflicts = 0
        # How often an order has been in a conflict of late.
        self.activity: dict[int, float] = defaultdict(float)
        # For each order in force, oldest first, how many choices had been made by then.
        self.levels: dict[int, int] = {}
        self._level = 0
        self._causes: dict[int, list[int]] = {}
        # A nogood is looked at only when one of its first two orders comes into force.
        self._watchers: dict[int, list[list[int]]] = defaultdict(list)
        self._last: set[int] = set()
        self._bump = 1.0

    def choose(self, candidates: Iterable[int]) -> None:
        """Decide the most active of these pairs, in its saved phase if it has one."""
        order = max(candidates, key=self.activity.__getitem__)
        self._level += 1
        if broken := self._enforce(opposite(order) if opposite(order) in self._last else order, []):
            self.forbid(broken)

    def forbid(self, nogood: list[int]) -> None:
        """Learn that these orders, which are all in force, cannot all hold, and backjump."""
        self.conflicts += 1
        must_restart = self.conflicts % _RESTART_EVERY == 0
        broken: list[int] | None = nogood
        while broken is not None:
            learnt = self._resolved(broken)
            if not learnt:
                self.is_refuted = True
                return
            for order in learnt[:2]:
                self._watchers[order].append(learnt)
            self._backjump(self.levels[learnt[1]] if learnt[1:] else 0)
            broken = self._enforce(opposite(learnt[0]), learnt[1:])
        if must_restart:
            self._backjump(0)

    def _resolved(self, nogood: list[int]) -> list[int]:
        """An implied nogood with one order alone on its newest level, sorted newest first."""
        levels = self.levels
        age = {order: index for index, order in enumerate(levels)}
        involved, orders = set(nogood), set(nogood)
        while True:
            learnt = sorted(filter(levels.get, orders), key=age.__getitem__, reverse=True)
            if len(learnt) < 2 or levels[learnt[0]] > levels[learnt[1]]:
                self._activate(involved)
                return learnt
            orders = {*learnt[1:], *self._causes[learnt[0]]}
            involved |= orders

    def _activate(self, orders: set[int]) -> None:
        for order in orders:
            self.activity[order] += self._bump
            self.activity[opposite(order)] += self._bump
        self._bump *= _ACTIVITY_GROWTH
        if self._bump > 1e100:
            for order in self.activity:
                self.activity[order] /= self._bump
            self._bump = 1.0

    def _backjump(self, level: int) -> None:
        self._level = level
        while self.levels and next(reversed(self.levels.values())) > level:
            order, _ = self.levels.popitem()
            self._last.discard(opposite(order))
            self._last.add(order)

    def _enforce(self, first: int, cause: list[int]) -> list[int] | None:
        """Put an order in force with all that it forces. Returns a nogood if one is broken."""
        levels = self.levels
        levels[first], self._causes[first] = self._level, cause
        pending = [first]
        for order in pending:
            watching, self._watchers[order] = self._watchers[order], []
            for index, nogood in enumerate(watching):
                if self._rewatch(nogood, order):
                    continue
                last = nogood[0]
                if last in levels:
                    self._watchers[order] += watching[index + 1 :]
                    return nogood
                if (forced := opposite(last)) not in levels:
                    levels[forced], self._causes[forced] = self._level, nogood[1:]
                    pending.append(forced)
        return None

    def _rewatch(self, nogood: list[int], order: int) -> bool:
        """Move the watch from `order` to one not in force. False if there is none to move it to."""
        if len(nogood) > 1 and nogood[0] == order:
            nogood[0], nogood[1] = nogood[1], order
        for index in range(2, len(nogood)):
            if nogood[index] not in self.levels:
                nogood[1], nogood[index] = nogood[index], order
                self._watchers[nogood[1]].append(nogood)
                return True
        self._watchers[order].append(nogood)
        return False
