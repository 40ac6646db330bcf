"""How well the chance of winning foretells the fair player's games, and how long it takes.

    python -m tests.benchmarks.chance games.jsonl [--games N] [GAME ...]

The file keeps the games, so a second run carries on.
"""

import argparse
import time
from pathlib import Path

import numpy as np

import platanina_widget as pw
from tools.calibrate_chance import fair_games


def report(name, games):
    chances, outcomes, times = [], [], []
    for positions, won in games:
        for view in (position.view() for position in positions):
            began = time.process_time()
            chances.append(pw.chance_of_winning(view).value)
            times.append(1000 * (time.process_time() - began))
            outcomes.append(won)
    tenths = np.array_split(np.argsort(chances), 10)
    gaps = [100 * (np.take(chances, n).mean() - np.take(outcomes, n).mean()) for n in tenths]
    median, nearly_all = np.percentile(times, [50, 99])
    print(f"{name:20}", *(f"{gap:+5.1f}" for gap in gaps), f"{median:7.1f} {nearly_all:5.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("path", type=Path)
    parser.add_argument("names", nargs="*", default=list(pw.VARIANTS))
    parser.add_argument("--games", type=int, default=1000)
    options = parser.parse_args()
    pw.warm_up()
    print("Predicted minus won, in points, for each tenth; then the median and 99% of the ms")
    for name in options.names:
        report(name, fair_games(name, range(1, options.games + 1), options.path))


if __name__ == "__main__":
    main()
