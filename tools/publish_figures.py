"""Measure how often the games are won, and write the figures into the package.

    python -m tools.publish_figures FOLDER [--positions N] [--workers N]

FOLDER keeps every deal, so a second run carries on. With more positions than before, it takes up
the deals that are still unknown.
"""

from __future__ import annotations

import argparse
import json
from functools import partial
from pathlib import Path

import platanina_widget as pw
from platanina_widget.core.rules import settings_of
from platanina_widget.study.survey.published import MARKS, PUBLISHED_FILE

from .calibrate_chance import fair_games

SEEDS = range(1, 1001)
READINGS = [
    pw.variant("cierpliwosc", foundation_build="same_suit"),
    pw.variant("cierpliwosc", kings_in_suit=True),
    pw.variant("nowomodny", spaces="stock_first"),
    pw.variant("nowomodny", tableau_build="any_suit", foundation_build="same_suit"),
    pw.variant("nowomodny", tableau_build="other_suit", foundation_build="same_suit"),
    pw.variant("nowomodny", tableau_build="any_suit", foundation_build="any_suit"),
]


def solver_figures(path: Path, positions: int, workers: int | None) -> dict[str, object]:
    games = [game for game in pw.VARIANTS.values() if game.fanned] + READINGS
    solver = partial(pw.solve, time_limit=None, node_limit=positions)
    found = pw.survey(games, SEEDS, solver=solver, path=path, retry_unknown=True, workers=workers)
    if not found.is_complete or found.failures:
        raise SystemExit(found.text())
    verdicts = found.to_pandas().groupby("variant", observed=True).verdict
    marks = {
        settings_of(game): "".join(MARKS[each] for each in verdicts.get_group(game.name))
        for game in games
    }
    marks["krakowski"] = marks["platanina"]  # To a solver, they are one game.
    return {"name": f"solve(time_limit=None, node_limit={positions})", "deals": marks}


def player_figures(path: Path, workers: int | None) -> dict[str, object]:
    marks = {
        settings_of(game): "".join(
            MARKS["winnable" if won else "unknown"]
            for _, won in fair_games(name, SEEDS, path, workers)
        )
        for name, game in pw.VARIANTS.items()
    }
    return {"name": "fair_player", "deals": marks}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--positions", type=int, default=2_000_000)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    figures = {
        "solver": solver_figures(
            options.folder / "solver.jsonl", options.positions, options.workers
        ),
        "player": player_figures(options.folder / "fair.jsonl", options.workers),
    }
    PUBLISHED_FILE.write_text(json.dumps(figures, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
