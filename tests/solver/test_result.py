"""A result is a plain value."""

import copy
import dataclasses
import pickle

import pytest

import platanina_widget as pw
from tests.widgets.front_end import notice

LOST = pw.Position.build("platanina(pile_count=4)", piles=["3C 5H KH", "5H KH 8D", "9S 2D", "4S"])
WON = pw.deal(pw.miniature("nowomodny", ranks=3), 87)

COPIES = {
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda result: pickle.loads(pickle.dumps(result)),
    "replace": dataclasses.replace,
}


def told(position, result):
    table = pw.Solitaire(position)
    table.animate(result)
    return notice(table)


@pytest.mark.parametrize("trace", [False, True])
@pytest.mark.parametrize("how", COPIES)
def test_a_copy_is_equal_and_is_still_a_proof(how, trace):
    result = pw.solve(LOST, trace=trace)
    again = COPIES[how](result)
    assert (again, hash(again), again.explain("pl")) == (result, hash(result), result.explain("pl"))
    assert told(LOST, again) == told(LOST, result)
    assert "claim" not in told(LOST, again)
    assert "claim" in told(WON, again)


def test_any_field_can_be_replaced():
    result = pw.solve(LOST)
    later = dataclasses.replace(result, seconds=1)
    assert (later.seconds, later.reason, later.blamed_at) == (1, result.reason, result.blamed_at)
    assert "claim" not in told(LOST, later)
    assert dataclasses.replace(result, reason="Mine.").reason == "Mine."
    assert dataclasses.replace(pw.Result("unknown"), moves="draw draw").moves == ("draw", "draw")
    with pytest.raises(pw.PlataninaError, match="verdict"):
        dataclasses.replace(result, verdict="lost")


@pytest.mark.parametrize("limit", [1, 10**6])
def test_replacing_a_verdict_makes_no_proof(limit):
    result = dataclasses.replace(pw.solve(WON, node_limit=limit), verdict="unwinnable", moves=())
    assert "claim" in told(WON, result)


def test_a_contest_believes_no_mark_of_a_proof():
    def forger(position):
        return pw.Result("unwinnable", _proved_lost=position)

    (row,) = pw.contest({"forger": forger}, [WON], progress=False).rows
    assert (row.outcome, row.proved) == ("wrong", False)


@pytest.mark.parametrize("solver", [pw.solve, pw.solvers.best_first])
def test_making_a_result_leaves_its_trace_as_it_was(solver):
    won = solver(WON, trace=True)
    other = pw.Result("unknown", trace=won.trace)
    assert (won.trace.verdict, won.trace.result_line) == ("winnable", won.moves)
    assert (other.trace.verdict, other.trace.result_line) == ("unknown", ())
    assert list(other.trace) == list(won.trace)
    assert dataclasses.replace(won, nodes=0).trace is won.trace


def test_a_result_keeps_its_ending_while_the_search_goes_on():
    trace = pw.Trace(WON, label="mine")
    first = trace.add(0, WON.legal_moves()[0])
    result = pw.Result("unknown", trace.line(first), trace=trace)
    trace.add(0, WON.legal_moves()[1])
    assert (len(result.trace), result.trace.result_line) == (2, result.moves)
    assert (len(trace), trace.result_line, result.trace.label) == (3, (), "mine")


def test_a_loss_prints_as_a_claim_unless_one_of_our_solvers_proved_it():
    claim = pw.Result("unwinnable", reason="I tried everything")
    assert repr(claim) == "<Result: claimed unwinnable, unchecked. Its reason: I tried everything>"
    proof = pw.solve(pw.deal("barykada", 1))
    for each in (proof, pickle.loads(pickle.dumps(proof))):
        assert repr(each).startswith("<Result: unwinnable, ")
