"""What each effort of the fair player wins and costs, beside an effort of 1 on the same deals.

python -m tests.benchmarks.effort platanina --seeds 1001 3000 --efforts 0.01 0.1 3 10
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import platanina_widget as pw
from platanina_widget.study.survey.intervals import difference_of, rate_of

DEALS_BETWEEN_REPORTS = 100


def play(game, efforts, seed):
    """Each effort's outcome on one deal, and its seconds of processor time."""
    pw.warm_up()
    played = {}
    for effort in efforts:
        began = time.process_time()
        is_won = pw.fair_player(pw.deal(game, seed), effort=effort).verdict == "winnable"
        played[effort] = is_won, time.process_time() - began
    return played


def report(deals):
    print(f"{len(deals)} deals")
    usual, usual_seconds = zip(*(deal[1] for deal in deals), strict=True)
    for effort in deals[0]:
        outcomes, seconds = zip(*(deal[effort] for deal in deals), strict=True)
        gain = difference_of(zip(outcomes, usual, strict=True))
        share, usual_share = rate_of(outcomes).share, rate_of(usual).share
        print(
            f"  effort {effort:g}: wins {share:.1%}, a gain of {100 * (share - usual_share):.1f}"
            f" points ({100 * gain.low:.1f} to {100 * gain.high:.1f}),"
            f" in {sum(seconds) / len(deals):.2f} s a game,"
            f" {sum(seconds) / sum(usual_seconds):.2f} times as long",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--seeds", type=int, nargs=2, default=(1001, 1100))
    parser.add_argument("--efforts", type=float, nargs="+", default=[10])
    options = parser.parse_args()
    seeds, deals = range(options.seeds[0], options.seeds[1] + 1), []
    with ProcessPoolExecutor() as pool:
        for deal in pool.map(partial(play, options.game, sorted({1, *options.efforts})), seeds):
            deals.append(deal)
            if len(deals) % DEALS_BETWEEN_REPORTS == 0 or len(deals) == len(seeds):
                report(deals)


if __name__ == "__main__":
    main()
