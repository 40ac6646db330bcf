"""Checking arguments as people type them, and saying what is wrong with them."""

from __future__ import annotations

import difflib
import math
import operator
import re
import reprlib
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from itertools import islice
from numbers import Real
from typing import Any

from ..text import (
    LANGUAGES,
    Message,
    Phrase,
    Series,
    default_language,
    mistakes,
    set_default_language,
    words,
)
from .errors import NotationError, PlataninaError

MAX_TEXT_LENGTH = 5_000_000

# Byte-order marks, zero-width characters, and the selectors that make a suit an emoji.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u2060\ufe0e\ufe0f"))
_SEPARATORS = re.compile(r"[\s,;]+")

_quoter = reprlib.Repr()
_quoter.maxstring = _quoter.maxother = 60


def quoted(value: object) -> str:
    """A repr that stays short, for an error message."""
    try:
        return _quoter.repr(value)
    except ValueError:  # An integer with more digits than Python agrees to print.
        return type(value).__name__


def require_length(length: int) -> None:
    if length > MAX_TEXT_LENGTH:
        raise NotationError(mistakes.TEXT_TOO_LONG(limit=MAX_TEXT_LENGTH))


def bounded_text(text: str) -> str:
    require_length(len(text))
    return text


def visible(text: str) -> str:
    """The text without the unseen characters that editors and chat programs add."""
    return bounded_text(text).translate(_INVISIBLE).strip()


def split_words(text: str) -> list[str]:
    return [word for word in _SEPARATORS.split(visible(text)) if word]


def folded(name: str) -> str:
    """A name without its case or accents, and with underscores between its words."""
    letters = unicodedata.normalize("NFKD", visible(name)).casefold().replace("ł", "l")
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.sub(r"[\s_\-\u2010-\u2015]+", "_", plain)


def suggestion(
    wrong: object, choices: Collection[str], otherwise: Phrase = mistakes.CHOOSE_FROM
) -> Message:
    """Suggest the nearest choice or, when none is near, list them all."""
    if isinstance(wrong, str) and len(typed := folded(wrong[:60])) > 1:
        near = difflib.get_close_matches(typed, choices, 1)
        if near := near or [choice for choice in choices if typed in choice]:
            return mistakes.DID_YOU_MEAN(name=near[0])
    return otherwise(names=Series(list(choices), words.OR))


def whole_number(
    value: Any, name: str, low: int, high: int, error: type[PlataninaError] = PlataninaError
) -> int:
    """`value` as a plain int from `low` to `high`. NumPy's integers count; booleans do not."""
    try:
        if not isinstance(value, bool) and low <= (number := operator.index(value)) <= high:
            return number
    except TypeError:
        pass
    raise error(mistakes.OUT_OF_RANGE(name=name, low=low, high=high, value=quoted(value)))


def real_number(value: Any, name: str, low: float, high: float) -> float:
    """`value` as a float from `low` to `high`."""
    if isinstance(value, Real) and not isinstance(value, bool) and low <= value <= high:  # type: ignore[operator]
        return float(value)
    raise PlataninaError(mistakes.NOT_IN_RANGE(name=name, low=low, high=high, value=quoted(value)))


def any_number(value: Any, name: str) -> float:
    if not isinstance(value, str | bytes):
        with suppress(TypeError, ValueError, OverflowError):
            return float(value)
    raise PlataninaError(mistakes.NOT_A_NUMBER(name=name, value=quoted(value)))


def as_seconds(value: object, name: str) -> float:
    seconds = any_number(value, name)
    if not 0 <= seconds < math.inf:
        raise PlataninaError(mistakes.NOT_A_DURATION(name=name, value=quoted(value)))
    return seconds


def one_of(
    value: object, name: str, choices: Collection[str], error: type[PlataninaError] = PlataninaError
) -> str:
    """The choice that `value` spells, in any case and with spaces for underscores."""
    if (
        isinstance(value, str)
        and (choice := value if value in choices else folded(value)) in choices
    ):
        return str(choice)
    way = suggestion(value, choices)
    raise error(mistakes.UNKNOWN_CHOICE(name=name, value=quoted(value), suggestion=way))


def digits_as_int(text: str) -> int | str:
    """The number that `text` spells, or else the text, for `whole_number` to refuse."""
    return int(text) if re.fullmatch(r"\s*[0-9]{1,30}\s*", text) else text


def require_type(
    value: object, name: str, expected: type, error: type[PlataninaError] = PlataninaError
) -> None:
    if not isinstance(value, expected):
        raise error(wrong_type(value, name, expected))


def wrong_type(value: object, name: str, expected: type) -> Message:
    return mistakes.WRONG_TYPE(name=name, expected=expected.__name__, value=quoted(value))


def bounded_list(items: object, limit: int) -> list[Any]:
    """The items as a list. Too many are refused, so an endless generator cannot hang us."""
    if not isinstance(items, Iterable) or isinstance(items, bytes | Mapping):
        raise NotationError(mistakes.NOT_A_LIST(value=quoted(items)))
    taken = list(islice(items, limit + 1))
    if len(taken) > limit:
        raise NotationError(mistakes.TOO_MANY_ITEMS(limit=limit))
    return taken


def as_language(lang: str | None) -> str:
    """A checked language code; `None` stands for the default."""
    if lang is None:
        return default_language()
    if isinstance(lang, str) and lang.lower() in LANGUAGES:
        return lang.lower()
    raise PlataninaError(
        mistakes.UNKNOWN_LANGUAGE(value=quoted(lang), suggestion=suggestion(None, LANGUAGES))
    )


def set_language(lang: str) -> None:
    """Make "en" or "pl" the default for every text, error and new widget."""
    set_default_language(as_language(lang))
