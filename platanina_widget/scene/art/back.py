"""The card back: a tangle of loops around a paper-cut rosette."""

from __future__ import annotations

from math import cos, sin, tau

from .faces import blank
from .shapes import CARD_HEIGHT, CARD_WIDTH, Shape, dots, ellipse, placed, rounded_box


def _around(radius: float, turn: float) -> tuple[float, float]:
    return round(radius * sin(tau * turn), 1), round(-radius * cos(tau * turn), 1)


def _petals(count: int, inner: float, outer: float, offset: float = 0) -> str:
    def point(radius: float, petal: float) -> str:
        return "{:g} {:g}".format(*_around(radius, (petal + offset) / count))

    belly = (inner + 2 * outer) / 3
    return "".join(
        f"M{point(inner, petal)}Q{point(belly, petal - 0.5)} {point(outer, petal)}"
        f"Q{point(belly, petal + 0.5)} {point(inner, petal)}Z"
        for petal in range(count)
    )


_SMALL_ROSETTE = [Shape(_petals(6, 1, 11), "back_lace"), Shape(ellipse(0, 0, 2.2), "gold")]
_CORNERS = [(x, y) for x in (-30, 30) for y in (-50, 50)]

BACK = [
    blank(),
    *placed(
        [
            Shape(rounded_box(-45, -65, 45, 65, 5), "back"),
            Shape(rounded_box(-40.5, -60.5, 40.5, 60.5, 3), "back_shade", "back_lace", 0.9),
            Shape(dots(17, *(_around(18, loop / 12) for loop in range(12))), "", "gold", 0.8),
            Shape(ellipse(0, 0, 21), "back", "back_lace", 1.2),
            Shape(_petals(8, 3, 20), "back_lace"),
            Shape(ellipse(0, 0, 4.5), "gold", "back"),
            *placed(_SMALL_ROSETTE, 0, -47.5),
            *placed(_SMALL_ROSETTE, 0, 47.5),
            *(Shape(_petals(4, 0, 7), "gold", x=x, y=y) for x, y in _CORNERS),
        ],
        CARD_WIDTH / 2,
        CARD_HEIGHT / 2,
    ),
]
