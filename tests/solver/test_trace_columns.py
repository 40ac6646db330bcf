import numpy as np
import pytest

import platanina_widget as pw
from platanina_widget.solver.trace_columns import trace_from_columns
from platanina_widget.solver.trace_log import DEAD_END, EXPANDED, OPEN, PRUNED, WIN
from platanina_widget.text import Phrase

START = pw.deal(pw.miniature("barykada", ranks=3), 294)
LINE = pw.solvers.depth_first(START).moves
NAMES = sorted({*LINE, "draw"})
CODES = [NAMES.index(move) for move in LINE]

# The first phase gives up after one move. The second wins with two long steps.
COLUMNS = {
    "parents": np.array([-1, 0, 0, 2], np.int32),
    "outcomes": np.array([EXPANDED, PRUNED, EXPANDED, WIN], np.uint8),
    "moves": [CODES[0], *CODES],
    "move_names": NAMES,
    "move_counts": [0, 1, 10, len(LINE) - 10],
    "scores": [np.nan, 1, 2, 3],
    "reasons": [-1, 0, -1, -1],
    "reason_names": [Phrase(en="hopeless", pl="bez szans")],
    "phases": [-1, 0, 1, 1],
    "phase_names": ["quick", "exact"],
    "orders": [0, 1, 2, 10],
    "seconds": 5.0,
    "dropped": 7,
}


def build(**changes):
    return trace_from_columns(START, **{**COLUMNS, **changes})


def events(trace):
    return list(zip(trace._log.events.node, trace._log.events.outcome, strict=True))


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


def test_a_node_is_open_until_it_is_settled():
    trace = build(outcomes=[EXPANDED, DEAD_END, EXPANDED, WIN], settled_at=[0, 3, 0, 0])
    assert events(trace) == [(0, EXPANDED), (1, OPEN), (2, EXPANDED), (1, DEAD_END), (3, WIN)]


def test_the_root_alone_is_a_trace():
    trace = trace_from_columns(START, parents=[-1], outcomes=[DEAD_END], moves=[], move_names=[])
    assert [node.outcome for node in trace] == ["dead_end"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"parents": [-1, 0, 3, 2]}, "parent cannot hold 3 in row 2"),
        ({"outcomes": [1, 4]}, "outcomes must be a list of 4"),
        ({"outcomes": [1, 9, 1, 5]}, "outcome cannot hold 9"),
        ({"outcomes": [1, WIN, 1, WIN]}, "Node 1: it is marked as a win"),
        ({"moves": CODES}, "moves must be a list of 27"),
        ({"moves": [99, *CODES]}, "moves cannot hold 99 in row 0"),
        ({"phases": [-1, 0, 1, 2]}, "phase cannot hold 2 in row 3"),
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
