"""A still picture of a table, for a cell's output and for viewers with no kernel."""

from __future__ import annotations

import math
from base64 import b64encode
from collections.abc import Collection, Iterable, Iterator, Sequence
from html import escape

from ..core import Card, Move, Position
from ..core.position import peeked
from ..core.stacks import FIRST_PILE, STOCK, WASTE, AnyPlacement, face_up, place_of
from ..text import table as labels
from . import art
from .annotations import FRAME, arrows
from .art import Shape
from .layout import MARGIN, Layout
from .scene import badge, empty_mark, is_counted, layouts_for

Place = tuple[int, int]  # A stack, and a depth in it.

_GAP, _TITLE_HEIGHT = 16, 46
_SPREAD_SHARE = 0.62  # Of a card's width: enough to show its rank and suit.
_FELT_INK, _PAPER_INK = "#ffffffc8", "#000"


def picture(table: AnyPlacement, lang: str) -> str:
    """Only cards that lie face up are drawn, so the picture gives nothing away."""
    return annotated(table, lang)


def annotated(
    table: AnyPlacement,
    lang: str,
    places: Collection[Place] = (),
    moves: Sequence[Move] = (),
    spread: bool = False,
    peek: bool = False,
    paper: bool = False,
) -> str:
    """See `to_svg`. The cards at `places` are framed wherever the picture shows them."""
    title = labels.PICTURE(game=table.rules, count=table.cards_left).text(lang)
    if peek:
        table = peeked(table)
    elif isinstance(table, Position):
        table = table.view()
    layout, ink = layouts_for(table).wide, _PAPER_INK if paper else _FELT_INK
    height = _used_height(table, layout)
    parts = [] if paper else [_drawn(layout.backdrop)]
    for stack in range(len(table.stacks)):
        parts += _stack(table, layout, stack, lang, places, ink)
    for stack in (WASTE, STOCK) if spread else ():
        if table.stacks[stack]:
            row, height = _spread(table, layout, stack, lang, places, ink, height)
            parts.append(row)
    size = f'width="{layout.width:g}" height="{height:.0f}"'
    pips = "".join(f'<path id="pip-{suit}" d="{path}"/>' for suit, path in art.PIPS.items())
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" '
        f'viewBox="0 0 {layout.width:g} {height:.0f}" '
        'style="max-width:100%;height:auto" stroke-linecap="round" stroke-linejoin="round">'
        f"<title>{as_text(title)}</title><defs>{pips}</defs>"
        f'<rect {size} rx="8" fill="{"#fff" if paper else art.COLORS["felt"]}"/>'
        f"{''.join(parts)}{arrows(table, layout, moves)}</svg>"
    )


def pictures(tables: Sequence[AnyPlacement], heading: str, lang: str) -> str:
    """Several tables, two abreast, each under its game's name."""
    layouts = [layouts_for(table).wide for table in tables]
    width = max(layout.width for layout in layouts) + _GAP
    height = max(map(_used_height, tables, layouts)) + _TITLE_HEIGHT + _GAP
    top = _TITLE_HEIGHT if heading else 0
    cells = (
        f'<g transform="translate({_GAP + width * (index % 2):g} {top + height * (index // 2):g})">'
        f'<text y="34" font-weight="bold">{as_text(table.rules.text(lang))}</text>'
        f'<g transform="translate(0 {_TITLE_HEIGHT})">{picture(table, lang)}</g></g>'
        for index, table in enumerate(tables)
    )
    right, bottom = 2 * width + _GAP, top + height * math.ceil(len(tables) / 2)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{right:g}" height="{bottom:.0f}" '
        f'viewBox="0 0 {right:g} {bottom:.0f}" style="max-width:100%;height:auto" role="img" '
        'font-family="sans-serif" font-size="26"><rect width="100%" height="100%" fill="#fff"/>'
        f'<text x="{_GAP}" y="34">{as_text(heading)}</text>{"".join(cells)}</svg>'
    )


def as_image(svg: str, style: str = "max-width:100%") -> str:
    """HTML for a picture. Hosts strip an `svg` element from a notebook that is not trusted."""
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return f'<img alt="" src="{source}" style="{style}">'


def in_cell(svg: str, text: str) -> dict[str, str]:
    """A cell's output. An SVG output of its own would make the export to PDF need Inkscape."""
    return {"text/html": as_image(svg), "text/plain": text}


def as_text(text: str) -> str:
    # XML has no way to write control characters, not even escaped.
    return escape("".join(letter if letter.isprintable() else " " for letter in text))


def _used_height(table: AnyPlacement, layout: Layout) -> float:
    """A picture needs no room for its piles to grow."""
    if table.rules.layout == "cave":
        return layout.height
    tops = (
        layout.slots[stack].y + layout.strip(stack, len(cards)) * max(len(cards) - 1, 0)
        for stack, cards in enumerate(table.stacks)
    )
    return max(tops) + layout.card.height + 2 * MARGIN


def _stack(
    table: AnyPlacement, layout: Layout, stack: int, lang: str, places: Collection[Place], ink: str
) -> Iterator[str]:
    x, y, reach = layout.slots[stack]
    cards, strip = table.stacks[stack], layout.strip(stack, len(table.stacks[stack]))
    if stack >= FIRST_PILE:
        foot = y + strip * max(len(cards) - 1, 0) + layout.card.height
        yield _text(place_of(table.rules, stack), x + layout.card.width / 2, foot + 10.5, 10, ink)
    if not cards:
        yield _placed(_drawn(empty_mark(table.rules, stack, lang)), layout, x, y)
        return
    for depth, card in enumerate(cards):
        is_top = depth == len(cards) - 1
        if is_top or reach:
            shown = None if face_up(table.rules, stack) == "none" else card
            drawn = _card(shown, lang, covered=not is_top)
            drawn += FRAME if shown and (stack, depth) in places else ""
            drawn += _drawn(badge(table.rules, stack)) if is_top else ""
            yield _placed(drawn, layout, x, y + depth * strip)
    if is_counted(table.rules, stack):
        yield _count(len(cards), x + 12, y + layout.card.height - 5)


def _spread(
    table: AnyPlacement,
    layout: Layout,
    stack: int,
    lang: str,
    places: Collection[Place],
    ink: str,
    top: float,
) -> tuple[str, float]:
    """A stack in rows from `top` down, with the card that comes first on the left; and its foot."""
    cards, pitch = table.stacks[stack], layout.card.width * _SPREAD_SHARE
    columns = int((layout.width - 2 * MARGIN - layout.card.width) / pitch) + 1
    heading = labels.SPREAD_WASTE if stack == WASTE else labels.SPREAD_STOCK
    parts, row_height = [_text(heading.text(lang), MARGIN, top + 12, 14, ink, "start")], 0.0
    for index, depth in enumerate(reversed(range(len(cards)))):
        row, column = divmod(index, columns)
        row_height = row * (layout.card.height + 6)
        drawn = _card(cards[depth], lang, covered=column < columns - 1 and depth > 0)
        drawn += FRAME if cards[depth] and (stack, depth) in places else ""
        parts.append(_placed(drawn, layout, MARGIN + column * pitch, top + 20 + row_height))
    return "".join(parts), top + 20 + row_height + layout.card.height + MARGIN


def _placed(content: str, layout: Layout, x: float, y: float) -> str:
    scale = layout.card.width / art.CARD_WIDTH
    return f'<g transform="translate({x:.1f} {y:.1f}) scale({scale:.3f})">{content}</g>'


def _card(card: Card | None, lang: str, covered: bool) -> str:
    if card is None:
        return _drawn(art.BACK)
    shapes = (art.covered_face if covered else art.face)(card.rank, lang)
    return f'<g data-card="{card}">{_drawn(shapes, card.suit)}</g>'


def _count(count: int, x: float, y: float) -> str:
    return (
        f'<rect x="{x - 14:.0f}" y="{y - 9:.0f}" width="28" height="18" rx="9" fill="#10261c"/>'
        + _text(str(count), x, y + 4, 12, "#fff")
    )


def _text(text: str, x: float, y: float, size: int, color: str, anchor: str = "middle") -> str:
    look = f'text-anchor="{anchor}" fill="{color}" font-family="sans-serif" font-size="{size}"'
    return f'<text x="{x:.0f}" y="{y:.0f}" {look}>{text}</text>'


def _drawn(shapes: Iterable[Shape], suit: str = "S") -> str:
    colors = {**art.COLORS, **art.SUIT_COLORS[suit], "": "none"}
    elements = []
    for path, fill, stroke, width, x, y, scale_x, scale_y in shapes:
        element = f'use href="#pip-{suit}"' if path == art.PIP else f'path d="{path}"'
        outline = f' stroke="{colors[stroke]}" stroke-width="{width:g}"' if stroke else ""
        transform = f'transform="matrix({scale_x:g} 0 0 {scale_y:g} {x:g} {y:g})"'
        elements.append(f'<{element} fill="{colors[fill]}"{outline} {transform}/>')
    return "".join(elements)
