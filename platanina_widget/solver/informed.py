"""Four more solvers to read: A*, IDA*, beam search and Monte Carlo tree search.

Each uses public names alone, so that it can be copied into a cell, and records the numbers that it
chooses by.
"""

from __future__ import annotations

import heapq
import math
import random
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field

from ..core import Move, Position
from .built_in import built_in
from .result import Result
from .search_tree import Node, SearchTree
from .teaching import work_left


def cards_left(position: Position) -> float:
    """Never more than the moves to a win, since a move sends at most one card home."""
    return position.cards_left


def a_star(
    position: Position,
    *,
    heuristic: Callable[[Position], float] = cards_left,
    node_limit: int | None = 50_000,
    time_limit: float | None = None,
    trace: bool = False,
) -> Result:
    """Always expand the node with the lowest f = g + h: the moves made, and a guess at the rest.

    If the heuristic never guesses too high, its win is a shortest one.
    """

    def costs_of(g: int, there: Position) -> dict[str, float]:
        h = heuristic(there)
        return {"g": g, "h": h, "f": g + h}

    tree = SearchTree(position, "A*", node_limit, time_limit, trace)
    tree.note(tree.root, costs_of(0, position))
    nearest, expanded = {position.key(): tree.root}, set()
    heap = [(0.0, 0, 0, tree.root)]
    while heap and not tree.stopped:
        *_, node = heapq.heappop(heap)
        if nearest[node.position.key()] is not node:
            continue
        if node.position.is_won:
            tree.mark(node, "win")  # Tells the trace when the win left the frontier.
            return tree.result(node)
        expanded.add(node.number)
        for move, there in tree.successors(node):
            costs, earlier = costs_of(node.depth + 1, there), nearest.get(there.key())
            if earlier and earlier.depth <= costs["g"]:
                tree.repeat(node, move, earlier.number, costs)
                continue
            if earlier and earlier.number not in expanded:
                tree.mark(earlier, "pruned", "a shorter way here was found")
            child = nearest[there.key()] = tree.make(node, move, there, values=costs)
            heapq.heappush(heap, (costs["f"], -child.depth, child.number, child))
    return tree.result_without_win()


def ida_star(
    position: Position,
    *,
    heuristic: Callable[[Position], float] = cards_left,
    node_limit: int | None = 50_000,
    time_limit: float | None = None,
    trace: bool = False,
) -> Result:
    """Search depth first while f = g + h is within a bound, and then again with a higher one.

    If the heuristic never guesses too high, its win is a shortest one. Cards can go to and fro,
    so within an iteration it remembers where it has been.
    """

    def costs_of(g: int, there: Position) -> dict[str, float]:
        h = heuristic(there)
        return {"g": g, "h": h, "f": g + h}

    tree = SearchTree(position, "IDA*", node_limit, time_limit, trace)
    tree.note(tree.root, costs := costs_of(0, position))
    bound = costs["f"]
    while bound < math.inf and not tree.is_over:
        tree.begin_phase(f"f ≤ {bound:.10g}")
        nearest = {position.key(): tree.root}
        beyond: dict[Hashable, float] = {}
        path = [(tree.root, tree.successors(tree.root))]
        while path and not tree.is_over:
            node, successors = path[-1]
            if not (successor := next(successors, None)):
                path.pop()
                continue
            move, there = successor
            costs, key = costs_of(node.depth + 1, there), there.key()
            if key in nearest and nearest[key].depth <= costs["g"]:
                tree.repeat(node, move, nearest[key].number, costs)
            elif costs["f"] > bound:
                beyond[key] = min(costs["f"], beyond.get(key, math.inf))
                tree.prune(node, move, "f is over the bound", costs)
            else:
                child = nearest[key] = tree.make(node, move, there, values=costs)
                path.append((child, tree.successors(child)))
        bound = min((f for key, f in beyond.items() if key not in nearest), default=math.inf)
    return tree.result()


def beam(
    position: Position,
    *,
    width: int = 10,
    score: Callable[[Position], float] = work_left,
    node_limit: int | None = 50_000,
    time_limit: float | None = None,
    trace: bool = False,
) -> Result:
    """Go level by level, and keep of each only the `width` positions with the lowest `score`."""
    tree = SearchTree(position, f"beam of {width}", node_limit, time_limit, trace, score)
    level, has_pruned = [tree.root], False
    while level and not tree.is_over:
        children = [child for node in level for child in tree.children(node)]
        children.sort(key=lambda child: child.score or 0)
        for rank, child in enumerate(children if not tree.is_over else (), 1):
            tree.note(child, {"rank": rank})
            if rank > width:
                tree.mark(child, "pruned", "outside the beam")
        level, has_pruned = children[:width], has_pruned or len(children) > width
    if has_pruned and not tree.is_over:
        why = "The beam ran out. A win may lie among the positions that it cut off."
        return tree.give_up(tree.root, why)
    return tree.result()


def mcts(
    position: Position,
    *,
    exploration: float = 0.2,
    seed: int = 0,
    node_limit: int | None = 5_000,
    time_limit: float | None = None,
    trace: bool = False,
) -> Result:
    """Follow the highest upper confidence bound down, add a node, and play on from it at random.

    A playout's reward is the share of the cards that it gets home. The first that wins ends the
    search.
    """

    @dataclass
    class Arm:
        """A node with its statistics. It is spent when nothing under it is left to try."""

        node: Node
        untried: Iterator[Node]
        children: list["Arm"] = field(default_factory=list)  # noqa: UP037 (a cell needs the quotes)
        visits: int = 0
        reward: float = 0.0
        is_spent: bool = False

        def ucb(self, parent_visits: int) -> float:
            bonus = exploration * math.sqrt(math.log(parent_visits) / self.visits)
            return -math.inf if self.is_spent else self.reward / self.visits + bonus

    def play_out(position: Position) -> tuple[list[Move], Position]:
        """Random moves that repeat no position, but a card goes home whenever one can."""
        line: list[Move] = []
        visited = {position.key()}
        for _ in range(300):
            moves = sorted(
                position.legal_moves(), key=lambda move: rng.random() - (move.target in ("f", "k"))
            )
            move = next((each for each in moves if position.after(each).key() not in visited), None)
            if move is None:
                break
            position = position.after(move)
            line.append(move)
            visited.add(position.key())
        return line, position

    def note_statistics(path: list[Arm]) -> None:
        """Record the bounds of all the siblings too, since a visit changes theirs."""
        for parent in reversed(path):
            for arm in parent.children:
                values = {"reward": arm.reward / arm.visits, "ucb": arm.ucb(parent.visits)}
                tree.note(arm.node, values, arm.visits)
        if visits := path[0].visits:
            tree.note(tree.root, {"reward": path[0].reward / visits}, visits)

    rng = random.Random(seed)
    tree = SearchTree(position, "MCTS", node_limit, time_limit, trace)
    root = Arm(tree.root, tree.children(tree.root))
    while not root.is_spent and not tree.is_over:
        path = [root]
        while not (new := next(path[-1].untried, None)) and not tree.is_over:
            arm = path[-1]
            best = max(arm.children, key=lambda each: each.ucb(arm.visits), default=None)
            if best is None or best.is_spent:
                arm.is_spent = True
                break
            path.append(best)
        if new:
            path[-1].children.append(leaf := Arm(new, tree.children(new)))
            path.append(leaf)
            line, end = play_out(new.position)
            for arm in path:
                arm.visits += 1
                arm.reward += end.cards_home / end.rules.deck_size
            if end.is_won and line:
                tree.finish(new, line)
        if trace:
            note_statistics(path)
    return tree.result()


a_star = built_in(a_star)
ida_star = built_in(ida_star)
beam = built_in(beam)
mcts = built_in(mcts)
