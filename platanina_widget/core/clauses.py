"""The clauses of the printed rules that can be understood in more than one way."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from ..text import Localized, Phrase, Series
from ..text import clauses as say
from .prose import in_brief
from .rules import Rules, preset_of

Reading = Mapping[str, object]
"""One way to understand a clause, as the fields of `Rules` that select it."""


class Clause(NamedTuple):
    title: Phrase
    explanation: Phrase
    games: Collection[str]
    readings: Sequence[Reading] = ()


def _values(field: str, *values: object) -> list[Reading]:
    return [{field: value} for value in values]


_NO_WASTE = ("nowomodny", "barykada")
_WITH_WASTE = (
    "platanina",
    "krakowski",
    "kwadrat",
    "cierpliwosc",
    "czworobok_napoleona",
    "jaskinia_salomona",
)
_BUILDS = [
    {"foundation_build": foundations, "tableau_build": piles}
    for foundations, piles in [
        ("same_color", "alternate_color"),
        ("same_suit", "any_suit"),
        ("same_suit", "other_suit"),
        ("any_suit", "any_suit"),
    ]
]
_FREED = [
    {"foundation_build": foundations, "kings_in_suit": kings}
    for foundations, kings in [("any_suit", False), ("any_suit", True), ("same_suit", False)]
]

CLAUSES = [
    Clause(
        *say.DECK_CARD,
        _WITH_WASTE,
        _values("spaces", "stock_first", "waste_first", "deck_card", "any_card"),
    ),
    Clause(*say.CHOSEN_SPACES, _NO_WASTE, _values("spaces", "deck_card", "stock_first")),
    Clause(*say.SUIT_OR_COLOR, _NO_WASTE, _BUILDS),
    Clause(*say.ANY_SUIT, ["cierpliwosc"], _FREED),
    Clause(*say.IN_STACKS, ["krakowski"], _values("fanned", False, True)),
    Clause(
        *say.STACK_OR_PILE,
        ["czworobok_napoleona", "jaskinia_salomona", *_NO_WASTE],
        _values("fanned", True, False),
    ),
    Clause(*say.TURNED_TWICE, ["kwadrat"], _values("passes", 2, 3)),
    Clause(*say.TURNED_THRICE, ["cierpliwosc"], _values("passes", 3, 4)),
    Clause(*say.PREVIOUS_GAME, ["jaskinia_salomona"], _values("pile_size", 3, 4)),
    Clause(*say.ALL_STACKS, ["jaskinia_salomona"]),
    Clause(*say.AFTER_ALL_MOVES, _WITH_WASTE),
    Clause(*say.CAVE_FIGURE, ["jaskinia_salomona", "barykada"]),
    Clause(*say.DECK_IS_OUT, (*_WITH_WASTE, *_NO_WASTE)),
]


def clauses_of(rules: Rules) -> list[Clause]:
    """The open clauses of the printed game that these rules are named after."""
    return [clause for clause in CLAUSES if preset_of(rules) in clause.games]


def reading_in_words(reading: Reading) -> Localized:
    return Series([in_brief(*setting) for setting in reading.items()])


def with_reading(rules: Rules, reading: Reading) -> Reading:
    """The reading's fields, and any others that must change with it to keep the rules valid."""
    waits = reading.get("spaces") in ("deck_card", "any_card")
    return {"refill_size": 1, **reading} if waits and rules.refill_size > 1 else reading
