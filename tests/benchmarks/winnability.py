"""The figures of docs/winnability.md.

    python -m tests.benchmarks.winnability FOLDER [--only fair greedy known] [--workers N]

Each survey keeps its results in FOLDER, so a second run carries on, or just prints the tables.
"""

import argparse
from functools import partial
from pathlib import Path

import platanina_widget as pw

READINGS = [
    pw.variant("nowomodny", spaces="stock_first"),
    pw.variant("nowomodny", tableau_build="any_suit", foundation_build="same_suit"),
    pw.variant("nowomodny", tableau_build="other_suit", foundation_build="same_suit"),
    pw.variant("nowomodny", tableau_build="any_suit", foundation_build="any_suit"),
]
GAMES = [*pw.VARIANTS.values(), *READINGS]
# To a solver, Krakowski is Plątanina.
SOLVED_GAMES = [game for game in GAMES if game.fanned]
CONTESTED = [pw.variant(name) for name in ("platanina", "czworobok", "nowomodny")]

SURVEYS = {
    "fair": partial(pw.survey, list(pw.VARIANTS), 200, player=pw.fair_player),
    "greedy": partial(pw.survey, CONTESTED, 200, player=pw.solvers.greedy),
    "known": partial(
        pw.survey,
        SOLVED_GAMES,
        1000,
        solver=partial(pw.solve, time_limit=None, node_limit=300_000),
    ),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", choices=SURVEYS, default=list(SURVEYS))
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)

    found = {}
    for name in options.only:
        path = options.folder / f"{name}.jsonl"
        found[name] = survey = SURVEYS[name](path=path, workers=options.workers)
        seconds = survey.to_pandas().groupby("variant", observed=True).seconds
        print(survey, seconds.median().round(2), sep="\n\n", end="\n\n")
        survey.plot().savefig(options.folder / f"{name}.png", dpi=100)
        if not survey.is_complete:
            return
    if "fair" in found and "greedy" in found:
        print("The fair player's lead over greedy, in points")
        for game in CONTESTED:
            lead = found["fair"].advantage(found["greedy"], game)
            print(f"{100 * lead.low:+6.1f} to {100 * lead.high:+6.1f}  {game.title}")


if __name__ == "__main__":
    main()
