"""Everything about a game's table that stays the same from move to move."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from ..core import Rules
from ..core.cards import SUITS
from ..core.movegen import foundation_takes
from ..core.stacks import FIRST_PILE, FOUNDATIONS, KING_FOUNDATIONS, WASTE, AnyPlacement
from .art import FOUR_COLOR_INKS, TWO_TONE_INKS, Shape, direction_mark, slot_mark
from .cave import narrow_cave, wide_cave
from .layout import WIDE_HEIGHT, Layout, most_covered
from .rows import narrow_rows, wide_rows

# How many covered cards the fans of the lower layouts have room for.
_SHORTER_FANS = (20, 18, 16, 14, 12, 10, 8, 6)


class Layouts(NamedTuple):
    wide: Layout
    narrow: Layout


def layouts_for(start: AnyPlacement) -> Layouts:
    """Layouts with room for every position that a game from `start` can reach."""
    return _layouts(start.rules, most_covered(start), WIDE_HEIGHT)


def lower_layouts(start: AnyPlacement) -> list[Layouts]:
    """The same with less room for the fans, for a window that is too low for those."""
    return [_layouts(start.rules, covered, 0) for covered in _SHORTER_FANS if start.rules.fanned]


def _layouts(rules: Rules, covered: int, height: float) -> Layouts:
    if rules.layout == "cave":
        return Layouts(wide_cave(rules, covered), narrow_cave(rules, covered))
    return Layouts(wide_rows(rules, covered, height), narrow_rows(rules, covered))


def four_color_inks(rules: Rules) -> Mapping[str, str]:
    goes_by_color = (
        rules.tableau_build == "alternate_color" or rules.foundation_build == "same_color"
    )
    return TWO_TONE_INKS if goes_by_color else FOUR_COLOR_INKS


def badge(rules: Rules, stack: int) -> list[Shape]:
    """What lies over the stack: a foundation's direction, where they go both ways."""
    is_marked = rules.king_foundations and stack in FOUNDATIONS
    return direction_mark(stack not in KING_FOUNDATIONS) if is_marked else []


def is_in_use(rules: Rules, stack: int) -> bool:
    return stack != WASTE or rules.has_waste


def is_counted(rules: Rules, stack: int) -> bool:
    """True if the stack shows its size as a number, because it cannot be seen otherwise."""
    return stack not in FOUNDATIONS and (stack < FIRST_PILE or not rules.fanned)


def empty_mark(rules: Rules, stack: int, lang: str) -> list[Shape]:
    """What lies under the stack: for a foundation, only what its first card must be."""
    if stack not in FOUNDATIONS:
        return slot_mark(None, "", lang) if is_in_use(rules, stack) else []
    first = foundation_takes(rules, stack, 0)
    suits = "" if len(first) == len(SUITS) else "".join(card.suit for card in first)
    return slot_mark(first[0].rank, suits, lang)
