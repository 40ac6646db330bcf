"""What a contest costs beyond its entries' own time, and how fast a heuristic is checked.

Run: python -m tests.benchmarks.contest
"""

import random
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import platanina_widget as pw

TINY = pw.miniature("nowomodny", ranks=3)
CASES = [pw.deal(TINY, seed) for seed in range(20)]
SUBMISSION = """
from platanina_widget.solvers import depth_first
def solve(start): return depth_first(start, node_limit={limit})
"""


def at_random(view, seed):
    return random.Random(f"{seed}{view.stacks}").choice(view.legal_moves())


def time_contest(name, entries, **options):
    began = time.perf_counter()
    held = pw.contest(entries, CASES, workers=2, progress=False, **options)
    seconds, own = time.perf_counter() - began, sum(row.seconds for row in held.rows)
    moves = sum(row.moves for row in held.rows)
    print(f"{name}: {seconds:.1f} s, of which {own / 2:.1f} s a worker their own; {moves:,} moves")


def main():
    pw.warm_up()
    deep = pw.solvers.depth_first
    time_contest("30 solvers", {str(n): partial(deep, node_limit=200 + n) for n in range(30)})
    with tempfile.TemporaryDirectory() as folder:
        for number in range(30):
            (student := Path(folder, f"student {number}")).mkdir()
            (student / "solution.py").write_text("from helpers import solve")
            (student / "helpers.py").write_text(SUBMISSION.format(limit=200 + number))
        time_contest("30 submissions", folder)
    time_contest("30 players", {str(n): partial(at_random, seed=n) for n in range(30)}, fair=True)
    for name, starts in [("miniatures", CASES[2:5]), ("a full deal", pw.deal("platanina", 1))]:
        began, outcome = time.perf_counter(), "refused"
        with suppress(pw.PlataninaError):
            outcome = f"{pw.check_heuristic(pw.solvers.cards_left, starts).positions:,} positions"
        print(f"check_heuristic on {name}: {outcome} in {time.perf_counter() - began:.1f} s")


if __name__ == "__main__":
    main()
