"""The Gymnasium environment, and looking ahead in a view."""

import random
import subprocess
import sys
import warnings
from itertools import compress

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given

import platanina_widget as pw
from platanina_widget.environment import PatienceEnv, as_player, encode
from tests.strategies import any_game, positions_of

GAMES = [*pw.VARIANTS.values(), *map(pw.miniature, pw.VARIANTS), pw.miniature("limited")]


def first_legal(observation, mask):
    return mask.argmax()


@pytest.mark.parametrize("rules", GAMES, ids=lambda rules: rules.name)
def test_gymnasiums_checker_finds_nothing(rules):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make("Platanina-v0", rules=rules, render_mode="ansi").unwrapped)


@pytest.mark.parametrize("rules", GAMES, ids=lambda rules: rules.name)
def test_an_episode_follows_the_game_and_shows_no_hidden_card(rules):
    env, rng = PatienceEnv(rules), random.Random(1)
    for episode in range(3):
        (observation, info), total, is_over = env.reset(seed=episode), 0, False
        game = env.game
        while not is_over:
            legal = np.flatnonzero(info["action_mask"]).tolist()
            assert {env.actions[each] for each in legal} == set(game.position.legal_moves())
            assert observation in env.observation_space
            assert (observation == encode(env.view.sample(rng).view())).all()
            action = rng.choice(legal or [0])
            observation, reward, has_ended, is_truncated, info = env.step(action)
            game.play([env.actions[action]] if legal else [])
            assert (has_ended, info["is_won"]) == (game.status != "playing", game.status == "won")
            total, is_over = total + reward, has_ended or is_truncated
        assert (env.game.record(), total) == (game.record(), game.position.cards_home)


@given(any_game())
def test_under_any_rules_the_mask_and_the_observation_follow_each_move(game):
    env = PatienceEnv(game.rules)
    shown = [env.reset(options={"deal": game.start})]
    shown += [env.step(env.actions.index(move)) for move in game.moves]
    for position, (observation, *_, info) in zip(positions_of(game), shown, strict=True):
        assert {*compress(env.actions, info["action_mask"])} == {*position.legal_moves()}
        assert (observation == encode(position.view())).all()


def test_an_agent_may_change_the_arrays_that_it_gets():
    env, twin = PatienceEnv("barykada"), PatienceEnv("barykada")
    observation, info = env.reset(seed=1)
    twin.reset(seed=1)
    action = info["action_mask"].argmax()
    observation[:], info["action_mask"][:], env.action_masks()[:] = 0, False, False
    assert (env.step(action)[0] == twin.step(action)[0]).all()


def test_deals_that_differ_only_in_hidden_cards_look_alike():
    env, view = PatienceEnv("krakowski", "ansi"), pw.deal("krakowski", 1).view()
    shown = set()
    for seed in range(3):
        observation, info = env.reset(options={"deal": view.sample(seed)})
        shown.add((observation.tobytes(), repr(info), env.render()))
    assert len(shown) == 1
    assert env.reset(options={"deal": 2})[0].tobytes() != shown.pop()[0]
    assert env.game.start == pw.deal("krakowski", 2)


@pytest.mark.parametrize("action", ["recycle", -1, 10**6])
def test_an_illegal_action_changes_nothing_and_ends_in_truncation(action):
    env = PatienceEnv()
    start, _ = env.reset(seed=1)
    steps = [
        env.step(env.actions.index(action) if action == "recycle" else action) for _ in range(20)
    ]
    assert all((each[0] == start).all() and not each[4]["is_legal"] for each in steps)
    assert [each[1:4] for each in steps] == [(0, False, False)] * 19 + [(0, False, True)]


def test_shuttling_is_truncated():
    start = pw.Position.build(pw.Rules(pile_count=2), piles=["5H 4H", "5H"])
    env = PatienceEnv(start.rules)
    env.reset(options={"deal": start})
    flags = [env.step(env.actions.index(move))[3] for move in ["t1-t2", "t2-t1"] * 20]
    assert flags.index(True) == 38


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_environments_and_wrappers(mode):
    options = {"vector_kwargs": {"context": "spawn"}} if mode == "async" else {}
    name = "platanina_widget.environment:Platanina-v0"
    envs = gymnasium.make_vec(name, 2, mode, rules=pw.miniature("kwadrat"), **options)
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
    _, info = envs.reset(seed=1)
    for _ in range(300):
        *_, info = envs.step(info["action_mask"].argmax(axis=1))
    assert envs.episode_count > 2
    envs.close()


def test_a_policy_plays_in_a_contest_a_survey_and_on_a_table():
    rules = pw.miniature("kwadrat")
    player = as_player(first_legal, rules)
    played = pw.Solitaire(rules, 1).animate(player, fair=True)
    held = pw.contest(
        {"first": player}, pw.secret_deals(rules, 2, "key"), fair=True, progress=False
    )
    assert {row.outcome for row in held.rows} <= {"won", "lost"}
    surveyed = pw.survey(rules, [1], player=player, fair=True, progress=False, workers=1)
    assert surveyed.to_pandas().moves.tolist() == [len(played.moves)]
    with pytest.raises(pw.PlataninaError, match="belong to Kwadrat"):
        player(pw.deal("kwadrat", 1).view())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"seed": 1}, "deal"),
        ({"deal": "7"}, "deal"),
        ({"deal": pw.deal("kwadrat", 1)}, "Kwadrat"),
        ({"deal": pw.deal("platanina", 1).view()}, "Position"),
        (7, "options"),
    ],
)
def test_a_wrong_option_is_named(options, cause):
    with pytest.raises(pw.PlataninaError, match=cause):
        PatienceEnv().reset(options=options)


@pytest.mark.parametrize("action", [1.5, "1", pw.Move("draw"), None])
def test_an_action_must_be_a_whole_number(action):
    with pytest.raises(pw.PlataninaError, match="action"):
        PatienceEnv().step(action)


def test_a_policy_is_never_shown_a_position():
    with pytest.raises(pw.PlataninaError, match="View"):
        as_player(first_legal, "kwadrat")(pw.deal("kwadrat", 1))


def test_a_move_that_overfills_a_pile_changes_nothing():
    piles = ["AC 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AD KD", "AS QD"]
    start = pw.Position.build(pw.Rules(pile_count=2), piles=piles)
    env = PatienceEnv(start.rules)
    env.reset(options={"deal": start})
    with pytest.raises(pw.PlataninaError, match="pile of 16"):
        env.step(env.actions.index("t2-t1"))
    observation, *_ = env.step(env.actions.index("draw"))
    assert env.game.moves == ("draw",)
    assert (observation == encode(start.after("draw").view())).all()


def test_the_package_does_not_import_gymnasium():
    code = "import sys, platanina_widget; sys.exit('gymnasium' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@given(any_game())
def test_a_view_looks_ahead_without_turning_up_a_card(game):
    for position in positions_of(game)[::7]:
        view = position.view()
        for move in view.legal_moves():
            ahead, real = view.after(move), position.after(move).view()
            assert ahead.unknown_count == view.unknown_count
            assert ahead.is_turned_up == (ahead == real) == (ahead.key() == real.key())
            assert set(ahead.legal_moves()) <= set(real.legal_moves())
            assert ahead.sample(1).view().is_turned_up


def test_a_move_that_needs_an_unknown_card_is_refused():
    view = pw.deal("krakowski(spaces=any_card)", 1).view()
    for ahead, move in [(view.after("draw"), "w-f"), (view.after("t4-f"), "t1-t4")]:
        with pytest.raises(pw.IllegalMoveError, match="not known yet") as caught:
            ahead.after(move)
        assert caught.value.code == "unknown_card"
        assert 0 < pw.chance_of_winning(ahead).value < 1
        with pytest.raises(pw.PlataninaError, match="yet to be turned up"):
            pw.hint(ahead)


def test_a_view_gets_the_same_hint_but_no_peek():
    position = pw.deal("krakowski", 3)
    assert pw.hint(position.view()) == pw.hint(position)
    with pytest.raises(pw.PlataninaError, match="no hidden cards"):
        pw.hint(position.view(), peek=True)


def test_the_action_space_samples_with_the_boolean_mask():
    env = gymnasium.make("Platanina-v0")
    _, info = env.reset(seed=1)
    env.action_space.seed(1)
    sampled = {env.action_space.sample(info["action_mask"]) for _ in range(100)}
    assert info["action_mask"].dtype == bool
    assert sampled == set(np.flatnonzero(info["action_mask"]))


@pytest.mark.parametrize("name", ["platanina", "barykada"])
def test_an_episodes_frames_have_one_size(name):
    env, frames = PatienceEnv(name, "rgb_array"), []
    _, info = env.reset(seed=1)
    for _ in range(3):
        frames.append(env.render())
        *_, info = env.step(info["action_mask"].argmax())
    assert {(each.shape[1:], each.dtype.name) for each in frames} == {((850, 3), "uint8")}
    assert len({each.shape for each in frames}) == 1
    assert len({each.tobytes() for each in frames}) == 3
