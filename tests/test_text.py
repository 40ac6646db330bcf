"""Every sentence exists in both languages."""

import importlib
import pkgutil
import re
from collections.abc import Mapping
from string import Formatter

import pytest

import platanina_widget as pw
from platanina_widget import text

# Words that both languages spell alike.
SHARED_WORDS = {"solve", "solver", "Solver", "IDA", "MCTS"}


def phrases_in(value):
    if isinstance(value, text.Phrase):
        yield value
    elif isinstance(value, Mapping | tuple | list):
        for each in value.values() if isinstance(value, Mapping) else value:
            yield from phrases_in(each)


PHRASES = [
    phrase
    for module in pkgutil.iter_modules(text.__path__)
    for name, value in vars(importlib.import_module(f"{text.__name__}.{module.name}")).items()
    if not name.startswith("__")
    for phrase in phrases_in(value)
]


def test_the_phrases_are_found():
    assert len(PHRASES) > 300


def test_both_languages_use_the_same_values():
    def names(template):
        return {name for _, name, _, _ in Formatter().parse(template) if name}

    assert [phrase for phrase in PHRASES if names(phrase.en) != names(phrase.pl)] == []


def test_no_sentence_is_empty_or_left_in_english():
    def words(template):
        return set(re.findall(r"[^\W\d]{3,}", re.sub(r"\{.*?\}", "", template))) - SHARED_WORDS

    assert [phrase for phrase in PHRASES if not (phrase.en and phrase.pl)] == []
    assert [phrase for phrase in PHRASES if phrase.en == phrase.pl and words(phrase.en)] == []


@pytest.mark.parametrize(("lang", "forms"), [("en", 2), ("pl", 3)])
def test_each_plural_has_all_its_forms(lang, forms):
    specs = [spec for each in PHRASES for _, _, spec, _ in Formatter().parse(each.text(lang))]
    assert {len(spec.split("|")) for spec in specs if spec and "|" in spec} == {forms}


@pytest.mark.parametrize(
    ("count", "expected"),
    [(1, "1 ruch"), (2, "2 ruchy"), (5, "5 ruchów"), (12, "12 ruchów"), (1022, "1\xa0022 ruchy")],
)
def test_polish_plurals(count, expected):
    assert text.results.MOVES(count=count).text("pl") == expected


def test_the_default_language_reaches_errors_and_prose():
    pw.set_language("pl")
    with pytest.raises(pw.IllegalMoveError, match="Nie można położyć D♦ na 5♠"):
        pw.deal("platanina", 1).after("t9-t1")
    assert "Cel. Przenieś" in pw.Rules().describe()
    assert "Goal. Move" in pw.Rules().describe(lang="en")
    with pytest.raises(pw.PlataninaError, match="Nieznany język 'de'"):
        pw.set_language("de")


def test_only_the_prints_own_words_are_quoted_from_it():
    printed = (
        "uzupełniamy|kartą z talii|do koloru|nie do koloru|niezależnie od koloru|stosikami|"
        "dwukrotne przerzucanie|do trzech razy|wszystkie możliwe przełożenia|od poprzedniego|"
        "wszystkie stosiki"
    )
    said = " ".join(f"{each.en} {each.pl}" for each in phrases_in(vars(text.clauses))).lower()
    assert set(re.findall("[“„](.*?)”", said)) == set(printed.split("|"))
