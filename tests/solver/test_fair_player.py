"""The fair player wins by skill, not by peeking."""

import json
import shutil
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings

import platanina_widget as pw
from platanina_widget.solver.evaluation import linear
from platanina_widget.solver.fair import player
from platanina_widget.solver.fair.choice import choose, encode_view
from platanina_widget.solver.kernel.board import UNKNOWN
from tests.strategies import any_game
from tools import fit_player

hasty = partial(pw.fair_player, effort=0.05)


def unknown_count(position):
    return sum(cards.count(None) for cards in position.view().stacks)


def test_it_beats_greedy_on_the_same_deals():
    games, options = ["platanina", "nowomodny"], {"workers": 1, "progress": False}
    fair = pw.survey(games, 50, player=hasty, **options)
    greedy = pw.survey(games, 50, player=pw.solvers.greedy, **options)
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
    player._plan.cache_clear()
    again = hasty(pw.deal("czworobok", 4))
    assert (first.moves, first.nodes) == (again.moves, again.nodes)


@pytest.mark.compiled
def test_a_loss_is_no_proof():
    lost = hasty(pw.deal("barykada(pile_count=4)", 1))
    assert lost.verdict == "unknown"
    assert "cards not home" in lost.reason


@given(any_game())
@settings(max_examples=60)
@pytest.mark.compiled
def test_a_plan_is_legal_and_needs_no_unknown_card(game):
    view = game.position.view()
    board, unseen = encode_view(view)
    assert np.count_nonzero(board["cards"] == UNKNOWN) == len(unseen)
    assert len(unseen) == unknown_count(game.position)
    moves = choose(view, 0.05).moves
    for sample in (game.position, view.sample(1), view.sample(2)):
        pw.Game.from_position(sample).play(moves)


@pytest.mark.parametrize("effort", [0, -1, 1000, float("nan"), "1", True, None])
def test_a_bad_effort_is_refused(effort):
    with pytest.raises(pw.PlataninaError, match="effort must be a number from"):
        pw.fair_player(pw.deal("platanina", 1), effort=effort)


def test_the_weights_on_file_are_those_that_the_code_reads():
    stored = json.loads(linear.WEIGHTS_FILE.read_text(encoding="utf-8"))
    assert set(stored) == {linear.weights_family(rules) for rules in pw.VARIANTS.values()}
    for purposes in stored.values():
        assert [tuple(named) for named in purposes.values()] == [linear.WEIGHTS.names] * 2


def test_training_learns_that_cards_belong_at_home(tmp_path, monkeypatch):
    monkeypatch.setattr(
        fit_player, "WEIGHTS_FILE", shutil.copy(linear.WEIGHTS_FILE, tmp_path / "weights.json")
    )
    rules, rng = pw.miniature("platanina", ranks=8), np.random.default_rng(1)
    before = json.loads(fit_player.WEIGHTS_FILE.read_text())["waste"]
    fit_player.store(rules, "rollout", fit_player.fit_policy(rules, rng, steps=1))
    fit_player.store(rules, "planning", fit_player.fit_planning(rules, rng, games=6))
    after = json.loads(fit_player.WEIGHTS_FILE.read_text())["waste"]
    assert after["planning"] != before["planning"]
    assert after["rollout"] != before["rollout"]
    assert after["planning"]["left"] > 0 < after["rollout"]["left"]
