"""Calibrate the chance of winning against the fair player's games, and write it into the package.

    python -m tools.calibrate_chance results/fair.jsonl [--games N] [GAME ...]

The file keeps the games, so a second run carries on. The first 1,000 are the published ones.
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

import platanina_widget as pw
from platanina_widget.core.position import replay
from platanina_widget.solver.fair.chance import CALIBRATION_FILE, Evidence, evidence_of
from platanina_widget.solver.kernel.board import Array

EVERY_NTH_POSITION = 5
# Where the games say little, the weights stay near those that leave the network's value as it is.
UNCHANGED, STIFFNESS = np.array([0.0, 1.0, 1.0, 0.0]), 5.0

PlayedGame = tuple[list[pw.Position], bool]
Outcome = tuple[Evidence | bool, bool]  # What a position's chance rests on, and whether it was won.


def fair_games(
    name: str, seeds: Iterable[int], path: Path, workers: int | None = None
) -> Iterator[PlayedGame]:
    """Some positions of each of the fair player's games, and whether it won."""
    deals = [pw.deal(name, seed) for seed in seeds]
    played = pw.contest({"fair": pw.fair_player}, deals, time_limit=600, path=path, workers=workers)
    for case, deal in played.cases.items():
        positions = [deal, *replay(deal, played.line("fair", case))]
        yield positions[::EVERY_NTH_POSITION], positions[-1].is_won


def outcomes_of(games: Iterable[PlayedGame]) -> list[Outcome]:
    return [(evidence_of(each.view()), won) for positions, won in games for each in positions]


def calibration(found: Sequence[Outcome]) -> dict[str, list[float]]:
    weights = {}
    for phase in ("hidden", "open"):
        rows = [
            (*each.terms, won)
            for each, won in found
            if isinstance(each, Evidence) and each.phase == phase
        ]
        table = np.reshape(rows, (-1, len(UNCHANGED) + 1))
        weights[phase] = logistic_regression(table[:, :-1], table[:, -1]).round(3).tolist()
    return weights


def logistic_regression(terms: Array, outcomes: Array) -> Array:
    """By Newton's method, in short steps, since nearly all of some games' outcomes are alike."""
    weights = UNCHANGED
    for _ in range(200):
        chances = 1 / (1 + np.exp(-terms @ weights))
        slope = terms.T @ (outcomes - chances) - STIFFNESS * (weights - UNCHANGED)
        curvature = terms.T * chances * (1 - chances) @ terms + STIFFNESS * np.eye(len(weights))
        weights = weights + np.clip(np.linalg.solve(curvature, slope), -0.2, 0.2)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    parser.add_argument("names", nargs="*", default=list(pw.VARIANTS))
    parser.add_argument("--games", type=int, default=1000)
    options = parser.parse_intermixed_args()
    seeds = range(1, options.games + 1)
    found = json.loads(CALIBRATION_FILE.read_text(encoding="utf-8"))
    for name in (pw.variant(typed).name for typed in options.names):
        found[name] = calibration(outcomes_of(fair_games(name, seeds, options.path)))
    CALIBRATION_FILE.write_text(json.dumps(found, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
