"""Checks of recorded searches, held to brute force."""

import random
from collections import Counter
from functools import partial

import pytest

import platanina_widget as pw
from platanina_widget.core.position import replay
from platanina_widget.study.searches.check import check_of
from tests.cases import sample_size
from tests.engines import fake_engine, python_engine
from tests.solver.brute_force import brute_force, random_position

START = pw.deal(pw.miniature("nowomodny", ranks=3), 87)
SOLVERS = [pw.solvers.depth_first, pw.solvers.best_first, pw.solvers.breadth_first]

checked = partial(pw.check_search, progress=False)


def test_every_verdict_is_that_of_brute_force():
    seen = Counter()
    for seed in range(sample_size(60)):
        trace = SOLVERS[seed % 3](random_position(seed), node_limit=60, trace=True).trace
        check = checked(trace, time_limit=0.5)
        for node in random.Random(seed).choices(range(len(trace)), k=8):
            verdicts = {check.verdict(node), brute_force(trace.position(node))}
            assert verdicts != {"winnable", "unwinnable"}, (seed, node)
            seen[check.verdict(node)] += 1
    assert min(seen["winnable"], seen["unwinnable"]) > seen["unknown"]


def test_the_summary_names_the_move_that_wasted_most():
    trace = pw.solvers.depth_first(START, trace=True).trace
    check = checked(trace)
    lost = [node for node in range(len(trace)) if brute_force(trace.position(node)) == "unwinnable"]
    assert check.lost_share == len(lost) / len(trace)
    assert check.worst in lost
    assert trace.node(check.worst).parent not in lost
    assert f"{check.lost_share:.0%} of the work" in check.text()
    assert f"led to node {check.worst} " in check.text()
    assert f"węzeł {check.worst} " in check.text("pl")
    assert "<img" in check._repr_html_()


def careless_search(claim):
    """It prunes every move that keeps the win, and tries all the others."""
    trace = pw.Trace(START)
    waiting, seen = [0], {START.key()}
    while waiting:
        node = waiting.pop()
        for move in trace.position(node).legal_moves():
            child = trace.add(node, move)
            position = trace.position(child)
            if position.key() in seen:
                trace.update(child, outcome="seen_before")
            elif len(trace.line(child)) > 1 and brute_force(position) == "winnable":
                trace.update(child, outcome="pruned", reason="looks bad")
            else:
                waiting.append(child)
            seen.add(position.key())
    return pw.Result(claim, trace=trace)


def test_a_false_claim_is_refuted_by_a_pruned_node_and_its_line():
    result = careless_search("unwinnable")
    check = checked(result)
    line = check.line(check.missed)
    assert result.trace.node(check.missed).outcome == "pruned"
    assert replay(result.trace.position(check.missed), line)[-1].is_won
    assert f"goes through node {check.missed} " in check.text()
    assert "looks bad" in check.text()
    assert " ".join(line) in check.text()
    assert pw.TraceExplorer(result)._findings[0]["verdict"] == "false claim of a loss"


def test_a_pruned_win_is_no_error_where_nothing_false_was_claimed():
    said = checked(careless_search("unknown")).text()
    assert "was passed over. That is no error" in said
    assert "claims a loss" not in said


def test_what_the_solver_cannot_decide_stays_unknown():
    def undecided(position, limits):
        yield None
        return pw.Result("unknown")

    def no_verdict(position, budget):
        yield None
        return "unknown"

    trace = pw.solvers.greedy(START, trace=True).trace
    engine, check = fake_engine(solve=undecided, decide=no_verdict), check_of(trace)
    engine.run(check.run(engine, 0.05))
    assert {check.verdict(node) for node in range(len(trace))} == {"unknown"}
    assert (check.worst, check.missed) == (None, None)
    assert "100% are unknown" in check.text()


def test_plain_python_gives_the_same_verdicts():
    one, other = (pw.solvers.depth_first(START, trace=True).trace for _ in range(2))
    engine, check = python_engine(), check_of(one)
    engine.run(check.run(engine, 60))
    nodes = range(len(one))
    assert [*map(check.verdict, nodes)] == [*map(checked(other).verdict, nodes)]


def test_siblings_have_captions_of_their_own():
    trace = pw.solve(pw.deal("platanina", 17), node_limit=3000, trace=True).trace
    nodes = [node for node in trace if node.parent is not None and node.moves]
    captions = Counter((node.parent, trace.caption(node.number)) for node in nodes)
    assert max(captions.values()) == 1


@pytest.mark.parametrize(
    ("source", "cause"), [(START, "expected a Trace"), (pw.Result("unknown"), "trace=True")]
)
def test_what_is_no_trace_is_refused(source, cause):
    with pytest.raises(pw.PlataninaError, match=cause):
        checked(source)
