"""Tables whose piles lie in rows."""

from __future__ import annotations

from math import ceil

from ..core import Rules
from ..core.stacks import FOUNDATIONS, KING_FOUNDATIONS
from .art import Shape
from .art.shapes import rounded_box
from .layout import (
    GAP,
    MARGIN,
    NARROW,
    WIDE,
    Box,
    Layout,
    Sizes,
    Slot,
    fit_columns,
    grid,
)

_MOST_IN_ONE_ROW = 12
BAND_GAP = 20
AISLE = 14  # Between the foundations that go up and those that go down.


def wide_rows(rules: Rules, covered: int, height: float) -> Layout:
    """The fans take any of `height` that is left over."""
    if not rules.fanned:
        return _beside_panel(rules, covered, height, max(4, ceil(rules.pile_count / 3)), gap=14)
    if rules.pile_count > _MOST_IN_ONE_ROW:
        return _beside_panel(rules, covered, height, columns=9, gap=7)
    return _under_band(rules, covered, height)


def narrow_rows(rules: Rules, covered: int) -> Layout:
    """The stock and the foundations on top, and the piles below in rows of six."""
    card, pitch = fit_columns(NARROW, 6, covered, gap=6)
    second_row = MARGIN + card.height + GAP
    piles = Slot(MARGIN, second_row + card.height + BAND_GAP, card.reach())
    slots = [
        *grid(2, 2, Slot(MARGIN, MARGIN), pitch),
        *grid(8, 4, Slot(MARGIN + 2 * pitch, MARGIN), pitch, card.height + GAP),
        *grid(rules.pile_count, 6, piles, pitch, piles.reach + card.height + 2 * GAP),
    ]
    tools = Box(MARGIN, second_row, pitch + card.width, card.height)
    return Layout(NARROW, card, slots, tools, trays(rules, slots, card, rim=3))


def _under_band(rules: Rules, covered: int, height: float) -> Layout:
    """One row of piles under a band with the stock and the foundations."""
    card, pitch = fit_columns(WIDE, _MOST_IN_ONE_ROW, covered, gap=7)
    top = MARGIN + card.height + BAND_GAP
    piles = Slot(MARGIN, top, card.reach(height - top - card.height - MARGIN))
    slots = [
        *grid(2, 2, Slot(MARGIN, MARGIN), pitch),
        *foundation_row(rules, Slot(MARGIN + 4 * pitch, MARGIN), pitch),
        *grid(rules.pile_count, _MOST_IN_ONE_ROW, piles, pitch),
    ]
    tools = Box(MARGIN + 2 * pitch, MARGIN, slots[2].x - MARGIN - 2 * pitch - 7, card.height)
    return Layout(WIDE, card, slots, tools, trays(rules, slots, card, rim=5))


def _beside_panel(rules: Rules, covered: int, height: float, columns: int, gap: float) -> Layout:
    """Several rows of piles beside a panel, four cards wide, of the stock and the foundations."""
    aisle = 26
    card, pitch = fit_columns(WIDE - aisle, 4 + columns, covered, gap)
    rows = ceil(rules.pile_count / columns)
    pitch_y = card.height + gap
    reach = card.reach((height - 2 * MARGIN + gap) / rows - pitch_y)
    # Two rows of the longest fans fill the table, and leave no room for a gap between them.
    row_pitch = card.height + max(reach, gap)
    piles = Slot(MARGIN + 4 * pitch + aisle, MARGIN, reach)
    slots = [
        *grid(2, 2, Slot(MARGIN, MARGIN), pitch),
        *grid(8, 4, Slot(MARGIN, MARGIN + card.height + max(gap, 2 * GAP)), pitch, pitch_y),
        *grid(rules.pile_count, columns, piles, pitch, row_pitch),
    ]
    tools = Box(MARGIN + 2 * pitch, MARGIN, pitch + card.width, card.height)
    return Layout(WIDE, card, slots, tools, trays(rules, slots, card, rim=5))


def foundation_row(rules: Rules, first: Slot, pitch: float) -> list[Slot]:
    """All eight in one row. If some go down, the others stand an aisle further left."""
    row, aisle = grid(8, 8, first, pitch), AISLE * rules.king_foundations
    return [slot._replace(x=slot.x - aisle) for slot in row[:4]] + row[4:]


def trays(rules: Rules, slots: list[Slot], card: Sizes, rim: float) -> list[Shape]:
    """A hollow under each kind of foundation, which tells them from the piles and each other."""

    def tray(stacks: range, color: str) -> Shape:
        first, last = slots[stacks[0]], slots[stacks[-1]]
        right, bottom = last.x + card.width + rim, last.y + card.height + rim
        return Shape(rounded_box(first.x - rim, first.y - rim - 2, right, bottom, 9), color, "gilt")

    if not rules.king_foundations:
        return [tray(FOUNDATIONS, "hollow")]
    return [tray(FOUNDATIONS[:4], "hollow"), tray(KING_FOUNDATIONS, "hollow_blue")]
