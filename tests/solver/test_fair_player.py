"""The fair player wins by skill, not by peeking."""

from functools import partial

import pytest
from hypothesis import given, settings

import platanina_widget as pw
from platanina_widget.solver.fair import player
from platanina_widget.solver.planning.choice import choose
from tests.cases import sample_size
from tests.engines import REAL, fake_engine
from tests.strategies import any_game

hasty = partial(pw.fair_player, effort=0.05)


def test_it_beats_greedy_on_the_same_deals():
    games, options = ["platanina", "nowomodny"], {"workers": 1, "progress": False}
    fair = pw.survey(games, sample_size(50), player=hasty, **options)
    greedy = pw.survey(games, sample_size(50), player=pw.solvers.greedy, **options)
    assert fair.failures == []
    assert fair.advantage(greedy, "nowomodny").low > 0
    assert fair.rate("platanina").wins > greedy.rate("platanina").wins


def test_two_deals_are_played_alike_until_they_look_different():
    start = pw.deal("krakowski", 5)
    stock = list(start.stock)
    stock[20:] = stock[:19:-1]
    twin = pw.Position.build(start.rules, piles=start.piles, stock=stock)
    agreed = 0
    for move, twins_move in zip(hasty(start).moves, hasty(twin).moves, strict=False):
        if start.view() != twin.view():
            break
        assert move == twins_move
        start, twin, agreed = start.after(move), twin.after(move), agreed + 1
    assert agreed > 20
    assert start.view() != twin.view()


def test_given_views_it_plays_move_by_move():
    table = pw.Solitaire(pw.miniature("kwadrat"), 1)
    assert table.animate(hasty, fair=True).verdict == "winnable"


def test_it_can_tell_krakowski_from_platanina():
    lines = [hasty(pw.deal(name, 1)).moves for name in ("platanina", "krakowski")]
    assert lines[0] != lines[1]


def test_the_same_call_gives_the_same_game():
    first = hasty(pw.deal("czworobok", 4))
    REAL._remembered_plan.cache_clear()
    again = hasty(pw.deal("czworobok", 4))
    assert (first.moves, first.nodes) == (again.moves, again.nodes)


@pytest.mark.compiled
def test_a_loss_is_no_proof():
    lost = hasty(pw.deal("barykada(pile_count=4)", 1))
    assert lost.verdict == "unknown"
    assert "cards not home" in lost.reason


@given(any_game())
@settings(max_examples=sample_size(60))
@pytest.mark.compiled
def test_a_plan_is_legal_and_needs_no_unknown_card(game):
    view = game.position.view()
    moves = choose(view, 0.05).moves
    for sample in (game.position, view.sample(1), view.sample(2)):
        pw.Game.from_position(sample).play(moves)


@pytest.mark.parametrize("effort", [0, -1, 1000, float("nan"), "1", True, None])
def test_a_bad_effort_is_refused(effort):
    with pytest.raises(pw.PlataninaError, match="effort must be a number from"):
        pw.fair_player(pw.deal("platanina", 1), effort=effort)


def test_a_plan_stops_at_the_first_card_that_it_turns_up():
    rules = pw.variant("krakowski", pile_count=2)
    position = pw.Position.build(rules, piles=["9C AH", "9D AS"])
    assert choose(position.view(), 1).moves in [("t1-f",), ("t2-f",)]


def test_a_failed_search_of_the_endgame_is_not_repeated_at_every_step():
    searched = []

    def counting(position, nodes):
        searched.append(position)
        return REAL.solve_quickly(position, 1)

    engine = fake_engine(solve_quickly=counting)
    result = engine.run(player.play_fairly(engine, pw.deal("kwadrat", 3), 0.05))
    draws = result.moves[result.moves.index("recycle") :].count("draw")
    assert 0 < len(searched) < draws
