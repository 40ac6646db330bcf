"""The rules in prose, made from the fields."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ..text import Localized, Phrase, Series, fields, words
from ..text import rules as say

if TYPE_CHECKING:
    from .rules import Rules


class Section(NamedTuple):
    heading: Phrase
    sentences: list[Localized]


def sections(rules: Rules) -> list[Section]:
    dealt = say.DEALT(count=rules.pile_count, size=rules.pile_size)
    foundations: list[Localized] = [
        say.FOUNDATION_DIRECTION[rules.king_foundations],
        *(
            [rule_of(rules, "foundation_build"), rule_of(rules, "kings_in_suit")]
            if rules.kings_in_suit
            else [say.FOUNDATION_BUILD[rules.foundation_build]]
        ),
        say.FOUNDATION_KEEPS,
    ]
    passes = [rule_of(rules, "passes")] if rules.has_waste else []
    return [
        Section(say.GOAL, [_goal(rules)]),
        Section(say.LAYOUT, [dealt, rule_of(rules, "fanned"), say.ARRANGEMENT[rules.layout]]),
        Section(say.FOUNDATIONS, foundations),
        Section(say.PILES, [say.PLAYABLE, rule_of(rules, "tableau_build")]),
        Section(say.SPACES, _spaces(rules)),
        Section(say.STOCK, [rule_of(rules, "has_waste"), *passes]),
        Section(say.REDEAL, [rule_of(rules, "deals")]),
    ]


def describe(rules: Rules, lang: str) -> str:
    paragraphs = [
        f"{heading.text(lang)}. {Series(sentences, separator=' ').text(lang)}"
        for heading, sentences in sections(rules)
    ]
    return "\n\n".join([rules.text(lang), *paragraphs])


def rule_of(rules: Rules, field: str) -> Localized:
    """What one field of the rules means, in a sentence that stands alone."""
    value, sentences = getattr(rules, field), fields.WORDS[field].sentences
    phrase = sentences.get(value) or sentences[fields.OTHER]
    if field == "ranks":
        return phrase(count=rules.deck_size, top=words.RANK_NAMES[rules.ranks - 1])
    if field == "refill_size" and not rules.refills_itself:
        return fields.NO_REFILL
    if field == "foundation_build" and rules.kings_in_suit:
        return fields.ACES_BUILD(rule=fields.VALUE_LABELS[value])
    if field == "kings_in_suit" and not rules.king_foundations:
        return fields.NO_KING_FOUNDATIONS
    if not rules.has_waste and (field, value) in fields.WITHOUT_WASTE:
        return fields.WITHOUT_WASTE[field, value]
    return phrase(count=value)


def has_part(rules: Rules, field: str) -> bool:
    """False if another field makes this one irrelevant."""
    return {"refill_size": rules.refills_itself, "kings_in_suit": rules.king_foundations}.get(
        field, True
    )


def in_brief(field: str, value: object) -> Localized:
    """One field's value in a few words that stand alone: "3 passes"."""
    brief = fields.WORDS[field].brief
    if isinstance(brief, tuple):
        return brief[bool(value)]
    return brief(value=fields.VALUE_LABELS[value] if isinstance(value, str) else value)


def _goal(rules: Rules) -> Localized:
    if rules.ranks == 13:
        return say.FULL_DECK
    return say.SMALL_DECK(count=rules.deck_size, top=words.RANK_NAMES[rules.ranks - 1])


def _spaces(rules: Rules) -> list[Localized]:
    if not rules.refills_itself:
        return [rule_of(rules, "spaces")]
    source = say.REFILL_SOURCE[rules.spaces] if rules.has_waste else say.REFILL_FROM_STOCK
    return [rule_of(rules, "refill_size"), source, say.REFILL_RUNS_OUT]
