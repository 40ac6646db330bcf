"""Versioned JSON files, read as editors on any system leave them."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from ..text import Phrase, mistakes
from .errors import SaveFileError, located
from .reading import require_type, whole_number


@dataclass(frozen=True, kw_only=True)
class Format:
    """A kind of file: its name, its newest version, and its own words for what can be wrong."""

    name: str
    version: int
    not_this: Phrase
    newer: Phrase
    entry: Phrase


class Document:
    """A file that is of the given format, in a version that this release reads."""

    def __init__(self, content: bytes, kind: Format) -> None:
        self._kind = kind
        entries = _parsed(_decoded(content), kind)
        if not isinstance(entries, dict) or entries.get("format") != kind.name:
            raise SaveFileError(kind.not_this)
        self.entries: dict[str, Any] = entries
        with self.entry("version") as value:
            version = whole_number(value, "version", 1, 2**31)
        if version > kind.version:
            raise SaveFileError(kind.newer(version=version, known=kind.version))

    @contextmanager
    def entry(self, name: str, expected: type = object) -> Iterator[Any]:
        """Yield an entry's value; any error in the block names the entry."""
        with located(self._kind.entry(name=name), SaveFileError):
            if name not in self.entries:
                raise SaveFileError(mistakes.ENTRY_MISSING)
            require_type(self.entries[name], name, expected)
            yield self.entries[name]


def _decoded(content: bytes) -> str:
    try:
        text = content.decode(json.detect_encoding(content)).strip()
    except UnicodeDecodeError as error:
        raise SaveFileError(mistakes.NOT_UNICODE(byte=error.start + 1)) from None
    if not text:
        raise SaveFileError(mistakes.FILE_EMPTY)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _parsed(text: str, kind: Format) -> object:
    try:
        # Not strict, so that a long string may have been wrapped over several lines.
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        if text.startswith("{") and text.count("{") > text.count("}"):
            raise SaveFileError(mistakes.FILE_TRUNCATED(line=text.count("\n") + 1)) from None
        raise SaveFileError(mistakes.NOT_JSON(line=error.lineno, column=error.colno)) from None
    except (ValueError, RecursionError):  # A number or a nesting too large for Python.
        raise SaveFileError(kind.not_this) from None
