"""A relaxation of the game: easier than the real one, and one in which no move ever does harm.

It forgets where a card goes. A card is shown, then leaves the place where it was dealt, and at
last goes home; counts of cards say when it may. In the real game a move does harm only by coming
before some other move, so here the harm is counted only for pairs of events whose order has been
settled. docs/pruning.md has the argument.

An event is `64 * kind + card`, and a set of events is a mask of cards for each kind.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import product
from typing import Any, TypeAlias

import numpy as np

from ...core import Card, Position
from ...core.rules import Scope
from ...core.stacks import FIRST_PILE, FOUNDATIONS, STOCK, WASTE
from ..kernel.board import CARD_CODES, MAX_CARDS, Array, card_codes

Problem: TypeAlias = Any  # A record of the type PROBLEM.
State: TypeAlias = Any  # A record of the type RELAXED_STATE.

RELAXATION_SCOPE = Scope(
    "pile_count pile_size has_waste passes deals refill_size ranks",
    spaces=("waste_first", "deck_card"),
)

# Kinds come in pairs: one for each copy of a card, or for the first and second to go home.
LEAVES, HOME, SHOWN = 0, 2, 4
KINDS = 6
TWIN = CARD_CODES  # `event ^ TWIN` is the other event of its pair.
EVENTS = KINDS * CARD_CODES
DRAWS = 0  # No card has the code 0, so in a list of events it can stand for a draw.
MAX_VIOLATIONS = 18 * EVENTS

# Below the aces lie cards of rank 0, which have always been home.
_RANK_ZERO = 0x0001_0001_0001_0001

RELAXED_STATE = np.dtype(
    [
        ("done", np.int64, (KINDS,)),  # The events so far.
        ("spaces", np.int16),
        ("waste_top", np.int16),  # An index into `deck`; -1 if the waste is empty.
        # The beam search keeps its notes in the last three.
        ("new_fills", np.int16),
        ("last_fill", np.int32),
        ("place", np.int32),
    ],
    align=True,
)

PROBLEM = np.dtype(
    [
        ("start", RELAXED_STATE),
        ("all_cards", np.int64),
        ("in_deck", np.int64, (2,)),
        ("deck", np.int64, (MAX_CARDS,)),  # The waste from the bottom, then the stock.
        ("deck_size", np.int64),
        ("drawn_after", np.int64, (MAX_CARDS, 2)),  # The cards of `deck` beyond each index.
        ("fills_from_waste", np.bool_),  # The waste may fill a space while the stock lasts.
        ("refills_at_once", np.bool_),  # While the stock lasts, no space waits.
        ("last_cards", np.int64, (2,)),  # The cards at the bottom of a pile.
        ("uncovers", np.int64, (2 * CARD_CODES,)),  # The card beneath, or 0 for a space.
        ("before", np.int64, (EVENTS, KINDS)),  # The events that are settled to come earlier.
        ("ordered", np.int64, (KINDS,)),  # The events that some order puts after another.
        ("waiting", np.int64, (KINDS,)),  # The events that `before` holds back just now.
        ("delayed", np.int64, (KINDS,)),  # Those that it held back when nothing more could happen.
        ("notes_violations", np.bool_),
        ("when_shown", np.int64, (2 * CARD_CODES, KINDS)),  # What had been done by then.
        ("event_count", np.int64),
        ("events", np.int64, (EVENTS + MAX_CARDS,)),  # In order, noted along with the violations.
        ("violation_count", np.int64),
        ("violations", np.int64, (MAX_VIOLATIONS,)),
    ],
    align=True,
)


def has_relaxation(position: Position) -> bool:
    return RELAXATION_SCOPE.covers(position.rules) and not position.deals_left


def has_ordered_deck(position: Position) -> bool:
    """Whether the relaxation can take the order of the stock and the waste into account."""
    return position.rules.refill_size == 1 and not position.passes_left


def numbered_stacks(position: Position) -> list[tuple[int, ...]]:
    """The stacks, with each card as the event in which it leaves. That tells the copies apart."""
    codes, copies = card_codes(position.rules), Counter[str]()

    def numbered(card: Card) -> int:
        copies[card] += 1
        return (copies[card] - 1) * CARD_CODES + codes[card]

    # The foundations come first, so that a copy that is home alone counts as the first.
    stacks = {stack: position.stacks[stack] for stack in FOUNDATIONS}
    stacks |= dict(enumerate(position.stacks))
    numbers = {stack: tuple(map(numbered, cards)) for stack, cards in stacks.items()}
    return [numbers[stack] for stack in sorted(numbers)]


def relax(
    position: Position, *, ignores_deck: bool, freed: Collection[tuple[int, int]] = ()
) -> Array:
    """An array of one problem. A freed card, named by pile and height, gets a pile of its own."""
    rules, stacks = position.rules, numbered_stacks(position)
    problems = np.zeros(1, PROBLEM)
    problem, start = problems[0], problems[0]["start"]
    left, home, shown = (start["done"][kind:] for kind in (LEAVES, HOME, SHOWN))

    def mark(cards: Iterable[int], *sets: Array) -> None:
        for card, masks in product(cards, sets):
            masks[card // CARD_CODES] |= 1 << card % CARD_CODES

    home[:2] = _RANK_ZERO
    for foundation in FOUNDATIONS:
        mark(stacks[foundation], left, home, shown)
    for number, pile in enumerate(stacks[FIRST_PILE:]):
        kept = [card for height, card in enumerate(pile) if (number, height) not in freed]
        problem["uncovers"][kept[1:]] = kept[:-1]
        mark(set(pile) - set(kept[:-1]), shown)
        mark(kept[:1], problem["last_cards"])
        start["spaces"] += not (kept or rules.refills_itself)

    waste, stock = stacks[WASTE], stacks[STOCK][::-1]
    if not rules.has_waste:
        waste, stock = stacks[STOCK], ()
    if ignores_deck:
        mark(waste + stock, shown)
        waste = stock = ()
    deck = waste + stock
    mark(deck, problem["in_deck"], problem["last_cards"])
    problem["deck"][: len(deck)], problem["deck_size"] = deck, len(deck)
    for index, card in enumerate(deck):
        problem["drawn_after"][:index, card // CARD_CODES] |= 1 << card % CARD_CODES
    start["waste_top"] = len(waste) - 1
    problem["fills_from_waste"] = rules.spaces != "stock_first"
    problem["all_cards"] = sum(1 << code for code in card_codes(rules).values())
    return problems
