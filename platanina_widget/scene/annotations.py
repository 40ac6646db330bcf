"""Frames and arrows for a picture. Each is light on black, so it prints in black and white."""

from __future__ import annotations

import cmath
import math
from collections import Counter
from collections.abc import Sequence

from ..core import Move, View
from ..core.position import after_nth
from ..core.referee import transfers_of
from ..core.stacks import STOCK, WASTE, AnyPlacement
from .art import CARD_HEIGHT, CARD_WIDTH
from .layout import Layout

_YELLOW = "#ffe14d"
_HEAD, _DISC = 15, 10
_MOST_BOW = 30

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
    drawn, numbers, between = [], [], Counter[frozenset[int]]()
    for index, move in enumerate(moves):
        following = after_nth(view, move, index)
        whole_stack = (WASTE, STOCK) if move.kind == "recycle" else (len(view.stacks) - 1, STOCK)
        is_one_card = move.kind in ("card", "draw")
        ends = transfers_of(view, move)[0] if is_one_card else whole_stack
        start, end = (_middle_of_top(view, layout, stack) for stack in ends)
        middle = _bowed_middle(start, end, between[frozenset(ends)])
        between[frozenset(ends)] += 1
        drawn.append(_arrow(start, middle, end, move))
        if is_line:
            numbers.append(_number(middle, index + 1))
            view = following
    shapes = "".join(drawn + numbers)
    return shapes and f'<g fill="{_YELLOW}" stroke="#000" stroke-width="1.6">{shapes}</g>'


def _middle_of_top(view: View, layout: Layout, stack: int) -> complex:
    x, y, _ = layout.slots[stack]
    count = len(view.stacks[stack])
    top = y + layout.strip(stack, count) * max(count - 1, 0)
    return complex(x + layout.card.width / 2, top + layout.card.height * 0.62)


def _bowed_middle(start: complex, end: complex, earlier: int) -> complex:
    """An arrow bows, and more so after `earlier` ones between its stacks, so that it hides none."""
    bow = min(abs(end - start) / 10, _MOST_BOW) + 2.2 * _DISC * earlier
    sideways = cmath.rect(bow, cmath.phase(end - start) + math.pi / 2)
    # Downwards, where the picture has room.
    return (start + end) / 2 + (-sideways if sideways.imag < 0 else sideways)


def _arrow(start: complex, middle: complex, end: complex, move: Move) -> str:
    control = 2 * middle - (start + end) / 2
    angle = cmath.phase(end - control)
    neck = end - cmath.rect(_HEAD - 1, angle)
    shaft = f'd="M{_at(start)}Q{_at(control)} {_at(neck)}" fill="none"'
    return (
        f'<g data-move="{move}"><path {shaft} stroke-width="8"/><path d="M0 0L{-_HEAD} 9V-9Z" '
        f'transform="translate({_at(end)}) rotate({math.degrees(angle):.1f})"/>'
        f'<path {shaft} stroke="{_YELLOW}" stroke-width="4.8"/></g>'
    )


def _number(point: complex, number: int) -> str:
    return (
        f'<g transform="translate({_at(point)})"><circle r="{_DISC}"/><text y="4.5" '
        'text-anchor="middle" font-family="sans-serif" font-size="13" font-weight="bold" '
        f'fill="#000" stroke="none">{number}</text></g>'
    )


def _at(point: complex) -> str:
    return f"{point.real:.0f} {point.imag:.0f}"
