"""How many deals the solver decides in a given time, game by game.

Run: python -m tests.benchmarks.solver_strength [--seconds 1] [--workers 1] [GAME ...]
"""

import argparse
import json
import statistics
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import platanina_widget as pw

# Krakowski plays as Plątanina does, for a solver that sees every card.
GAMES = [name for name in pw.VARIANTS if name != "krakowski"]
SHARED_WITH_SOLVITAIRE = ["czworobok(spaces=any_card)", "czworobok(spaces=any_card, pile_count=10)"]
READINGS = [
    "cierpliwosc(foundation_build=same_suit)",
    "nowomodny(foundation_build=same_suit, tableau_build=any_suit)",
]


def solvitaire_verdict(binary, position, seconds, streamliners):
    def named(cards):
        return [f"{card.rank}{card.suit}" for card in cards]

    rules = {
        "tableau piles": {"count": len(position.piles), "build policy": "same-suit"},
        "stock": {"size": len(position.stock)},
        "two decks": True,
        "max rank": position.rules.ranks,
    }
    deal = {"tableau piles": list(map(named, position.piles)), "stock": named(position.stock[::-1])}
    with tempfile.TemporaryDirectory() as folder:
        rules_file, deal_file = Path(folder, "rules.json"), Path(folder, "deal.json")
        rules_file.write_text(json.dumps(rules))
        deal_file.write_text(json.dumps(deal))
        options = ["--custom-rules", rules_file, "--timeout", str(round(seconds * 1000))]
        command = [binary, *options, "--streamliners", streamliners, "--classify", deal_file]
        answer = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    verdicts = {"solved": "winnable", "unsolvable": "unwinnable", "timed-out": "unknown"}
    return verdicts[answer.strip().split(", ")[-1]]


def report(name, verdicts, note=""):
    counts = Counter(verdicts)
    columns = "".join(f"{counts[each]:>8}" for each in ("winnable", "unwinnable", "unknown"))
    print(f"{name:<62}{columns}  {note}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES + READINGS + SHARED_WITH_SOLVITAIRE)
    parser.add_argument("--seconds", type=float, default=1.0)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--seeds", type=int, nargs=2, default=(1, 100), metavar=("FIRST", "LAST"))
    parser.add_argument("--solvitaire", type=Path, help="its binary, to run it beside ours")
    parser.add_argument("--streamliners", default="none", help="passed on to Solvitaire")
    options = parser.parse_args()
    seeds = range(options.seeds[0], options.seeds[1] + 1)

    pw.warm_up()
    print(f"{'':<62}{'won':>8}{'lost':>8}{'open':>8}")
    for game in options.games:
        deals = [pw.deal(game, seed) for seed in seeds]
        results = [pw.solve(d, time_limit=options.seconds, workers=options.workers) for d in deals]
        median = statistics.median(result.seconds for result in results)
        left = [seed for seed, r in zip(seeds, results, strict=True) if r.verdict == "unknown"]
        note = f"median {1000 * median:.0f} ms" + (f", open: {left}" if 0 < len(left) < 25 else "")
        report(game, [result.verdict for result in results], note)
        if options.solvitaire and game in SHARED_WITH_SOLVITAIRE:
            theirs = [
                solvitaire_verdict(options.solvitaire, deal, options.seconds, options.streamliners)
                for deal in deals
            ]
            report("  Solvitaire", theirs)
            for seed, ours, verdict in zip(seeds, results, theirs, strict=True):
                if {ours.verdict, verdict} == {"winnable", "unwinnable"}:
                    raise SystemExit(f"The solvers contradict each other on seed {seed}")


if __name__ == "__main__":
    main()
