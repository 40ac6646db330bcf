"""Fit the chance of winning to weak players' games, and write its weights into the package.

    python -m tools.calibrate_chance [--games N] [--most N] [GAME ...]

The fair player finishes some positions of each game, and the chance is fitted to whether it won.
"""

from __future__ import annotations

import argparse
import json
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

import platanina_widget as pw
from platanina_widget.solver.engines import engine_for
from platanina_widget.solver.fair.calibration import (
    CALIBRATION_FILE,
    Evidence,
    calibrated,
    evidence_from,
)
from platanina_widget.solver.fair.chance import evidence_for
from platanina_widget.solver.kernel.board import Array

from .weak_players import weak_game

FIRST_SEED = 100_001
BANDS = 10
POSITIONS_A_GAME = 24
# Where a game gives few positions, its weights stay near these, which are typical of the others.
USUAL_WEIGHTS = {
    "many_unknown": [0.0, 1.0, 1.0, 0.0, 0.0],
    "few_unknown": [-0.5, 1.0, 0.5, 0.0, 3.0],
    "all_known": [-1.2, 1.5, 0.2, 0.0, 0.0],
}
STIFFNESS = 0.5
# A better value must never give a lower chance, so the second and third may not be negative.
LEAST_WEIGHTS = [-np.inf, 0, 0, -np.inf, -np.inf]


class Outcome(NamedTuple):
    """What a position's estimate rests on, and whether the fair player went on to win."""

    seed: int
    evidence: Evidence
    is_won: bool


def band_of(chance: float) -> int:
    return min(int(chance * BANDS), BANDS - 1)


def outcomes(rules: pw.Rules, seeds: Iterable[int], most: int) -> Iterator[Outcome]:
    """From each game, one position in each band of the chance, until that band has `most`.

    Rare chances so get as many positions as common ones. A proved chance needs no trial.
    """
    engine, filled = engine_for(rules), Counter[int]()
    for seed in seeds:
        game, tried, taken = weak_game(rules, seed), set(), set()
        for step in random.Random(seed).choices(range(game.step + 1), k=POSITIONS_A_GAME):
            view = game.position_at(step).view()
            # The network alone tells, at a hundredth of the cost, which band is likely.
            value = engine.run(engine.estimate(view))
            likely = band_of(calibrated(rules, evidence_from(view, value, None)))
            if likely in tried or filled[likely] >= most:
                continue
            tried.add(likely)
            evidence = engine.run(evidence_for(engine, view))
            if not isinstance(evidence, Evidence):
                continue
            if (band := band_of(calibrated(rules, evidence))) not in taken and filled[band] < most:
                taken.add(band)
                filled[band] += 1
                result = pw.fair_player(game.position_at(step))
                yield Outcome(seed, evidence, result.verdict == "winnable")


def calibration(found: Sequence[Outcome]) -> dict[str, list[float]]:
    weights = {}
    for phase, usual in USUAL_WEIGHTS.items():
        rows = [(*it.terms, it.bound, is_won) for _, it, is_won in found if it.phase == phase]
        table = np.reshape(rows, (-1, len(usual) + 2))
        fitted = logistic_regression(table[:, :-2], table[:, -2], table[:, -1], np.array(usual))
        weights[phase] = np.maximum(fitted, LEAST_WEIGHTS).round(3).tolist()
    return weights


def logistic_regression(terms: Array, bounds: Array, wins: Array, usual: Array) -> Array:
    """By Newton's method, in short steps, since nearly all of some games' outcomes are alike."""
    weights = usual
    for _ in range(200):
        shares = 1 / (1 + np.exp(-terms @ weights))
        slope = terms.T @ (wins - bounds * shares) - STIFFNESS * (weights - usual)
        curvature = terms.T * bounds * shares * (1 - shares) @ terms
        step = np.linalg.solve(curvature + STIFFNESS * np.eye(len(weights)), slope)
        weights = weights + step / max(5 * np.abs(step).max(), 1)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(pw.VARIANTS))
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--most", type=int, default=200, help="positions in a band")
    options = parser.parse_args()
    seeds = range(FIRST_SEED, FIRST_SEED + options.games)
    for rules in map(pw.variant, options.names):
        weights = calibration(list(outcomes(rules, seeds, options.most)))
        stored = json.loads(CALIBRATION_FILE.read_text(encoding="utf-8")) | {rules.name: weights}
        CALIBRATION_FILE.write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
