"""The chance of winning under perfect fair play, for a tiny game whose stock alone is hidden."""

from collections import Counter
from functools import cache

import platanina_widget as pw


def laid_out(position, stock=()):
    """The same table with these cards next, and the rest of the stock in a standard order."""
    places = {name: getattr(position, name) for name in ("piles", "foundations", "waste")}
    return pw.Position.build(position.rules, **places, stock=stock)


def takes_from_stock(position, move):
    return len(position.after(move).stock) < len(position.stock)


def exact_chance_after(position, move):
    if not takes_from_stock(position, move):
        return exact_chance(laid_out(position.after(move)))
    total = sum(
        copies * exact_chance(laid_out(laid_out(position, [card]).after(move)))
        for card, copies in Counter(position.stock).items()
    )
    return total / len(position.stock)


@cache
def exact_chance(start):
    """Try every line up to the next card of the stock, and average over that card."""
    best, reached, seen = 0, [start], {start.key()}
    for position in reached:
        if position.is_won or best == 1:
            return 1
        for move in position.legal_moves():
            if takes_from_stock(position, move):
                best = max(best, exact_chance_after(position, move))
            elif (child := position.after(move)).key() not in seen:
                seen.add(child.key())
                reached.append(child)
    return best
