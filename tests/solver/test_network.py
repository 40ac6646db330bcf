"""The network sees what it may and no more, and its trainer teaches it."""

from typing import get_args

import numpy as np
import pytest
from hypothesis import given, settings

import platanina_widget as pw
from platanina_widget.solver.evaluation import network
from platanina_widget.solver.evaluation.features import NOTHING
from platanina_widget.solver.kernel.board import HIDDEN, encode_position
from platanina_widget.solver.kernel.rules import encode_rules
from platanina_widget.solver.planning.plans import list_plans, moves_to, new_planner
from tests.cases import sample_size
from tests.strategies import any_game
from tools import fit_network


def plans_of(rules, board):
    """Every line that the planner looked at, with its value."""
    weights = network.load_network(network.family_of(rules), "player")
    planner = new_planner(encode_rules(rules), weights, 40, 1.0)
    planner.nodes["board"][:1] = board
    list_plans(planner)
    nodes = planner.nodes[: planner.state["count"]]
    return {tuple(moves_to(nodes, n)): value for n, value in enumerate(nodes["value"])}


@given(any_game())
@settings(max_examples=sample_size(60))
@pytest.mark.compiled
def test_no_value_depends_on_where_the_hidden_cards_lie(game):
    board = encode_position(game.position.view())
    shuffled = board.copy()
    hidden = board["cards"] >= HIDDEN
    assert hidden.sum() == game.position.view().unknown_count
    shuffled["cards"][hidden] = np.random.default_rng(1).permutation(board["cards"][hidden])
    ours, theirs = plans_of(game.rules, board), plans_of(game.rules, shuffled)
    # Which repeated boards are noticed depends on their hashes, so either may have other lines.
    assert all(ours[line] == theirs[line] for line in ours.keys() & theirs.keys())
    assert (len(ours) > 1) == (len(ours.keys() & theirs.keys()) > 1)


def test_the_value_is_the_same_with_the_suits_exchanged():
    start = pw.deal("platanina", 3)
    exchange = str.maketrans("CDHS", "HSDC")

    def exchanged(cards):
        return " ".join(cards).translate(exchange)

    twin = pw.Position.build(
        start.rules, piles=list(map(exchanged, start.piles)), stock=exchanged(start.stock)
    )
    ours, theirs = (plans_of(each.rules, encode_position(each)) for each in (start, twin))
    assert len(ours) > 5
    assert ours == pytest.approx(theirs, abs=1e-4)


def test_every_reading_has_weights_and_every_file_of_weights_a_trainer():
    files = set(network.NETWORKS_FOLDER.glob("*/*"))
    roles = get_args(network.Role)
    assert files == {network.network_path(f, r) for f in fit_network.FAMILIES for r in roles}
    for family, games in fit_network.FAMILIES.items():
        assert {network.family_of(pw.variant(game)) for game in games} == {family}
    for path in files:
        assert not network.as_network(network.read_weights(path))["features"][NOTHING].any()


@pytest.mark.in_ci
def test_training_teaches_random_weights_to_win(tmp_path):
    fitted = network.as_network(fit_network.random_weights())
    rules = [pw.miniature("platanina", ranks=7)]
    first, *_, last = fit_network.fit(fitted, "player", rules, games=4000, rate=0.001)
    assert last > first + 0.1
    network.write_weights(tmp_path / "fitted.npz", fit_network.rows_of(fitted))
    stored = network.read_weights(tmp_path / "fitted.npz")
    assert np.allclose(stored, fit_network.rows_of(fitted), atol=0.001)


def test_a_hidden_card_on_a_known_one_joins_no_run():
    rules = pw.variant("platanina", pile_count=2, has_waste=False, refill_size=2, fanned=False)
    position = pw.Position.build(rules, piles=["AC", "KS"], stock="5H")
    board, values = encode_position(position.view()), set()
    for rng in map(np.random.default_rng, range(200)):
        hidden = board["cards"] >= HIDDEN
        board["cards"][hidden] = rng.permutation(board["cards"][hidden])
        values.add(max(plans_of(rules, board).items())[1])
    assert len(values) == 1


def test_a_position_that_starves_a_king_foundation_is_hopeless():
    rules = pw.variant("cierpliwosc", pile_count=2, kings_in_suit=True)
    position = pw.Position.build(rules, piles=["9S AH", "9C"], foundations=["AH"])
    assert pw.chance_of_winning(position.after("t1-f")).value < 0.01
    assert pw.hint(position).move != "t1-f"
