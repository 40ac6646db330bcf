"""Small surveys, for the tests of reports and of files."""

import linecache
from functools import partial

import platanina_widget as pw

ONE_PASS, TWO_PASSES = GAMES = [
    pw.Rules(ranks=3, pile_count=1, pile_size=6, passes=passes) for passes in (1, 2)
]

survey = partial(pw.survey, workers=1, progress=False)


def until(seed, game=ONE_PASS):
    """A solver that is interrupted at this deal."""

    def solver(position):
        if seed and position == pw.deal(game, seed):
            raise KeyboardInterrupt
        return pw.solve(position)

    return solver


def weighted(position, weights):
    return pw.solvers.greedy(position) if weights[-1] else None


CELL = """
import functools, numpy as np, platanina_widget as pw
LIMIT, SUITS = 500, {"C", "D", "H", "S"}
@functools.cache
def helper(position): return pw.solvers.depth_first(position, node_limit=LIMIT * len(SUITS))
class Bot:
    def __init__(self, limit): self.limit = limit
    def __call__(self, position):
        self.last = position
        return pw.solvers.depth_first(position, node_limit=self.limit)
def make(limit): return lambda position: pw.solvers.depth_first(position, node_limit=limit)
def mine(position, weights=np.ones(2000), depth=1): return helper(position)
"""


def from_cell(solver, *edit):
    source = CELL.replace(*edit) if edit else CELL
    file = f"/tmp/ipykernel_{len(linecache.cache)}/{abs(hash(source))}.py"
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    exec(compile(source, file, "exec"), names := {"__name__": "__main__"})
    return eval(solver, names)
