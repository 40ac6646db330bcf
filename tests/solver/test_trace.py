import pickle
import subprocess
import sys

import numpy as np
import pytest

import platanina_widget as pw
from platanina_widget.solver.trace import log, tree

START = pw.deal(pw.miniature("barykada", ranks=3), 294)
LINE = pw.solvers.depth_first(START).moves
FIRST, OTHER = LINE[0], next(move for move in START.legal_moves() if move != LINE[0])


def follow(trace, moves, node=0):
    for move in moves:
        node = trace.add(node, move)
    return node


@pytest.fixture
def trace():
    return pw.Trace(START, label="mine")


def test_nodes_are_numbered_as_they_come(trace):
    assert (len(trace), trace.node(0).outcome) == (1, "open")
    assert [trace.add(0, FIRST, score=3), trace.add(np.int64(0), OTHER.upper())] == [1, 2]
    assert [(node.parent, node.moves, node.outcome, node.score) for node in trace] == [
        (None, (), "expanded", None),
        (0, (FIRST,), "open", 3),
        (0, (OTHER,), "open", None),
    ]
    assert trace.position(2) == START.after(OTHER)
    assert repr(trace) == "<Trace mine: 3 nodes>"


def test_an_update_changes_only_what_it_names(trace):
    node = trace.add(0, FIRST, score=1.5)
    trace.update(node, outcome="pruned", reason="too slow", visits=4)
    trace.update(node, score=np.float32(2))
    assert trace.node(node)[4:8] == ("pruned", "too slow", 2, 4)
    trace.update(node, outcome="Dead end")
    assert trace.node(node)[4:8] == ("dead_end", None, 2, 4)


def test_a_win_is_noticed_and_stays_a_win(trace):
    win = follow(trace, LINE)
    trace.update(win, outcome="dead_end")
    assert trace.node(win).outcome == "win"
    assert trace.winning_path == tuple(range(win + 1))
    assert trace.winning_line == trace.line(win) == LINE
    assert trace.describe("pl") == "27 węzłów, wygrana w 26 ruchach"


def test_a_node_may_be_several_moves_from_its_parent(trace):
    middle = trace.add(0, " ".join(LINE[:10]))
    win = trace.add(middle, LINE[10:])
    assert trace.node(middle).moves == LINE[:10]
    assert trace.winning_path == (0, middle, win)


def test_the_winning_path_is_the_one_with_fewest_moves():
    start = pw.deal(START.rules, 207)
    long, short = pw.solvers.depth_first(start).moves, pw.solvers.best_first(start).moves
    assert len(long) > len(short)
    trace = pw.Trace(start)
    trace.add(0, long)
    follow(trace, short)
    assert trace.winning_line == short


def test_phases(trace):
    trace.add(0, FIRST)
    trace.begin_phase("beam")
    trace.add(0, FIRST)
    assert [node.phase for node in trace] == [None, None, "beam"]
    assert trace.phases == ("beam",)


def test_positions_are_rebuilt_once_they_are_forgotten(trace, monkeypatch):
    monkeypatch.setattr(tree, "_POSITIONS_CACHED", 2)
    follow(trace, LINE)
    assert trace.position(2) == START.after(LINE[0]).after(LINE[1])


def test_an_illegal_move_is_refused_with_the_nodes_number(trace):
    trace.add(0, FIRST)
    with pytest.raises(pw.IllegalMoveError, match=r"^Node 2: draw: .*no waste") as refusal:
        trace.add(1, "draw")
    assert (refusal.value.code, refusal.value.move) == ("no_waste", "draw")
    assert [node.outcome for node in trace] == ["expanded", "open"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        *(
            ({"parent": bad}, "its parent .* is not in the trace")
            for bad in (1, -1, None, False, 0.0)
        ),
        ({"move": "jump"}, "'jump' is not a move"),
        ({"move": []}, "at least one move"),
        ({"move": None}, "Expected a list"),
        ({"score": "high"}, "score must be a number"),
        ({"score": (1, 2)}, "score must be a number"),
        ({"visits": -1}, "visits must be a whole number"),
        ({"outcome": "prune"}, "Did you mean pruned"),
        ({"outcome": "win"}, "marked as a win with"),
        ({"reason": 3}, "reason must be of type str"),
        ({"reason": "x" * 501}, "limit of 500"),
    ],
)
def test_a_bad_node_is_refused_and_leaves_no_mark(trace, arguments, message):
    with pytest.raises(pw.PlataninaError, match=f"^Node 1: .*{message}"):
        trace.add(**{"parent": 0, "move": FIRST, **arguments})
    assert [node.outcome for node in trace] == ["open"]


@pytest.mark.parametrize("ask", ["update", "position", "line", "node"])
def test_an_unknown_node_is_named(trace, ask):
    with pytest.raises(pw.PlataninaError, match="There is no node 7"):
        getattr(trace, ask)(7)


def test_a_false_win_is_refused(trace):
    with pytest.raises(pw.PlataninaError, match="Node 0: it is marked as a win with 24 cards"):
        trace.update(0, outcome="win")


def test_a_full_trace_counts_what_it_drops_and_keeps_the_winning_path():
    trace = pw.Trace(START, max_nodes=3)
    node = follow(trace, LINE[:5])
    aside = trace.add(0, OTHER)
    trace.update(aside, outcome="pruned")
    assert (len(trace), trace.dropped) == (3, 4)
    assert trace.position(aside) == START.after(OTHER)
    with pytest.raises(pw.PlataninaError, match="was not kept"):
        trace.node(aside)

    win = follow(trace, LINE[5:], node)
    assert (len(trace), trace.dropped, trace.winning_line) == (27, 1, LINE)
    assert trace.winning_path[-1] == win == 26
    assert [node.order for node in trace] == [*range(6), *range(7, 28)]
    assert trace.node(node).number == 5
    assert trace.describe() == "27 nodes, a win in 26 moves, 1 later node dropped"

    follow(trace, LINE)
    assert (len(trace), trace.dropped) == (27, 27)


def test_updates_beyond_the_limit_still_count_in_the_end(trace, monkeypatch):
    monkeypatch.setattr(log, "MAX_EVENTS", 3)
    for visits in range(10):
        trace.update(0, visits=visits)
    assert trace.node(0).visits == 9
    assert "8 later updates merged" in trace.describe()


def test_the_limit_is_stated():
    assert pw.Trace.MAX_NODES >= 200_000
    with pytest.raises(pw.PlataninaError, match="max_nodes"):
        pw.Trace(START, max_nodes=pw.Trace.MAX_NODES + 1)


def test_a_pickled_trace_can_be_carried_on(trace):
    node = follow(trace, LINE[:4])
    copy = pickle.loads(pickle.dumps(trace))
    assert list(copy) == list(trace)
    follow(copy, LINE[4:], node)
    assert (copy.winning_line, len(trace)) == (LINE, 5)


def test_to_pandas_agrees_with_the_positions():
    trace = pw.solvers.best_first(START, trace=True).trace
    trace.begin_phase("again")
    trace.add(0, LINE[:7], outcome="pruned", reason="enough", visits=2)
    table = trace.to_pandas()
    nodes = range(len(trace))
    assert table.cards_home.tolist() == [trace.position(node).cards_home for node in nodes]
    assert table.depth.tolist() == [len(trace.line(node)) for node in nodes]
    assert table.outcome.tolist() == [node.outcome for node in trace]
    assert tuple(table.index[table.on_winning_path]) == trace.winning_path
    last = table.iloc[-1][["parent", "move", "reason", "visits", "phase"]]
    assert last.tolist() == [0, " ".join(LINE[:7]), "enough", 2, "again"]
    assert table.loc[0, ["parent", "move", "reason", "visits", "phase"]].isna().all()


def test_a_trace_of_the_root_alone_goes_to_pandas(trace):
    assert trace.to_pandas().outcome.tolist() == ["open"]


def test_recording_imports_no_heavy_library():
    script = (
        "import sys, platanina_widget as pw;"
        "pw.solvers.greedy(pw.deal('kwadrat', 1), trace=True);"
        "print({'numpy', 'pandas', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
