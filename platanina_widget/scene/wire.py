"""The scene as plain data for the browser.

Cards come from a `View` only, so an unknown card never leaves Python.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, TypedDict

from ..core import Move, View
from ..core.cards import RANKS
from ..core.movegen import deck_source
from ..core.referee import transfers_of
from ..core.stacks import FIRST_PILE, FaceUp, carried_out, face_up, place_of, stack_name
from . import art
from .layout import Layout
from .scene import (
    badge,
    empty_mark,
    four_color_inks,
    is_counted,
    is_in_use,
    layouts_for,
    lower_layouts,
)

ShapeData = tuple[str, str, str, float, float, float, float, float]
"""A path, its fill, its stroke and that stroke's width, its x and y, and its two scales."""
Area = tuple[float, float, float, float]
Faces = list[list[str | None]]
Step = tuple[str, str | None, list[int], list[tuple[int, int, str]], int, int]
"""A move, its card, its transfers end to end, the cards revealed, and the passes and deals left."""


class Art(TypedDict):
    faces: dict[str, list[ShapeData]]  # By rank. The path "pip" and `suitColors` go by the suit.
    coveredFaces: dict[str, list[ShapeData]]
    back: list[ShapeData]
    pips: Mapping[str, str]
    colors: Mapping[str, str]
    suitColors: Mapping[str, Mapping[str, str]]


class StackInfo(TypedDict):
    place: str  # How a move names the stack: "t3", "w", "f".
    name: str
    inUse: bool
    givesCards: bool
    faceUp: FaceUp
    counted: bool
    mark: list[ShapeData]  # What lies under the cards.
    badge: list[ShapeData]  # What lies over them.


class LayoutData(TypedDict):
    width: float
    height: float
    cardWidth: float
    cardHeight: float
    strip: float  # The most that a covered card shows.
    readable: float  # How many covered cards can be read in a fan.
    slots: list[tuple[float, float, float]]  # Each stack's x and y, and how far it may fan down.
    tools: Area
    otherTools: Area | None  # For Redeal and Finish, if `tools` has no room for them.
    backdrop: list[ShapeData]


class Scene(TypedDict):
    stacks: list[StackInfo]
    fourColorInks: Mapping[str, str]
    wide: list[LayoutData]  # From the tallest layout to the shortest, as is `narrow`.
    narrow: list[LayoutData]
    tiles: list[LayoutData]  # Beside other tables, the one that fits best is used instead.


def art_data(lang: str) -> Art:
    return {
        "faces": {sign: _shapes(art.face(rank, lang)) for rank, sign in enumerate(RANKS, 1)},
        "coveredFaces": {
            sign: _shapes(art.covered_face(rank, lang)) for rank, sign in enumerate(RANKS, 1)
        },
        "back": _shapes(art.BACK),
        "pips": art.PIPS,
        "colors": art.COLORS,
        "suitColors": art.SUIT_COLORS,
    }


def scene_data(start: View, lang: str, tiles: Iterable[Layout] = ()) -> Scene:
    """The stacks and the layouts of a game that begins at `start`."""
    rules = start.rules
    stacks: list[StackInfo] = [
        {
            "place": place_of(rules, stack),
            "name": stack_name(stack).text(lang),
            "inUse": is_in_use(rules, stack),
            "givesCards": stack >= FIRST_PILE or stack == deck_source(rules),
            "faceUp": face_up(rules, stack),
            "counted": is_counted(rules, stack),
            "mark": _shapes(empty_mark(rules, stack, lang)),
            "badge": _shapes(badge(rules, stack)),
        }
        for stack in range(len(start.stacks))
    ]
    wide, narrow = (
        [_layout(full), *(_layout(each) for each in lower if each.height < full.height)]
        for full, *lower in zip(layouts_for(start), *lower_layouts(start), strict=True)
    )
    return {
        "stacks": stacks,
        "fourColorInks": four_color_inks(rules),
        "wide": wide,
        "narrow": narrow,
        "tiles": [*map(_layout, tiles)],
    }


def stacks_data(view: View) -> Faces:
    """Each stack from bottom to top, with `None` for an unknown card."""
    return [[card and str(card) for card in cards] for cards in view.stacks]


def step_data(before: View, move: Move, after: View) -> Step:
    """A move as reversible transfers, with the cards that it brings to light."""
    transfers = transfers_of(before, move)
    moved = carried_out(before.stacks, transfers)
    revealed = [
        (stack, depth, str(card))
        for stack, cards in enumerate(after.stacks)
        if cards != moved[stack]
        for depth, card in enumerate(cards)
        if card != moved[stack][depth]
    ]
    flat = [stack for transfer in transfers for stack in transfer]
    card = after.waste[-1] if move.kind == "draw" else before.card(move)
    return str(move), card and str(card), flat, revealed, after.passes_left, after.deals_left


def _shapes(shapes: Iterable[art.Shape]) -> list[ShapeData]:
    # Plain tuples, which every host can serialize.
    return [shape[:] for shape in shapes]


def _rounded(lengths: Iterable[float]) -> Any:
    return tuple(round(length, 2) for length in lengths)


def _layout(layout: Layout) -> LayoutData:
    return {
        "width": layout.width,
        "height": round(layout.height, 2),
        "cardWidth": round(layout.card.width, 2),
        "cardHeight": round(layout.card.height, 2),
        "strip": round(layout.card.strip, 2),
        "readable": round(layout.readable, 2),
        "slots": [*map(_rounded, layout.slots)],
        "tools": _rounded(layout.tools),
        "otherTools": layout.other_tools and _rounded(layout.other_tools),
        "backdrop": _shapes(layout.backdrop),
    }
