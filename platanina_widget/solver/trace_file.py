"""A saved trace as JSON, column by column. Every version that was released must keep opening."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from ..core import Move, Position, SaveFileError
from ..core.errors import located
from ..core.reading import require_type, whole_number
from ..text import Phrase, mistakes, traces
from .trace import Trace
from .trace_columns import MAX_COUNT, filled
from .trace_log import Log, Vocabulary, as_label
from .trace_reading import as_seconds

FORMAT = "platanina-trace"
VERSION = 1
MAX_BYTES = 200_000_000

# JSON has no numbers for these.
_SPECIAL_SCORES = {None: math.nan, "inf": math.inf, "-inf": -math.inf}


def encode(log: Log) -> str:
    nodes, events = log.nodes, log.events
    document = {
        "format": FORMAT,
        "version": VERSION,
        "label": log.label and vars(log.label),
        "start": str(log.start).splitlines(),
        "seconds": log.seconds,
        "dropped": log.dropped,
        "merged": log.merged,
        "move_names": log.move_names.values,
        "reasons": list(map(vars, log.reasons.values)),
        "phases": list(map(vars, log.phases.values)),
        "moves": log.moves.tolist(),
        "nodes": {
            "parent": nodes.parent.tolist(),
            "move_count": np.diff(nodes.moves_end, prepend=0).tolist(),
            "phase": nodes.phase.tolist(),
            "order": nodes.order.tolist(),
            "seconds": nodes.seconds.tolist(),
        },
        "events": {
            "node": events.node.tolist(),
            "outcome": events.outcome.tolist(),
            "reason": events.reason.tolist(),
            "score": list(map(_written_score, events.score)),
            "visits": events.visits.tolist(),
        },
    }
    # An entry a line, so that the head of a large file can be read.
    entries = (
        f'"{name}": {json.dumps(value, separators=(",", ":"))}' for name, value in document.items()
    )
    text = "{\n" + ",\n".join(entries) + "\n}\n"
    _check_size(len(text))
    return text


def decode(content: bytes) -> Trace:
    document = _read_json(content)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise SaveFileError(traces.NOT_A_TRACE_FILE)
    with _entry(document, "version") as value:
        version = whole_number(value, "version", 1, 2**31)
    if version > VERSION:
        raise SaveFileError(traces.NEWER_FORMAT(version=version, known=VERSION))

    with _entry(document, "start", list) as value:
        log = Log(Position.parse("\n".join(map(str, value))))
    with _entry(document, "label") as value:
        log.label = None if value is None else _read_label(value)
    with _entry(document, "seconds") as value:
        log.seconds = as_seconds(value, "seconds")
    with _entry(document, "dropped") as value:
        log.dropped = whole_number(value, "dropped", 0, MAX_COUNT)
    with _entry(document, "merged") as value:
        log.merged = whole_number(value, "merged", 0, MAX_COUNT)
    with _entry(document, "move_names", list) as value:
        log.move_names = Vocabulary(map(Move, value))
    with _entry(document, "reasons", list) as value:
        log.reasons = Vocabulary(map(_read_label, value))
    with _entry(document, "phases", list) as value:
        log.phases = Vocabulary(map(_read_label, value))
    with located(traces.SAVED_TRACE, SaveFileError):
        nodes, events = document.get("nodes"), document.get("events")
        return filled(log, _read_table(nodes, "nodes"), _read_events(events), document.get("moves"))


@contextmanager
def _entry(document: dict[str, Any], name: str, kind: type = object) -> Iterator[Any]:
    with located(traces.ENTRY(name=name), SaveFileError):
        if name not in document:
            raise SaveFileError(mistakes.ENTRY_MISSING)
        require_type(document[name], name, kind)
        yield document[name]


def _read_table(value: Any, name: str) -> dict[str, Any]:
    require_type(value, name, dict)
    return dict(value)


def _read_events(value: Any) -> dict[str, Any]:
    events = _read_table(value, "events")
    if isinstance(scores := events.get("score"), list):
        events["score"] = list(map(_read_score, scores))
    return events


def _read_label(value: Any) -> Phrase:
    require_type(value, "text", dict)
    english, polish = (as_label(value.get(lang), lang) for lang in ("en", "pl"))
    return Phrase(en=english.en, pl=polish.pl)


def _written_score(score: float) -> float | str | None:
    if math.isfinite(score):
        return score
    return None if math.isnan(score) else str(score)


def _read_score(value: object) -> object:
    return _SPECIAL_SCORES.get(value, value) if value is None or isinstance(value, str) else value


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise SaveFileError(traces.FILE_TOO_LARGE(limit=MAX_BYTES // 1_000_000))


def _read_json(content: bytes) -> object:
    _check_size(len(content))
    text = content.decode(json.detect_encoding(content), "replace").strip()
    if not text:
        raise SaveFileError(mistakes.FILE_EMPTY)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if text.startswith("{") and not text.endswith("\n}"):
            raise SaveFileError(mistakes.FILE_TRUNCATED(line=text.count("\n") + 1)) from None
        raise SaveFileError(mistakes.NOT_JSON(line=error.lineno, column=error.colno)) from None
    except (ValueError, RecursionError):  # A number or a nesting too large for Python.
        raise SaveFileError(traces.NOT_A_TRACE_FILE) from None
