"""Layouts for a table that stands beside others. The browser takes the one that suits its room.

They follow from the piles alone, so that games with the same piles can be matched card by card.
"""

from __future__ import annotations

import math
from dataclasses import replace

from ..core import Rules
from .cave import narrow_cave, wide_cave
from .layout import GAP, MARGIN, Box, Layout, Sizes, Slot, grid
from .rows import BAND_GAP, trays

_CARD_WIDTH, _PITCH = 60, 66
_FEWEST_COLUMNS, _ONE_BAND_COLUMNS = 6, 12
# How many covered cards a fan has full room for. A longer one closes up a little.
_FANS = (3, 5, 8, 12)


def tiles_for(rules: Rules, shows_cave: bool) -> list[Layout]:
    if shows_cave and rules.layout == "cave":
        return [cave(rules, _FANS[1] * rules.fanned) for cave in (wide_cave, narrow_cave)]
    widths = {max(_FEWEST_COLUMNS, math.ceil(rules.pile_count / rows)) for rows in (1, 2, 3)}
    layouts = [
        form(rules, Sizes(_CARD_WIDTH, covered), columns)
        for columns in sorted(widths)
        for form in (_under_band, _beside_stock)
        for covered in _FANS
    ]
    return layouts if rules.fanned else list(map(_squared, layouts))


def _under_band(rules: Rules, card: Sizes, columns: int) -> Layout:
    """The stock and the foundations on top: in one row if it is long enough, and else in two."""
    in_row = 8 if columns >= _ONE_BAND_COLUMNS else 4
    first = Slot(MARGIN + (columns - in_row) * _PITCH, MARGIN)
    foundations = grid(8, in_row, first, _PITCH, card.height + GAP)
    tools = (MARGIN + 2 * _PITCH, MARGIN) if in_row == 8 else (MARGIN, foundations[-1].y)
    return _layout(rules, card, Slot(MARGIN, MARGIN), tools, foundations, 0, columns)


def _beside_stock(rules: Rules, card: Sizes, columns: int) -> Layout:
    """The foundations in one row on top, and the stock to the left of the piles."""
    foundations = grid(8, 8, Slot(MARGIN + (columns - 6) * _PITCH + GAP, MARGIN), _PITCH)
    stock = Slot(MARGIN, MARGIN + card.height + BAND_GAP)
    tools = MARGIN, stock.y + card.height + GAP
    return _layout(rules, card, stock, tools, foundations, 2, columns)


def _layout(
    rules: Rules,
    card: Sizes,
    stock: Slot,
    tools: tuple[float, float],
    foundations: list[Slot],
    indent: int,
    columns: int,
) -> Layout:
    left = MARGIN + indent * _PITCH + (GAP if indent else 0)
    first = Slot(left, foundations[-1].y + card.height + BAND_GAP, card.reach(math.inf))
    piles = grid(rules.pile_count, columns, first, _PITCH, first.reach + card.height + 2 * GAP)
    slots = [*grid(2, 2, stock, _PITCH), *foundations, *piles]
    width = left + (columns - 1) * _PITCH + card.width + MARGIN
    box = Box(*tools, _PITCH + card.width, card.height)
    return Layout(width, card, slots, box, trays(rules, slots, card, rim=3))


def _squared(fanned: Layout) -> Layout:
    slots = [slot._replace(reach=0) for slot in fanned.slots]
    return replace(fanned, slots=slots, least_height=fanned.height)
