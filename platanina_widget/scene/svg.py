"""A still picture of a table, for a cell's output and for viewers with no kernel."""

from __future__ import annotations

import math
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from ..core import Card
from ..core.stacks import FIRST_PILE, AnyPlacement, face_up, place_of
from ..text import table as labels
from . import art
from .art import Shape
from .layout import MARGIN, Layout
from .scene import badge, empty_mark, is_counted, layouts_for

_GAP, _TITLE_HEIGHT = 16, 46


def picture(table: AnyPlacement, lang: str) -> str:
    """Only cards that lie face up are drawn, so the picture gives nothing away."""
    layout = layouts_for(table).wide
    title = labels.PICTURE(game=table.rules, count=table.cards_left).text(lang)
    size = f'width="{layout.width:g}" height="{_used_height(table, layout):.0f}"'
    pips = "".join(f'<path id="pip-{suit}" d="{path}"/>' for suit, path in art.PIPS.items())
    stacks = (_stack(table, layout, stack, lang) for stack in range(len(table.stacks)))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" '
        f'viewBox="0 0 {layout.width:g} {_used_height(table, layout):.0f}" '
        'style="max-width:100%;height:auto" stroke-linecap="round" stroke-linejoin="round">'
        f"<title>{as_text(title)}</title><defs>{pips}</defs>"
        f'<rect {size} rx="8" fill="{art.COLORS["felt"]}"/>'
        f"{_drawn(layout.backdrop)}{''.join(part for parts in stacks for part in parts)}</svg>"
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


def _stack(table: AnyPlacement, layout: Layout, stack: int, lang: str) -> Iterator[str]:
    x, y, reach = layout.slots[stack]
    cards = table.stacks[stack]

    def at(depth: int, content: str) -> str:
        top = y + depth * layout.strip(stack, len(cards))
        scale = layout.card.width / art.CARD_WIDTH
        return f'<g transform="translate({x:.1f} {top:.1f}) scale({scale:.3f})">{content}</g>'

    if stack >= FIRST_PILE:
        foot = y + layout.strip(stack, len(cards)) * max(len(cards) - 1, 0) + layout.card.height
        yield _text(
            place_of(table.rules, stack), x + layout.card.width / 2, foot + 10.5, 10, "#ffffffa8"
        )
    if not cards:
        yield at(0, _drawn(empty_mark(table.rules, stack, lang)))
        return
    for depth, card in enumerate(cards[:-1] if reach else ()):
        yield at(depth, _card(card, lang, covered=True))
    top_card = None if face_up(table.rules, stack) == "none" else cards[-1]
    yield at(
        len(cards) - 1, _card(top_card, lang, covered=False) + _drawn(badge(table.rules, stack))
    )
    if is_counted(table.rules, stack):
        yield _count(len(cards), x + 12, y + layout.card.height - 5)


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


def _text(text: str, x: float, y: float, size: int, color: str) -> str:
    font = f'font-family="sans-serif" font-size="{size}"'
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="middle" fill="{color}" {font}>{text}</text>'


def _drawn(shapes: Iterable[Shape], suit: str = "S") -> str:
    colors = {**art.COLORS, **art.SUIT_COLORS[suit], "": "none"}
    elements = []
    for path, fill, stroke, width, x, y, scale_x, scale_y in shapes:
        element = f'use href="#pip-{suit}"' if path == art.PIP else f'path d="{path}"'
        outline = f' stroke="{colors[stroke]}" stroke-width="{width:g}"' if stroke else ""
        transform = f'transform="matrix({scale_x:g} 0 0 {scale_y:g} {x:g} {y:g})"'
        elements.append(f'<{element} fill="{colors[fill]}"{outline} {transform}/>')
    return "".join(elements)
