import json

import numpy as np
import pytest

import platanina_widget as pw
from platanina_widget.solver.trace import schema
from platanina_widget.solver.trace.arrays import fill_from_final_states
from platanina_widget.solver.trace.log import Log, Vocabulary
from platanina_widget.solver.trace.schema import DEAD_END, EXPANDED, OPEN, PRUNED, WIN
from platanina_widget.text import Phrase, in_both_languages

START = pw.deal(pw.miniature("barykada", ranks=3), 294)
LINE = pw.solvers.depth_first(START).moves
NAMES = sorted({*LINE, "draw"})
CODES = [NAMES.index(move) for move in LINE]

# The first phase gives up after one move. The second wins with two long steps.
COLUMNS = {
    "parent": [-1, 0, 0, 2],
    "outcome": [EXPANDED, PRUNED, EXPANDED, WIN],
    "move_count": [0, 1, 10, len(LINE) - 10],
    "score": [np.nan, 1, 2, 3],
    "reason": [-1, 0, -1, -1],
    "phase": [-1, 0, 1, 1],
    "order": [0, 1, 2, 10],
    "seconds": [0, 0.5, 1, 5],
}


def build(moves=(CODES[0], *CODES), dropped=7, rows=4, **changes):
    log = Log(START)
    log.move_names, log.dropped, log.seconds = Vocabulary(map(pw.Move, NAMES)), dropped, 5.0
    log.texts["reason"] = Vocabulary([Phrase(en="hopeless", pl="bez szans")])
    log.texts["phase"] = Vocabulary(map(in_both_languages, ["quick", "exact"]))
    columns = {name: np.array(values[:rows]) for name, values in (COLUMNS | changes).items()}
    fill_from_final_states(log, columns, np.array(moves))
    return pw.Trace.from_log(log)


def events(trace):
    return list(zip(trace.log.events["node"], trace.log.events["outcome"], strict=True))


def test_columns_become_nodes():
    trace = build()
    assert trace.node(1) == (1, 0, LINE[:1], 1, "pruned", "hopeless", 1, None, "quick", 0.5)
    assert trace.node(1, lang="pl").reason == "bez szans"
    assert (trace.winning_path, trace.winning_line) == ((0, 2, 3), LINE)
    assert (len(trace), trace.dropped, trace.seconds) == (4, 7, 5)


def test_a_node_is_expanded_just_before_its_first_child():
    assert events(build()) == [
        (0, OPEN), (0, EXPANDED), (1, PRUNED), (2, OPEN), (2, EXPANDED), (3, WIN)
    ]  # fmt: skip


def test_the_root_alone_is_a_trace():
    assert [node.outcome for node in build(moves=[], rows=1, outcome=[DEAD_END])] == ["dead_end"]


def test_every_column_reaches_the_file_the_frame_and_the_browser(tmp_path):
    trace = build()
    trace.save(tmp_path / "trace.json")
    saved = json.loads((tmp_path / "trace.json").read_text(encoding="utf-8"))
    [sent] = pw.TraceExplorer(trace)._data["traces"]
    for table, columns in (("nodes", schema.NODE_COLUMNS), ("events", schema.EVENT_COLUMNS)):
        assert list(saved[table]) == [column.name for column in columns]
        assert set(sent[table]) >= set(saved[table])
    shown = {name for name, column in schema.COLUMNS.items() if not column.is_structure}
    assert shown <= set(trace.to_pandas())


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"parent": [-1, 0, 3, 2]}, "parent cannot hold 3 in row 2"),
        ({"order": [0, 1]}, "order must be a list of 4"),
        ({"outcome": [1, 9, 1, 5]}, "outcome cannot hold 9"),
        ({"outcome": [1, WIN, 1, WIN]}, "Node 1: it is marked as a win"),
        ({"moves": CODES}, "moves must be a list of 27"),
        ({"moves": [99, *CODES]}, "moves cannot hold 99 in row 0"),
        ({"phase": [-1, 0, 1, 2]}, "phase cannot hold 2 in row 3"),
        ({"seconds": [0, np.nan, 1, 2]}, "seconds cannot hold nan in row 1"),
        ({"visits": [0, -2, 1, 2]}, "visits cannot hold -2"),
        ({"dropped": 0}, "order cannot hold 10"),
    ],
)
def test_bad_columns_are_refused(changes, message):
    with pytest.raises(pw.PlataninaError, match=message):
        build(**changes)


def test_verify_finds_an_illegal_move_off_the_winning_path():
    trace = build(moves=[NAMES.index("draw"), *CODES])
    with pytest.raises(pw.IllegalMoveError, match="Node 1: draw"):
        trace.verify()


def test_the_explorer_names_that_node_too():
    with pytest.raises(pw.IllegalMoveError, match="Node 1: draw"):
        pw.TraceExplorer(build(moves=[NAMES.index("draw"), *CODES]))
