"""A saved game as JSON. Every version that was ever released must keep opening."""

from __future__ import annotations

import dataclasses
import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from ..text import mistakes
from .deal import deal
from .errors import SaveFileError, located
from .line import replay
from .moves import Move, read_moves
from .position import Position
from .reading import digits_as_int, require_type, visible, whole_number
from .rules import Rules
from .seeds import as_seed
from .variants import variant

FORMAT = "platanina-game"
VERSION = 1
MAX_BYTES = 5_000_000


class Record(NamedTuple):
    """Everything that makes a game."""

    start: Position
    seed: int | None
    moves: tuple[Move, ...]
    step: int


def encode(record: Record) -> str:
    document = {
        "format": FORMAT,
        "version": VERSION,
        "rules": dataclasses.asdict(record.start.rules),
        # As a string, since JavaScript loses digits above 2**53.
        "seed": None if record.seed is None else str(record.seed),
        "start": str(record.start).splitlines(),
        "moves": " ".join(record.moves),
        "step": record.step,
    }
    # Pure ASCII survives an editor that saves in any code page.
    return json.dumps(document, indent=2) + "\n"


def decode(content: bytes) -> Record:
    """Read a saved game, and check it by replaying its moves."""
    document = _read_json(content)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise SaveFileError(mistakes.NOT_A_SAVE)
    with _entry(document, "version") as value:
        version = whole_number(value, "version", 1, 2**31)
    if version > VERSION:
        raise SaveFileError(mistakes.NEWER_FORMAT(version=version, known=VERSION))

    with _entry(document, "rules") as value:
        require_type(value, "rules", dict)
        rules = variant("platanina", **value)
    with _entry(document, "start") as value:
        start = _read_start(value, rules)
    with _entry(document, "seed") as value:
        seed = _read_seed(value, start)
    with _entry(document, "moves") as value:
        moves = read_moves(value)
        replay(start, moves)
    with _entry(document, "step") as value:
        return Record(start, seed, moves, whole_number(value, "step", 0, len(moves)))


@contextmanager
def _entry(document: dict[str, Any], name: str) -> Iterator[Any]:
    with located(mistakes.ENTRY(name=name), SaveFileError):
        if name not in document:
            raise SaveFileError(mistakes.ENTRY_MISSING)
        yield document[name]


def _read_start(lines: Any, rules: Rules) -> Position:
    require_type(lines, "start", list)
    start = Position.parse("\n".join(map(str, lines)))
    if start.rules != rules:
        raise SaveFileError(mistakes.RULES_MISMATCH)
    return dataclasses.replace(start, rules=rules)


def _read_seed(value: object, start: Position) -> int | None:
    if value is None:
        return None
    seed = as_seed(digits_as_int(value) if isinstance(value, str) else value)
    if deal(start.rules, seed) != start:
        raise SaveFileError(mistakes.SEED_MISMATCH(seed=seed))
    return seed


def _read_json(content: bytes) -> object:
    if len(content) > MAX_BYTES:
        raise SaveFileError(mistakes.FILE_TOO_LARGE(limit=MAX_BYTES // 1_000_000))
    text = visible(content.decode(json.detect_encoding(content), "replace"))
    if not text:
        raise SaveFileError(mistakes.FILE_EMPTY)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    try:
        # Not strict, so that a long string may have been wrapped over several lines.
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        if text.startswith("{") and text.count("{") > text.count("}"):
            raise SaveFileError(mistakes.FILE_TRUNCATED(line=text.count("\n") + 1)) from None
        raise SaveFileError(mistakes.NOT_JSON(line=error.lineno, column=error.colno)) from None
    except (ValueError, RecursionError):  # A number or a nesting too large for Python.
        raise SaveFileError(mistakes.NOT_A_SAVE) from None
