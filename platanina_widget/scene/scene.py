"""Everything about a game's table that stays the same from move to move."""

from __future__ import annotations

from typing import NamedTuple

from ..core import Rules
from ..core.cards import SUITS
from ..core.movegen import foundation_takes
from ..core.stacks import FIRST_PILE, FOUNDATIONS, WASTE, AnyPlacement
from .art import Shape, slot_mark
from .cave import narrow_cave, wide_cave
from .layout import Layout, most_covered
from .rows import narrow_rows, wide_rows


class Layouts(NamedTuple):
    wide: Layout
    narrow: Layout


def layouts_for(start: AnyPlacement) -> Layouts:
    """Layouts with room for every position that a game from `start` can reach."""
    rules, covered = start.rules, most_covered(start)
    if rules.layout == "cave":
        return Layouts(wide_cave(rules, covered), narrow_cave(rules, covered))
    return Layouts(wide_rows(rules, covered), narrow_rows(rules, covered))


def is_in_use(rules: Rules, stack: int) -> bool:
    return stack != WASTE or rules.has_waste


def is_counted(rules: Rules, stack: int) -> bool:
    """Whether the stack shows its size, since nothing else on it would."""
    return stack not in FOUNDATIONS and (stack < FIRST_PILE or not rules.fanned)


def empty_mark(rules: Rules, stack: int, lang: str) -> list[Shape]:
    """What lies under the stack: for a foundation, only what its first card must be."""
    if stack not in FOUNDATIONS:
        return slot_mark(None, "", lang) if is_in_use(rules, stack) else []
    first = foundation_takes(rules, stack, 0)
    suits = "" if len(first) == len(SUITS) else "".join(card.suit for card in first)
    return slot_mark(first[0].rank, suits, lang)
