"""Spending a given time on the verdicts of related positions, the easy ones first."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from typing import NamedTuple

from ...core import Move, Position
from ...solver.engines import Engine
from ...solver.limits import Limits, Slices
from ...solver.result import Verdict
from ...solver.verdicts import Line, verdicts

WORKERS = min(2, os.cpu_count() or 1)  # One looks for a win, and one for a proof.

_FIRST_SECONDS, _GROWTH, _ROUNDS = 0.04, 3, 12


class Bounds(NamedTuple):
    """The last step of a line that is proved winnable, and the first that is proved lost."""

    last_winnable: int | None
    first_lost: int | None


def bounds_of(line: Line) -> Bounds:
    verdicts.learn_along(line)
    found = list(map(verdicts.verdict, line.positions))
    wins, losses = found.count("winnable"), found.count("unwinnable")
    return Bounds(wins - 1 if wins else None, len(found) - losses if losses else None)


def narrow(engine: Engine, line: Line, seconds: float) -> Slices[Bounds]:
    """Close in on the losing move from both ends of the unknown stretch.

    A position near a proved one is the easiest to prove, so after a failure the next try is nearer.
    """
    yield from engine.warm_up(only_solver=True)
    clock, unknown = _Clock(engine, seconds), _unknown_steps(line)
    for _ in clock.rounds():
        for is_from_end in (True, False):
            stride = len(unknown) // 2 + 1
            while unknown and stride:
                stride = min(stride, len(unknown) // 2 + 1)
                step = unknown[-stride if is_from_end else stride - 1]
                if (yield from clock.judge(line.positions[step])) == "unknown":
                    stride = stride // 4 or int(stride > 1)
                else:
                    unknown = _unknown_steps(line)
        # A loss that is known only from another line, or from every order, still lacks its reason.
        if unknown.stop < len(line.positions):
            yield from clock.judge(line.positions[unknown.stop])
    return bounds_of(line)


def judge_moves(
    engine: Engine, position: Position, moves: tuple[Move, ...], seconds: float
) -> Slices[None]:
    """Try for a verdict on the position that each move leads to."""
    yield from engine.warm_up(only_solver=True)
    clock, lines = _Clock(engine, seconds), [_there_and_back(position, move) for move in moves]
    for _ in clock.rounds():
        for each in [position, *(line.positions[1] for line in lines)]:
            if verdicts.verdict(each) == "unknown":
                yield from clock.judge(each)
            for line in lines:
                verdicts.learn_along(line)


def _there_and_back(position: Position, move: Move) -> Line:
    """The move, with the one that undoes it if there is one: the two ends then share a verdict."""
    there = position.after(move)
    for back in there.legal_moves():
        if back.kind == "card" and there.after(back).stacks == position.stacks:
            return Line([position, there, position], (move, back))
    return Line([position, there], (move,))


def _unknown_steps(line: Line) -> range:
    won, lost = bounds_of(line)
    return range(0 if won is None else won + 1, len(line.positions) if lost is None else lost)


class _Clock:
    """Each round allows a search several times as long as the last did, until the time is up."""

    def __init__(self, engine: Engine, seconds: float) -> None:
        self._engine = engine
        self._deadline = time.monotonic() + seconds
        self._allowed = _FIRST_SECONDS

    def rounds(self) -> Iterator[None]:
        for _ in range(_ROUNDS):
            yield
            self._allowed *= _GROWTH

    def judge(self, position: Position) -> Slices[Verdict]:
        seconds = min(self._allowed, self._deadline - time.monotonic())
        if seconds <= 0:
            return "unknown"
        yield None
        limits = Limits(seconds, workers=WORKERS)
        return (yield from verdicts.judge(self._engine, position, limits)).verdict
