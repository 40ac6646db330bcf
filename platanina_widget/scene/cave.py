"""Tables whose piles form an arch, like a cave's mouth, around the foundations."""

from __future__ import annotations

from dataclasses import replace
from math import inf, sqrt

from ..core import Rules
from .art import Shape
from .layout import GAP, MARGIN, NARROW, WIDE, Box, Layout, Sizes, Slot, fit_columns, grid

_INSIDE_COLUMNS = 4
_NARROW_COLUMNS = 8
_TOOLS_HEIGHT = 54
# How much of a half ellipse the arch follows; all of it would make the ends fall away sheer.
_ROUNDNESS = 0.96


def wide_cave(rules: Rules, covered: int) -> Layout:
    """One arch, with the stock in one corner above it, and Redeal in the other."""
    card, pitch = fit_columns(WIDE, max(rules.pile_count, 12), covered, gap=7)
    span = max(rules.pile_count, 8) * pitch
    piles = _arch(rules.pile_count, WIDE, span, pitch, card, drop=3 * card.height)
    foundations = _inside(WIDE, piles, pitch, card)
    # They stand on the cave's floor, which lies as low as the outer piles can reach.
    spare = max(piles[0].y + piles[0].reach - foundations[-1].y, 0)
    foundations = [slot._replace(y=slot.y + spare) for slot in foundations]
    slots = [*grid(2, 2, Slot(MARGIN, MARGIN), pitch), *foundations, *piles]
    width, under_deck = pitch + card.width, MARGIN + card.height + 3
    floor = min((pile.y for pile in piles if pile.x < MARGIN + width), default=inf)
    tools = Box(MARGIN, under_deck, width, min(floor - under_deck, _TOOLS_HEIGHT))
    corner = Box(WIDE - MARGIN - width, MARGIN, width, card.height)
    layout = Layout(WIDE, card, slots, tools, other_tools=corner)
    return _with_backdrop(layout, foundations[0], pitch)


def narrow_cave(rules: Rules, covered: int) -> Layout:
    """An arch of up to eight piles. The rest form its legs, and the stock moves inside."""
    card, pitch = fit_columns(NARROW, _NARROW_COLUMNS, covered, gap=4)
    in_arch = min(rules.pile_count, _NARROW_COLUMNS)
    arch = _arch(in_arch, NARROW, _NARROW_COLUMNS * pitch, pitch, card, drop=1.5 * card.height)
    in_legs = rules.pile_count - in_arch
    left = _leg(arch[:2][::-1], (in_legs + 1) // 2, card)
    right = _leg(arch[-2:], in_legs // 2, card)
    foundations = _inside(NARROW, arch, pitch, card)
    below = foundations[-1].y + card.height + 2 * GAP
    deck = grid(2, 2, Slot(foundations[0].x + pitch, below), pitch)
    tools = Box(foundations[0].x, below + card.height + GAP, 3 * pitch + card.width, 60)
    slots = [*deck, *foundations, *left[::-1], *arch, *right]
    return _with_backdrop(Layout(NARROW, card, slots, tools), foundations[0], pitch)


def _arch(
    count: int, width: float, span: float, pitch: float, card: Sizes, drop: float
) -> list[Slot]:
    """Piles along an ellipse, whose ends lie `drop` below its crown."""

    def fall(side: float) -> float:
        return 1 - sqrt(1 - (side * _ROUNDNESS) ** 2)

    sides = [2 * index / (count - 1) - 1 for index in range(count)] if count > 1 else [0.0]
    return [
        Slot(
            (width - card.width + side * (span - pitch)) / 2,
            MARGIN + drop * fall(side) / fall(1),
            card.reach(),
        )
        for side in sides
    ]


def _leg(above: list[Slot], count: int, card: Sizes) -> list[Slot]:
    """Piles that continue the two columns `above` downwards."""
    column = list(above)
    for index in range(count):
        over = column[index]
        column.append(over._replace(y=over.y + over.reach + card.height + GAP))
    return column[len(above) :]


def _inside(width: float, arch: list[Slot], pitch: float, card: Sizes) -> list[Slot]:
    """The foundations, just below where the piles over them can ever reach."""
    left = (width - card.width - (_INSIDE_COLUMNS - 1) * pitch) / 2
    over = [pile for pile in arch if left - card.width < pile.x < width - left]
    ceiling = max((pile.y + pile.reach for pile in over), default=MARGIN) + card.height
    return grid(8, _INSIDE_COLUMNS, Slot(left, ceiling + 3 * GAP), pitch, card.height + GAP)


def _with_backdrop(layout: Layout, first_foundation: Slot, pitch: float) -> Layout:
    """The same layout over a hill with a dark mouth."""

    def vault(left: float, top: float, rise: float) -> str:
        radius, floor = layout.width / 2 - left, layout.height
        arc = f"a{radius:.0f} {rise:.0f} 0 0 1 {2 * radius:.0f} 0"
        return f"M{left:.0f} {floor:.0f}V{top + rise:.0f}{arc}V{floor:.0f}Z"

    mouth_left = max(first_foundation.x - 1.5 * pitch, layout.width / 4 - GAP)
    mouth_top = first_foundation.y - 1.3 * layout.card.height
    backdrop = [
        Shape(vault(0, 0, min(layout.width / 2, layout.height)), "rock"),
        Shape(vault(mouth_left, mouth_top, layout.width / 2 - mouth_left), "hollow", "rock", 6),
    ]
    return replace(layout, backdrop=backdrop)
