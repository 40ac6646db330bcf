"""What each habit of docs/play.md is worth to a simple player that does not peek.

    python -m tests.benchmarks.habits [GAME] [--deals N]

The player is surveyed with all the habits, with each one left out, and with none.
"""

import argparse
from functools import partial

import platanina_widget as pw

HABITS = ("move_in_piles", "use_waste", "spare_own_suit", "home_first", "save_lone_cards")
NEVER, WHEN_STOCK_IS_OUT, DRAW, BUILD, HOME = 0, 0.5, 1, 5, 10


def fits(parent, card):
    return parent.suit == card.suit and parent.rank == card.rank + 1


def liking(view, move, habits):
    if move.kind != "card":
        return DRAW
    if move.target == "f":
        return HOME if "home_first" in habits else BUILD - 1
    card, pile = view.card(move), view.piles[int(move.target[1:]) - 1]
    under = None if move.source == "w" else view.piles[int(move.source[1:]) - 1][:-1]
    if under and fits(under[-1], card):
        return NEVER  # It could go to and fro for ever.
    if ("use_waste" if under is None else "move_in_piles") not in habits:
        return WHEN_STOCK_IS_OUT
    buries_own_suit = any(each.suit == card.suit and each.rank < card.rank for each in pile)
    waits = ("spare_own_suit" in habits and buries_own_suit) or (
        "save_lone_cards" in habits and under == ()
    )
    return WHEN_STOCK_IS_OUT if waits and view.stock else BUILD


def choose(view, habits):
    likings = {move: liking(view, move, habits) for move in view.legal_moves()}
    return max(likings, key=likings.get) if any(likings.values()) else None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="kwadrat")
    parser.add_argument("--deals", type=int, default=2000)
    options = parser.parse_args()

    def survey(habits):
        player = partial(choose, habits=habits)
        return pw.survey(options.game, options.deals, player=player, fair=True, progress=False)

    full = survey(HABITS)
    print(f"all habits: {full.rate().share:.1%}")
    for left_out in [*([habit] for habit in HABITS), HABITS]:
        rest = survey(tuple(habit for habit in HABITS if habit not in left_out))
        gap = full.advantage(rest)
        worth = f"{100 * gap.low:.1f} to {100 * gap.high:.1f} points"
        print(f"without {', '.join(left_out)}: {rest.rate().share:.1%}, worth {worth}", flush=True)


if __name__ == "__main__":
    main()
