"""The teaching solvers: short, readable, and able to trace their search."""

from .solver.informed import a_star, beam, cards_left, ida_star, mcts
from .solver.teaching import best_first, breadth_first, depth_first, greedy, work_left

__all__ = [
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
