"""The scene as plain data for the browser; js/src/board/data.ts declares the same shapes.

Cards come from a `View` only, so an unknown card never leaves Python.
"""

from __future__ import annotations

from typing import Any

from ..core import Move, View
from ..core.cards import RANKS
from ..core.movegen import deck_source
from ..core.referee import transfers_of
from ..core.stacks import FIRST_PILE, carried_out, face_up, place_of, stack_name
from . import art
from .layout import Layout
from .scene import empty_mark, is_counted, is_in_use, layouts_for

Data = dict[str, Any]


def art_data(lang: str) -> Data:
    return {
        "faces": {sign: _shapes(art.face(rank, lang)) for rank, sign in enumerate(RANKS, 1)},
        "coveredFaces": {
            sign: _shapes(art.covered_face(rank, lang)) for rank, sign in enumerate(RANKS, 1)
        },
        "back": _shapes(art.BACK),
        "pips": art.PIPS,
        "colors": art.COLORS,
        "suitColors": art.SUIT_COLORS,
        "fourColorInks": art.FOUR_COLOR_INKS,
    }


def scene_data(start: View, lang: str) -> Data:
    """The stacks and the layouts of a game that begins at `start`."""
    rules, layouts = start.rules, layouts_for(start)
    stacks = [
        {
            "place": place_of(rules, stack),
            "name": stack_name(stack).text(lang),
            "inUse": is_in_use(rules, stack),
            "givesCards": stack >= FIRST_PILE or stack == deck_source(rules),
            "faceUp": face_up(rules, stack),
            "counted": is_counted(rules, stack),
            "mark": _shapes(empty_mark(rules, stack, lang)),
        }
        for stack in range(len(start.stacks))
    ]
    return {"stacks": stacks, "wide": _layout(layouts.wide), "narrow": _layout(layouts.narrow)}


def stacks_data(view: View) -> list[list[str | None]]:
    """Each stack from bottom to top, with `None` for an unknown card."""
    return [[card and str(card) for card in cards] for cards in view.stacks]


def step_data(before: View, move: Move, after: View) -> list[Any]:
    """A move as reversible transfers, with the cards that it brings to light."""
    transfers = transfers_of(before, move)
    moved = carried_out(before.stacks, transfers)
    revealed = [
        [stack, depth, str(card)]
        for stack, cards in enumerate(after.stacks)
        if cards != moved[stack]
        for depth, card in enumerate(cards)
        if card != moved[stack][depth]
    ]
    flat = [stack for transfer in transfers for stack in transfer]
    card = after.waste[-1] if move.kind == "draw" else before.card(move)
    return [str(move), card and str(card), flat, revealed, after.passes_left, after.deals_left]


def _shapes(shapes: list[art.Shape]) -> list[list[Any]]:
    return [list(shape) for shape in shapes]


def _layout(layout: Layout) -> Data:
    return {
        "width": layout.width,
        "height": round(layout.height, 2),
        "cardWidth": round(layout.card.width, 2),
        "cardHeight": round(layout.card.height, 2),
        "strip": round(layout.card.strip, 2),
        "slots": [[round(length, 2) for length in slot] for slot in layout.slots],
        "tools": [round(length, 2) for length in layout.tools],
        "backdrop": _shapes(list(layout.backdrop)),
    }
