"""How the results of a survey or a contest are shown: as text, as HTML and as a DataFrame."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

from ...core.errors import needing
from ...core.validation import as_language
from ...text import Localized, Series, localize
from .. import markup

if TYPE_CHECKING:
    import pandas as pd

_WARNING = "margin:0;padding:.2em .6em;border-left:4px solid #e8b93c;background:#e8b93c22"


class Table(NamedTuple):
    """The first row of `cells` is the heading. The `warnings` stand above everything else.

    In HTML, each later row has one of the `bars` after its name, and `colors` mark headings.
    """

    caption: Localized
    cells: Sequence[Sequence[object]]
    notes: Sequence[Localized]
    name_column: int
    bars: Sequence[str]
    colors: Mapping[int, str] = {}
    legend: Localized | None = None
    warnings: Sequence[Localized] = ()


@markup.shown_as_html
class Report(ABC):
    _lang: str | None

    @abstractmethod
    def _table(self) -> Table: ...

    def text(self, lang: str | None = None) -> str:
        table, lang = self._table(), self._language(lang)
        lines = markup.aligned([[localize(each, lang) for each in row] for row in table.cells])
        parts = [*table.warnings, table.caption, *lines, *table.notes]
        return markup.printable(Series(parts, separator="\n").text(lang))

    def to_html(self, lang: str | None = None) -> str:
        table, lang = self._table(), self._language(lang)
        rows = [[escape(localize(each, lang)) for each in row] for row in table.cells]
        for column, color in table.colors.items():
            rows[0][column] = f'<span style="color:{color}">■</span><br>{rows[0][column]}'
        for row, bar in zip(rows, ["", *table.bars], strict=True):
            row.insert(table.name_column + 1, bar)
        parts = [
            *(markup.tag("p", each.text(lang), _WARNING) for each in table.warnings),
            markup.tag("p", table.caption.text(lang), "margin:.4em 0"),
            markup.html_grid(rows, table.name_column),
        ]
        if table.legend:
            parts.append(markup.tag("p", table.legend.text(lang), f"margin:.2em 0;{markup.MUTED}"))
        parts += (markup.tag("p", note.text(lang), "margin:.2em 0") for note in table.notes)
        return markup.printable(markup.block(parts, lang, "overflow-x:auto"))

    def _frame(
        self, rows: Iterable[Sequence[object]], columns: Sequence[str], **types: Any
    ) -> pd.DataFrame:
        with needing("pandas", self._language(None)):
            import pandas as pd

        # A lone surrogate, as from a file's name, would keep the frame from being saved.
        rows = ([markup.printable(it) if type(it) is str else it for it in row] for row in rows)
        frame = pd.DataFrame(list(rows), columns=list(columns), dtype=object)
        return frame.astype({"nodes": "Int64", "seconds": "float64", **types})

    def _language(self, lang: str | None) -> str:
        return as_language(self._lang if lang is None else lang)

    def __repr__(self) -> str:
        return self.text()
