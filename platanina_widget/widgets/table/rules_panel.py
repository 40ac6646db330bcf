"""The rules panel's content: the prose, the open clauses and the fields."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypedDict, cast

from ...core import Rules
from ...core.clauses import Reading, clauses_of, reading_in_words, with_reading
from ...core.prose import sections
from ...core.rules import FIELDS
from ...text.fields import VALUE_LABELS, WORDS

Value = str | int | bool


class SectionData(TypedDict):
    heading: str
    sentences: list[tuple[str, bool]]  # Each with whether it differs from Plątanina.


class ReadingData(TypedDict):
    label: str
    changes: dict[str, Value]
    chosen: bool


class ClauseData(TypedDict):
    title: str
    text: str
    readings: list[ReadingData]


class FieldData(TypedDict):
    name: str
    label: str
    value: Value
    differs: bool
    options: list[tuple[Value, str]]


class RulesPanel(TypedDict):
    title: str
    sections: list[SectionData]
    clauses: list[ClauseData]
    fields: list[FieldData]


def rules_panel(rules: Rules, lang: str) -> RulesPanel:
    usual = {sentence.text(lang) for _, sentences in sections(Rules()) for sentence in sentences}
    return {
        "title": rules.text(lang),
        "sections": [
            {
                "heading": heading.text(lang),
                "sentences": [
                    (each.text(lang), each.text(lang) not in usual) for each in sentences
                ],
            }
            for heading, sentences in sections(rules)
        ],
        "clauses": [
            {
                "title": clause.title.text(lang),
                "text": clause.explanation.text(lang),
                "readings": [_reading(rules, reading, lang) for reading in clause.readings],
            }
            for clause in clauses_of(rules)
        ],
        "fields": [_field(rules, name, lang) for name in FIELDS],
    }


def _reading(rules: Rules, reading: Reading, lang: str) -> ReadingData:
    return {
        "label": reading_in_words(reading).text(lang),
        "changes": cast(dict[str, Value], dict(with_reading(rules, reading))),
        "chosen": all(getattr(rules, name) == value for name, value in reading.items()),
    }


def _field(rules: Rules, name: str, lang: str) -> FieldData:
    return {
        "name": name,
        "label": WORDS[name].label.text(lang),
        "value": getattr(rules, name),
        "differs": getattr(rules, name) != FIELDS[name].default,
        "options": [(value, _label(name, value, lang)) for value in _values(rules, name)],
    }


def _values(rules: Rules, name: str) -> Sequence[Value]:
    values = FIELDS[name].values
    # Only as many cards to a pile as the deck can fill.
    return values[: rules.deck_size // rules.pile_count] if name == "pile_size" else values


def _label(name: str, value: object, lang: str) -> str:
    return str(value) if isinstance(FIELDS[name].values, range) else VALUE_LABELS[value].text(lang)
