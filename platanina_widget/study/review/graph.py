"""The chance of winning along a game, as a picture for a light page or a dark one."""

from __future__ import annotations

import math
from collections.abc import Sequence
from html import escape

from ...text import review as say
from .moments import Moment
from .proofs import Bounds

# js/src/table/review.css lays a slider over the plot, and repeats its place.
_WIDTH, _HEIGHT = 320, 176
_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 312, 10, 130
_LETTER_WIDTH = 5

_INK, _CURVE = "#808080", "#3d7fd9"
_SHADES = {"winnable": "#2f9e5f44", "unknown": "url(#unknown)", "unwinnable": "#dc4b4b44"}
_MARKS = {
    "mistake": ("#c62f2f", "?"),
    "bad_luck": ("#7a52c7", "!"),
    "last_winnable": ("#1d7a48", "✓"),
}
_HATCHING = (
    '<pattern id="unknown" width="6" height="6" patternUnits="userSpaceOnUse">'
    '<path d="M0 6 6 0" stroke="#8886"/></pattern>'
)


def graph(chances: Sequence[float], bounds: Bounds, moments: Sequence[Moment], lang: str) -> str:
    end = len(chances) - 1

    def x(step: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * min(max(step / max(end, 0.5), 0), 1), 1)

    # A step's shade reaches halfway to its neighbors.
    won, lost = bounds
    edges = [-1, -1 if won is None else won + 0.5, end + 1 if lost is None else lost - 0.5, end + 1]
    parts = [
        _box(x(start), _TOP, x(stop) - x(start), _BOTTOM - _TOP, shade)
        for start, stop, shade in zip(edges, edges[1:], _SHADES.values(), strict=False)
    ]
    if not math.isnan(chances[0]):
        for level in (0, 0.5, 1):
            parts.append(f'<path d="M{_LEFT} {_y(level)}H{_RIGHT}" stroke="#8885"/>')
            parts.append(_text(_LEFT - 4, _y(level) + 3.5, f"{level:.0%}", "end"))
        curve = sorted({*enumerate(chances), *(_point(chances, each) for each in moments)})
        points = " ".join(f"{x(step)},{_y(it)}" for step, it in curve if not math.isnan(it))
        parts.append(
            f'<polyline points="{points}" fill="none" stroke="{_CURVE}" stroke-width="2" '
            'stroke-linejoin="round"/>'
        )
    for moment in moments:
        step, chance = _point(chances, moment)
        (color, sign), y = _MARKS[moment.kind], _y(chance)
        parts.append(f'<circle cx="{x(step)}" cy="{y}" r="6.5" fill="{color}" stroke="#fff"/>')
        parts.append(_text(x(step), y + 3.5, sign, "middle", 'fill="#fff" font-weight="bold"'))
    parts += [
        _text(_LEFT, _BOTTOM + 17, "0", "start"),
        _text((_LEFT + _RIGHT) / 2, _BOTTOM + 17, say.MOVES_AXIS.text(lang), "middle"),
        _text(_RIGHT, _BOTTOM + 17, str(end), "end"),
    ]
    left = 2
    for verdict, shade in _SHADES.items():
        label = say.LEGEND[verdict].text(lang)
        parts.append(_box(left, _HEIGHT - 15, 10, 10, shade))
        parts.append(_text(left + 13, _HEIGHT - 7, label, "start", 'font-size="9"'))
        left += 26 + _LETTER_WIDTH * len(label)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
        f'width="{1.5 * _WIDTH:g}" font-family="system-ui,sans-serif" font-size="10" '
        f'fill="{_INK}">{_HATCHING}{"".join(parts)}</svg>'
    )


def _point(chances: Sequence[float], moment: Moment) -> tuple[float, float]:
    """Where a moment is marked. A mistake comes half a step before any card that it turned up."""
    step = moment.step + (moment.kind != "last_winnable")
    left = chances[step] if moment.chance is None else moment.chance
    return (step - 0.5, left) if abs(left - chances[step]) > 1e-9 else (step, chances[step])


def _y(chance: float) -> float:
    return round(_BOTTOM - (_BOTTOM - _TOP) * (0.5 if math.isnan(chance) else chance), 1)


def _box(x: float, y: float, width: float, height: float, fill: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{width:.1f}" height="{height}" fill="{fill}"/>'


def _text(x: float, y: float, text: str, anchor: str, style: str = "") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" {style}>{escape(text)}</text>'
