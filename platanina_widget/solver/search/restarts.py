"""Best-first search with restarts: each attempt is larger, and ordered differently."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...core import Move, Position, deal, miniature
from ..evaluation.network import family_of, load_network
from ..kernel.board import CARD_CODES, MAX_CARDS, WASTE, encode_position
from ..kernel.movegen import decode_move
from ..kernel.rules import encode_rules
from ..kernel.shorten import shortened
from ..losses import exhausted
from ..result import Result, Verdict
from .best_first import EXHAUSTED, FULL, WON, advance, furthest_waste, line_to
from .memory import CARDS_LEFT, STOCK_LEFT, Search, capacity_within, new_search
from .tracing import Recorder

GROUP_PENALTIES = (0, 8, 3, 14, 6)  # Attempts take these in turn.

# A randomized attempt loses points for a card in the waste if earlier attempts got stuck on it.
WASTE_PENALTY = 6
PENALTY_DECAY = 0.8  # The share of the penalties that the next attempt inherits.
PENALTY_NOISE = 3  # The standard deviation of the random points added to each.

_VERDICTS: dict[int, Verdict] = {WON: "winnable", EXHAUSTED: "unwinnable"}


class Schedule(NamedTuple):
    """How many nodes the first attempt holds, and by what factor each next one grows."""

    first_capacity: int
    growth: float
    delay: int  # How many positions the other strategies generate before this one starts.
    weight: float = 1  # What one of its positions counts for when the time is shared out.
    is_scored: bool = True


# Few, large attempts. The first wins most deals.
STEADY = Schedule(30_000, 4, 0)
# Many small attempts with waste penalties, for wins that the score misjudges.
RANDOMIZED = Schedule(15_000, 1.12, 45_000)
# Goes without a score, to get through every position sooner.
EXHAUSTIVE = Schedule(1_500_000, 8, 30_000, is_scored=False)
# With no draw and no idle shuttle, positions are often few enough to try them all.
MOSTLY_EXHAUSTIVE = EXHAUSTIVE._replace(weight=0.06)


class RestartingSearch:
    """A series of best-first searches. Any that runs out of positions proves the game lost."""

    def __init__(
        self, position: Position, schedule: Schedule, memory: int, recorder: Recorder, seed: int = 0
    ) -> None:
        self.nodes = 0
        self.has_given_up = False
        self.most_home: list[Move] = []  # The line of the closed attempts that sent most home.
        self._cards_left = position.cards_left
        self._position = position
        self._rules, self._start = encode_rules(position.rules), encode_position(position)
        self._network = load_network(family_of(position.rules), "solver")
        self._schedule, self._seed, self._restarts = schedule, seed, 0
        self._largest = capacity_within(memory, self._rules, self._start)
        # A game that renews its stock is longer, and so is the first dive to its end.
        self._scale = 4 if position.passes_left or position.deals_left else 1
        self._waste_penalties = np.zeros(CARD_CODES)
        self._recorder = recorder
        self._search: Search | None = None

    @property
    def weighted_nodes(self) -> int:
        return self._scale * self._schedule.delay + int(self._schedule.weight * self.nodes)

    @property
    def _capacity(self) -> int:
        first = self._scale * self._schedule.first_capacity
        return min(int(first * self._schedule.growth**self._restarts), self._largest)

    def run_slice(self, slice_nodes: int, nodes_left: int) -> Result | None:
        if self._search is None:
            self._search = self._new_search()
        search, before = self._search, int(self._search.state["generated"])
        status = advance(search, before + slice_nodes, before + nodes_left)
        self.nodes += int(search.state["generated"]) - before
        if status == WON:
            self.close(is_won=True)
            return Result("winnable", winning_line(self._position, search))
        if status == EXHAUSTED:
            return exhausted(self._position, self._furthest_line(search))
        if status == FULL:
            self._waste_penalties *= PENALTY_DECAY
            np.add.at(self._waste_penalties, furthest_waste(search), WASTE_PENALTY)
            self.close()
            self.has_given_up = self._capacity == self._largest
            self._restarts += 1
        return None

    def close(self, is_won: bool = False) -> None:
        """Hand the search in progress to the recorder, and free its memory."""
        if self._search is not None:
            cards_left = self._search.state["least_left"][CARDS_LEFT]
            if not is_won and cards_left < self._cards_left:
                self._cards_left, self.most_home = cards_left, _best_line(self._search, CARDS_LEFT)
            self._recorder.add(self._search, is_won)
            self._search = None

    def _furthest_line(self, search: Search) -> list[Move]:
        has_stock_left = search.state["least_left"][STOCK_LEFT] > MAX_CARDS
        is_stock_in_way = has_stock_left and not self._position.rules.has_waste
        return _best_line(search, STOCK_LEFT if is_stock_in_way else CARDS_LEFT)

    def _new_search(self) -> Search:
        room = self._recorder.room
        search = new_search(self._rules, self._network, self._start, self._capacity, events=room)
        settings, turn = search.state["settings"], self._seed + self._restarts
        settings["groups_by_waste"] = turn % 3 and self._rules["deck_place"] == WASTE
        settings["is_unscored"] = not self._schedule.is_scored
        if self._schedule.is_scored:
            settings["group_penalty"] = GROUP_PENALTIES[turn % len(GROUP_PENALTIES)]
        if self._schedule is RANDOMIZED:
            # RandomState, unlike NumPy's newer generators, promises the same numbers for ever.
            noise = np.random.RandomState([self._seed, self._restarts]).randn(CARD_CODES)
            settings["waste_penalties"] = np.round(self._waste_penalties + PENALTY_NOISE * noise)
        return search


def sample_search() -> None:
    """Call every entry point of the search once, so that Numba compiles them."""
    position = deal(miniature("platanina(passes=9)", ranks=3), seed=1)
    RestartingSearch(position, STEADY, 2**24, Recorder(position, False)).run_slice(5000, 5000)


def search_once(position: Position, nodes: int) -> Verdict:
    """The verdict of one best-first search, with no line."""
    network = load_network(family_of(position.rules), "solver")
    search = new_search(encode_rules(position.rules), network, encode_position(position), nodes)
    return _VERDICTS.get(advance(search, nodes, nodes), "unknown")


def winning_line(position: Position, search: Search) -> list[Move]:
    return shortened(position, line_to(search, int(search.state["nodes"]) - 1))


def _best_line(search: Search, measure: int) -> list[Move]:
    return list(map(decode_move, line_to(search, search.state["furthest"][measure]).tolist()))
