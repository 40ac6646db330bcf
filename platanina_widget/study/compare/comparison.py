"""What differs among games, in plain sentences."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass
from html import escape

from ...core import VARIANTS, Rules
from ...core.prose import rule_of
from ...core.rules import differing_fields
from ...core.validation import as_language
from ...text import Series, words
from ...text import study as say
from ...text.fields import WORDS
from .. import markup
from ..arguments import Games, read_games

_TERMINAL_WIDTH = 88


def compare(*rules: Games, lang: str | None = None) -> Comparison:
    """Show only what differs among the games. One game is set against Plątanina; none means all."""
    games = read_games(*rules) or tuple(VARIANTS.values())
    if len(games) == 1:
        games = (Rules(), *games)
    return Comparison(games, None if lang is None else as_language(lang))


@dataclass(frozen=True, repr=False)
class Comparison:
    """A table in a cell, and text in a terminal."""

    rules: tuple[Rules, ...]
    lang: str | None = None

    @property
    def fields(self) -> tuple[str, ...]:
        """The fields of `Rules` in which the games differ."""
        return differing_fields(self.rules)

    def text(self, lang: str | None = None) -> str:
        lang = as_language(self.lang if lang is None else lang)
        lines = []
        for field in self.fields:
            lines.append(f"{WORDS[field].topic.text(lang)} ({field})")
            for sentence, games in self._groups(field, lang).items():
                lines += textwrap.wrap(
                    f"{games}: {sentence}",
                    _TERMINAL_WIDTH,
                    initial_indent="  ",
                    subsequent_indent="    ",
                )
        return "\n".join(lines) or self._all_alike(lang)

    def to_html(self, lang: str | None = None) -> str:
        lang = as_language(self.lang if lang is None else lang)
        rows = []
        for field in self.fields:
            groups = self._groups(field, lang)
            name = markup.tag("small", field, f"{markup.MUTED};font:.85em monospace")
            topic = f"{escape(WORDS[field].topic.text(lang))}<br>{name}"
            heading = [markup.cell(topic, heading=True, rows=len(groups))]
            for sentence, games in groups.items():
                cells = [markup.cell(markup.tag("b", games)), markup.cell(escape(sentence))]
                rows.append(markup.row([*heading, *cells], is_ruled=bool(heading)))
                heading = []
        content = markup.table(rows) if rows else markup.tag("p", self._all_alike(lang))
        return markup.block([content], lang)

    def _groups(self, field: str, lang: str) -> dict[str, str]:
        """Each form that the rule takes, with the games that share it."""
        groups: dict[str, list[str]] = {}
        for rules in self.rules:
            groups.setdefault(rule_of(rules, field).text(lang), []).append(rules.title)
        largest = max(groups.values(), key=len)
        # Among many games it is the exceptions that teach.
        if len(largest) > max(3, len(self.rules) / 2):
            groups = dict(sorted(groups.items(), key=lambda group: group[1] is largest))
            largest[:] = [say.THE_OTHERS.text(lang)]
        return {sentence: ", ".join(titles) for sentence, titles in groups.items()}

    def _all_alike(self, lang: str) -> str:
        titles = Series([rules.title for rules in self.rules], words.AND)
        return say.ALL_ALIKE(games=titles).text(lang)

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        return self.to_html()
