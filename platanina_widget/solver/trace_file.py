"""A saved trace as JSON, column by column. Every version that was released must keep opening."""

from __future__ import annotations

import json
import math
from typing import Any

import numpy as np

from ..core import Move, Position, SaveFileError
from ..core.errors import located
from ..core.files import Document, Format
from ..core.validation import as_seconds, require_type, whole_number
from ..text import Phrase, traces
from .trace import Trace
from .trace_columns import MAX_COUNT, filled
from .trace_log import Log, Vocabulary, as_label

FORMAT = Format(
    name="platanina-trace",
    version=1,
    not_this=traces.NOT_A_TRACE_FILE,
    newer=traces.NEWER_FORMAT,
    entry=traces.ENTRY,
)
MAX_BYTES = 200_000_000

# JSON has no numbers for these.
_SPECIAL_SCORES = {None: math.nan, "inf": math.inf, "-inf": -math.inf}


def encode(log: Log) -> str:
    nodes, events = log.nodes, log.events
    document = {
        "format": FORMAT.name,
        "version": FORMAT.version,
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
    with document.entry("reasons", list) as value:
        log.reasons = Vocabulary(map(_read_label, value))
    with document.entry("phases", list) as value:
        log.phases = Vocabulary(map(_read_label, value))
    with located(traces.SAVED_TRACE, SaveFileError):
        nodes, events, moves = map(document.entries.get, ("nodes", "events", "moves"))
        return filled(log, _read_table(nodes, "nodes"), _read_events(events), moves)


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
