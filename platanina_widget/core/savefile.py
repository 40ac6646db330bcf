"""A saved game as JSON. Every version that was ever released must keep opening."""

from __future__ import annotations

import dataclasses
import json
from typing import NamedTuple

from ..text import mistakes
from .deck import as_seed
from .errors import SaveFileError
from .files import Document, Format
from .moves import Move, read_moves
from .position import Position, deal, replay
from .rules import Rules
from .validation import digits_as_int, whole_number
from .variants import variant

FORMAT = Format(
    name="platanina-game",
    version=1,
    not_this=mistakes.NOT_A_SAVE,
    newer=mistakes.NEWER_FORMAT,
    entry=mistakes.ENTRY,
)
MAX_BYTES = 5_000_000


class Record(NamedTuple):
    """Everything that makes a game."""

    start: Position
    seed: int | None
    moves: tuple[Move, ...]
    step: int


def encode(record: Record, **others: object) -> str:
    """`others` are further entries, which `decode` passes over. One that is `None` is left out."""
    document = {
        "format": FORMAT.name,
        "version": FORMAT.version,
        "rules": dataclasses.asdict(record.start.rules),
        # As a string, since JavaScript loses digits above 2**53.
        "seed": None if record.seed is None else str(record.seed),
        "start": str(record.start).splitlines(),
        "moves": " ".join(record.moves),
        "step": record.step,
        **{name: value for name, value in others.items() if value is not None},
    }
    # Pure ASCII survives an editor that saves in any code page.
    return json.dumps(document, indent=2) + "\n"


def decode(content: bytes) -> Record:
    """Read a saved game, and check it by replaying its moves."""
    if len(content) > MAX_BYTES:
        raise SaveFileError(mistakes.FILE_TOO_LARGE(limit=MAX_BYTES // 1_000_000))
    document = Document(content, FORMAT)
    with document.entry("rules", dict) as value:
        rules = variant("platanina", **value)
    with document.entry("start", list) as value:
        start = _read_start(value, rules)
    with document.entry("seed") as value:
        seed = _read_seed(value, start)
    with document.entry("moves") as value:
        moves = read_moves(value)
        replay(start, moves)
    with document.entry("step") as value:
        return Record(start, seed, moves, whole_number(value, "step", 0, len(moves)))


def play_in(content: bytes) -> str | None:
    """The id of the play that a saved game belongs to. A kept game has it in its entry `table`."""
    entries = Document(content, FORMAT).entries
    table = entries.get("table")
    play = table.get("attempt") if isinstance(table, dict) else entries.get("play")
    return play if isinstance(play, str) and play else None


def _read_start(lines: list[object], rules: Rules) -> Position:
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
