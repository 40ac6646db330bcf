"""Frames and arrows for a picture. Each is light on black, so it prints in black and white."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..core import Move, View
from ..core.position import after_nth
from ..core.referee import transfers_of
from ..core.stacks import STOCK, WASTE, AnyPlacement
from .art import CARD_HEIGHT, CARD_WIDTH
from .layout import Layout

_YELLOW = "#ffe14d"
_HEAD, _SHAFT = 15, 3

FRAME = "".join(
    f'<rect data-mark="" x="-2" y="-2" width="{CARD_WIDTH + 4}" height="{CARD_HEIGHT + 4}" rx="9" '
    f'fill="none" stroke="{color}" stroke-width="{width}"/>'
    for color, width in (("#000", 9), (_YELLOW, 4))
)
"""In the units of a card's art."""


def arrows(table: AnyPlacement, layout: Layout, moves: Sequence[Move]) -> str:
    """Moves that are all legal here are choices. Otherwise they are one line, and are numbered."""
    view = View(table.rules, table.stacks, table.passes_left, table.deals_left)
    is_line = not set(moves) <= set(view.legal_moves())
    drawn = []
    for index, move in enumerate(moves):
        following = after_nth(view, move, index)
        whole_stack = (WASTE, STOCK) if move.kind == "recycle" else (len(view.stacks) - 1, STOCK)
        is_one_card = move.kind in ("card", "draw")
        ends = transfers_of(view, move)[0] if is_one_card else whole_stack
        start, end = (_middle_of_top(view, layout, stack) for stack in ends)
        drawn.append(_arrow(start, end, move, f"{index + 1}" if is_line else ""))
        view = following if is_line else view
    return "".join(drawn)


def _middle_of_top(view: View, layout: Layout, stack: int) -> tuple[float, float]:
    x, y, _ = layout.slots[stack]
    count = len(view.stacks[stack])
    top = y + layout.strip(stack, count) * max(count - 1, 0)
    return x + layout.card.width / 2, top + layout.card.height * 0.62


def _arrow(start: tuple[float, float], end: tuple[float, float], move: Move, number: str) -> str:
    length = math.dist(start, end)
    angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    neck = length - _HEAD
    outline = f"M0 {-_SHAFT}H{neck:.0f}V-9L{length:.0f} 0L{neck:.0f} 9V{_SHAFT}H0Z"
    disc = (
        '<circle r="10"/><text y="4.5" text-anchor="middle" font-family="sans-serif" '
        f'font-size="13" font-weight="bold" fill="#000" stroke="none">{number}</text>'
    )
    return (
        f'<g data-move="{move}" transform="translate({start[0]:.0f} {start[1]:.0f})" '
        f'fill="{_YELLOW}" stroke="#000" stroke-width="1.6">'
        f'<path transform="rotate({angle:.1f})" d="{outline}"/>{disc if number else ""}</g>'
    )
