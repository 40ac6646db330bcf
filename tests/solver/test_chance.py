"""The chance of winning is an estimate from what a player knows, and says so."""

import json
import sys
from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings

import platanina_widget as pw
from platanina_widget.core.position import dealt, replay, unknown_cards
from platanina_widget.solver.fair.calibration import CALIBRATION_FILE, calibrated
from platanina_widget.solver.fair.chance import chance_of
from platanina_widget.solver.limits import at_once
from tests.cases import positions_of, sample_size, winning_line
from tests.engines import fake_engine
from tests.strategies import any_game
from tools import calibrate_chance
from tools.weak_players import weak_game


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
    rng, truth = np.random.default_rng(1), [0.5, 1.5, 0.7, -1.0, 0.3]
    terms = np.column_stack([np.ones(40_000), rng.normal(size=(40_000, 4))])
    bounds = rng.uniform(0.5, 1, 40_000)
    wins = rng.random(40_000) < bounds / (1 + np.exp(-terms @ truth))
    fitted = calibrate_chance.logistic_regression(terms, bounds, wins, usual=np.zeros(5))
    assert np.allclose(fitted, truth, atol=0.08)


def test_calibration_takes_one_position_a_game_in_each_band():
    rules = pw.miniature("platanina", ranks=7)
    found = list(calibrate_chance.outcomes(rules, range(30), most=3))
    bands = [calibrate_chance.band_of(calibrated(rules, each.evidence)) for each in found]
    assert len({(each.seed, band) for each, band in zip(found, bands, strict=True)}) == len(found)
    assert max(Counter(bands).values()) == 3


@pytest.mark.parametrize("name", pw.VARIANTS)
def test_a_moves_chance_is_the_mean_over_the_card_that_it_turns_up(name):
    checked = 0
    for position in positions_of(weak_game(name, 1))[:60:6]:
        for after in map(position.view().after, position.legal_moves()[-1:]):
            cards = unknown_cards(after)
            ways = [dealt(after, cards[n:] + cards[:n]).view() for n in range(len(cards))]
            if ways and after.unknown_count - ways[0].unknown_count == 1:
                mean = np.mean([pw.chance_of_winning(way).value for way in ways])
                assert pw.chance_of_winning(after).value == pytest.approx(mean, abs=1e-6)
                checked += 1
    assert checked


@pytest.mark.parametrize("name", pw.VARIANTS)
def test_the_chance_never_exceeds_the_share_of_orders_that_can_be_won(name):
    rules, checked = pw.miniature(name, ranks=6), 0
    for seed in range(500):
        if checked >= sample_size(12):
            break
        views = [each.view() for each in positions_of(weak_game(rules, seed))]
        for view in [view for view in views if 2 <= view.unknown_count <= 4][::3]:
            orders = [dealt(view, order) for order in set(permutations(unknown_cards(view)))]
            found = [pw.solve(each, time_limit=None, node_limit=5000).verdict for each in orders]
            share, chance = 1 - found.count("unwinnable") / len(found), pw.chance_of_winning(view)
            assert chance.value <= share + 1e-6
            assert (chance.value == 0) == (share == 0) or "unknown" in found
            checked += 1
    assert checked >= 3


@pytest.mark.parametrize(("seed", "step"), [(46, 118), (17, 105), (40, 135)])
def test_a_view_that_is_lost_in_every_order_has_no_chance(seed, step):
    position = weak_game("nowomodny", seed, "greedy").position_at(step)
    assert pw.chance_of_winning(position).value == 0
    assert {each.chance for each in pw.rate_moves(position, time_limit=0)} == {0}
    assert "in whatever order the 4 unknown cards lie" in pw.hint(position).reason


@pytest.mark.parametrize(
    ("unknown", "verdict", "is_zero", "most"),
    [(4, "unwinnable", True, 0), (9, "unwinnable", False, 1 / 32), (4, "unknown", False, 1)],
)
def test_only_a_proof_of_every_order_gives_0(unknown, verdict, is_zero, most):
    views = (each.view() for each in positions_of(weak_game("kwadrat", 1, "quick")))
    view = next(view for view in views if view.unknown_count == unknown)
    engine = fake_engine(decide=lambda position, nodes: at_once(verdict))
    chance = engine.run(chance_of(engine, view))
    assert (chance == 0) == is_zero
    assert most / 20 <= chance <= most


def test_without_numba_there_is_no_estimate(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    with pytest.raises(pw.PlataninaError, match="Numba is not available here, so the chance"):
        pw.chance_of_winning(pw.deal("platanina", 1))


def test_a_game_is_not_mistaken_for_its_position():
    with pytest.raises(pw.PlataninaError, match="position must be of type Position"):
        pw.chance_of_winning(pw.Game())
