"""Finding the earlier node for each that was seen before, where the solver did not name it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress

from ...core import IllegalMoveError, Position
from .log import Log
from .schema import NONE, SEEN_BEFORE

# A larger trace takes a noticeable time, and so is linked only when that is asked for.
MOVES_LINKED_AT_ONCE = 5000


def link_repeats(log: Log) -> None:
    """Fill in `same_as`, with a node of the same phase if there is one. It replays every node."""
    same_as, phase = log.nodes["same_as"], log.nodes["phase"]
    unlinked = {
        node
        for node in range(log.linked, len(log))
        if same_as[node] == NONE and log.stored("outcome", node) == SEEN_BEFORE
    }
    if unlinked:
        alike: defaultdict[Hashable, list[int]] = defaultdict(list)
        for node, position in _positions(log):
            alike[position.key()].append(node)
        for nodes in map(sorted, alike.values()):
            first_of_phase = {phase[node]: node for node in reversed(nodes)}
            for node in unlinked.intersection(nodes[1:]):
                first = first_of_phase[phase[node]]
                same_as[node] = first if first < node else nodes[0]
    log.linked = len(log)


def _positions(log: Log) -> Iterator[tuple[int, Position]]:
    """Depth first, so that each move is made once."""
    children: defaultdict[int, list[int]] = defaultdict(list)
    for node, parent in enumerate(log.nodes["parent"]):
        children[parent].append(node)
    waiting = [(0, log.start)]
    while waiting:
        node, position = waiting.pop()
        with suppress(IllegalMoveError):  # A file's moves are not replayed on arrival.
            for move in log.moves_to(node):
                position = position.after(move)
            yield node, position
            waiting += ((child, position) for child in children.get(node, ()))
