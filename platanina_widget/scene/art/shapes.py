"""The one drawing primitive, and ways to make and place it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

CARD_WIDTH = 100
CARD_HEIGHT = 140

PIP = "pip"
"""Stands in for the path of whichever suit the card has."""


class Shape(NamedTuple):
    """An SVG path, scaled and then moved. Its colors are names from the palette."""

    path: str
    fill: str = ""
    stroke: str = ""
    width: float = 1
    x: float = 0
    y: float = 0
    scale_x: float = 1
    scale_y: float = 1


def placed(
    shapes: Iterable[Shape], x: float, y: float, scale_x: float = 1, scale_y: float | None = None
) -> list[Shape]:
    scale_y = scale_x if scale_y is None else scale_y
    return [
        shape._replace(
            x=round(x + shape.x * scale_x, 2),
            y=round(y + shape.y * scale_y, 2),
            scale_x=round(shape.scale_x * scale_x, 3),
            scale_y=round(shape.scale_y * scale_y, 3),
        )
        for shape in shapes
    ]


def mirrored(*shapes: Shape) -> list[Shape]:
    """The shapes, and their reflection in the line x = 0."""
    return [*shapes, *placed(shapes, 0, 0, -1, 1)]


def ellipse(x: float, y: float, radius: float, radius_y: float | None = None) -> str:
    arc = f"a{radius:g} {radius_y or radius:g} 0 1 1"
    return f"M{x - radius:g} {y:g}{arc} {2 * radius:g} 0{arc} {-2 * radius:g} 0Z"


def dots(radius: float, *centers: tuple[float, float]) -> str:
    return "".join(ellipse(x, y, radius) for x, y in centers)


def rounded_box(left: float, top: float, right: float, bottom: float, radius: float) -> str:
    corner = f"A{radius:g} {radius:g} 0 0 1"
    return (
        f"M{left + radius:g} {top:g}H{right - radius:g}{corner} {right:g} {top + radius:g}"
        f"V{bottom - radius:g}{corner} {right - radius:g} {bottom:g}"
        f"H{left + radius:g}{corner} {left:g} {bottom - radius:g}"
        f"V{top + radius:g}{corner} {left + radius:g} {top:g}Z"
    )
