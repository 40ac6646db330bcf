"""Templates that hold both languages, and are put into words only when read.

`{name}` inserts a value. `{name:card|cards}` picks the form that suits the number `name`:
English has two forms, Polish three.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from string import Formatter
from typing import Any, Protocol, runtime_checkable

LANGUAGES = ("en", "pl")

_chosen: str | None = None


def default_language() -> str:
    return _chosen or "en"


def chosen_language() -> str | None:
    """The language that `set_language` was given, if it was called."""
    return _chosen


def set_default_language(lang: str | None) -> None:
    global _chosen
    _chosen = lang


@runtime_checkable
class Localized(Protocol):
    """Anything that reads differently in each language."""

    def text(self, lang: str | None = None) -> str: ...


def localize(value: object, lang: str | None = None) -> str:
    return value.text(lang) if isinstance(value, Localized) else str(value)


@dataclass(frozen=True, kw_only=True)
class Phrase:
    """One template in both languages. Call it with values to get a `Message`."""

    en: str
    pl: str

    def __call__(self, **values: object) -> Message:
        return Message(self, values)

    def text(self, lang: str | None = None) -> str:
        """The template itself, with any placeholders left in."""
        return {"en": self.en, "pl": self.pl}[lang or default_language()]


def in_both_languages(value: object) -> Phrase:
    """The finished text, in a form that can be stored and compared."""
    return Phrase(en=localize(value, "en"), pl=localize(value, "pl"))


@dataclass(frozen=True)
class Message:
    """A phrase with its values, which may be `Localized` themselves."""

    phrase: Phrase
    values: Mapping[str, object]

    def text(self, lang: str | None = None) -> str:
        lang = lang or default_language()
        return _Filler(lang).vformat(self.phrase.text(lang), (), self.values)

    def __str__(self) -> str:
        return self.text()


@dataclass(frozen=True)
class Series:
    """Several items read as one: "a, b or c" when `last` is the phrase for " or "."""

    items: Sequence[object]
    last: Phrase | None = None
    separator: Phrase | str = ", "

    def text(self, lang: str | None = None) -> str:
        words = [localize(item, lang) for item in self.items]
        separator = localize(self.separator, lang)
        if self.last is None or len(words) < 2:
            return separator.join(words)
        return separator.join(words[:-1]) + self.last.text(lang) + words[-1]


class _Filler(Formatter):
    def __init__(self, lang: str) -> None:
        self._lang = lang

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            return format_spec.split("|")[_plural_form(value, self._lang)]
        if isinstance(value, Localized):
            value = value.text(self._lang)
        written = format(value, format_spec)
        if self._lang == "pl" and isinstance(value, int | float):
            return written.translate({ord(","): "\N{NO-BREAK SPACE}", ord("."): ","})
        return written


def _plural_form(count: int, lang: str) -> int:
    if count == 1:
        return 0
    if lang == "en" or (count % 10 in (2, 3, 4) and count % 100 not in (12, 13, 14)):
        return 1
    return 2
