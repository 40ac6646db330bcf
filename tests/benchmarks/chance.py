"""How well the chance of winning foretells the fair player's finish of weak players' games.

    python -m tests.benchmarks.chance [--games N] [--most N] [--first SEED] [GAME ...]

The seeds must be others than those that tools/calibrate_chance.py fitted the chance to.
"""

import argparse

import numpy as np

import platanina_widget as pw
from platanina_widget.solver.fair.calibration import calibrated
from tools.calibrate_chance import BANDS, band_of, outcomes

LEAST_IN_A_BAND = 400
EASY_GAMES, LOW_CHANCE = ("kwadrat", "cierpliwosc", "jaskinia_salomona", "nowomodny"), 0.65


def merged_bands(pairs):
    """Runs of neighboring bands, from the lowest, each with enough pairs of chance and outcome."""
    runs = [[]]
    for band in range(BANDS):
        if len(runs[-1]) >= LEAST_IN_A_BAND:
            runs.append([])
        runs[-1] += [pair for pair in pairs if band_of(pair[0]) == band]
    if len(runs) > 1 and len(runs[-1]) < LEAST_IN_A_BAND:
        runs[-2:] = [runs[-2] + runs[-1]]
    return runs


def summary(pairs):
    chances, wins = 100 * np.transpose(pairs)
    said, won = chances.mean(), wins.mean()
    band = f"{chances.min():3.0f} to {chances.max():3.0f}%"
    return f"{band}: said {said:4.1f}, won {won:5.1f}, off by {said - won:+5.1f}, of {len(pairs)}"


def report(found_by_game):
    low = []
    for name, found in found_by_game:
        pairs = [(calibrated(pw.variant(name), each.evidence), each.is_won) for each in found]
        print(name, *map(summary, merged_bands(pairs)), sep="\n  ", flush=True)
        low += [pair for pair in pairs if name in EASY_GAMES and pair[0] < LOW_CHANCE]
    if low:
        print("low chances in the easy games", summary(low), sep="\n  ")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", default=list(pw.VARIANTS))
    parser.add_argument("--games", type=int, default=3000)
    parser.add_argument("--most", type=int, default=LEAST_IN_A_BAND, help="positions in a band")
    parser.add_argument("--first", type=int, default=200_001)
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.games)
    games = map(pw.variant, options.names)
    report((rules.name, outcomes(rules, seeds, options.most)) for rules in games)


if __name__ == "__main__":
    main()
