"""A survey's summary as a table."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...core import Rules
from ...scene.svg import as_image
from ...text import Localized, Series
from ...text import study as say
from ..batch.report import Table
from .intervals import Difference, Rate
from .methods import Method

COLORS = {"wins": "#2f8f5b", "unknown": "#fdf0c4", "losses": "#dcdfe3"}
HATCH_COLOR = "#d9a520"

_BAR_WIDTH, _BAR_HEIGHT = 150, 18


class GameSummary(NamedTuple):
    game: Rules
    rate: Rate
    against_first: Difference


class Summary(NamedTuple):
    method: Method
    rows: Sequence[GameSummary]
    notes: Sequence[Localized]

    @property
    def caption(self) -> Localized:
        name = self.method.name
        return say.CAPTIONS[self.method.role](
            name=name if self.method.is_ours is False else solver_in_words(name)
        )

    def table(self) -> Table:
        cells: list[list[object]] = [list(say.COLUMNS)]
        for game, rate, _ in self.rows:
            share = rate.phrase() if rate.deals else ""
            interval = say.INTERVAL(low=rate.low, high=rate.high)
            cells.append([game, rate.wins, rate.losses, rate.unknown, share, interval])
        if len(self.rows) > 1:
            gaps = [
                say.AGAINST(game=self.rows[0].game),
                "",
                *(row.against_first.phrase() for row in self.rows[1:]),
            ]
            cells = [[*row, gap] for row, gap in zip(cells, gaps, strict=True)]
        notes = [*self.notes, *[say.UNKNOWN_WIDENS] * any(row.rate.unknown for row in self.rows)]
        bars = [as_image(_bar(it), "max-width:none") if it.deals else "" for _, it, _ in self.rows]
        return Table(self.caption, cells, notes, name_column=0, bars=bars, legend=say.BARS)


def solver_in_words(name: str) -> Localized | str:
    """One of ours with its settings, from "solve(node_limit=1000)". Any other keeps its name."""
    function, _, settings = name.removesuffix(")").partition("(")
    if function not in say.SOLVERS:
        return name
    told: list[Localized | str] = []
    for setting in filter(None, settings.split(", ")):
        key, _, value = setting.partition("=")
        if key in say.SETTINGS and re.fullmatch(r"[0-9.]+", value):
            told.append(say.SETTINGS[key](value=float(value) if "." in value else int(value)))
        elif value != "None":
            told.append(setting)
    solver = say.SOLVERS[function]
    return say.WITH_SETTINGS(name=solver, settings=Series(told)) if told else solver


def _bar(rate: Rate) -> str:
    """The shares that are won, unknown and lost, as SVG, with a line across the interval."""
    width, height = _BAR_WIDTH, _BAR_HEIGHT
    won, undecided = (width * count / rate.deals for count in (rate.wins, rate.unknown))
    low, high = (f"{1 + (width - 2) * end:.1f}" for end in (rate.low, rate.high))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
        '<pattern id="hatch" width="5" height="5" patternUnits="userSpaceOnUse">'
        f'<path d="M0 0H5V5H0" fill="{COLORS["unknown"]}"/>'
        f'<path d="M0 5 5 0" stroke="{HATCH_COLOR}"/></pattern>'
        f'<rect width="{width}" height="{height}" fill="{COLORS["losses"]}"/>'
        f'<rect width="{won + undecided:.1f}" height="{height}" fill="url(#hatch)"/>'
        f'<rect width="{won:.1f}" height="{height}" fill="{COLORS["wins"]}"/>'
        f'<path d="M{low} 4v{height - 8}M{high} 4v{height - 8}M{low} {height / 2}H{high}" '
        'stroke="#000" stroke-width="1.5"/></svg>'
    )
