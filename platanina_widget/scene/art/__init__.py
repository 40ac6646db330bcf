"""The cards' artwork, as path data that the canvas and the SVG picture both draw."""

from .back import BACK
from .faces import covered_face, direction_mark, face, slot_mark
from .palette import COLORS, FOUR_COLOR_INKS, SUIT_COLORS, TWO_TONE_INKS
from .shapes import CARD_HEIGHT, CARD_WIDTH, PIP, Shape
from .signs import PIPS

__all__ = [
    "BACK",
    "CARD_HEIGHT",
    "CARD_WIDTH",
    "COLORS",
    "FOUR_COLOR_INKS",
    "PIP",
    "PIPS",
    "SUIT_COLORS",
    "TWO_TONE_INKS",
    "Shape",
    "covered_face",
    "direction_mark",
    "face",
    "slot_mark",
]
