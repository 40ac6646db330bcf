"""What differs among games, in plain sentences."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from ...core import VARIANTS, Rules
from ...core.prose import rule_of
from ...core.rules import differing_fields
from ...core.validation import as_language
from ...text import Localized, Series, words
from ...text import study as say
from ...text.fields import WORDS
from .. import markup
from ..arguments import Games, read_games
from ..survey.published import published

_TERMINAL_WIDTH = 88


class _Topic(NamedTuple):
    heading: str
    field: str
    rows: list[tuple[str, str]]  # Some games, and what holds for them.


def compare(*rules: Games, lang: str | None = None) -> Comparison:
    """Show only what differs among the games. One game is set against Plątanina; none means all."""
    games = read_games(*rules) or tuple(VARIANTS.values())
    if len(games) == 1:
        games = (Rules(), *games)
    return Comparison(games, None if lang is None else as_language(lang))


@markup.shown_as_html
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
        for topic, field, groups in self._topics(lang):
            lines.append(f"{topic} ({field})" if field else topic)
            for games, sentence in groups:
                lines += textwrap.wrap(
                    f"{games}: {sentence}" if games else sentence,
                    _TERMINAL_WIDTH,
                    initial_indent="  ",
                    subsequent_indent="    ",
                )
        return "\n".join(lines) or self._all_alike(lang)

    def to_html(self, lang: str | None = None) -> str:
        lang = as_language(self.lang if lang is None else lang)
        rows = []
        for topic, field, groups in self._topics(lang):
            name = markup.tag("code", field, f"{markup.MUTED};font-size:.8em;background:none")
            heading = [markup.cell(f"{escape(topic)}<br>{name}", heading=True, rows=len(groups))]
            for games, sentence in groups:
                cells = [markup.cell(markup.tag("b", games)), markup.cell(escape(sentence))]
                rows.append(markup.row([*heading, *cells], is_ruled=bool(heading)))
                heading = []
        content = markup.table(rows) if rows else markup.tag("p", self._all_alike(lang))
        return markup.block([content], lang)

    def _topics(self, lang: str) -> list[_Topic]:
        # The fields' names are English words, which would only be noise in another language.
        topics = [
            _Topic(WORDS[field].topic.text(lang), field * (lang == "en"), self._groups(field, lang))
            for field in self.fields
        ]
        measured = published("solver").rules
        if topics and any(game in measured for game in self.rules[1:]):
            rows = [(game.text(lang), self._worth(game).text(lang)) for game in self.rules]
            deals = {published("solver").rate(it).deals for it in self.rules if it in measured}
            method = [
                say.WORTH_METHOD_VARIES(fewest=min(deals), count=max(deals))
                if len(deals) > 1
                else say.WORTH_METHOD(count=max(deals))
            ]
            method += [say.WORTH_GAP(game=self.rules[0])] * (self.rules[0] in measured)
            rows.append(("", Series(method, separator=" ").text(lang)))
            topics.append(_Topic(say.WORTH.text(lang), "", rows))
        return topics

    def _worth(self, game: Rules) -> Localized:
        """How often it is won in the published surveys, and its gap from the first game."""
        first, sentences = self.rules[0], []
        for survey, phrase in [
            (published("solver"), say.WINNABLE),
            (published("player"), say.FAIRLY_WON),
        ]:
            if game not in survey.rules:
                continue
            gap: Localized | str = ""
            is_same = not differing_fields([game, first], in_play=phrase is say.WINNABLE)
            if first in survey.rules and not is_same:
                gap = say.WITH_GAP(text=survey.difference(game, first).phrase())
            sentences.append(phrase(share=survey.rate(game).phrase(), gap=gap))
        return Series(sentences or [say.NOT_MEASURED], separator=" ")

    def _groups(self, field: str, lang: str) -> list[tuple[str, str]]:
        """Each form that the rule takes, with the games that share it."""
        groups: dict[str, list[str]] = {}
        for rules in self.rules:
            groups.setdefault(rule_of(rules, field).text(lang), []).append(rules.text(lang))
        largest = max(groups.values(), key=len)
        # With many games, show only the exceptions, since those are what a reader looks for.
        if len(largest) > max(3, len(self.rules) / 2):
            groups = dict(sorted(groups.items(), key=lambda group: group[1] is largest))
            largest[:] = [say.THE_OTHERS.text(lang)]
        return [(", ".join(titles), sentence) for sentence, titles in groups.items()]

    def _all_alike(self, lang: str) -> str:
        titles = Series(self.rules, words.AND)
        return say.ALL_ALIKE(games=titles).text(lang)

    def __repr__(self) -> str:
        return self.text()
