"""`solve(trace=True)` records the search that really ran."""

from collections import Counter

import pytest

import platanina_widget as pw
from platanina_widget.solver.search import tracing
from tests.solver.test_solve import HOPELESS, solved

WON = pw.deal("kwadrat", seed=1001)
LOST = pw.deal("barykada(ranks=7, pile_count=5)", seed=2)


@pytest.mark.parametrize("position", [WON, LOST, HOPELESS])
def test_tracing_changes_nothing(position):
    plain, traced = (solved(position, 120_000, trace=trace) for trace in (False, True))
    assert plain.trace is None
    assert (plain.verdict, plain.moves, plain.nodes) == (traced.verdict, traced.moves, traced.nodes)
    assert bool(traced.trace.winning_path) == (plain.verdict == "winnable")


@pytest.mark.compiled
def test_each_outcome_is_true():
    result = solved(LOST, trace=True)
    trace, met = result.trace, set()
    assert result.verdict == "unwinnable"
    parents = {node.parent for node in trace}
    for node in trace:
        position = trace.position(node.number)
        assert (node.outcome == "expanded") == (node.number in parents)
        assert (node.outcome == "pruned") == bool(node.reason)
        assert node.outcome != "dead_end" or not position.legal_moves()
        assert (node.score is not None) == (
            node.number > 0 and node.outcome in ("expanded", "dead_end")
        )
        met.add(node.outcome)
    assert met == {"expanded", "dead_end", "seen_before", "pruned"}
    assert sum(node.outcome != "pruned" for node in trace) == result.nodes


def test_each_attempt_is_a_phase():
    trace = solved(HOPELESS, 200_000, trace=True).trace
    assert trace.phases[:2] == ("attempt 1", "attempt 2")
    sample = [trace.node(number) for number in range(1, len(trace), 997)]
    assert len(Counter(node.phase for node in sample)) >= 2
    for node in sample:
        assert node.parent == 0 or trace.node(node.parent).phase == node.phase
        trace.position(node.number)


@pytest.mark.parametrize("workers", [1, 2])
def test_a_full_trace_keeps_the_win_and_says_what_it_dropped(monkeypatch, workers):
    monkeypatch.setattr(tracing, "MAX_NODES", 300)
    result = solved(WON, trace=True, workers=workers)
    trace = result.trace
    assert trace.position(trace.winning_path[-1]).is_won
    assert 300 < len(trace) <= 300 + len(trace.winning_path)
    assert len(trace) + trace.dropped >= result.nodes - 2 * workers
    trace.verify()


@pytest.mark.compiled
@pytest.mark.in_ci
def test_a_win_of_the_prover_is_the_last_phase(tmp_path):
    result = solved(pw.deal("platanina", 11), 2_000_000, trace=True)
    trace = result.trace
    assert (result.verdict, trace.phases[-1]) == ("winnable", "the prover's line")
    assert trace.winning_line == result.moves
    assert {trace.node(number).phase for number in trace.winning_path[1:]} == {trace.phases[-1]}
    trace.verify()
    trace.save(tmp_path / "trace.json")
    assert pw.Trace.load(tmp_path / "trace.json").winning_line == result.moves


def test_a_search_that_never_began_leaves_its_root():
    assert len(pw.solve(WON, time_limit=0, trace=True).trace) == 1
    won = pw.Position.build("platanina", foundations=[13] * 8)
    assert pw.solve(won, trace=True).trace.winning_path == (0,)
