"""One error class for each kind of mistake."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from ..text import Localized, localize, mistakes


class PlataninaError(ValueError):
    """Base of every error that bad input raises."""

    def __init__(self, message: Localized | str) -> None:
        super().__init__(localize(message))
        self.message = message

    def text(self, lang: str | None = None) -> str:
        """The message in the given language."""
        return localize(self.message, lang)


class RulesError(PlataninaError):
    """An unknown game, field or value, or fields that contradict each other.

    `in_words` says the same to a player, where the message names fields as code does.
    """

    def __init__(self, message: Localized | str, *, in_words: Localized | None = None) -> None:
        super().__init__(message)
        self.in_words = in_words or message


class NotationError(PlataninaError):
    """A card, move, deck or position that cannot be read or cannot exist."""


class SaveFileError(PlataninaError):
    """A file that cannot be read or written."""


class IllegalMoveError(PlataninaError):
    """A move that the rules refuse.

    `code` names the rule, and `index` is the move's place in its line, counted from 0.
    """

    def __init__(
        self,
        message: Localized | str,
        *,
        code: str = "",
        move: str | None = None,
        index: int | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.move = move
        self.index = index


@contextmanager
def located(place: Localized, kind: type[PlataninaError] | None = None) -> Iterator[None]:
    """Prefix any error from the block with where it happened, optionally as another `kind`."""
    try:
        yield
    except PlataninaError as error:
        raise (kind or type(error))(mistakes.AT(place=place, reason=error.message)) from None


@contextmanager
def needing(package: str, lang: str) -> Iterator[None]:
    """Say how to get an optional package that the block imports."""
    try:
        yield
    except ImportError as error:
        raise ImportError(mistakes.NEEDS_PACKAGE(package=package).text(lang)) from error
