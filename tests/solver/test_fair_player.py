"""The fair player wins by skill, not by peeking."""

from functools import partial
from operator import le

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import platanina_widget as pw
from platanina_widget.core.moves import DRAW
from platanina_widget.solver.evaluation.network import CONSOLATION
from platanina_widget.solver.fair import player
from platanina_widget.solver.kernel.movegen import encode_move
from platanina_widget.solver.planning import choice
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


@given(any_game(), st.sampled_from([0.05, 3]))
@settings(max_examples=sample_size(60))
@pytest.mark.compiled
def test_a_plan_is_legal_and_needs_no_unknown_card(game, effort):
    view = game.position.view()
    moves = choose(view, effort).moves
    for sample in (game.position, view.sample(1), view.sample(2)):
        pw.Game.from_position(sample).play(moves)


def choices_in_a_game(name, seed):
    """The views before each draw of a game, which are where plans compete."""
    game = pw.Game(name, seed)
    game.play(hasty(game.start).moves)
    before = zip(game.positions, game.moves, strict=False)
    return [position.view() for position, move in before if move == "draw"]


@given(any_game(), st.floats(0.01, 30), st.floats(0.01, 30))
@settings(max_examples=sample_size(60))
def test_the_race_grows_with_the_effort_and_only_above_1(game, one, other):
    view = game.position.view()
    less, more = (choice._race_for(view, effort) for effort in sorted([one, other]))
    assert all(map(le, less, more))
    assert (more == choice._race_for(view, 1)) == (max(one, other) <= 1)


@pytest.mark.compiled
@pytest.mark.parametrize("name", ["platanina", "krakowski", "kwadrat"])
def test_rollouts_that_meet_share_their_reward_and_save_work(name):
    def rolled_out(view, race):
        planner = choice._planner_for(view, 400)
        lines = [choice._plan_from(planner, view, it, 400)[0] for it in view.legal_moves()]
        start = choice._start_rollouts(planner)
        return choice._round(planner, race, start, choice._as_rows(lines)), planner.state["work"]

    saved = 0
    for view in choices_in_a_game(name, 2)[::3]:
        race = choice._race_for(view, 10)
        (shared, less), (apart, more) = (
            rolled_out(view, it) for it in (race, race._replace(visits=0))
        )
        # The order of the piles, which sharing ignores, can break a tie the other way.
        assert np.isclose(shared, apart).mean() > 0.9
        saved += more - less
    assert saved > 0


@pytest.mark.compiled
def test_near_the_end_of_the_stock_more_effort_plays_each_sample_out():
    view = choices_in_a_game("platanina", 2)[-5]
    planner = choice._planner_for(view, 400)
    start, plans = choice._start_rollouts(planner), choice._as_rows([[encode_move(DRAW)]])
    rewards = choice._round(planner, choice._race_for(view, 10), start, plans)
    losses = [CONSOLATION * home / 104 for home in range(104)]
    assert all(np.isclose(reward, [1, *losses]).any() for reward in rewards.flat)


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
