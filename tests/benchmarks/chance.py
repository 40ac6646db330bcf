"""How well the chance of winning foretells the fair player's games, and how long it takes.

    python -m tests.benchmarks.chance results/fair.jsonl [--games N] [--fresh SEED] [GAME ...]

Each half of the games is foretold by a calibration fitted on the other half. With --fresh, the
package's calibration foretells the games from that seed on, which it must not have been fitted to.
The file keeps the games, so a second run carries on.
"""

import argparse
import time
from pathlib import Path

import numpy as np

import platanina_widget as pw
from platanina_widget.solver.fair.chance import _calibration, calibrated
from tools.calibrate_chance import calibration, fair_games, outcomes_of


def report(name, games, is_fresh):
    halves = [outcomes_of(games[first::2]) for first in (0, 1)]
    chances, outcomes, times = [], [], []
    fitted = [_calibration()[name]] * 2 if is_fresh else map(calibration, halves[::-1])
    for half, weights in zip(halves, fitted, strict=True):
        for found, won in half:
            is_sure = isinstance(found, bool)
            chances.append(float(found) if is_sure else calibrated(found, weights[found.phase]))
            outcomes.append(won)
    for view in (position.view() for positions, _ in games[:50] for position in positions):
        began = time.process_time()
        pw.chance_of_winning(view)
        times.append(1000 * (time.process_time() - began))
    tenths = np.array_split(np.argsort(chances), 10)
    gaps = [100 * (np.take(chances, n).mean() - np.take(outcomes, n).mean()) for n in tenths]
    median, nearly_all = np.percentile(times, [50, 99])
    print(f"{name:20}", *(f"{gap:+5.1f}" for gap in gaps), f"{median:7.1f} {nearly_all:5.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("path", type=Path)
    parser.add_argument("names", nargs="*", default=list(pw.VARIANTS))
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--fresh", type=int, metavar="SEED")
    options = parser.parse_intermixed_args()
    first = options.fresh or 1
    pw.warm_up()
    print("Predicted minus won, in points, for each tenth; then the median and 99% of the ms")
    for name in options.names:
        games = fair_games(name, range(first, first + options.games), options.path)
        report(name, list(games), bool(options.fresh))


if __name__ == "__main__":
    main()
