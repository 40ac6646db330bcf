"""Traces as data for the browser."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import TypedDict

import numpy as np
from numpy.typing import ArrayLike

from ...core import PlataninaError
from ...core.errors import located
from ...scene.tiles import tiles_for
from ...scene.wire import Art, Faces, Scene, Step, art_data, scene_data, stacks_data, step_data
from ...solver.result import Result
from ...solver.trace import Trace
from ...solver.trace.arrays import cards_home
from ...solver.trace.links import MOVES_LINKED_AT_ONCE
from ...solver.trace.log import as_label
from ...solver.trace.schema import COLUMNS, OUTCOMES
from ...study.searches.check import trace_in
from ...text import Localized, Series, results, traces
from ...text import explorer as say
from .findings import Findings, LabeledTrace, findings_of

MAX_TRACES = 6
# This many moves are sent with a trace, so that a small trace, or a win, shows with no kernel.
_MOVES_SENT_AHEAD = 1500


class ColumnData(TypedDict):
    """A column's bytes, and their typecode in the `array` module."""

    type: str
    bytes: bytes


class TraceData(TypedDict):
    label: str
    facts: list[str]  # The cells of its row in the summary, after its verdict.
    note: str  # What the trace had to leave out, if anything.
    totalNodes: int
    totalSeconds: float
    nodes: dict[str, ColumnData]
    events: dict[str, ColumnData]
    values: list[tuple[str, ColumnData]]  # The solver's own columns of the events.
    isLinked: bool  # Whether any `same_as` that the solver left out has been looked for.
    texts: dict[str, list[str]]  # For each column of texts, those that its numbers stand for.
    moves: ColumnData
    moveNames: list[str]
    wins: list[int]
    winningPath: list[int]
    steps: list[tuple[int, list[Step]]]  # Of the first nodes. The browser asks for the others.
    captions: list[tuple[int, str]]


class Labels(TypedDict):
    outcomes: list[str]
    meanings: list[str]
    columns: list[str]
    words: dict[str, str]


class ExplorerData(TypedDict):
    lang: str
    labels: Labels
    art: Art
    scene: Scene
    start: Faces
    deckSize: int
    traces: list[TraceData]


def read_traces(sources: Sequence[object], labels: object) -> list[LabeledTrace]:
    if not 1 <= len(sources) <= MAX_TRACES:
        raise PlataninaError(say.HOW_MANY(limit=MAX_TRACES, count=len(sources)))
    labels = [None] * len(sources) if labels is None else labels
    if not isinstance(labels, list | tuple) or len(labels) != len(sources):
        raise PlataninaError(say.LABEL_COUNT(count=len(sources)))
    searches: list[LabeledTrace] = []
    for number, (source, label) in enumerate(zip(sources, labels, strict=True), 1):
        with located(say.ARGUMENT(number=number)):
            trace, result = _trace_and_result(source)
            if searches and trace.start.view() != searches[0].trace.start.view():
                raise PlataninaError(say.OTHER_START)
            name = as_label(label or trace.log.label or say.UNNAMED(number=number), "labels")
        searches.append(LabeledTrace(trace, name, result))
    return searches


def _trace_and_result(source: object) -> tuple[Trace, Result]:
    trace = trace_in(source)
    return trace, source if isinstance(source, Result) else Result(trace.verdict, trace.result_line)


def explorer_data(
    searches: Sequence[LabeledTrace], lang: str, moves_ahead: int = _MOVES_SENT_AHEAD
) -> ExplorerData:
    start = searches[0].trace.start.view()
    return {
        "lang": lang,
        "labels": {
            "outcomes": [traces.OUTCOMES[outcome].text(lang) for outcome in OUTCOMES],
            "meanings": [say.MEANINGS[outcome].text(lang) for outcome in OUTCOMES],
            "columns": [column.text(lang) for column in say.COLUMNS],
            "words": {word: phrase.text(lang) for word, phrase in say.WORDS.items()},
        },
        "art": art_data(lang),
        "scene": scene_data(start, lang, tiles_for(start.rules, shows_cave=False)),
        "start": stacks_data(start),
        "deckSize": start.rules.deck_size,
        "traces": [_trace_data(search, lang, moves_ahead) for search in searches],
    }


def all_findings(searches: Sequence[LabeledTrace], lang: str) -> list[Findings]:
    return [findings_of(it, [each for each in searches if each is not it], lang) for it in searches]


def node_steps(trace: Trace, nodes: Iterable[int]) -> Iterator[tuple[int, list[Step]]]:
    """For each node, the steps that the table takes to it from its parent."""
    for node in nodes:
        if node == 0:
            continue
        trace.position(node)  # Names the node, should a loaded trace hold an illegal move.
        position, steps = trace.position(trace.log.nodes["parent"][node]), []
        for move in trace.log.moves_to(node):
            before, position = position, position.after(move)
            steps.append(step_data(before.view(), move, position.view()))
        yield node, steps


def _trace_data(search: LabeledTrace, lang: str, moves_ahead: int) -> TraceData:
    trace, log = search.trace, search.trace.log
    omissions, first = log.omissions(), _first_needed(trace, moves_ahead)
    if len(log.moves) <= MOVES_LINKED_AT_ONCE:
        trace.link_repeats()
    omitted = [say.OMITTED(facts=Series(omissions))] if omissions else []
    return {
        "label": search.label.text(lang),
        "facts": [fact.text(lang) for fact in _facts(search)],
        "note": Series(omitted).text(lang),
        "totalNodes": len(log) + log.dropped,
        "totalSeconds": log.seconds,
        "nodes": _table(log.nodes) | {"cards_home": _column(cards_home(log), "B")},
        "events": _table(log.events),
        "values": [(name, _value_column(values)) for name, values in log.values.items()],
        "isLinked": log.linked == len(log),
        "texts": {name: [each.text(lang) for each in log.texts[name].values] for name in log.texts},
        "moves": _column(log.moves, log.moves.typecode),
        "moveNames": list(map(str, log.move_names.values)),
        "wins": list(log.wins),
        "winningPath": list(trace.winning_path),
        "steps": list(node_steps(trace, first)),
        "captions": [(node, trace.caption(node, lang)) for node in first],
    }


def _facts(search: LabeledTrace) -> list[Localized]:
    trace, _, result = search
    seconds = trace.seconds if result.seconds is None else result.seconds
    return [
        say.COUNT(count=len(trace) + trace.dropped),
        say.MILLISECONDS(count=1000 * seconds) if seconds < 1 else results.SECONDS(seconds=seconds),
        results.MOVES(count=len(result.moves)) if result.moves else say.NO_LINE,
    ]


def _first_needed(trace: Trace, most_moves: int) -> list[int]:
    """The winning path, and then the earliest nodes, each after its parent."""
    chosen: dict[int, None] = {}
    moves = 0
    for node in chain(trace.winning_path, range(len(trace))):
        if node not in chosen:
            moves += len(trace.log.moves_to(node))
        if moves > most_moves:
            break
        chosen[node] = None
    return list(chosen)


def _table(table: Mapping[str, ArrayLike]) -> dict[str, ColumnData]:
    return {
        name: _column(values, COLUMNS[name].sent_as or COLUMNS[name].typecode)
        for name, values in table.items()
    }


def _value_column(values: ArrayLike) -> ColumnData:
    """In single precision where that shows the same digits."""
    sizes = np.abs(np.asarray(values))
    sizes = sizes[np.isfinite(sizes) & (sizes > 0)]
    return _column(values, "f" if ((sizes > 1e-30) & (sizes < 1e4)).all() else "d")


def _column(values: ArrayLike, typecode: str) -> ColumnData:
    return {"type": typecode, "bytes": np.array(values, f"<{typecode}").tobytes()}
