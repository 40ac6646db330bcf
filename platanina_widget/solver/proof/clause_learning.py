"""Deciding whether the relaxed game can be won under some order of its events.

This is conflict-driven clause learning, as in a SAT solver. A variable is the order of two events,
and a nogood is a set of orders that cannot all hold.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Generator, Iterable
from operator import countOf

import numpy as np

from ..kernel.board import Array
from .placement import Placer
from .relaxation import EVENTS
from .relaxed_search import LOST, PAUSED, UNSURE, WON, new_workspace, solve_relaxed

# After this many wrong guesses in a row at a nogood, all the orders in force are tried.
_MOST_GUESSES = 8
# What a call to `solve_relaxed` costs in Python, counted in states.
_OVERHEAD = 100
_RESTART_EVERY = 8
_ACTIVITY_GROWTH = 1.05


class OrderSearch:
    """Wins the relaxed game, settles the order of two events that violate a rule, and repeats.

    It ends as LOST when every order has been ruled out, which proves the real game lost, or as WON
    with a solution free of violations. With a `placer`, that solution must also be one whose cards
    can be placed, and in which no space waits that may not.
    """

    def __init__(
        self,
        problems: Array,
        width: int,
        orders: Orders | None = None,
        placer: Placer | None = None,
    ) -> None:
        self.outcome: int | None = None
        self.spent = 0
        self.workspace = new_workspace(width)
        self.orders = orders or Orders()
        self.placer = placer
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
        orders, guesses = self.orders, 0
        while not orders.is_refuted:
            imposed = np.fromiter(orders.levels, np.int64)
            chosen = len(imposed) - countOf(orders.levels.values(), 0)
            outcome = yield from self._solve(imposed, chosen if guesses < _MOST_GUESSES else 0)
            guesses = guesses + 1 if outcome == UNSURE else 0
            if outcome == LOST:
                orders.forbid(imposed[imposed != 0].tolist())
            elif outcome == WON and self._violation_count[0]:
                orders.choose(self._violations[: self._violation_count[0]].tolist())
            elif outcome == WON and (not self.placer or (yield from self._is_real(self.placer))):
                yield WON
            if not orders.is_refuted:
                yield None
        yield LOST

    def _is_real(self, placer: Placer) -> Generator[None, None, bool]:
        """Whether the real game can follow the latest win. If not, take a step to rule it out."""
        if not (nogoods := placer.broken_nogoods()):
            known = len(placer.nogoods)
            for cost in placer.learn():
                self.spent += cost
                yield None
            nogoods = placer.nogoods[known:]
        orders, problem = self.orders, self._problems[0]
        if nogoods:
            nogood = min(nogoods, key=lambda each: len(set(each) - orders.levels.keys()))
            if unsettled := [order for order in nogood if order not in orders.levels]:
                orders.choose(unsettled)
            else:
                orders.forbid(nogood)
            return False
        # Exact refills widen the beams and seldom change the outcome, so they come last.
        is_exact = problem["refills_at_once"] or problem["fills_from_waste"]
        problem["refills_at_once"] = not problem["fills_from_waste"]
        return bool(is_exact)

    def _solve(self, imposed: Array, doubtful: int) -> Generator[None, None, int]:
        while True:
            outcome, spent = solve_relaxed(self._problems, imposed, doubtful, *self.workspace)
            self.spent += spent + _OVERHEAD
            if outcome != PAUSED:
                return outcome
            yield None


def opposite(order: int) -> int:
    return order % EVENTS * EVENTS + order // EVENTS


class Orders:
    """The orders in force: some chosen, the rest forced by nogoods."""

    def __init__(self, most_nogoods: int = 10_000, team: list[Orders] | None = None) -> None:
        """It joins the `team`, whose members work on one problem and pass on what they learn."""
        self._team = [] if team is None else team
        # Every other member tries a new pair the other way round, so that they search differently.
        self._is_contrary = len(self._team) % 2 == 1
        self._inbox: deque[list[int]] = deque(maxlen=most_nogoods)
        self._team.append(self)
        self._most_nogoods, self._nogood_count = most_nogoods, 0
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
        if order not in self._last and (self._is_contrary or opposite(order) in self._last):
            order = opposite(order)
        self._level += 1
        if broken := self._enforce(order, []):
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
            for partner in self._team:
                if partner is not self:
                    partner._inbox.append(learnt.copy())  # noqa: SLF001
            self._watch(learnt)
            self._backjump(self.levels[learnt[1]] if learnt[1:] else 0)
            broken = self._enforce(opposite(learnt[0]), learnt[1:])
        if must_restart:
            self._restart()

    def _restart(self) -> None:
        """Undo every choice, and take in what the rest of the team has learnt."""
        self._backjump(0)
        while self._inbox and not self.is_refuted:
            nogood = [order for order in self._inbox.popleft() if order not in self.levels]
            if any(opposite(order) in self.levels for order in nogood):
                continue
            if len(nogood) > 1:
                self._watch(nogood)
            else:
                self.is_refuted = not nogood or bool(self._enforce(opposite(nogood[0]), []))
        if self._nogood_count > self._most_nogoods:
            self._forget_longer_half()

    def _watch(self, nogood: list[int]) -> None:
        self._nogood_count += 1
        for order in nogood[:2]:
            self._watchers[order].append(nogood)

    def _forget_longer_half(self) -> None:
        watchers, self._watchers, self._nogood_count = self._watchers, defaultdict(list), 0
        nogoods = [each for order in watchers for each in watchers[order] if each[0] == order]
        for nogood in sorted(nogoods, key=len)[: len(nogoods) // 2]:
            self._watch(nogood)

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
