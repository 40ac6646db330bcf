"""When the rest of a game is routine, which means that `greedy` wins it, and how to get there."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from functools import lru_cache

from ...core import Move, Position
from ...core.position import end_of, replay
from ...solver.engines import Engine
from ...solver.limits import Slices
from ...solver.teaching import greedy

QUICK_NODES = 20_000  # A position that this many decide is decided at once, in a browser too.


@lru_cache(maxsize=1024)
def natural_line(position: Position) -> tuple[Move, ...]:
    """The moves that `greedy` makes from here, to a win or until it has none."""
    return greedy(position, node_limit=None).moves


@lru_cache(maxsize=1024)
def is_routine(position: Position) -> bool:
    return end_of(position, natural_line(position)).is_won


def until_routine(position: Position, win: Sequence[Move]) -> tuple[Move, ...]:
    """The first moves of a winning line: at least one, and then until the rest is routine."""
    steps = enumerate(replay(position, win), 1)
    return tuple(win[: next(step for step, reached in steps if is_routine(reached))])


def key_steps(position: Position, moves: Sequence[Move]) -> list[int]:
    """The steps at which the line leaves the natural move."""
    positions = [position, *replay(position, moves)]
    return [step for step, move in enumerate(moves) if natural_line(positions[step])[:1] != (move,)]


def way_to_routine(
    engine: Engine, start: Position, most_moves: int, most_positions: int
) -> Slices[tuple[Move, ...] | None]:
    """The fewest moves after which the rest is routine, if these limits are enough to find them."""
    waiting, seen = deque([(start, tuple[Move, ...]())]), {start.key()}
    while waiting and len(seen) < most_positions:
        position, way = waiting.popleft()
        if (yield from engine.decide(position, QUICK_NODES)) == "unwinnable":
            continue
        for move in position.legal_moves():
            if (child := position.after(move)).key() not in seen:
                seen.add(child.key())
                if is_routine(child):
                    return (*way, move)
                if len(way) + 1 < most_moves:
                    waiting.append((child, (*way, move)))
        yield None
    return None
