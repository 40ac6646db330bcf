"""Whether a game can still get anywhere. docs/rules.md defines "stuck"."""

from __future__ import annotations

from .cards import Card
from .movegen import (
    deck_source,
    is_between_piles,
    legal_moves,
    may_fill_space,
    parents,
    wanted_home,
)
from .stacks import FIRST_PILE, STOCK, WASTE, AnyPlacement

MAX_POSITIONS_SEARCHED = 500


def is_stuck(view: AnyPlacement) -> bool:
    """True if the game is not won, and every line only rearranges the piles' known cards.

    An environment asks this after many of its steps. So it moves bare piles, and not positions, and
    looks only at what each move uncovers.
    """
    if view.is_won or not all(map(is_between_piles, legal_moves(view))):
        return False
    ways_on, is_space_a_way_on = _ways_on(view)
    fits, fills_spaces = parents(view.rules.tableau_build), may_fill_space(view.rules, FIRST_PILE)
    start = view.stacks[FIRST_PILE:]
    reached, waiting = {start}, [start]
    while waiting:
        piles = waiting.pop()
        places: dict[Card | None, list[int]] = {}  # The piles by their top cards. None is a space.
        for number, pile in enumerate(piles):
            places.setdefault(pile[-1] if pile else None, []).append(number)
        spaces = places.pop(None, []) if fills_spaces else []
        for card, sources in places.items():
            if card is None or (not spaces and fits[card].isdisjoint(places)):
                continue
            targets = [each for parent in fits[card] for each in places.get(parent, ())] + spaces
            for source in sources:
                left = piles[source][:-1]
                if left[-1] in ways_on if left else is_space_a_way_on:
                    return False
                for target in targets:
                    moved = list(piles)
                    moved[source], moved[target] = left, (*piles[target], card)
                    if (following := tuple(moved)) not in reached:
                        reached.add(following)
                        waiting.append(following)
        if len(reached) > MAX_POSITIONS_SEARCHED:
            return False
    return True


def _ways_on(view: AnyPlacement) -> tuple[set[Card | None], bool]:
    """The cards that let the game go on once they are uncovered, and whether a space does."""
    rules, stacks = view.rules, view.stacks
    cards: set[Card | None] = {None, *wanted_home(view)}
    source = deck_source(rules)
    if playable := stacks[source] and stacks[source][-1]:
        cards |= parents(rules.tableau_build)[playable]
    if rules.refills_itself:
        return cards, bool(stacks[STOCK] or stacks[WASTE])
    return cards, bool(playable) and may_fill_space(rules, source)
