"""Four short solvers to read, trace and improve on.

Each uses public names alone, so that it can be copied into a cell. The three searches differ in
nothing but which node they expand next.
"""

from __future__ import annotations

import heapq
from collections import deque
from collections.abc import Callable

from ..core import Move, Position, View
from .built_in import built_in
from .result import Result
from .search_tree import SearchTree


def depth_first(
    position: Position,
    *,
    node_limit: int | None = 50_000,
    time_limit: float | None = None,
    trace: bool = False,
) -> Result:
    """Follow one line as far as it goes, then back up to the last move not yet tried."""
    tree = SearchTree(position, "depth-first", node_limit, time_limit, trace)
    path = [tree.children(tree.root)]
    while path and not tree.is_over:
        if child := next(path[-1], None):
            path.append(tree.children(child))
        else:
            path.pop()
    return tree.result()


def breadth_first(
    position: Position,
    *,
    node_limit: int | None = 50_000,
    time_limit: float | None = None,
    trace: bool = False,
) -> Result:
    """Try every line of one move, then of two, and so on. Its win is a shortest one."""
    tree = SearchTree(position, "breadth-first", node_limit, time_limit, trace)
    queue = deque([tree.root])
    while queue and not tree.is_over:
        queue.extend(tree.children(queue.popleft()))
    return tree.result()


def work_left(position: Position) -> float:
    """A guess at how far off a win is: the cards not home, and more for those in the way."""
    in_the_way = sum(
        any(below.suit == card.suit and below.rank < card.rank for below in pile[:height])
        for pile in position.piles
        for height, card in enumerate(pile)
    )
    return position.cards_left + in_the_way + len(position.waste)


def best_first(
    position: Position,
    *,
    score: Callable[[Position], float] = work_left,
    node_limit: int | None = 50_000,
    time_limit: float | None = None,
    trace: bool = False,
) -> Result:
    """Always expand the position with the lowest `score`, and of equals the newest."""
    tree = SearchTree(position, "best-first", node_limit, time_limit, trace, score)
    heap = [(tree.root.score, 0, tree.root)]
    while heap and not tree.is_over:
        *_, node = heapq.heappop(heap)
        for child in tree.children(node):
            heapq.heappush(heap, (child.score, -tree.count, child))
    return tree.result()


def greedy(
    position: Position,
    *,
    node_limit: int | None = 50_000,
    time_limit: float | None = None,
    trace: bool = False,
) -> Result:
    """Play the move that looks best now, and never take one back.

    It chooses from the player's view alone. The result holds its moves, won or lost.
    """

    def priority_of(view: View, move: Move) -> int:
        """4 for a card home, 3 for a tidier pile, 2 for a card off the deck, 1 for a draw.

        A move that could be repeated for ever gets 0, so the game ends without any memory.
        """
        if move.source is None or move.target is None:
            return 1
        if move.target in ("f", "k"):
            return 4
        if move.source in ("w", "s"):
            return 2
        *under, card = view.piles[int(move.source[1:]) - 1]
        if not under:
            return 3 if view.piles[int(move.target[1:]) - 1] else 0
        is_in_order = card and under[-1] and under[-1].rank == card.rank + 1
        return 0 if is_in_order else 3

    tree = SearchTree(position, "greedy", node_limit, time_limit, trace)
    node = tree.root
    while not node.position.is_won and tree.has_room():
        view = node.position.view()
        priorities = {move: priority_of(view, move) for move in view.legal_moves()}
        if not any(priorities.values()):
            tree.mark(node, "dead_end")
            break
        best = max(priorities, key=priorities.__getitem__)
        for move, priority in priorities.items():
            if move != best:
                why = "another move looked no worse" if priority else "it only shifts a card about"
                tree.pass_over(node, move, priority, why)
        node = tree.make(node, best, node.position.after(best), priorities[best])
    return tree.result() if node.position.is_won else tree.give_up(node)


depth_first = built_in(depth_first)
breadth_first = built_in(breadth_first)
best_first = built_in(best_first)
greedy = built_in(greedy)
