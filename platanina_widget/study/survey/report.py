"""A survey's summary as a table, in text and in HTML."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...text import Localized, localize
from ...text import study as say
from .. import markup
from .file import Method
from .intervals import Difference, Rate


class Row(NamedTuple):
    title: str
    rate: Rate
    against_first: Difference


class Summary(NamedTuple):
    method: Method
    rows: Sequence[Row]
    notes: Sequence[Localized]

    @property
    def caption(self) -> Localized:
        return say.CAPTIONS[self.method.role](name=self.method.name)


def as_text(summary: Summary, lang: str) -> str:
    lines = markup.aligned(_cells(summary, lang))
    return "\n".join([summary.caption.text(lang), *lines, *_notes(summary, lang)])


def as_html(summary: Summary, lang: str) -> str:
    caption = markup.tag("p", summary.caption.text(lang), "margin:.4em 0")
    notes = [markup.tag("p", note, "margin:.2em 0") for note in _notes(summary, lang)]
    return markup.block([caption, markup.grid(_cells(summary, lang)), *notes], lang)


def _cells(summary: Summary, lang: str) -> list[list[str]]:
    table: list[list[object]] = [list(say.COLUMNS)]
    for title, rate, _ in summary.rows:
        share = rate.phrase() if rate.deals else ""
        interval = say.INTERVAL(low=rate.low, high=rate.high)
        table.append([title, rate.wins, rate.losses, rate.unknown, share, interval])
    if len(summary.rows) > 1:
        table[0].append(say.AGAINST(game=summary.rows[0].title))
        table[1].append("")
        for cells, (_, _, gap) in zip(table[2:], summary.rows[1:], strict=True):
            cells.append(say.GAP(low=100 * gap.low, high=100 * gap.high))
    return [[localize(value, lang) for value in cells] for cells in table]


def _notes(summary: Summary, lang: str) -> list[str]:
    has_unknown = any(row.rate.unknown for row in summary.rows)
    return [note.text(lang) for note in (*summary.notes, *[say.UNKNOWN_WIDENS] * has_unknown)]
