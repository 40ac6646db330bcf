"""Whether a game can still get anywhere. docs/rules.md defines "stuck"."""

from __future__ import annotations

from collections import deque
from functools import cache
from itertools import compress, count

from .cards import Card
from .movegen import deck_source, may_fill_space, parents, stock_move, wanted_home
from .stacks import FIRST_PILE, STOCK, WASTE, AnyPlacement

MAX_POSITIONS_SEARCHED = 500


def is_stuck(view: AnyPlacement) -> bool:
    """True if the game is not won, and every line only rearranges the piles' known cards.

    An environment asks this after many of its steps. So it moves bare piles, and not positions, and
    looks only at what each move uncovers.
    """
    rules, start, wanted = view.rules, view.piles, wanted_home(view)
    if stock_move(view) or not wanted:  # No card is wanted once the game is won.
        return False
    fits = _takers(rules.tableau_build, may_fill_space(rules, FIRST_PILE))
    deck = view.stacks[deck_source(rules)]
    playable = deck[-1] if deck else None
    # The game goes on once an unknown card (None) or one of these is uncovered.
    ways_on = {None, *wanted, *(fits[playable] if playable else ())}
    if rules.refills_itself:
        is_space_a_way_on = bool(view.stacks[STOCK] or view.stacks[WASTE])
    else:
        is_space_a_way_on = bool(playable) and may_fill_space(rules, deck_source(rules))
    if playable in wanted or any(it[-1] in ways_on if it else is_space_a_way_on for it in start):
        return False
    reached, waiting = {start}, deque([start])
    while waiting:
        piles = waiting.popleft()  # Breadth first, since a way on is usually near.
        tops = [pile[-1] if pile else None for pile in piles]  # Here None is a space.
        showing = set(tops)
        for source, card in enumerate(tops):
            if card is None or (takers := fits[card]).isdisjoint(showing):
                continue
            left = piles[source][:-1]
            if left[-1] in ways_on if left else is_space_a_way_on:
                return False
            for target in compress(count(), map(takers.__contains__, tops)):
                moved = list(piles)
                moved[source], moved[target] = left, (*piles[target], card)
                if (following := tuple(moved)) not in reached:
                    reached.add(following)
                    waiting.append(following)
        if len(reached) > MAX_POSITIONS_SEARCHED:
            return False
    return True


@cache
def _takers(tableau_build: str, fills_spaces: bool) -> dict[Card, frozenset[Card | None]]:
    """For a pile's card, the top cards that it may move to. None is a space."""
    space = [None] if fills_spaces else []
    return {card: frozenset([*tops, *space]) for card, tops in parents(tableau_build).items()}
