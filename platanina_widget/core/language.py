"""Choosing the language of the texts."""

from ..text import LANGUAGES, default_language, mistakes, set_default_language
from .errors import PlataninaError
from .reading import advice, quoted


def as_language(lang: str | None) -> str:
    """A checked language code; `None` stands for the default."""
    if lang is None:
        return default_language()
    if isinstance(lang, str) and lang.lower() in LANGUAGES:
        return lang.lower()
    raise PlataninaError(
        mistakes.UNKNOWN_LANGUAGE(value=quoted(lang), advice=advice(None, LANGUAGES))
    )


def set_language(lang: str) -> None:
    """Make "en" or "pl" the default for every text, error and new widget."""
    set_default_language(as_language(lang))
