"""The rules in prose, made from the fields."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ..text import Localized, Phrase, Series, words
from ..text import rules as prose

if TYPE_CHECKING:
    from .rules import Rules


class Section(NamedTuple):
    heading: Phrase
    sentences: list[Localized]


def sections(rules: Rules) -> list[Section]:
    layout: list[Localized] = [
        prose.DEALT(count=rules.pile_count, size=rules.pile_size),
        prose.FANNED[rules.fanned],
        prose.ARRANGEMENT[rules.layout],
    ]
    foundations: list[Localized] = [
        prose.FOUNDATION_DIRECTION[rules.king_foundations],
        prose.FOUNDATION_BUILD[rules.foundation_build],
        prose.FOUNDATION_KEEPS,
    ]
    return [
        Section(prose.GOAL, [_goal(rules)]),
        Section(prose.LAYOUT, layout),
        Section(prose.FOUNDATIONS, foundations),
        Section(prose.PILES, [prose.PLAYABLE, prose.TABLEAU_BUILD[rules.tableau_build]]),
        Section(prose.SPACES, _spaces(rules)),
        Section(prose.STOCK, _stock(rules)),
        Section(prose.REDEAL, [deals(rules)]),
    ]


def describe(rules: Rules, lang: str) -> str:
    paragraphs = [
        f"{heading.text(lang)}. {Series(sentences, separator=' ').text(lang)}"
        for heading, sentences in sections(rules)
    ]
    return "\n\n".join([rules.title, *paragraphs])


def refill(rules: Rules) -> Localized:
    size = rules.refill_size
    return prose.REFILL_ONE if size == 1 else prose.REFILL_SIZE(size=size)


def passes(rules: Rules) -> Localized:
    return prose.ONE_PASS if rules.passes == 1 else prose.PASSES(count=rules.passes)


def deals(rules: Rules) -> Localized:
    return prose.ONE_DEAL if rules.deals == 1 else prose.DEALS(count=rules.deals)


def _goal(rules: Rules) -> Localized:
    if rules.ranks == 13:
        return prose.FULL_DECK
    return prose.SMALL_DECK(count=rules.deck_size, top=words.RANK_NAMES[rules.ranks - 1])


def _spaces(rules: Rules) -> list[Localized]:
    if rules.spaces == "any_card":
        return [prose.SPACE_FOR_ANY_CARD]
    if rules.spaces == "deck_card":
        return [prose.SPACE_FOR_DECK_CARD[rules.has_waste]]
    source = prose.REFILL_SOURCE[rules.spaces] if rules.has_waste else prose.REFILL_FROM_STOCK
    return [refill(rules), source, prose.REFILL_RUNS_OUT]


def _stock(rules: Rules) -> list[Localized]:
    if not rules.has_waste:
        return [prose.HAS_WASTE[False]]
    return [prose.HAS_WASTE[True], passes(rules)]
