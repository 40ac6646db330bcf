"""Finding English words and code names in a Polish text."""

import re

import platanina_widget as pw
from platanina_widget.core.rules import FIELDS
from tests.test_text import PHRASES


def words_in(templates):
    plain = (re.sub(r"\{\w+(:[^|}]*)?\}|\{\w+:", " ", each) for each in templates)
    return {word.lower() for each in plain for word in re.findall(r"[^\W\d]{3,}", each)}


# Polish errors name some of these for programmers, but a screen must not.
CODE = {*FIELDS, "draw", "recycle", "redeal", "rules", "seed", "true", "false", "none", "solve"}
ENGLISH = (words_in(p.en for p in PHRASES) - words_in(p.pl for p in PHRASES) | CODE) - {
    "plątanina",
    "nowomodny",
    "barykada",
    *words_in(game.title for game in pw.RELATIVES.values()),
}


def foreign(text):
    return sorted(words_in([text]) & ENGLISH | set(re.findall(r"\w+[_=]\w+|\d\.\d+×", text)))
