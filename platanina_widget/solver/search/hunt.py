"""Looking for a win with ever larger searches, each of which breaks its ties another way."""

from __future__ import annotations

import numpy as np

from ...core import Move, Position
from ...text import solver
from ..result import Result
from . import best_first
from .best_first import BYTES_A_NODE, EXHAUSTED, FULL, WON, Search, new_search, path_to, spell
from .board import decode_move, encode_position, encode_rules
from .score import family_of, load_network
from .shorten import shortened
from .tracing import Recorder

FIRST_CAPACITY = 10_000
GROWTH = 3
NOISE = 8
_MOST_NODES = 2**31 - 2**20


class Hunt:
    """A series of best-first searches. Any of them that runs dry proves the position lost."""

    def __init__(self, position: Position, number: int, memory: int, recorder: Recorder) -> None:
        """Hunts with different numbers try different lines."""
        self.nodes = 0
        self.is_spent = False
        self._game, self._start = encode_rules(position.rules), encode_position(position)
        self._network = load_network(family_of(position.rules))
        self._number = number
        self._largest = min(memory // BYTES_A_NODE, _MOST_NODES)
        self._capacity = min(FIRST_CAPACITY, self._largest)
        self._recorder = recorder
        self._search: Search | None = None

    def work(self, slice_nodes: int, nodes_left: int) -> Result | None:
        if self._search is None:
            self._search = new_search(
                self._game,
                self._network,
                self._start,
                self._capacity,
                noise=NOISE,
                salt=self._capacity + self._number,
                events=self._recorder.room,
            )
        search, before = self._search, int(self._search.state.generated)
        status = best_first.advance(search, before + slice_nodes, before + nodes_left)
        self.nodes += int(search.state.generated) - before
        if status == WON:
            self.close(is_won=True)
            return Result("winnable", winning_line(search))
        if status == EXHAUSTED:
            return Result("unwinnable", reason=solver.EXHAUSTED)
        if status == FULL:
            self.close()
            self.is_spent = self._capacity == self._largest
            self._capacity = min(self._capacity * GROWTH, self._largest)
        return None

    def close(self, is_won: bool = False) -> None:
        """Hand the search in progress to the recorder, and free its memory."""
        if self._search is not None:
            self._recorder.add(self._search, is_won)
            self._search = None


def winning_line(search: Search) -> list[Move]:
    steps = search.nodes[np.array(path_to(search, int(search.state.nodes) - 1), np.int64)]
    line, _ = spell(search, steps["parent"], steps["move"])
    return list(map(decode_move, shortened(search.game, search.checkpoints[:1], line).tolist()))
