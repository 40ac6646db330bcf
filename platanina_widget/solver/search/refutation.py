"""Proving a position lost by way of the loose game, and finding the cards to blame."""

from __future__ import annotations

from collections.abc import Collection

from ...core import Card, Position
from ...text import Series, solver, words
from ..result import Result
from .inquiry import Inquiry
from .loose_game import encode_deal, has_ordered_deck
from .loose_search import BYTES_A_WIDTH, LOST, MAX_WIDTH

Spot = tuple[int, int]  # A pile and a height in it.

# About this many tables of the loose game take as long as one position of the real one.
TABLES_A_NODE = 5
MOST_BLAMED = 10
_BYTES_A_CONFLICT = 800
_EXPLAINING_EFFORT = 200_000


class Refutation:
    """Asks first whether the piles alone are deadlocked, then about the whole position."""

    def __init__(self, position: Position, memory: int) -> None:
        self.nodes = 0
        self.is_spent = False
        self._position = position
        self._width = max(1, min(MAX_WIDTH, memory // 2 // BYTES_A_WIDTH))
        self._most_conflicts = memory // 2 // _BYTES_A_CONFLICT
        self._frees_deck = True
        self._inquiry: Inquiry | None = None

    @property
    def fatigue(self) -> float:
        """A lone worker hunts first and most, since wins are both commoner and cheaper."""
        return 100_000 + 2 * self.nodes

    def work(self, slice_nodes: int, nodes_left: int) -> Result | None:
        if self._inquiry is None:
            deals = encode_deal(self._position, frees_deck=self._frees_deck)
            self._inquiry = Inquiry(deals, 1 if self._frees_deck else self._width)
        inquiry, before = self._inquiry, self._inquiry.spent
        outcome = inquiry.run(before + min(slice_nodes, nodes_left) * TABLES_A_NODE)
        self.nodes += min((inquiry.spent - before) // TABLES_A_NODE, nodes_left)
        if outcome == LOST and self._frees_deck:
            return _deadlock(self._position)
        if outcome == LOST:
            return Result("unwinnable", reason=solver.JAMMED)
        if outcome is not None or inquiry.orders.conflicts > self._most_conflicts:
            self.is_spent = not (self._frees_deck and has_ordered_deck(self._position))
            self._frees_deck = False
            self.close()
        return None

    def close(self) -> None:
        self._inquiry = None


def explained(position: Position, loss: Result) -> Result:
    """A loss that names its deadlock, if it has one that is quickly found."""
    return _deadlock(position) if _is_deadlocked(position, ()) else loss


def _deadlock(position: Position) -> Result:
    blamed = _blame(position)
    if len(blamed) > MOST_BLAMED:
        return Result("unwinnable", reason=solver.DEADLOCK)
    cards = Series(sorted(set(blamed)), words.AND)
    return Result("unwinnable", reason=solver.DEADLOCK_OF(cards=cards), blamed=blamed)


def _blame(position: Position) -> list[Card]:
    """The cards that stay deadlocked when as many others as possible are set free."""
    cards = {
        (number, height): card
        for number, pile in enumerate(position.piles)
        for height, card in enumerate(pile)
    }
    freed: set[Spot] = set()

    def free_some_of(spots: list[Spot]) -> None:
        if _is_deadlocked(position, freed.union(spots)):
            freed.update(spots)
        elif len(spots) > 1:
            free_some_of(spots[: len(spots) // 2])
            free_some_of(spots[len(spots) // 2 :])

    free_some_of(list(cards))
    return [card for spot, card in cards.items() if spot not in freed]


def _is_deadlocked(position: Position, freed: Collection[Spot]) -> bool:
    deals = encode_deal(position, frees_deck=True, freed=freed)
    return Inquiry(deals, width=1).run(_EXPLAINING_EFFORT) == LOST
