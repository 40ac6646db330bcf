"""The loose game: easier than the real one, and one in which no move ever does harm.

It forgets where a card goes. A card is shown, then leaves the place where it was dealt, and at
last goes home; counts of cards say when it may. In the real game a move does harm only by coming
before some other move, so here the harm is counted only for pairs of events whose order has been
settled. docs/pruning.md has the argument.

An event is `64 * kind + card`, and a set of events is a mask of cards for each kind.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from typing import Any, TypeAlias

import numpy as np

from ...core import Position
from .board import CARD_CODES, MAX_CARDS, Array, card_codes
from .jit import compiled, inlined, lowest_bit

Deal: TypeAlias = Any  # A record of the type DEAL.
Table: TypeAlias = Any  # A record of the type TABLE.

# Kinds come in pairs: one for each copy of a card, or for the first and second to go home.
LEAVES, HOME, SHOWN = 0, 2, 4
KINDS = 6
TWIN = CARD_CODES  # `event ^ TWIN` is the other event of its pair.
EVENTS = KINDS * CARD_CODES
MAX_CLASHES = 18 * EVENTS

# Below the aces lie cards of rank 0, which have always been home.
_RANK_ZERO = 0x0001_0001_0001_0001

TABLE = np.dtype(
    [
        ("done", np.int64, (KINDS,)),  # The events so far.
        ("spaces", np.int32),
        ("waste_top", np.int32),  # An index into `deck`; -1 if the waste is empty.
        ("last_fill", np.int32),
    ],
    align=True,
)

DEAL = np.dtype(
    [
        ("start", TABLE),
        ("all_cards", np.int64),
        ("in_deck", np.int64, (2,)),
        ("deck", np.int64, (MAX_CARDS,)),  # The waste from the bottom, then the stock.
        ("deck_size", np.int64),
        ("fills_from_waste", np.bool_),  # Even while the stock lasts.
        ("uncovers", np.int64, (2 * CARD_CODES,)),  # The card beneath, or 0 for a space.
        ("before", np.int64, (EVENTS, KINDS)),  # The events that are settled to come earlier.
        ("delayed", np.int64, (KINDS,)),  # The events that `before` has held back.
        ("is_watched", np.bool_),
        ("when_shown", np.int64, (2 * CARD_CODES, KINDS)),  # What had been done by then.
        ("clash_count", np.int64),
        ("clashes", np.int64, (MAX_CLASHES,)),
    ],
    align=True,
)


def has_loose_game(position: Position) -> bool:
    rules = position.rules
    return (
        rules.tableau_build == rules.foundation_build == "same_suit"
        and rules.spaces != "any_card"
        and not (rules.king_foundations or position.deals_left)
    )


def has_ordered_deck(position: Position) -> bool:
    """Whether the loose game can take the order of the stock and the waste into account."""
    return position.rules.refill_size == 1 and not position.passes_left


def encode_deal(
    position: Position, *, frees_deck: bool, freed: Collection[tuple[int, int]] = ()
) -> Array:
    """An array of one deal. A freed card, named by pile and height, gets a pile of its own."""
    rules, codes, copies = position.rules, card_codes(position.rules), Counter[str]()
    deals = np.zeros(1, DEAL)
    deal, start = deals[0], deals[0]["start"]

    left, home, shown = (start["done"][kind:] for kind in (LEAVES, HOME, SHOWN))

    def numbered(card: Any, *sets: Array) -> int:
        copy = copies[card]
        copies[card] += 1
        for cards in sets:
            cards[copy] |= 1 << codes[card]
        return copy * CARD_CODES + codes[card]

    home[:2] = _RANK_ZERO
    for foundation in position.foundations:
        for card in foundation:
            numbered(card, left, home, shown)
    for number, pile in enumerate(position.piles):
        top = 0
        for height, card in enumerate(pile):
            if (number, height) in freed:
                numbered(card, shown)
            else:
                beneath, top = top, numbered(card)
                deal["uncovers"][top] = beneath
        if top:
            shown[top // CARD_CODES] |= 1 << top % CARD_CODES
        else:
            start["spaces"] += 1

    waste, stock = position.waste, position.stock
    if not rules.has_waste:
        waste, stock = stock[::-1], ()
    deck = [numbered(card, shown if frees_deck else deal["in_deck"]) for card in waste + stock]
    deal["deck"][: len(deck)] = deck
    deal["deck_size"] = 0 if frees_deck else len(deck)
    start["waste_top"] = -1 if frees_deck else len(waste) - 1
    deal["fills_from_waste"] = rules.spaces != "stock_first"
    deal["all_cards"] = sum(1 << code for code in codes.values())
    return deals


@compiled
def settle(deal: Deal, table: Table) -> None:
    """Let everything happen that can."""
    done = table.done
    is_changing = True
    while is_changing:
        is_changing = False
        has_a_place = done[HOME] << 1 | (done[SHOWN] | done[SHOWN + 1]) >> 1
        for kind in range(SHOWN):
            if kind < HOME:
                cards = done[SHOWN + kind] & has_a_place & ~done[kind]
            else:
                left = done[0] | done[1] if kind == HOME else done[0] & done[1] & done[HOME]
                cards = left & done[kind] << 1 & ~done[kind]
            while cards:
                event = kind * CARD_CODES + lowest_bit(cards)
                cards &= cards - 1
                if _may_happen(deal, table, event):
                    is_changing = True
                    add(done, event)
                    if kind < HOME and deal.uncovers[event]:
                        _show(deal, table, deal.uncovers[event])
                    elif kind < HOME:
                        table.spaces += 1
        while table.waste_top >= 0 and _may_happen(deal, table, deal.deck[table.waste_top]):
            is_changing = True
            add(done, _lift_waste_top(deal, table))


@inlined
def draw(deal: Deal, table: Table, index: int) -> None:
    table.waste_top = index
    if _has_a_place(table.done, deal.deck[index], deal.start.done):
        settle(deal, table)


@inlined
def may_fill(deal: Deal, table: Table, drawn: int) -> bool:
    """Whether the waste's top card may go into a space, when `drawn` is the newest card."""
    is_allowed = deal.fills_from_waste or table.waste_top == drawn
    return bool(table.spaces and table.waste_top >= 0 and is_allowed)


@compiled
def fill_space(deal: Deal, table: Table) -> None:
    table.spaces -= 1
    _lift_waste_top(deal, table)
    settle(deal, table)


@compiled
def wins_without_stock(deal: Deal, table: Table) -> bool:
    """Play to the end. With the stock gone, there is no reason to keep a space."""
    while table.spaces and table.waste_top >= 0:
        fill_space(deal, table)
    return bool(table.done[HOME + 1] & deal.all_cards == deal.all_cards)


@inlined
def add(events: Array, event: int) -> None:
    events[event >> 6 & 7] |= 1 << (event & 63)


@inlined
def has(events: Array, event: int) -> int:
    return int(events[event >> 6 & 7] >> (event & 63) & 1)


@inlined
def _copies(events: Array, kind: int, card: int) -> int:
    return int((events[kind] >> (card & 63) & 1) + (events[kind + 1] >> (card & 63) & 1))


@inlined
def _shown(card: int) -> int:
    return SHOWN * CARD_CODES + card


@inlined
def _show(deal: Deal, table: Table, card: int) -> None:
    if deal.is_watched:
        for kind in range(KINDS):
            deal.when_shown[card, kind] = table.done[kind]
    add(table.done, _shown(card))


@inlined
def _lift_waste_top(deal: Deal, table: Table) -> int:
    card = deal.deck[table.waste_top]
    _show(deal, table, card)
    while table.waste_top >= 0 and has(table.done, _shown(deal.deck[table.waste_top])):
        table.waste_top -= 1
    return int(card)


@inlined
def _may_happen(deal: Deal, table: Table, event: int) -> bool:
    done, before, missing = table.done, deal.before[event & 511], 0
    if not _has_a_place(done, event, deal.start.done):
        return False
    for kind in range(KINDS):
        missing |= before[kind] & ~done[kind]
    if missing or not (
        _is_uncovered(done, event, before)
        & _has_a_place(done, event, before)
        & _parents_have_places(done, event, before)
    ):
        add(deal.delayed, event)
        return False
    twin_shown = _shown(event ^ TWIN)
    if event >> 6 < HOME and not _child_can_hop(done, event, before, deal.before[twin_shown]):
        add(deal.delayed, event)
        add(deal.delayed, twin_shown)
        return False
    if deal.is_watched:
        _note_clashes(deal, done, event)
    return True


# Each rule below must hold in the real game. What helps is counted among the events `done`, and
# what is in the way only among the `earlier` ones.


@inlined
def _is_uncovered(done: Array, event: int, earlier: Array) -> bool:
    """The card's children that have left are home, or have room on its twin."""
    card, kind = event & 63, event >> 6
    children = _copies(earlier, LEAVES, card - 1) - _copies(done, HOME, card - 1)
    if kind >= HOME:
        return children <= _copies(done, SHOWN, card) - (1 + kind - HOME)
    return children <= has(done, _shown(event ^ TWIN)) - _copies(earlier, HOME, card)


@inlined
def _has_a_place(done: Array, event: int, earlier: Array) -> bool:
    """The foundations and the parents on the table have room for one more copy to leave."""
    card = event & 63
    places = _copies(done, HOME, card - 1) + _on_table(done, card + 1, earlier)
    return (event >> 6 >= HOME) | (_copies(earlier, LEAVES, card) < places)


@inlined
def _parents_have_places(done: Array, event: int, earlier: Array) -> bool:
    """A parent cannot leave for the foundations and then wait for its child in the air."""
    parent = (event & 63) + 1
    waiting = _copies(earlier, LEAVES, parent) - _copies(done, HOME, parent)
    return (event >> 6 >= HOME) | (waiting <= _on_table(done, parent + 1, earlier))


@inlined
def _child_can_hop(done: Array, event: int, earlier: Array, before_twin: Array) -> bool:
    """A child that came before the card's twin was shown lies on the card, and must be free."""
    child = (event & 63) - 1
    children = min(_copies(earlier, LEAVES, child), _copies(before_twin, LEAVES, child))
    carried = _copies(before_twin, LEAVES, child - 1) - _copies(done, HOME, child - 1)
    return children <= _copies(done, HOME, child) or carried < _copies(done, SHOWN, child)


@inlined
def _on_table(done: Array, card: int, earlier: Array) -> int:
    return _copies(done, SHOWN, card) - _copies(earlier, HOME, card)


@compiled
def _note_clashes(deal: Deal, done: Array, event: int) -> None:
    """List the orders by which the events so far break a rule for this one."""
    card = event & 63
    if not _is_uncovered(done, event, done):
        _note_pair(deal, done, LEAVES, card - 1, event)
        _note_pair(deal, done, HOME, card, event)
    if not _has_a_place(done, event, done):
        _note_pair(deal, done, LEAVES, card, event)
        _note_pair(deal, done, HOME, card + 1, event)
    if not _parents_have_places(done, event, done):
        _note_pair(deal, done, LEAVES, card + 1, event)
        _note_pair(deal, done, HOME, card + 2, event)
    if event >> 6 < HOME and has(done, _shown(event ^ TWIN)):
        by_then = deal.when_shown[event ^ TWIN]
        if not _child_can_hop(done, event, done, by_then):
            _note_pair(deal, done, LEAVES, card - 1, event)
            _note_pair(deal, by_then, LEAVES, card - 1, _shown(event ^ TWIN))
            _note_pair(deal, by_then, LEAVES, card - 2, _shown(event ^ TWIN))


@inlined
def _note_pair(deal: Deal, earlier: Array, kind: int, card: int, event: int) -> None:
    for other in (kind * CARD_CODES + card, (kind + 1) * CARD_CODES + card):
        if has(earlier, other) and not has(deal.before[event], other):
            deal.clashes[deal.clash_count] = other * EVENTS + event
            deal.clash_count += 1
