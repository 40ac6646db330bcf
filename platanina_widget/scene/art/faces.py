"""Card faces, and the marks on empty places."""

from __future__ import annotations

from collections.abc import Sequence

from ...core.cards import color_of
from ...text import words
from .courts import PORTRAITS
from .shapes import CARD_HEIGHT, CARD_WIDTH, PIP, Shape, ellipse, placed, rounded_box
from .signs import GLYPH_HEIGHT, GLYPHS, PIPS

_OUTLINE = rounded_box(0.5, 0.5, CARD_WIDTH - 0.5, CARD_HEIGHT - 0.5, 8)
_MIDDLE_X, _MIDDLE_Y = CARD_WIDTH / 2, CARD_HEIGHT / 2
_INK_PIP = [Shape(PIP, "ink")]

# For each rank, how far below the card's middle the pips lie: in the side columns, and between.
_PIP_ROWS: dict[int, tuple[Sequence[float], Sequence[float]]] = {
    2: ((), (-28, 28)),
    3: ((), (-30, 0, 30)),
    4: ((-29, 29), ()),
    5: ((-29, 29), (0,)),
    6: ((-30, 0, 30), ()),
    7: ((-30, 0, 30), (-15,)),
    8: ((-30, 0, 30), (-15, 15)),
    9: ((-33, -11, 11, 33), (0,)),
    10: ((-33, -11, 11, 33), (-22, 22)),
}
_SIDE_COLUMN = 23


def blank() -> Shape:
    return Shape(_OUTLINE, "paper", "edge")


def covered_face(rank: int, lang: str) -> list[Shape]:
    """A card under another shows its index alone: the tips of its pips would only be noise."""
    return [blank(), *_corner_index(rank, lang)]


def _corner_index(rank: int, lang: str) -> list[Shape]:
    """Rank and suit side by side, within the top 22 units."""
    glyph = GLYPHS[words.RANK_SIGNS[rank - 1].text(lang)]
    return [
        Shape(glyph.path, "", "ink", 3.1, x=8.5, y=5.4, scale_x=1.12),
        *placed(_INK_PIP, 22.5 + 1.12 * glyph.width, 12.9, 0.88),
    ]


def face(rank: int, lang: str) -> list[Shape]:
    index = _corner_index(rank, lang)
    return [blank(), *index, *placed(index, CARD_WIDTH, CARD_HEIGHT, -1), *_center(rank)]


def slot_mark(rank: int | None, suits: str, lang: str) -> list[Shape]:
    """An empty place, showing the rank and the suits that it requires, if any."""
    mark = [Shape(_OUTLINE, "hollow", "chalk_faint", 2)]
    if rank is None:
        return mark
    chalk = "chalk_red" if suits and color_of(suits[0]) == "red" else "chalk"
    glyph = GLYPHS[words.RANK_SIGNS[rank - 1].text(lang)]
    sign = Shape(glyph.path, "", chalk, 2.2, x=-glyph.width / 2, y=-GLYPH_HEIGHT / 2)
    mark += placed([sign], _MIDDLE_X, 49 if suits else _MIDDLE_Y, 2.1)
    for number, suit in enumerate(suits):
        x = _MIDDLE_X + 34 * (number - (len(suits) - 1) / 2)
        mark += placed([Shape(PIPS[suit], chalk)], x, 94, 1.55)
    return mark


def direction_mark(is_up: bool) -> list[Shape]:
    """An arrow over a foundation's top right corner, which says which way it builds."""
    disk = Shape(ellipse(0, 0, 16), "gold" if is_up else "peacock", "paper", 2)
    arrow = Shape("M0 9V-9M-7.5-1.5 0-9l7.5 7.5", "", "line" if is_up else "paper", 4)
    return placed([disk, *placed([arrow], 0, 0, 1 if is_up else -1)], CARD_WIDTH - 14, 14)


def _center(rank: int) -> list[Shape]:
    if rank in PORTRAITS:
        return placed(PORTRAITS[rank], _MIDDLE_X, 0)
    if rank == 1:
        rings = [Shape(ellipse(0, 0, 37), "wash", "old_gold", 1.2)]
        return placed([*rings, *placed(_INK_PIP, 0, 0, 2.5)], _MIDDLE_X, _MIDDLE_Y)
    sides, between = _PIP_ROWS[rank]
    spots = [(x, y) for y in sides for x in (-_SIDE_COLUMN, _SIDE_COLUMN)]
    size = 1.35 if rank <= 3 else 1.2 if rank <= 6 else 1.08 if rank <= 8 else 1
    return [
        shape
        for x, y in [*spots, *((0, y) for y in between)]
        for shape in placed(_INK_PIP, _MIDDLE_X + x, _MIDDLE_Y + y, -size if y > 0 else size)
    ]
