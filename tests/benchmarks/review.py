"""The figures of reviews in docs/figures.md.

python -m tests.benchmarks.review mistakes|stretch|levels [--deals N] [--first SEED]
"""

import argparse
import random
import time
from collections import Counter, defaultdict
from itertools import count, islice
from statistics import quantiles

import platanina_widget as pw
from platanina_widget.solver.engines import engine_for
from platanina_widget.solver.fair.levels import grade
from platanina_widget.solver.limits import run_slices
from platanina_widget.solver.verdicts import Line, verdicts
from platanina_widget.study.review.moments import find_mistakes
from platanina_widget.study.review.running import build_review

ENGINE = engine_for(pw.Rules())


def fair_game(seed):
    game = pw.Game("platanina", seed)
    game.play(pw.fair_player(game.start).moves)
    return game


def random_game(seed):
    game, rng = pw.Game("platanina", seed), random.Random(seed)
    while game.step < 150 and game.position.legal_moves():
        game.play(rng.choice(game.position.legal_moves()))
    return game


def mistakes(seeds, deals):
    for player in (fair_game, random_game):
        games = [player(seed) for seed in islice(seeds, deals)]
        found = [len(run_slices(find_mistakes(ENGINE, Line.of(game, game.step)))) for game in games]
        print(
            f"{player.__name__}: {sum(found)} mistakes, in {sum(map(bool, found))} of {deals} games"
        )


def stretch(seeds, deals):
    lost = (game for game in map(fair_game, seeds) if game.status != "won")
    winnable = (g for g in lost if pw.solve(g.start, time_limit=2).verdict == "winnable")
    gaps, graphs, judged = [], [], []
    for game in islice(winnable, deals):
        verdicts.clear()
        updates, began = [], time.perf_counter()

        def note(review, updates=updates, began=began):
            updates.append((time.perf_counter() - began, review))

        run_slices(build_review(ENGINE, Line.of(game, game.step), 30, note))
        last = updates[-1][1]
        lost_at = game.step + 1 if last.first_lost is None else last.first_lost
        gaps.append(lost_at - (-1 if last.last_winnable is None else last.last_winnable))
        graphs.append(updates[0][0])
        judged.append(updates[1][0])
        print(game, last.last_winnable, last.first_lost, [m.kind for m in last.moments], flush=True)
    print(f"moves that may have lost it: quartiles {quantiles(gaps)} of {sorted(gaps)}")
    print(f"the slowest graph: {max(graphs):.1f} s, and its mistakes: {max(judged):.1f} s")


def levels(seeds, deals):
    """Another player checks the levels: one that follows the hints, but slips now and then."""
    found = defaultdict(Counter)
    for seed in islice(seeds, deals):
        position, rng = pw.deal("platanina", seed), random.Random(seed)
        if level := run_slices(grade(ENGINE, position)):
            while move := pw.fair_player(position.view(), effort=0.03):
                slips = rng.random() < 0.03
                position = position.after(rng.choice(position.legal_moves()) if slips else move)
            found[level][position.is_won] += 1
    for level, won in found.items():
        print(f"{level}: {won[True]} of {won.total()} won")


def main():
    measures = {each.__name__: each for each in (mistakes, stretch, levels)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--deals", type=int, default=20)
    parser.add_argument("--first", type=int, default=5001)
    options = parser.parse_args()
    pw.warm_up()
    measures[options.measure](count(options.first), options.deals)


if __name__ == "__main__":
    main()
