"""The rules panel's content: the prose, the open clauses and the fields."""

from __future__ import annotations

from collections.abc import Sequence

from ...core import Rules
from ...core.prose import sections
from ...core.readings import Reading, clauses_of, with_reading
from ...core.rules import CHOICES, DEFAULTS, RANGES, SWITCHES
from ...scene.wire import Data
from ...text import Series
from ...text.readings import FIELD_LABELS, SETTING, VALUE_LABELS


def rules_sheet(rules: Rules, lang: str) -> Data:
    usual = {sentence.text(lang) for _, sentences in sections(Rules()) for sentence in sentences}
    return {
        "title": rules.title,
        "sections": [
            {
                "heading": heading.text(lang),
                "sentences": [
                    [each.text(lang), each.text(lang) not in usual] for each in sentences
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
        "fields": [_field(rules, name, lang) for name in DEFAULTS],
    }


def _reading(rules: Rules, reading: Reading, lang: str) -> Data:
    settings = [
        SETTING(field=FIELD_LABELS[name], value=_label(name, value, lang))
        for name, value in reading.items()
    ]
    # "A space is" already reads on into its value.
    label = _label("spaces", reading["spaces"], lang) if "spaces" in reading else None
    return {
        "label": label or Series(settings, separator=" · ").text(lang),
        "changes": dict(with_reading(rules, reading)),
        "chosen": all(getattr(rules, name) == value for name, value in reading.items()),
    }


def _field(rules: Rules, name: str, lang: str) -> Data:
    return {
        "name": name,
        "label": FIELD_LABELS[name].text(lang),
        "value": getattr(rules, name),
        "differs": getattr(rules, name) != DEFAULTS[name],
        "options": [[value, _label(name, value, lang)] for value in _values(rules, name)],
    }


def _values(rules: Rules, name: str) -> Sequence[object]:
    if name not in RANGES:
        return (True, False) if name in SWITCHES else CHOICES[name]
    low, high = RANGES[name]
    return range(low, (rules.deck_size // rules.pile_count if name == "pile_size" else high) + 1)


def _label(name: str, value: object, lang: str) -> str:
    return str(value) if name in RANGES else VALUE_LABELS[value].text(lang)
