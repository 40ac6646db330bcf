"""`Rules` packed into a record of numbers and look-up tables, for compiled code to read."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np

from ...core import Rules
from ...core.cards import SUITS
from ...core.movegen import foundation_takes, parents
from ...core.rules import Scope
from ...core.stacks import FOUNDATIONS
from ..autoplay import SAFE_MOVE_SCOPE, foundation_lags
from .board import CARD_CODES, SLOTS, STOCK, WASTE, card_codes
from .jit import new_record
from .support import KERNEL_SCOPE

PackedRules: TypeAlias = Any  # A record of the type PACKED_RULES.

# Where `rule_against` in pruning.py may skip a move.
TWINS_SCOPE = Scope(
    "pile_count pile_size king_foundations kings_in_suit has_waste passes deals refill_size ranks",
    tableau_build=("alternate_color", "other_suit", "any_suit"),
    foundation_build=("same_color", "any_suit"),
    spaces=("waste_first", "deck_card", "any_card"),
)

STOCK_FIRST, WASTE_FIRST, DECK_CARD, ANY_CARD = range(4)
_SPACES = ("stock_first", "waste_first", "deck_card", "any_card")
_COPIED = (
    "pile_count",
    "pile_size",
    "passes",
    "refill_size",
    "ranks",
    "refills_itself",
    "fanned",
    "kings_in_suit",
)

PACKED_RULES = np.dtype(
    [
        ("pile_count", np.int64),
        ("pile_size", np.int64),
        ("passes", np.int64),
        ("spaces", np.int64),
        ("refill_size", np.int64),
        ("ranks", np.int64),
        ("ace_slots", np.int64),
        ("deck_place", np.int64),  # WASTE or STOCK: whichever has a playable top card.
        ("parents", np.int64, (CARD_CODES,)),  # The cards that each card may lie on.
        ("children", np.int64, (CARD_CODES,)),
        ("lower", np.int64, (CARD_CODES,)),  # The lower cards that share its foundations.
        ("takes", np.int64, (SLOTS, 16)),  # The cards that a slot takes at each height.
        ("holds", np.int64, (SLOTS, 16)),  # The cards that a slot holds at each height.
        ("lag", np.int64, (4, SLOTS)),  # How many ranks a slot may trail a safe card of a suit.
        ("builds_one_suit", np.bool_),  # Every card has one kind of parent and one of child.
        ("refills_itself", np.bool_),
        ("fanned", np.bool_),
        ("kings_in_suit", np.bool_),
        ("has_safe_moves", np.bool_),
        ("skips_twins", np.bool_),
    ],
    align=True,
)


@lru_cache(maxsize=64)
def encode_rules(rules: Rules) -> PackedRules:
    if field := KERNEL_SCOPE.unknown_field(rules):
        raise NotImplementedError(field)
    codes = card_codes(rules)
    packed = new_record(PACKED_RULES)
    for name in _COPIED:
        packed[name] = getattr(rules, name)
    packed["spaces"] = _SPACES.index(rules.spaces)
    packed["ace_slots"] = SLOTS // 2 if rules.king_foundations else SLOTS
    packed["deck_place"] = WASTE if rules.has_waste else STOCK
    for card, code in codes.items():
        for parent in parents(rules.tableau_build)[card] & codes.keys():
            packed["parents"][code] |= 1 << codes[parent]
            packed["children"][codes[parent]] |= 1 << code
    for slot, stack in enumerate(FOUNDATIONS):
        for height in range(rules.ranks):
            for card in foundation_takes(rules, stack, height):
                packed["takes"][slot, height] |= 1 << codes[card]
                if slot < packed["ace_slots"]:
                    packed["lower"][codes[card]] = packed["holds"][slot, height]
            packed["holds"][slot, height + 1] = (
                packed["holds"][slot, height] | packed["takes"][slot, height]
            )
    packed["lag"] = [foundation_lags(rules)[suit] for suit in SUITS]
    packed["builds_one_suit"] = all(int(mask).bit_count() <= 1 for mask in packed["parents"])
    packed["has_safe_moves"] = SAFE_MOVE_SCOPE.covers(rules)
    packed["skips_twins"] = TWINS_SCOPE.covers(rules)
    return packed
