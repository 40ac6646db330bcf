"""Looking for a win with a series of ever larger searches, each in a style of its own."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...core import Move, Position
from ...text import solver
from ..result import Result
from .best_first import EXHAUSTED, FULL, WON, advance, furthest_waste, path_to, spell
from .board import CARD_CODES, WASTE, decode_move, encode_position, encode_rules
from .score import family_of, load_network
from .shorten import shortened
from .store import Search, capacity_within, new_search
from .tracing import Recorder

CROWDINGS = (0, 8, 3, 14, 6)  # Taken in turn; see STYLE.
# Points against each card that jammed the waste, and the share of them that one attempt passes on.
GRUDGE, FADING = 6, 0.8
WHIM = 3  # The spread of the random points against each card.


class Temper(NamedTuple):
    first_capacity: int
    growth: float
    delay: int  # How many positions the other tasks generate before this one starts.


# The first attempt of the thorough hunt wins most deals.
THOROUGH = Temper(30_000, 4, 0)
# Each attempt tries to keep out of the waste the cards that were stuck there in the last ones.
RESTLESS = Temper(30_000, 1.12, 60_000)
# Goes without a score, to get through every position sooner.
BLIND = Temper(500_000, 20, 60_000)


class Hunt:
    """A series of best-first searches. Any of them that runs dry proves the position lost."""

    def __init__(
        self, position: Position, temper: Temper, memory: int, recorder: Recorder, seed: int = 0
    ) -> None:
        self.nodes = 0
        self.is_spent = False
        self._game, self._start = encode_rules(position.rules), encode_position(position)
        self._network = load_network(family_of(position.rules))
        self._temper, self._seed, self._attempts = temper, seed, 0
        self._largest = capacity_within(memory, self._game, self._start)
        # A game that renews its stock is longer, and so is the first dive to its end.
        self._scale = 4 if position.passes_left or position.deals_left else 1
        self._grudges = np.zeros(CARD_CODES)
        self._recorder = recorder
        self._search: Search | None = None

    @property
    def fatigue(self) -> float:
        return self._scale * self._temper.delay + self.nodes

    @property
    def _capacity(self) -> int:
        wanted = self._scale * self._temper.first_capacity * self._temper.growth**self._attempts
        return min(int(wanted), self._largest)

    def work(self, slice_nodes: int, nodes_left: int) -> Result | None:
        if self._search is None:
            self._search = self._new_attempt()
        search, before = self._search, int(self._search.state.generated)
        status = advance(search, before + slice_nodes, before + nodes_left)
        self.nodes += int(search.state.generated) - before
        if status == WON:
            self.close(is_won=True)
            return Result("winnable", winning_line(search))
        if status == EXHAUSTED:
            return Result("unwinnable", reason=solver.EXHAUSTED)
        if status == FULL:
            self._grudges *= FADING
            np.add.at(self._grudges, furthest_waste(search), GRUDGE)
            self.close()
            self.is_spent = self._capacity == self._largest
            self._attempts += 1
        return None

    def close(self, is_won: bool = False) -> None:
        """Hand the search in progress to the recorder, and free its memory."""
        if self._search is not None:
            self._recorder.add(self._search, is_won)
            self._search = None

    def _new_attempt(self) -> Search:
        room = self._recorder.room
        search = new_search(self._game, self._network, self._start, self._capacity, events=room)
        style, turn = search.state["style"], self._seed + self._attempts
        style["is_blind"] = self._temper is BLIND
        style["crowding"] = 0 if self._temper is BLIND else CROWDINGS[turn % len(CROWDINGS)]
        style["crowds_by_waste"] = turn % 3 and self._game.deck_place == WASTE
        if self._temper is RESTLESS:
            # RandomState, unlike NumPy's newer generators, promises the same numbers for ever.
            whims = np.random.RandomState([self._seed, self._attempts]).randn(CARD_CODES)
            style["aversions"] = np.round(self._grudges + WHIM * whims)
        return search


def winning_line(search: Search) -> list[Move]:
    steps = search.nodes[path_to(search, int(search.state.nodes) - 1)]
    line, _ = spell(search, steps["parent"], steps["move"])
    return list(map(decode_move, shortened(search.game, search.checkpoints[:1], line).tolist()))
