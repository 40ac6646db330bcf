"""Measure how often the games are won, and write the figures into the package.

    python -m tools.publish_figures FOLDER [--afresh [ROLE]] [--take-up GAME POSITIONS]...

It surveys the games that are not published yet, or all of them with --afresh, which may name
the solver or the player alone. Each --take-up searches a game's unknown deals again, with more
positions. FOLDER keeps every deal, so a second run carries on.
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import platanina_widget as pw
from platanina_widget.core.rules import settings_of
from platanina_widget.solver.result import Verdict
from platanina_widget.study.survey.published import (
    FIRST_POSITIONS,
    LATER_MARKS,
    MARKS,
    PUBLISHED_FILE,
)

SEEDS, RELATIVES_SEEDS = range(1, 1001), range(1, 101)
READINGS = [
    pw.variant("cierpliwosc", foundation_build="same_suit"),
    pw.variant("cierpliwosc", kings_in_suit=True),
    pw.variant("nowomodny", spaces="stock_first"),
    pw.variant("nowomodny", tableau_build="any_suit", foundation_build="same_suit"),
    pw.variant("nowomodny", tableau_build="other_suit", foundation_build="same_suit"),
    pw.variant("nowomodny", tableau_build="any_suit", foundation_build="any_suit"),
]


def solve_deals(
    game: pw.Rules, seeds: Iterable[int], positions: int, folder: Path, workers: int | None
) -> dict[int, Verdict]:
    solver = partial(pw.solve, time_limit=None, node_limit=positions)
    path = folder / f"solver-{positions}.jsonl"
    found = pw.survey(game, seeds, solver=solver, path=path, workers=workers)
    if not found.is_complete or found.failures:
        raise SystemExit(found.text())
    return {row.seed: row.verdict for row in found.rows}


def add_solver_figures(deals: dict[str, str], folder: Path, workers: int | None) -> None:
    eight = [game for game in pw.VARIANTS.values() if game.fanned]
    for game in [*eight, *READINGS, *pw.RELATIVES.values()]:
        name, seeds = settings_of(game), RELATIVES_SEEDS if game.name in pw.RELATIVES else SEEDS
        if name not in deals:
            verdicts = solve_deals(game, seeds, FIRST_POSITIONS, folder, workers)
            deals[name] = "".join(MARKS[verdicts[seed]] for seed in seeds)


def take_up(game: pw.Rules, marks: str, positions: int, folder: Path, workers: int | None) -> str:
    unknown = [seed for seed, mark in enumerate(marks, 1) if mark == MARKS["unknown"]]
    found = solve_deals(game, unknown, positions, folder, workers) if unknown else {}
    return "".join(
        LATER_MARKS[found[seed]] if seed in found else mark for seed, mark in enumerate(marks, 1)
    )


def add_player_figures(deals: dict[str, str], folder: Path, workers: int | None) -> None:
    for name in (each for each in pw.VARIANTS if each not in deals):
        found = pw.survey(
            name, SEEDS, player=pw.fair_player, path=folder / "fair.jsonl", workers=workers
        )
        if not found.is_complete or found.failures:
            raise SystemExit(found.text())
        won = {row.seed for row in found.rows if row.won}
        deals[name] = "".join(MARKS["winnable" if seed in won else "unknown"] for seed in SEEDS)


def add_wins_of_player(deals: dict[str, str], played: dict[str, str]) -> None:
    """A deal that the fair player won can be won, although the solver found no line."""
    for name, results in played.items():
        same_game = "platanina" if name == "krakowski" else name
        deals[same_game] = "".join(
            result if mark == MARKS["unknown"] else mark
            for mark, result in zip(deals[same_game], results, strict=True)
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--take-up", nargs=2, action="append", default=[])
    parser.add_argument("--afresh", nargs="?", const="both", choices=["solver", "player", "both"])
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    figures = json.loads(PUBLISHED_FILE.read_text(encoding="utf-8"))
    solver, player = figures["solver"], figures["player"]
    if options.afresh in ("solver", "both"):
        solver["deals"], solver["later_positions"] = {}, {}
    if options.afresh in ("player", "both"):
        player["deals"] = {}
    deals, work = solver["deals"], (options.folder, options.workers)
    before = {role: dict(figures[role]["deals"]) for role in figures}
    add_solver_figures(deals, *work)
    for typed, positions in options.take_up:
        game = pw.variant(typed)
        name = settings_of(game)
        deals[name] = take_up(game, deals[name], int(positions), *work)
        solver["later_positions"][name] = int(positions)
    add_player_figures(player["deals"], *work)
    add_wins_of_player(deals, player["deals"])
    for by_game in (deals, solver["later_positions"]):
        if "platanina" in by_game:
            by_game["krakowski"] = by_game["platanina"]  # They are one game to a solver.
    for role, old in before.items():
        if figures[role]["deals"] != old:
            figures[role]["release"] = pw.__version__
    PUBLISHED_FILE.write_text(json.dumps(figures, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
