"""The teaching solvers: short, readable, and able to trace their search."""

from .solver.informed import a_star, beam, cards_left, ida_star, mcts
from .solver.search_tree import Node, SearchTree
from .solver.teaching import best_first, breadth_first, depth_first, greedy, work_left

__all__ = [
    "Node",
    "SearchTree",
    "a_star",
    "beam",
    "best_first",
    "breadth_first",
    "cards_left",
    "depth_first",
    "greedy",
    "ida_star",
    "mcts",
    "work_left",
]
