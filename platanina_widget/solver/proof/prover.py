"""Proving a position lost by way of the relaxed game, and finding the cards to blame."""

from __future__ import annotations

from collections.abc import Collection, Generator, Iterator

from ...core import Position
from ..losses import buried, deadlock
from ..result import PileIndex, Result
from .clause_learning import OrderSearch
from .relaxation import has_ordered_deck, has_relaxation, relax
from .relaxed_search import BYTES_A_WIDTH, LOST, MAX_WIDTH

# About this many states of the relaxed game take as long as one position of the real one.
STATES_A_NODE = 8
_BYTES_A_CONFLICT = 800
_EXPLAINING_EFFORT = 200_000
_EXPLAINING_SLICE = 20_000


class LossProof:
    """Asks first whether the piles alone are deadlocked, then about the whole position."""

    def __init__(self, position: Position, memory: int) -> None:
        self.nodes = 0
        self.has_given_up = False
        self._position = position
        self._width = max(1, min(MAX_WIDTH, memory // 2 // BYTES_A_WIDTH))
        self._most_conflicts = memory // 2 // _BYTES_A_CONFLICT
        self._ignores_deck = True
        self._search: OrderSearch | None = None

    @property
    def weighted_nodes(self) -> int:
        """A lone worker looks for a win first, since most wins are found at once."""
        return 15_000 + self.nodes

    def run_slice(self, slice_nodes: int, nodes_left: int) -> Result | None:
        if self._search is None:
            problems = relax(self._position, ignores_deck=self._ignores_deck)
            self._search = OrderSearch(problems, 1 if self._ignores_deck else self._width)
        search, before = self._search, self._search.spent
        outcome = search.run(before + min(slice_nodes, nodes_left) * STATES_A_NODE)
        self.nodes += min((search.spent - before) // STATES_A_NODE, nodes_left)
        if outcome == LOST and self._ignores_deck:
            return deadlock(self._position, _pile_places(self._position))
        if outcome == LOST:
            return buried(self._position)
        if outcome is not None or search.orders.conflicts > self._most_conflicts:
            self.has_given_up = not (self._ignores_deck and has_ordered_deck(self._position))
            self._ignores_deck = False
            self.close()
        return None

    def close(self) -> None:
        self._search = None


def explanations(position: Position, loss: Result) -> Iterator[Result]:
    """After each slice of work, the best reason so far for a loss that is proved already.

    It names the cards that stay deadlocked when as many others as possible are set free.
    """
    places = _pile_places(position)
    is_deadlock = loss.reason_code == "deadlock"
    if loss.reason_code == "exhausted" and has_relaxation(position):
        is_deadlock = yield from _is_deadlocked(position, (), loss)
    if is_deadlock and (whole := deadlock(position, places)).blamed:
        loss = whole
    freed: set[PileIndex] = set()
    waiting = [places] if is_deadlock else []
    while waiting:
        indexes = waiting.pop()
        if (yield from _is_deadlocked(position, freed.union(indexes), loss)):
            freed.update(indexes)
            narrowed = deadlock(position, [place for place in places if place not in freed])
            loss = narrowed if narrowed.blamed else loss
        elif len(indexes) > 1:
            waiting += indexes[len(indexes) // 2 :], indexes[: len(indexes) // 2]
    yield loss


def _pile_places(position: Position) -> list[PileIndex]:
    return [(at, height) for at, pile in enumerate(position.piles) for height in range(len(pile))]


def _is_deadlocked(
    position: Position, freed: Collection[PileIndex], so_far: Result
) -> Generator[Result, None, bool]:
    search = OrderSearch(relax(position, ignores_deck=True, freed=freed), width=1)
    while search.outcome is None and search.spent < _EXPLAINING_EFFORT:
        yield so_far
        search.run(min(search.spent + _EXPLAINING_SLICE, _EXPLAINING_EFFORT))
    return search.outcome == LOST
