"""Every sentence that a person reads, in English and Polish: one module a topic."""

from .phrase import (
    LANGUAGES,
    Localized,
    Message,
    Phrase,
    Series,
    chosen_language,
    default_language,
    in_both_languages,
    localize,
    set_default_language,
)

__all__ = [
    "LANGUAGES",
    "Localized",
    "Message",
    "Phrase",
    "Series",
    "chosen_language",
    "default_language",
    "in_both_languages",
    "localize",
    "set_default_language",
]
