"""Positions generated a second, the cost of tracing, and the wait before a first solve.

Run: python -m tests.benchmarks.solver_speed
"""

import os
import subprocess
import sys
import tempfile
import time

import platanina_widget as pw
from platanina_widget.solver.evaluation.network import family_of, load_network
from platanina_widget.solver.kernel.board import encode_position
from platanina_widget.solver.kernel.rules import encode_rules
from platanina_widget.solver.search.best_first import advance
from platanina_widget.solver.search.memory import new_search
from tests.benchmarks.solver_strength import GAMES

SEEDS = range(1, 21)
CAPACITY = 100_000


def positions_a_second(game):
    rules, generated, seconds = pw.variant(game), 0, 0.0
    for seed in SEEDS:
        start = encode_position(pw.deal(rules, seed))
        began = time.perf_counter()
        search = new_search(
            encode_rules(rules), load_network(family_of(rules), "solver"), start, CAPACITY
        )
        advance(search, 2**62, 2**62)
        seconds += time.perf_counter() - began
        generated += search.state["generated"]
    return generated / seconds


def seconds_to_solve(trace):
    deals = [pw.deal("czworobok", seed) for seed in SEEDS]
    began = time.perf_counter()
    for deal in deals:
        pw.solve(deal, time_limit=None, node_limit=200_000, trace=trace)
    return time.perf_counter() - began


def seconds_to_first_solve(cache):
    script = "import platanina_widget as pw; pw.solve(pw.deal('kwadrat', 1), node_limit=1)"
    environment = os.environ | {"NUMBA_CACHE_DIR": cache}
    began = time.perf_counter()
    subprocess.run([sys.executable, "-c", script], env=environment, check=True, capture_output=True)
    return time.perf_counter() - began


def main():
    pw.warm_up()
    for game in GAMES:
        print(f"{game:<22}{positions_a_second(game) / 1e6:.2f} million positions a second")
    print(f"tracing takes {seconds_to_solve(True) / seconds_to_solve(False):.2f} times as long")
    with tempfile.TemporaryDirectory() as cache:
        for state in ("compiling", "from the cache"):
            print(f"a new process's first solve, {state}: {seconds_to_first_solve(cache):.1f} s")


if __name__ == "__main__":
    main()
