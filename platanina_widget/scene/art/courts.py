"""The court, in Polish dress: a Kraków cap with a peacock feather, coral beads, ermine.

Each portrait is drawn about the line x = 0, from back to front, between y = 26 and y = 114.
"""

from .shapes import PIP, Shape, dots, ellipse, mirrored, placed, rounded_box


def _inked(path: str, fill: str) -> Shape:
    return Shape(path, fill, "line", 0.9)


def _line(path: str, color: str = "line", width: float = 0.9) -> Shape:
    return Shape(path, "", color, width)


_FRAME = rounded_box(-41, 26, 41, 114, 5)
_SHOULDERS = "M-35 114C-35 97-26 89-8 85H8C26 89 35 97 35 114Z"
_NECK = _inked("M-5.5 76H5.5V86Q0 92-5.5 86Z", "skin")
_HEAD = [
    _inked("M-13 52H13V66C13 76 7 82 0 82S-13 76-13 66Z", "skin"),
    *mirrored(
        Shape(ellipse(8.2, 70, 2.9), "blush"),
        Shape(ellipse(5.6, 64, 1.5, 1.9), "line"),
        _line("M3 60Q6 58.2 9 60.2"),
    ),
    _line("M.3 65L-1.5 70.5H1"),
]

_JACK = [
    _inked("M-14 52C-19 60-20 70-16 76H16C20 70 19 60 14 52Z", "hair"),
    _inked(_SHOULDERS, "robe"),
    _inked("M-8 86H8L10 114H-10Z", "paper"),
    _NECK,
    *mirrored(
        _inked("M6 83L22 90 17 100 8 97Z", "trim"),
        _line("M13 104H23M13 109.5H24", "gold", 1.8),
        Shape(dots(1.9, (24, 104), (25, 109.5), (15, 93)), "gold"),
        _inked("M0 92L6.5 88.5V96Z", "coral"),
    ),
    Shape(dots(1.3, (0, 101), (0, 108)), "line"),
    *_HEAD,
    _line("M-3.8 75Q0 78 3.8 75", "coral", 1.4),
    _inked("M-13 51C-26 53-37 43-36 30-23 29-13 37-13 51Z", "leaf"),
    _line("M-13 51L-25 39", "paper"),
    Shape(ellipse(-28, 37, 4.8), "gold"),
    Shape(ellipse(-28, 37, 2.8), "peacock"),
    _inked("M-14 51L-18 39 2 33 20 40 14 51Z", "coral"),
    _line("M2 33L1 49"),
    _inked("M-15 49Q0 46 15 49V56.5Q0 53.5-15 56.5Z", "line"),
]

_QUEEN = [
    _inked(
        "M-13 49C-23 58-19 72-24 84-26 91-20 96-14 94H14C20 96 26 91 24 84 19 72 23 58 13 49Z",
        "hair",
    ),
    _inked("M-33 114C-35 98-25 90-7 86H7C25 90 35 98 33 114Z", "paper"),
    _inked("M-20 114L-22 90.5-15 88Q-13 103 0 104 13 103 15 88L22 90.5 20 114Z", "robe"),
    _line("M-4 106L4 112M4 106L-4 112", "gold", 1.3),
    *mirrored(Shape(dots(2, (13, 108), (17.5, 100)), "gold"), _line("M23 108H33", "trim", 2)),
    _NECK,
    Shape(dots(2, (-7, 86.5), (-4, 89.6), (0, 91), (4, 89.6), (7, 86.5)), "coral"),
    Shape(dots(2.1, (-10, 90), (-7.6, 93.8), (-4.1, 96.3), (0, 97.2)), "coral"),
    Shape(dots(2.1, (10, 90), (7.6, 93.8), (4.1, 96.3)), "coral"),
    *_HEAD,
    Shape("M-4 75.2Q-2 73.2 0 74.4 2 73.2 4 75.2 0 80-4 75.2Z", "coral"),
    *mirrored(
        _inked("M0 50H13Q16 57 13.5 65C12 58 5 57.5 0 53Z", "hair"),
        _line("M7 63L9 62"),
        Shape(ellipse(14, 73, 1.8), "gold"),
    ),
    _inked("M-13 52L-17 39Q-11 45-8 37-3 43 0 34 3 43 8 37 11 45 17 39L13 52Q0 48-13 52Z", "gold"),
    Shape(dots(2, (-17, 38), (-8, 35.5), (0, 32.5), (8, 35.5), (17, 38)), "paper", "line", 0.7),
    Shape(ellipse(0, 45, 2.3), "trim"),
    _line("M-29 99C-33 88-33 78-32 66", "leaf", 1.6),
    Shape("M-32 83C-38 81-39 76-38.5 72-34 74-32 78-32 83Z", "leaf"),
    _inked(
        "M-32 68C-38 67-38.5 60-37.5 54L-34.5 58-32 52.5-29.5 58-26.5 54C-25.5 60-26 67-32 68Z",
        "coral",
    ),
    _inked(ellipse(-28.5, 100, 3.8), "skin"),
]

_KING = [
    _inked("M-14 52C-21 61-22 73-18 81H18C22 73 21 61 14 52Z", "silver"),
    _inked(_SHOULDERS, "robe"),
    _inked("M-7 96H7V114H-7Z", "gold"),
    Shape("M0 104.5L3.2 108.5 0 112.5-3.2 108.5Z", "trim"),
    *mirrored(
        _inked("M0 84H9C19 86 27 91 31 99 21 105 10 105 0 100Z", "paper"),
        Shape("M14 94l1.5 5h-3ZM22.5 93.5l1.5 5h-3ZM15.5 87.5l1.2 4h-2.4Z", "line"),
    ),
    *_HEAD,
    _inked("M-13 68C-15 82-8 92 0 97 8 92 15 82 13 68 10 75 6 74 0 73-6 74-10 75-13 68Z", "silver"),
    _line("M-2.5 78.5H2.5", "coral", 1.5),
    _line("M0 83V91M-4.5 82L-3.5 88M4.5 82L3.5 88", "edge", 0.7),
    *mirrored(
        _inked("M0 72C4 69.5 7 73 10 74 12.5 74.5 15 73.5 16.5 71.5 15 79 6 79 0 75.2Z", "paper")
    ),
    _inked("M-13 46C-14 33 14 33 13 46Z", "robe"),
    _inked("M-15 52L-20 36-9 45 0 33 9 45 20 36 15 52Z", "gold"),
    _inked(dots(2.2, (-20, 35), (0, 31.5), (20, 35)), "gold"),
    _inked("M-15.5 50H15.5V56H-15.5Z", "gold"),
    Shape(dots(1.7, (-9, 53), (0, 53), (9, 53)), "trim"),
    _inked("M-34.5 94V46L-32 39-29.5 46V94Z", "silver"),
    _inked(rounded_box(-39, 92, -25, 96, 2), "gold"),
    _inked(ellipse(-32, 107, 2.6), "gold"),
    _inked(ellipse(-32, 100.5, 4.2), "skin"),
]

PORTRAITS = {
    rank: [
        Shape(_FRAME, "wash"),
        *figure,
        *placed([Shape(PIP, "ink")], 31, 38, 0.7),
        _line(_FRAME, "old_gold", 1.2),
    ]
    for rank, figure in {11: _JACK, 12: _QUEEN, 13: _KING}.items()
}
