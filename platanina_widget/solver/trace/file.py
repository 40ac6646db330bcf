"""A saved trace as JSON, column by column. Every version that was released must keep opening."""

from __future__ import annotations

import json
import math
from array import array
from collections.abc import Mapping
from typing import Any

from ...core import Move, Position, SaveFileError
from ...core.errors import located
from ...core.files import Document, Format
from ...core.validation import as_seconds, require_type, whole_number
from ...text import Phrase, traces
from .arrays import fill
from .log import Log, Vocabulary, as_label
from .schema import COLUMNS, MAX_COUNT

FORMAT = Format(
    name="platanina-trace",
    version=1,
    not_this=traces.NOT_A_TRACE_FILE,
    newer=traces.NEWER_FORMAT,
    entry=traces.ENTRY,
)
MAX_BYTES = 200_000_000

# JSON has no numbers for these.
_SPECIAL_NUMBERS = {None: math.nan, "inf": math.inf, "-inf": -math.inf}


def encode(log: Log) -> str:
    document = {
        "format": FORMAT.name,
        "version": FORMAT.version,
        "label": log.label and vars(log.label),
        "start": str(log.start).splitlines(),
        "seconds": log.seconds,
        "dropped": log.dropped,
        "merged": log.merged,
        "move_names": log.move_names.values,
        **{f"{name}s": list(map(vars, texts.values)) for name, texts in log.texts.items()},
        "moves": log.moves.tolist(),
        "nodes": _written_table(log.nodes),
        "events": _written_table(log.events),
    }
    # An entry a line, so that the head of a large file can be read.
    entries = (
        f'"{name}": {json.dumps(value, separators=(",", ":"))}' for name, value in document.items()
    )
    text = "{\n" + ",\n".join(entries) + "\n}\n"
    _check_size(len(text))
    return text


def decode(content: bytes) -> Log:
    _check_size(len(content))
    document = Document(content, FORMAT)
    with document.entry("start", list) as value:
        log = Log(Position.parse("\n".join(map(str, value))))
    with document.entry("label") as value:
        log.label = None if value is None else _read_label(value)
    with document.entry("seconds") as value:
        log.seconds = as_seconds(value, "seconds")
    with document.entry("dropped") as value:
        log.dropped = whole_number(value, "dropped", 0, MAX_COUNT)
    with document.entry("merged") as value:
        log.merged = whole_number(value, "merged", 0, MAX_COUNT)
    with document.entry("move_names", list) as value:
        log.move_names = Vocabulary(map(Move, value))
    for name in log.texts:
        with document.entry(f"{name}s", list) as value:
            log.texts[name] = Vocabulary(map(_read_label, value))
    with located(traces.SAVED_TRACE, SaveFileError):
        nodes, events = (_read_table(document, name) for name in ("nodes", "events"))
        fill(log, nodes, events, document.entries.get("moves"))
    return log


def _written_table(table: Mapping[str, array[Any]]) -> dict[str, list[Any]]:
    return {
        name: list(map(_written_number, values)) if COLUMNS[name].is_real else values.tolist()
        for name, values in table.items()
    }


def _read_table(document: Document, entry: str) -> dict[str, Any]:
    table: Any = document.entries.get(entry)
    require_type(table, entry, dict)
    reals = (name for name in table if name in COLUMNS and COLUMNS[name].is_real)
    return {
        **table,
        **{
            name: list(map(_read_number, table[name]))
            for name in reals
            if isinstance(table[name], list)
        },
    }


def _read_label(value: Any) -> Phrase:
    require_type(value, "text", dict)
    english, polish = (as_label(value.get(lang), lang) for lang in ("en", "pl"))
    return Phrase(en=english.en, pl=polish.pl)


def _written_number(number: float) -> float | str | None:
    if math.isfinite(number):
        return number
    return None if math.isnan(number) else str(number)


def _read_number(value: object) -> object:
    return _SPECIAL_NUMBERS.get(value, value) if value is None or isinstance(value, str) else value


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise SaveFileError(traces.FILE_TOO_LARGE(limit=MAX_BYTES // 1_000_000))
