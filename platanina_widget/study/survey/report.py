"""A survey's summary as a table, in text and in HTML."""

from __future__ import annotations

import re
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from ...core import Rules
from ...text import Localized, Series, localize
from ...text import study as say
from .. import markup
from .file import Method
from .intervals import Difference, Rate

COLORS = {"wins": "#2f8f5b", "unknown": "#fdf0c4", "losses": "#dcdfe3"}
HATCH_COLOR = "#d9a520"

_BAR_WIDTH, _BAR_HEIGHT = 150, 18


class Row(NamedTuple):
    game: Rules
    rate: Rate
    against_first: Difference


class Summary(NamedTuple):
    method: Method
    rows: Sequence[Row]
    notes: Sequence[Localized]

    @property
    def caption(self) -> Localized:
        return say.CAPTIONS[self.method.role](name=solver_in_words(self.method.name))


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


def as_text(summary: Summary, lang: str) -> str:
    lines = markup.aligned(_cells(summary, lang))
    return "\n".join([summary.caption.text(lang), *lines, *_notes(summary, lang)])


def as_html(summary: Summary, lang: str) -> str:
    caption = markup.tag("p", summary.caption.text(lang), "margin:.4em 0")
    notes = [markup.tag("p", note, "margin:.2em 0") for note in _notes(summary, lang)]
    heading, *rows = ([escape(text) for text in row] for row in _cells(summary, lang))
    heading.insert(1, "")
    for cells, (_, rate, _) in zip(rows, summary.rows, strict=True):
        cells.insert(1, markup.picture(_bar(rate), "max-width:none") if rate.deals else "")
    table = markup.html_grid([heading, *rows])
    legend = markup.tag("p", say.BARS.text(lang), f"margin:.2em 0;{markup.MUTED}")
    return markup.block([caption, table, legend, *notes], lang, "overflow-x:auto")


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


def _cells(summary: Summary, lang: str) -> list[list[str]]:
    table: list[list[object]] = [list(say.COLUMNS)]
    for game, rate, _ in summary.rows:
        share = rate.phrase() if rate.deals else ""
        interval = say.INTERVAL(low=rate.low, high=rate.high)
        table.append([game, rate.wins, rate.losses, rate.unknown, share, interval])
    if len(summary.rows) > 1:
        table[0].append(say.AGAINST(game=summary.rows[0].game))
        table[1].append("")
        for cells, (_, _, gap) in zip(table[2:], summary.rows[1:], strict=True):
            cells.append(gap.phrase())
    return [[localize(value, lang) for value in cells] for cells in table]


def _notes(summary: Summary, lang: str) -> list[str]:
    has_unknown = any(row.rate.unknown for row in summary.rows)
    return [note.text(lang) for note in (*summary.notes, *[say.UNKNOWN_WIDENS] * has_unknown)]
