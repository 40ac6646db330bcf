import random

import pytest

import platanina_widget as pw
from platanina_widget.solver.teaching import best_first, breadth_first, depth_first, greedy

SEARCHES = [depth_first, breadth_first, best_first]
SOLVERS = [greedy, *SEARCHES]

TINY = pw.miniature("barykada", ranks=3)
WON, LOST = pw.deal(TINY, 294), pw.deal(TINY, 17)


def after(position, moves):
    for move in moves:
        position = position.after(move)
    return position


def layers(start):
    """The positions at each distance from the start, told apart without `key`."""
    reached = layer = {start}
    while layer:
        yield layer
        layer = {one.after(move) for one in layer for move in one.legal_moves()} - reached
        reached = reached | layer


@pytest.mark.parametrize("search", SEARCHES)
def test_a_search_wins_the_won_deal_and_exhausts_the_lost_one(search):
    won, lost = search(WON), search(LOST)
    assert won.verdict == "winnable"
    assert after(WON, won.moves).is_won
    assert (lost.verdict, lost.moves, lost.nodes) == ("unwinnable", (), 99)


def test_the_lost_deal_is_lost():
    assert not any(position.is_won for layer in layers(LOST) for position in layer)


def test_breadth_first_finds_a_shortest_win():
    shortest = next(n for n, layer in enumerate(layers(WON)) if any(p.is_won for p in layer))
    assert len(breadth_first(WON).moves) == shortest


@pytest.mark.parametrize("search", [depth_first, best_first])
@pytest.mark.parametrize(("seed", "verdict"), [(87, "winnable"), (16, "unwinnable")])
def test_the_lessons_trees_fit_on_a_screen(search, seed, verdict):
    lesson = pw.deal(pw.miniature("nowomodny", ranks=3), seed)
    assert search(lesson, node_limit=100).verdict == verdict


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("start", [WON, LOST, pw.deal("kwadrat", 3)], ids=["won", "lost", "full"])
def test_tracing_changes_nothing_and_records_every_node(solver, start):
    plain, traced = solver(start, node_limit=300), solver(start, node_limit=300, trace=True)
    assert plain.trace is None
    assert (traced.verdict, traced.moves, traced.nodes) == (plain.verdict, plain.moves, plain.nodes)
    assert len(traced.trace) == traced.nodes <= 300
    assert traced.trace.winning_line == (traced.moves if traced.verdict == "winnable" else ())


@pytest.mark.parametrize("search", SEARCHES)
def test_outcomes_tell_the_truth(search):
    trace = search(LOST, trace=True).trace
    parents, keys = {node.parent for node in trace}, set()
    for node in trace:
        position = trace.position(node.number)
        if position.key() in keys:
            assert node.outcome == "seen_before"
        else:
            assert node.outcome == ("expanded" if position.legal_moves() else "dead_end")
        assert (node.number in parents) == (node.outcome == "expanded")
        keys.add(position.key())


def test_each_search_has_its_own_order():
    deep, broad = (search(LOST, trace=True).trace for search in (depth_first, breadth_first))
    assert all(set(deep.line(n)[:-1]) <= set(deep.line(n - 1)) for n in range(1, len(deep)))
    depths = [len(broad.line(node)) for node in range(len(broad))]
    assert depths == sorted(depths) != [len(deep.line(node)) for node in range(len(deep))]


def test_best_first_follows_the_score_that_it_is_given():
    eager = best_first(WON, score=lambda position: position.cards_left, trace=True)
    reluctant = best_first(WON, score=lambda position: position.cards_home)
    assert eager.nodes < reluctant.nodes
    assert eager.trace.node(0).score == WON.cards_left


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize(
    ("limit", "reason"), [({"node_limit": 5}, "limit of 5 nodes"), ({"time_limit": 0}, "of 0 s")]
)
def test_a_limit_gives_no_verdict(solver, limit, reason):
    result = solver(LOST, **limit)
    assert result.verdict == "unknown"
    assert reason in result.reason
    assert [result.reason_code] == list(limit)


def test_a_limit_that_is_just_enough_gives_the_verdict():
    assert depth_first(LOST, node_limit=99).verdict == "unwinnable"
    assert depth_first(LOST, node_limit=98).verdict == "unknown"


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_won_position_needs_no_move(solver):
    result = solver(after(WON, depth_first(WON).moves), trace=True)
    assert (result.verdict, result.moves, result.trace.winning_path) == ("winnable", (), (0,))


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize(
    "arguments", [{"position": "platanina"}, {"node_limit": 0}, {"time_limit": "1"}]
)
def test_a_bad_argument_is_named(solver, arguments):
    with pytest.raises(pw.PlataninaError, match=next(iter(arguments))):
        solver(**{"position": WON, **arguments})


@pytest.mark.parametrize("rules", [*pw.VARIANTS, "platanina(spaces=any_card)"])
def test_greedy_ends_by_itself_and_returns_its_moves(rules):
    for seed in range(3):
        start = pw.deal(rules, seed)
        result = greedy(start)
        end = after(start, result.moves)
        assert result.moves
        assert result.verdict == ("winnable" if end.is_won else "unknown")
        assert end.is_won or f"with {end.cards_left} cards not home" in result.reason


@pytest.mark.parametrize("rules", ["krakowski", "nowomodny", "jaskinia"])
def test_greedy_does_not_peek(rules):
    position, rng = pw.deal(rules, 5), random.Random(0)
    for move in greedy(position).moves[:60]:
        assert greedy(position.view().sample(rng), node_limit=2).moves == (move,)
        position = position.after(move)
