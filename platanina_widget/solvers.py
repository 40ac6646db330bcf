"""The teaching solvers: short, readable, and able to trace their search."""

from .solver.teaching import best_first, breadth_first, depth_first, greedy, work_left

__all__ = ["best_first", "breadth_first", "depth_first", "greedy", "work_left"]
