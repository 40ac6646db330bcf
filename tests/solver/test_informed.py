"""A*, IDA*, beam search and Monte Carlo tree search."""

import math
import zlib

import pytest

import platanina_widget as pw
from platanina_widget.solvers import a_star, beam, breadth_first, ida_star, mcts, work_left

TINY = pw.miniature("nowomodny", ranks=3)
WON, LOST = pw.deal(TINY, 87), pw.deal(TINY, 16)
ALL = [a_star, ida_star, beam, mcts]


def near_the_end(name):
    """Fifteen moves before a win that is not the shortest."""
    game = pw.Game(pw.miniature(name, ranks=3), 1)
    game.play(pw.solvers.depth_first(game.start).moves[:-15])
    return game.position


CASES = [pw.deal(TINY, 133), WON, LOST, *map(near_the_end, ["platanina", "kwadrat", "cierpliwosc"])]


def erratic(position):
    """Admissible, but far from consistent."""
    return position.cards_left * (zlib.crc32(str(position).encode()) % 3 > 0)


@pytest.mark.parametrize("start", CASES, ids=range(len(CASES)))
@pytest.mark.in_ci
def test_a_star_and_ida_star_win_in_as_few_moves_as_breadth_first(start):
    exact = breadth_first(start, node_limit=None)
    found = [solver(start, node_limit=None) for solver in (a_star, ida_star)]
    found.append(a_star(start, heuristic=erratic, node_limit=None))
    assert {(each.verdict, len(each.moves)) for each in found} == {
        (exact.verdict, len(exact.moves))
    }


def test_work_left_is_not_admissible():
    start = pw.deal(TINY, 5)
    assert (work_left(start), len(a_star(start).moves)) == (26, 24)


@pytest.mark.parametrize("solver", ALL)
def test_a_trace_changes_nothing_and_holds_every_node(solver):
    plain, traced = solver(WON), solver(WON, trace=True)
    assert (plain.moves, plain.nodes) == (traced.moves, len(traced.trace))
    assert pw.Solitaire(WON).animate(plain).verdict == traced.trace.verdict == "winnable"
    assert len(traced.trace.winning_line) == len(plain.moves)


@pytest.mark.parametrize("solver", ALL)
@pytest.mark.parametrize("limit", [1, 2, 30])
def test_the_limits_hold(solver, limit):
    start = pw.deal("platanina", 1)
    result = solver(start, node_limit=limit, trace=True)
    assert (result.reason_code, result.nodes, len(result.trace)) == ("node_limit", limit, limit)
    assert solver(start, time_limit=0).reason_code == "time_limit"


@pytest.mark.parametrize("solver", ALL)
def test_a_won_position_needs_no_move(solver):
    game = pw.Game.from_position(WON)
    game.play(a_star(WON).moves)
    result = solver(game.position, trace=True)
    assert (result.verdict, result.moves) == ("winnable", ())


def test_only_a_search_that_cut_nothing_off_claims_a_loss():
    verdicts = [beam(LOST, width=1), beam(LOST, width=1000), mcts(LOST)]
    assert [each.verdict for each in verdicts] == ["unknown", "unwinnable", "unwinnable"]


def test_a_star_records_its_costs_and_expands_by_them():
    nodes = a_star(WON, trace=True).trace.to_pandas()
    assert (nodes.g == nodes.depth).all()
    assert (nodes.f == nodes.g + 24 - nodes.cards_home).all()
    assert nodes.f[nodes.parent.dropna().drop_duplicates()].is_monotonic_increasing


def test_ida_star_has_a_phase_for_each_bound():
    trace = ida_star(WON, trace=True).trace
    nodes = trace.to_pandas()[1:]
    assert trace.phases[0] == "f ≤ 24"
    assert len(trace.phases) > 1
    bounds = nodes.phase.astype(str).str[4:].astype(int)
    new = nodes.outcome != "seen_before"
    assert ((nodes.f > bounds) == (nodes.outcome == "pruned"))[new].all()


def test_mcts_records_bounds_that_follow_from_its_visits():
    nodes = mcts(
        pw.deal("barykada", 1), exploration=0.5, node_limit=60, trace=True
    ).trace.to_pandas()
    live = nodes[nodes.ucb > -math.inf]
    assert len(live) > 10
    for _, node in live.iterrows():
        bonus = 0.5 * math.sqrt(math.log(nodes.visits[node.parent]) / node.visits)
        assert node.ucb == pytest.approx(node.reward + bonus)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: a_star(WON, heuristic=3), "heuristic must be a function"),
        (lambda: ida_star(WON, heuristic=lambda _: "far"), "heuristic must be a number"),
        (lambda: ida_star(WON, heuristic=lambda _: math.nan), "heuristic must be"),
        (lambda: beam(WON, width=0), "width must be"),
        (lambda: mcts(WON, exploration=-1), "exploration must be"),
    ],
)
def test_bad_arguments_are_named(call, cause):
    with pytest.raises(pw.PlataninaError, match=cause):
        call()
