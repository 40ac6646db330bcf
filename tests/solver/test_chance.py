"""The chance of winning is an estimate from what a player knows, and says so."""

import json
import sys

import numpy as np
import pytest
from hypothesis import given, settings

import platanina_widget as pw
from platanina_widget.core.position import replay
from platanina_widget.solver.fair.chance import CALIBRATION_FILE
from tests.cases import sample_size, winning_line
from tests.strategies import any_game
from tools import calibrate_chance


@given(any_game())
@settings(max_examples=sample_size(40))
@pytest.mark.compiled
def test_it_is_a_probability_that_ignores_the_unknown_cards(game):
    view = game.position.view()
    chance = pw.chance_of_winning(view)
    assert 0 <= chance.value <= 1
    assert chance == pw.chance_of_winning(view.sample(1)) == pw.chance_of_winning(game.position)


def test_fresh_deals_rank_the_games_as_the_fair_player_does():
    def mean(name):
        return np.mean([pw.chance_of_winning(pw.deal(name, seed)).value for seed in range(40)])

    means = list(map(mean, ["barykada", "czworobok", "platanina", "nowomodny", "cierpliwosc"]))
    assert means == sorted(means)
    assert means[0] < 0.1
    assert means[-1] > 0.9


def test_a_win_in_sight_is_certain_and_a_dead_end_hopeless():
    seed, moves = winning_line("kwadrat")
    *_, nearly, won = replay(pw.deal("kwadrat", seed), moves)
    assert pw.chance_of_winning(nearly).value == pw.chance_of_winning(won).value == 1
    stuck = pw.Position.build("barykada(pile_count=1)", piles=["5H"], stock="9S")
    assert pw.chance_of_winning(stuck).value == 0


@pytest.mark.parametrize(
    ("rules", "is_calibrated"),
    [
        *[(name, True) for name in pw.VARIANTS],
        ("platanina(passes=2)", True),
        ("platanina(layout=cave)", True),
        ("platanina(passes=3)", False),
        ("platanina(ranks=7)", False),
    ],
)
def test_under_other_rules_it_is_called_a_rough_guess(rules, is_calibrated):
    chance = pw.chance_of_winning(pw.deal(rules, 1))
    assert chance.is_calibrated is is_calibrated
    assert ("rough guess" in str(chance)) is not is_calibrated


@pytest.mark.parametrize(
    ("value", "lang", "ending"),
    [
        (0.344, "en", "is estimated at about 34%."),
        (0.004, "en", "less than 1%."),
        (0.996, "en", "more than 99%."),
        (0.344, "pl", "to około 34%."),
    ],
)
def test_an_estimate_is_never_worded_as_a_certainty(value, lang, ending):
    assert pw.Chance(value, True).text(lang).endswith(ending)


def test_a_better_value_never_gives_a_lower_chance():
    stored = json.loads(CALIBRATION_FILE.read_text(encoding="utf-8"))
    assert list(stored) == list(pw.VARIANTS)
    assert all(min(weights[1:3]) >= 0 for game in stored.values() for weights in game.values())


def test_calibration_recovers_the_weights_behind_its_games():
    rng, truth = np.random.default_rng(1), [0.5, 1.5, 0.7, -1.0]
    terms = np.column_stack([np.ones(20_000), rng.normal(size=(20_000, 3))])
    outcomes = rng.random(20_000) < 1 / (1 + np.exp(-terms @ truth))
    assert np.allclose(calibrate_chance.logistic_regression(terms, outcomes), truth, atol=0.08)


def test_without_numba_there_is_no_estimate(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    with pytest.raises(pw.PlataninaError, match="Numba is not available here, so the chance"):
        pw.chance_of_winning(pw.deal("platanina", 1))


def test_a_game_is_not_mistaken_for_its_position():
    with pytest.raises(pw.PlataninaError, match="position must be of type Position"):
        pw.chance_of_winning(pw.Game())
