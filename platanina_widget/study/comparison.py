"""What differs among games, in plain sentences."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape

from ..core import VARIANTS, Rules
from ..core.language import as_language
from ..core.prose import deals, passes, refill
from ..core.rules import DEFAULTS
from ..text import Localized, Series, words
from ..text import rules as prose
from ..text import study as say
from . import markup
from .games import Games, read_games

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
            lines.append(f"{say.TOPICS[field].text(lang)} ({field})")
            for sentence, games in self._camps(field, lang).items():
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
            camps = self._camps(field, lang)
            name = markup.tag("small", field, f"{markup.MUTED};font:.85em monospace")
            topic = f"{escape(say.TOPICS[field].text(lang))}<br>{name}"
            heading = [markup.cell(topic, heading=True, rows=len(camps))]
            for sentence, games in camps.items():
                cells = [markup.cell(markup.tag("b", games)), markup.cell(escape(sentence))]
                rows.append(markup.row([*heading, *cells], is_ruled=bool(heading)))
                heading = []
        content = markup.table(rows) if rows else markup.tag("p", self._all_alike(lang))
        return markup.block([content], lang)

    def _camps(self, field: str, lang: str) -> dict[str, str]:
        """Each form that the rule takes, with the games that share it."""
        camps: dict[str, list[str]] = {}
        for rules in self.rules:
            camps.setdefault(rule_of(rules, field).text(lang), []).append(rules.title)
        largest = max(camps.values(), key=len)
        # Among many games it is the exceptions that teach.
        if len(largest) > max(3, len(self.rules) / 2):
            camps = dict(sorted(camps.items(), key=lambda camp: camp[1] is largest))
            largest[:] = [say.THE_OTHERS.text(lang)]
        return {sentence: ", ".join(titles) for sentence, titles in camps.items()}

    def _all_alike(self, lang: str) -> str:
        titles = Series([rules.title for rules in self.rules], words.AND)
        return say.ALL_ALIKE(games=titles).text(lang)

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        return self.to_html()


def differing_fields(games: Sequence[Rules]) -> tuple[str, ...]:
    return tuple(name for name in DEFAULTS if len({getattr(each, name) for each in games}) > 1)


def rule_of(rules: Rules, field: str) -> Localized:
    """What one field of the rules means, in a sentence that stands alone."""
    return _SENTENCES[field](rules)


def _spaces(rules: Rules) -> Localized:
    if rules.refills_itself:
        return say.REFILLED_FROM[rules.spaces if rules.has_waste else "stock_only"]
    if rules.spaces == "any_card":
        return prose.SPACE_FOR_ANY_CARD
    return prose.SPACE_FOR_DECK_CARD[rules.has_waste]


_SENTENCES: dict[str, Callable[[Rules], Localized]] = {
    "pile_count": lambda rules: say.PILE_COUNT(count=rules.pile_count),
    "pile_size": lambda rules: say.PILE_SIZE(size=rules.pile_size),
    "fanned": lambda rules: prose.FANNED[rules.fanned],
    "layout": lambda rules: say.LAYOUT[rules.layout],
    "tableau_build": lambda rules: prose.TABLEAU_BUILD[rules.tableau_build],
    "foundation_build": lambda rules: say.FOUNDATION_BUILD[rules.foundation_build],
    "king_foundations": lambda rules: say.KING_FOUNDATIONS[rules.king_foundations],
    "has_waste": lambda rules: prose.HAS_WASTE[rules.has_waste],
    "passes": passes,
    "deals": deals,
    "spaces": _spaces,
    "refill_size": lambda rules: refill(rules) if rules.refills_itself else say.NO_REFILL,
    "ranks": lambda rules: say.RANKS(count=rules.deck_size, top=words.RANK_NAMES[rules.ranks - 1]),
}
