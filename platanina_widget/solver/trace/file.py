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
from ...core.moves import read_moves
from ...core.validation import as_seconds, one_of, require_type, whole_number
from ...text import Phrase, traces
from .arrays import fill, fill_values
from .log import Ending, Log, Vocabulary, as_label
from .schema import COLUMNS, MAX_COUNT, NONE
from .tree import check_ending

FORMAT = Format(
    name="platanina-trace",
    version=2,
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
        "result": log.ending
        and {"verdict": log.ending.verdict, "moves": " ".join(log.ending.moves)},
        "move_names": log.move_names.values,
        **{f"{name}s": list(map(vars, texts.values)) for name, texts in log.texts.items()},
        "moves": log.moves.tolist(),
        "nodes": _written_table(log.nodes),
        "events": _written_table(log.events),
        "values": {name: list(map(_written_number, each)) for name, each in log.values.items()},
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
    is_first_version = document.entries["version"] == 1
    with located(traces.SAVED_TRACE, SaveFileError):
        nodes, events = (_read_table(document, name) for name in ("nodes", "events"))
        if is_first_version and isinstance(nodes.get("parent"), list):
            nodes["same_as"] = [NONE] * len(nodes["parent"])
        fill(log, nodes, events, document.entries.get("moves"))
    if is_first_version:
        return log
    with document.entry("values", dict) as value:
        fill_values(log, {name: _read_numbers(column) for name, column in value.items()})
    with document.entry("result") as value:
        log.ending = None if value is None else _read_ending(value, log)
    return log


def _read_ending(value: Any, log: Log) -> Ending:
    require_type(value, "result", dict)
    require_type(value.get("moves"), "moves", str)
    verdict: Any = one_of(value.get("verdict"), "verdict", ("winnable", "unwinnable", "unknown"))
    ending = Ending(verdict, read_moves(value["moves"]))
    check_ending(log, ending)
    return ending


def _written_table(table: Mapping[str, array[Any]]) -> dict[str, list[Any]]:
    return {
        name: list(map(_written_number, values)) if COLUMNS[name].is_real else values.tolist()
        for name, values in table.items()
    }


def _read_table(document: Document, entry: str) -> dict[str, Any]:
    table: Any = document.entries.get(entry)
    require_type(table, entry, dict)
    reals = (name for name in table if name in COLUMNS and COLUMNS[name].is_real)
    return {**table, **{name: _read_numbers(table[name]) for name in reals}}


def _read_label(value: Any) -> Phrase:
    require_type(value, "text", dict)
    english, polish = (as_label(value.get(lang), lang) for lang in ("en", "pl"))
    return Phrase(en=english.en, pl=polish.pl)


def _written_number(number: float) -> float | str | None:
    if math.isfinite(number):
        return number
    return None if math.isnan(number) else str(number)


def _read_numbers(column: object) -> object:
    return list(map(_read_number, column)) if isinstance(column, list) else column


def _read_number(value: object) -> object:
    return _SPECIAL_NUMBERS.get(value, value) if value is None or isinstance(value, str) else value


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise SaveFileError(traces.FILE_TOO_LARGE(limit=MAX_BYTES // 1_000_000))
