"""Deciding a position by way of the relaxed game, and finding the cards to blame."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ...core import Position, View, deal, miniature
from ...core.stacks import STOCK, WASTE
from ..kernel.movegen import encode_move
from ..kernel.shorten import shortened
from ..losses import buried, deadlock
from ..result import PileIndex, Result
from .clause_learning import Orders, OrderSearch
from .placement import Placer
from .relaxation import has_ordered_deck, has_relaxation, relax
from .relaxed_search import BYTES_A_WIDTH, LOST, MAX_WIDTH, WON

# About this many states of the relaxed game take as long as one position of the real one.
STATES_A_NODE = 12
_BYTES_A_NOGOOD = 800
_DEADLOCK_EFFORT = 200_000
_LONG_SEARCH = 100_000  # After this many positions, a lone prover gets more of the time.


class Prover:
    """Asks first whether the piles alone are deadlocked, then whether the position can be won."""

    def __init__(self, position: Position, memory: int, team: list[Orders]) -> None:
        """Provers that are given the same `team` work together on the second question."""
        self.nodes = 0
        self._position, self._team = position, team
        self._width = max(1, min(MAX_WIDTH, memory * 3 // 4 // BYTES_A_WIDTH))
        self._orders = Orders(memory // 4 // _BYTES_A_NOGOOD, team)
        self._ignores_deck = True
        self._search: OrderSearch | None = None
        self.has_given_up = False

    @property
    def weighted_nodes(self) -> int:
        """The work done, plus a head start for the searches, which find most wins at once.

        The prover decides most of the deals that last, so on one thread it later gets more time.
        """
        late = max(self.nodes - _LONG_SEARCH, 0) if len(self._team) == 1 else 0
        return 15_000 + self.nodes - late * 3 // 4

    def run_slice(self, slice_nodes: int, nodes_left: int) -> Result | None:
        if self._search is None:
            self._search = self._new_search()
        position, search, before = self._position, self._search, self._search.spent
        outcome = search.run(before + min(slice_nodes, nodes_left) * STATES_A_NODE)
        self.nodes += min((search.spent - before) // STATES_A_NODE, nodes_left)
        if outcome == LOST and self._ignores_deck:
            return deadlock(position, _pile_places(position))
        if outcome == LOST:
            return buried(position)
        if outcome == WON and search.placer and (line := search.placer.winning_line(position)):
            return Result("winnable", shortened(position, np.array(list(map(encode_move, line)))))
        if outcome is not None:
            if not (self._ignores_deck and has_ordered_deck(position)):
                self._team.clear()  # A relaxed win that has no real line leaves nothing to prove.
            self._ignores_deck = False
        self.has_given_up = not self._team
        if outcome is not None or self.has_given_up:
            self.close()
        return None

    def close(self) -> None:
        if self._search:
            self._search.close()
        self._search = None

    def _new_search(self) -> OrderSearch:
        problems = relax(self._position, ignores_deck=self._ignores_deck)
        if self._ignores_deck:
            return OrderSearch(problems, width=1)
        return OrderSearch(problems, self._width, self._orders, Placer(problems[0]))


def sample_proof() -> None:
    """Call every entry point of the proof once, so that Numba compiles them."""
    problems = relax(deal(miniature("platanina", ranks=3), seed=1), ignores_deck=False)
    OrderSearch(problems, width=16, placer=Placer(problems[0])).run(_DEADLOCK_EFFORT)


def is_deadlocked(view: View) -> bool:
    """Whether the known cards of the piles block each other, whatever the others are.

    Every unknown card is set free, as the stock's are, so it does not matter which card it is.
    """
    # Only the piles and the foundations matter, so all the views of a run of draws share an answer.
    stacks = list(view.stacks)
    stacks[STOCK], stacks[WASTE] = (None,) * (len(view.stock) + len(view.waste)), ()
    return _has_deadlock(replace(view, stacks=tuple(stacks)))


@lru_cache(maxsize=1024)
def _has_deadlock(view: View) -> bool:
    position = view.sample(0)
    return has_relaxation(position) and _stays_deadlocked(position, _unknown_places(view))


def explain_deadlock(view: View) -> Iterator[Result]:
    """Yield ever shorter reasons why the known cards block each other, as `is_deadlocked` found."""
    return _narrow_deadlock(view.sample(0), _unknown_places(view))


def explanations(position: Position, loss: Result) -> Iterator[Result]:
    """After each slice of work, the best reason so far for a loss that is proved already."""
    yield loss
    may_be_deadlock = loss.reason_code == "exhausted" and has_relaxation(position)
    if loss.reason_code == "deadlock" or (may_be_deadlock and _stays_deadlocked(position, ())):
        yield from _narrow_deadlock(position, set())


def _narrow_deadlock(position: Position, freed: set[PileIndex]) -> Iterator[Result]:
    """Set as many cards free as possible, half a list at a time, and blame those that are left."""
    places = [place for place in _pile_places(position) if place not in freed]
    waiting = [places]
    while waiting:
        indexes = waiting.pop()
        if _stays_deadlocked(position, freed.union(indexes)):
            freed.update(indexes)
        elif len(indexes) > 1:
            waiting += indexes[len(indexes) // 2 :], indexes[: len(indexes) // 2]
        yield deadlock(position, [place for place in places if place not in freed])


def _pile_places(position: Position) -> list[PileIndex]:
    return [(at, height) for at, pile in enumerate(position.piles) for height in range(len(pile))]


def _unknown_places(view: View) -> set[PileIndex]:
    piles = enumerate(view.piles)
    return {(at, height) for at, pile in piles for height, card in enumerate(pile) if not card}


def _stays_deadlocked(position: Position, freed: Collection[PileIndex]) -> bool:
    search = OrderSearch(relax(position, ignores_deck=True, freed=freed), width=1)
    return search.run(_DEADLOCK_EFFORT) == LOST
