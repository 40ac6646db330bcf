"""The figures of reviews in docs/figures.md.

python -m tests.benchmarks.review mistakes|speed|stretch|levels [--deals N] [--first SEED]
"""

import argparse
import math
import random
import time
from collections import Counter, defaultdict
from itertools import count, islice
from statistics import mean, median, quantiles, stdev

import platanina_widget as pw
from platanina_widget.solver.engines import engine_for
from platanina_widget.solver.fair.levels import grade
from platanina_widget.solver.limits import run_slices
from platanina_widget.solver.verdicts import Line, verdicts
from platanina_widget.study.review.running import build_review
from tools.weak_players import weak_game

ENGINE = engine_for(pw.Rules())
FINISHES = 40


def fair_game(seed):
    game = pw.Game("platanina", seed)
    game.play(pw.fair_player(game.start).moves)
    return game


def games_in_turn(seeds):
    names = list(pw.VARIANTS)
    return (weak_game(names[seed % len(names)], seed) for seed in seeds)


def mistakes(seeds, deals):
    """The fair player finishes both moves of that many mistakes, on the same unknown cards."""
    claimed, measured = [], []
    for game in games_in_turn(seeds):
        found = pw.review(game, time_limit=0, progress=False).mistakes
        if not (estimated := [each for each in found if each.cost is not None]):
            continue
        mistake = random.Random(game.seed).choice(estimated)
        # Other deals of the unknown cards than any that the review has tried.
        ways = map(game.position_at(mistake.step).view().sample, range(1000, 1000 + FINISHES))
        gaps = [wins(way.after(mistake.better)) - wins(way.after(mistake.move)) for way in ways]
        claimed.append(100 * mistake.cost)
        measured.append(100 * mean(gaps))
        print(game, f"move {mistake.step + 1}: {claimed[-1]:.0f}, {measured[-1]:.0f}", flush=True)
        if len(claimed) == deals:
            break
    error = stdev(measured) / math.sqrt(deals)
    print(f"claimed {mean(claimed):.1f} points, measured {mean(measured):.1f} ± {2 * error:.1f}")


def wins(position):
    return int(pw.fair_player(position).verdict == "winnable")


def speed(seeds, deals):
    """The seconds until a review first draws its graph, has the whole curve, and has mistakes."""
    stages = {
        "a graph": lambda review: True,
        "the whole curve": lambda review: not any(map(math.isnan, review.chances)),
        "the mistakes": lambda review: review.is_estimated,
    }
    times = defaultdict(list)
    for game in islice(games_in_turn(seeds), deals):
        verdicts.clear()
        updates, began = [], time.perf_counter()

        def note(review, updates=updates, began=began):
            updates.append((time.perf_counter() - began, review))

        run_slices(build_review(ENGINE, Line.of(game, game.step), 0, note))
        for stage, is_reached in stages.items():
            times[stage].append(next(seconds for seconds, it in updates if is_reached(it)))
    for stage, seconds in times.items():
        ninth, most = quantiles(seconds, n=10)[-1], max(seconds)
        print(f"{stage}: median {median(seconds):.1f} s, 90% {ninth:.1f} s, slowest {most:.1f} s")


def stretch(seeds, deals):
    lost = (game for game in map(fair_game, seeds) if game.status != "won")
    winnable = (g for g in lost if pw.solve(g.start, time_limit=2).verdict == "winnable")
    gaps = []
    for game in islice(winnable, deals):
        verdicts.clear()
        last = pw.review(game, progress=False)
        lost_at = game.step + 1 if last.first_lost is None else last.first_lost
        gaps.append(lost_at - (-1 if last.last_winnable is None else last.last_winnable))
        print(game, last.last_winnable, last.first_lost, [m.kind for m in last.moments], flush=True)
    print(f"moves that may have lost it: quartiles {quantiles(gaps)} of {sorted(gaps)}")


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
    measures = {each.__name__: each for each in (mistakes, speed, stretch, levels)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--deals", type=int, default=20)
    parser.add_argument("--first", type=int, default=5001)
    options = parser.parse_args()
    pw.warm_up()
    measures[options.measure](count(options.first), options.deals)


if __name__ == "__main__":
    main()
