"""The open clauses of a printed game, each with the games that its readings give."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple

from ...core import Rules, RulesError, variant
from ...core.clauses import Clause, clauses_of, with_reading
from ...core.validation import as_language
from ...text import study as say
from .. import markup


class OpenClause(NamedTuple):
    """`readings` starts with ours, which stands alone where the clause changes no field."""

    title: str
    explanation: str
    readings: tuple[Rules, ...]


@markup.shown_as_html
@dataclass(frozen=True, repr=False)
class OpenClauses(Sequence[OpenClause]):
    """A numbered table in a cell, and text in a terminal."""

    rules: Rules
    clauses: tuple[OpenClause, ...]
    lang: str

    def __getitem__(self, index: Any) -> Any:
        return self.clauses[index]

    def __len__(self) -> int:
        return len(self.clauses)

    def __repr__(self) -> str:
        lines = []
        for index, (title, explanation, readings) in enumerate(self):
            lines.append(f"[{index}] {title} {explanation}")
            lines += [f"    {game.text(self.lang)}" for game in readings]
        return "\n".join(lines) or say.NO_CLAUSES(game=self.rules).text(self.lang)

    def to_html(self) -> str:
        rows = []
        for index, (title, explanation, readings) in enumerate(self):
            clause = f"{markup.tag('b', title)} {escape(explanation)}"
            games = "<br>".join(escape(game.text(self.lang)) for game in readings)
            rows.append(markup.row(map(markup.cell, [f"[{index}]", clause, games])))
        return markup.block([markup.table(rows) if rows else escape(repr(self))], self.lang)


def open_clauses(rules: str | Rules, *, lang: str | None = None) -> OpenClauses:
    """Where the printed rules are open. Each clause's `readings` suit `compare` and `survey`."""
    rules, lang = variant(rules), as_language(lang)
    clauses = (
        OpenClause(each.title.text(lang), each.explanation.text(lang), _games(rules, each))
        for each in clauses_of(rules)
    )
    return OpenClauses(rules, tuple(clauses), lang)


def _games(rules: Rules, clause: Clause) -> tuple[Rules, ...]:
    games = []
    for reading in clause.readings:
        with suppress(RulesError):  # Another change to the game may rule a reading out.
            games.append(variant(rules, **with_reading(rules, reading)))
    return tuple(games) or (rules,)
