"""Following a line of moves down a trace's tree, and telling where it leaves."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ...core import Move
from ...core.narration import move_in_words
from ...core.position import end_of, replay
from ...solver.trace import Trace
from ...text import Localized
from ...text import searches as say


class Remark(NamedTuple):
    """A sentence about a search, and the node that it speaks of."""

    text: Localized
    node: int | None = None


def follow_line(
    trace: Trace, children_of: Callable[[int], Iterable[int]], node: int, line: Sequence[Move]
) -> tuple[int, int]:
    """The deepest node whose position the line from `node` reaches, and after how many moves.

    Positions are compared, since a node may be several moves from its parent, in another order.
    """
    steps = {each.key(): step for step, each in enumerate(replay(trace.position(node), line), 1)}
    step = 0
    while True:
        reached = ((steps.get(trace.position(it).key(), 0), it) for it in children_of(node))
        further, child = max(reached, default=(0, node))
        if further <= step:
            return node, step
        node, step = child, further


def departure(trace: Trace, rival: Localized, win: Sequence[Move]) -> Remark | None:
    """Where another solver's win leaves this tree, and what this solver did with that node."""
    import numpy as np

    parents = np.array(trace.log.nodes["parent"])
    node, step = follow_line(trace, lambda it: np.flatnonzero(parents == it).tolist(), 0, win)
    if step == len(win):
        return None
    position = end_of(trace.start, win[:step])
    fate = fate_of(trace, node, move_in_words(position, win[step]))
    return Remark(say.LEAVES(rival=rival, number=node, count=step, fate=fate), node)


def fate_of(trace: Trace, node: int, next_move: Localized) -> Localized:
    """What the search did with a node at which a win leaves its tree."""
    log = trace.log
    outcome, reason = trace.node(node).outcome, log.stored("reason", node)
    fate: Localized = say.FATES[outcome](move=next_move)
    if reason >= 0:
        fate = say.BECAUSE(fate=fate, reason=log.texts["reason"].values[reason])
    return fate
