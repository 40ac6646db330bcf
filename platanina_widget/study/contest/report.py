"""A contest's leaderboard as a table, in text and in HTML."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from ...text import Localized, localize
from ...text import contest as say
from .. import markup
from .attempts import Terms

COLORS = {
    "won": "#2f8f5b",
    "lost": "#3f7fc4",
    "unproved": "#b5d0ee",
    "beaten": "#c9cdd3",
    "unknown": "#c9cdd3",
    "timeout": "#e8b93c",
    "error": "#8d6bb8",
    "illegal": "#f0925a",
    "wrong": "#c7352b",
}


class Standing(NamedTuple):
    """An entry's totals. `solved` counts its wins and its proved losses.

    `nodes` is `None` if its process had to be ended on some case.
    """

    rank: int
    solver: str
    solved: int
    won: int
    lost: int
    unknown: int
    wrong: int
    illegal: int
    timeout: int
    error: int
    nodes: int | None
    seconds: float


class Summary(NamedTuple):
    terms: Terms
    case_count: int
    standings: Sequence[Standing]
    caveats: Sequence[Localized]
    errors: Sequence[Localized]

    @property
    def caption(self) -> Localized:
        return say.CAPTIONS[self.terms.fair](count=self.case_count, seconds=self.terms.time_limit)

    @property
    def columns(self) -> dict[str, list[int]]:
        """Each kind of outcome that occurs, with every entry's count of it."""
        rows = list(map(self._counts, self.standings))
        columns = {kind: [row.get(kind, 0) for row in rows] for kind in COLORS}
        return {kind: counts for kind, counts in columns.items() if any(counts) or kind == "won"}

    def _counts(self, standing: Standing) -> dict[str, int]:
        proved = standing.solved - standing.won
        rest = "beaten" if self.terms.fair else "unproved"
        return {**standing._asdict(), "lost": proved, rest: standing.lost - proved}


def as_text(summary: Summary, lang: str) -> str:
    lines = markup.aligned(_cells(summary, lang))
    return "\n".join([summary.caption.text(lang), *lines, *_notes(summary, lang)])


def as_html(summary: Summary, lang: str) -> str:
    columns = summary.columns
    heading, *rows = ([escape(text) for text in row] for row in _cells(summary, lang))
    for place, kind in enumerate(columns, 2):
        heading[place] = f'<span style="color:{COLORS[kind]}">■</span><br>{heading[place]}'
    heading.insert(2, "")
    for place, row in enumerate(rows):
        shares = {kind: counts[place] / summary.case_count for kind, counts in columns.items()}
        row.insert(2, _bar(shares))
    table = markup.html_grid([heading, *rows], heading_column=1)
    caption = markup.tag("p", summary.caption.text(lang), "margin:.4em 0")
    notes = [markup.tag("p", note, "margin:.2em 0") for note in _notes(summary, lang)]
    return markup.block([caption, table, *notes], lang, "overflow-x:auto")


def _bar(shares: dict[str, float]) -> str:
    parts = (
        f'<span style="display:inline-block;height:1em;width:{9 * share:.2f}em;'
        f'background:{COLORS[kind]}"></span>'
        for kind, share in shares.items()
        if share
    )
    return f'<span style="white-space:nowrap">{"".join(parts)}</span>'


def _cells(summary: Summary, lang: str) -> list[list[str]]:
    columns = summary.columns
    table: list[list[object]] = [["", say.ENTRY, *map(say.KINDS.get, columns), say.NODES, say.TIME]]
    for place, each in enumerate(summary.standings):
        counts = (column[place] for column in columns.values())
        nodes = "?" if each.nodes is None else say.COUNT(count=each.nodes)
        table.append([each.rank, each.solver, *counts, nodes, say.SECONDS(seconds=each.seconds)])
    return [[localize(value, lang) for value in cells] for cells in table]


def _notes(summary: Summary, lang: str) -> list[str]:
    meanings = [say.MEANINGS[kind] for kind in summary.columns if kind in say.MEANINGS]
    return [note.text(lang) for note in (*summary.caveats, *meanings, *summary.errors)]
