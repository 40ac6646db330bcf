"""Where the printed rules are open, and the changes that select each reading."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from ..text import Phrase, readings
from .rules import Rules, preset_of

Reading = Mapping[str, object]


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

CLAUSES = [
    Clause(
        *readings.DECK_CARD,
        _WITH_WASTE,
        _values("spaces", "stock_first", "waste_first", "deck_card", "any_card"),
    ),
    Clause(*readings.CHOSEN_SPACES, _NO_WASTE, _values("spaces", "deck_card", "stock_first")),
    Clause(*readings.SUIT_OR_COLOR, _NO_WASTE, _BUILDS),
    Clause(
        *readings.ANY_SUIT, ["cierpliwosc"], _values("foundation_build", "any_suit", "same_suit")
    ),
    Clause(*readings.IN_STACKS, ["krakowski"], _values("fanned", False, True)),
    Clause(
        *readings.STACK_OR_PILE,
        ["czworobok_napoleona", "jaskinia_salomona", *_NO_WASTE],
        _values("fanned", True, False),
    ),
    Clause(*readings.TIMES_TURNED, ["kwadrat"], _values("passes", 2, 3)),
    Clause(*readings.TIMES_TURNED, ["cierpliwosc"], _values("passes", 3, 4)),
    Clause(*readings.PREVIOUS_GAME, ["jaskinia_salomona"], _values("pile_size", 3, 4)),
    Clause(*readings.ALL_STACKS, ["jaskinia_salomona"]),
    Clause(*readings.AFTER_ALL_MOVES, _WITH_WASTE),
    Clause(*readings.CAVE_FIGURE, ["jaskinia_salomona", "barykada"]),
]


def clauses_of(rules: Rules) -> list[Clause]:
    """The open clauses of the printed game that these rules are named after."""
    return [clause for clause in CLAUSES if preset_of(rules) in clause.games]


def with_reading(rules: Rules, reading: Reading) -> Reading:
    """The reading, and whatever else must give way for it: a waiting space has no refill."""
    waits = reading.get("spaces") in ("deck_card", "any_card")
    return {"refill_size": 1, **reading} if waits and rules.refill_size > 1 else reading
