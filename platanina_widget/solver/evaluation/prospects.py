"""Each kind of card's prospects: where it, its parents and its children are, and its way home.

They are worked out for all 64 kinds at once. A set of cards is a 64-bit mask, with bit
`16 * suit + rank` for each card. So `cards << 1` is the set of the cards one rank higher in the
same suits, and `cards >> 1` of those one rank lower. A hidden card counts as one that is drawn
later, wherever it lies.
"""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np

from ..kernel.board import (
    CARD_CODES,
    MAX_PILES,
    RANK_BITS,
    SLOTS,
    STOCK,
    SUIT_CODES,
    UNKNOWN,
    WASTE,
    Board,
    card_at,
    cards_between,
    end_of,
    is_hidden,
    start_of,
    top_card,
)
from ..kernel.intrinsics import add_where
from ..kernel.jit import compiled, inlined
from ..kernel.rules import PackedRules

Prospects: TypeAlias = Any  # A record of the type PROSPECTS.

# The kinds of place, starting with the easiest to play from. A set of them is a mask.
LOCATIONS = 9
ON_TOP, IN_TOP_RUN, UNDER_A_RUN, DRAWN_SOON, DRAWN_LATER, BURIED, NEAR_WASTE_TOP, IN_WASTE, HOME = (
    range(LOCATIONS)
)
FAR = 9  # Longer distances are not told apart.
_SOON, _NEAR = 6, 5
_REAL_CARDS = 0x3FFE_3FFE_3FFE_3FFE  # Ranks 1 to 13 of each suit.

PROSPECTS = np.dtype(
    [
        # Sets of cards.
        ("in_place", np.int64, (LOCATIONS,)),
        ("in_stack", np.int64, (MAX_PILES + 1,)),  # In each pile, and in the waste.
        ("twice_in_stack", np.int64, (MAX_PILES + 1,)),
        ("within", np.int64, (FAR,)),  # At that distance or less.
        ("goes_down", np.int64),  # Nearer to a king foundation than to an ace foundation.
        # For each card, the places of its copies, its parents and its children.
        *[(name, np.int16, (CARD_CODES,)) for name in ("places", "parents", "children")],
        ("distances", np.int16, (CARD_CODES,)),  # How many cards must go home first.
        ("hardness", np.int16, (CARD_CODES,)),  # To move, from 0, if it can go at once, to 3.
    ],
    align=True,
)


@compiled
def find_prospects(rules: PackedRules, board: Board, prospects: Prospects) -> None:
    for place in range(LOCATIONS):
        prospects.in_place[place] = 0
    for slot in range(SLOTS):
        prospects.in_place[HOME] |= rules.holds[slot, board.heights[slot] & RANK_BITS]
    for pile in range(rules.pile_count):
        _read_pile(rules, board, prospects, pile)
    _read_deck(board, prospects)

    for card in range(CARD_CODES):
        prospects.places[card] = prospects.parents[card] = prospects.children[card] = 0
        prospects.distances[card] = 0
    for place in range(LOCATIONS):
        kin = _in_kindred_suits(rules, prospects.in_place[place])
        add_where(prospects.places, prospects.in_place[place], 1 << place)
        # A card that is one rank below a card in this place has a parent here; one above, a child.
        add_where(prospects.parents, kin >> 1, 1 << place)
        add_where(prospects.children, kin << 1, 1 << place)

    # Start from the cards that the foundations take now, and add one more rank in each round. A
    # card's distance is the number of rounds for which it stays outside.
    up, down, goes_down = board.wanted_up, board.wanted_down, 0
    for distance in range(FAR):
        prospects.within[distance], goes_down = up | down, goes_down | down & ~up
        add_where(prospects.distances, ~(up | down), 1)
        up, down = up | up << 1 & _REAL_CARDS, down | down >> 1 & _REAL_CARDS
    prospects.goes_down = goes_down
    for card in range(CARD_CODES):
        exits = prospects.parents[card]
        # 0 with a parent on top of a pile, 1 with one in a run or the stock, 2 with one that is
        # buried or in the waste, and else 3. A card that is near home is easy whatever its parents.
        stays = _lacks(exits, IN_WASTE) + _lacks(exits, DRAWN_LATER) + _lacks(exits, ON_TOP)
        prospects.hardness[card] = min(stays, prospects.distances[card] + 1 >> 1)


@inlined
def starves_kings(rules: PackedRules, board: Board, prospects: Prospects) -> bool:
    """True if ace foundations hold both copies of a card that a king foundation needs."""
    needed = 0
    for slot in range(rules.ace_slots, SLOTS):
        needed |= rules.holds[slot, rules.ranks] & ~rules.holds[slot, board.heights[slot]]
    for place in range(HOME):
        needed &= ~prospects.in_place[place]
    return needed != 0


@inlined
def forerunners(prospects: Prospects, card: int) -> int:
    """The cards that must go home before this one, by its shortest way."""
    distance = int(prospects.distances[card])
    lowest = card + 1 if prospects.goes_down >> card & 1 else card - distance
    return (1 << distance) - 1 << lowest  # `distance` bits in a row, from `lowest` up.


@inlined
def end_of_known_waste(board: Board) -> int:
    """Where the waste's known cards end. A card that was just drawn may still be hidden."""
    return end_of(board, WASTE) - (top_card(board, WASTE) == UNKNOWN)


@compiled
def _read_pile(rules: PackedRules, board: Board, prospects: Prospects, pile: int) -> None:
    """Go up the pile, and keep the sets as they would be if it ended at the card in hand."""
    top = run = under = buried = hidden = cards = twice = 0
    for index in range(start_of(board, pile), end_of(board, pile)):
        card = card_at(board, index)
        seen = (1 << card) * (not is_hidden(board, index))  # The empty set for a hidden card.
        if seen and rules.parents[card] & top:
            run |= top
        else:  # A new run begins. The old one is now under a run, and the one before is buried.
            run, under, buried = 0, run | top, buried | under
        top, hidden = seen, hidden | 1 << card ^ seen
        cards, twice = cards | seen, twice | cards & seen
    prospects.in_stack[pile], prospects.twice_in_stack[pile] = cards, twice
    prospects.in_place[ON_TOP] |= top
    prospects.in_place[IN_TOP_RUN] |= run
    prospects.in_place[UNDER_A_RUN] |= under
    prospects.in_place[BURIED] |= buried
    prospects.in_place[DRAWN_LATER] |= hidden


@compiled
def _read_deck(board: Board, prospects: Prospects) -> None:
    waste, stock, end = start_of(board, WASTE), end_of_known_waste(board), end_of(board, STOCK)
    cards = twice = 0
    for index in range(waste, stock):
        card = 1 << card_at(board, index)
        cards, twice = cards | card, twice | cards & card
    prospects.in_stack[WASTE], prospects.twice_in_stack[WASTE] = cards, twice
    near_top = cards_between(board, max(waste, stock - _NEAR), stock)
    prospects.in_place[NEAR_WASTE_TOP] = near_top
    prospects.in_place[IN_WASTE] = cards & ~near_top | twice  # Of two copies, one counts as deep.

    later = stock
    while later < min(stock + _SOON, end) and not is_hidden(board, later):
        later += 1
    prospects.in_place[DRAWN_SOON] = cards_between(board, stock, later)
    prospects.in_place[DRAWN_LATER] |= cards_between(board, later, end)


@inlined
def _in_kindred_suits(rules: PackedRules, cards: int) -> int:
    """The cards of the same ranks as these, in the suits that are built together with theirs."""
    kin = 0
    for suit in range(SUIT_CODES):
        # The ace's parents are the twos of those suits, so `twos >> 2` has bit 0 of each suit.
        # Multiplying by it copies this suit's 16 bits into each of them.
        twos = rules.parents[16 * suit + 1]
        kin |= (cards >> 16 * suit & 0xFFFF) * (twos >> 2)
    return kin


@inlined
def _lacks(places: int, place: int) -> bool:
    """True if `places` holds neither `place` nor any that is easier to play from."""
    return places & (2 << place) - 1 == 0  # The mask has the bits from 0 to `place`.
