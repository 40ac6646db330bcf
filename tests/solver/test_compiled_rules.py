"""The compiled rules are the engine's rules."""

import numba
import numpy as np
import pytest
from hypothesis import given, settings

import platanina_widget as pw
from platanina_widget.solver.autoplay import safe_foundation_move
from platanina_widget.solver.evaluation import features
from platanina_widget.solver.evaluation.features import FEATURE_LISTS, FEATURES, list_features
from platanina_widget.solver.kernel.board import encode_position
from platanina_widget.solver.kernel.hashing import fingerprint
from platanina_widget.solver.kernel.movegen import (
    MAX_LEGAL_MOVES,
    NO_MOVE,
    decode_move,
    list_moves,
    play,
    update_masks,
)
from platanina_widget.solver.kernel.pruning import safe_move
from platanina_widget.solver.kernel.rules import encode_rules
from tests.cases import rows, sample_size, start_of
from tests.solver.brute_force import random_position
from tests.strategies import any_game, positions_of


@numba.njit
def _inspect(game, boards, moves, notes):
    """Put the children after `boards[0]`, and say what the search would see."""
    board = boards[0]
    update_masks(game, board)
    count = list_moves(game, board, moves)
    for index in range(count):
        boards[index + 1] = board
        play(game, boards[index + 1], moves[index])
    list_features(game, board, notes[0])
    return count, safe_move(game, board), fingerprint(game, board)


class Compiled:
    def __init__(self, position):
        boards = encode_position(position).repeat(MAX_LEGAL_MOVES + 1)
        moves, notes = np.empty(MAX_LEGAL_MOVES, np.int64), np.zeros(1, FEATURE_LISTS)
        count, safe, self.key = _inspect(encode_rules(position.rules), boards, moves, notes)
        self.moves = list(map(decode_move, moves[:count].tolist()))
        self.children = dict(zip(self.moves, boards[1:], strict=False))
        self.safe_move = None if safe == NO_MOVE else decode_move(safe)
        self.fact_counts, self.facts = notes["counts"][0], notes["features"][0]


def layout(board):
    cards = board["cards"][: board["start"][-1]]
    return [part.tolist() for part in (cards, *board[["start", "heights"]])] + [
        int(board[name]) for name in ("passes_left", "deals_left")
    ]


def assert_same_rules(position):
    compiled = Compiled(position)
    assert sorted(compiled.moves) == sorted(position.legal_moves())
    for move, child in compiled.children.items():
        assert layout(child) == layout(encode_position(position.after(move))[0]), move
    assert compiled.safe_move == safe_foundation_move(position.view())
    assert compiled.fact_counts.max() <= compiled.facts.shape[1]
    assert not (compiled.fact_counts % 4).any()
    assert 0 <= compiled.facts.min() <= compiled.facts.max() < FEATURES


@settings(max_examples=sample_size(60))
@given(any_game())
@pytest.mark.compiled
def test_moves_agree_under_any_rules(game):
    for position in positions_of(game)[::3]:
        assert_same_rules(position)


def test_moves_agree_in_recorded_games():
    for row in {(row["variant"], str(row["changes"])): row for row in rows("playouts")}.values():
        position = start_of(row)
        for move, _ in row["steps"]:
            assert_same_rules(position)
            position = position.after(move)


def test_moves_agree_in_miniatures():
    for seed in range(1000):
        assert_same_rules(random_position(seed))


@pytest.mark.compiled
def test_a_pile_may_hold_the_whole_deck():
    assert_same_rules(pw.deal("jaskinia(pile_count=1, pile_size=104)", seed=1))


def test_fingerprints_tell_apart_just_what_keys_do():
    for name in ("platanina", "kwadrat", "jaskinia", "cierpliwosc", "czworobok(spaces=any_card)"):
        positions, keys = [pw.deal(pw.miniature(name, ranks=3), seed=3)], set()
        for position in positions:
            if position.key() not in keys and len(positions) < 1500:
                keys.add(position.key())
                positions += map(position.after, position.legal_moves())
        pairs = {(position.key(), Compiled(position).key) for position in positions}
        assert len(pairs) == len({key for key, _ in pairs}) > 100
        if name != "cierpliwosc":  # Its foundations can change places.
            assert len(pairs) == len({compiled for _, compiled in pairs})


def test_suits_are_merged_only_where_no_rule_tells_them_apart():
    def keys(name):
        rules = pw.variant(name, pile_count=2)
        tables = ["5C 9D", "5S"], ["5S 9D", "5C"]
        built = (pw.Position.build(rules, piles=piles) for piles in tables)
        return {Compiled(position).key for position in built}

    assert len(keys("nowomodny")) == 1
    assert len(keys("nowomodny(foundation_build=same_suit)")) == 2


def test_the_features_have_the_numbers_that_the_weights_were_fitted_to():
    """If this fails, fit the networks again with tools/fit_network.py before changing it."""
    fitted = {
        "NOTHING": 0,
        "PILE_RANK": 1,
        "PILE_DISTANCE": 337,
        "PILE_EXIT": 697,
        "PILE_BURDEN": 1249,
        "HIDDEN_CARD": 1633,
        "PILE_SHAPE": 1649,
        "PILE_WEIGHT": 2033,
        "PILE_TOP": 2153,
        "TOP_RANK": 2245,
        "WASTE_RANK": 2301,
        "WASTE_DISTANCE": 2469,
        "WASTE_EXIT": 2669,
        "WASTE_BURDEN": 3037,
        "STOCK_EXIT": 3277,
        "STOCK_DISTANCE": 3737,
        "KIND_RANK": 4037,
        "KIND_EXIT": 4681,
        "WANTED": 6797,
        "OPEN_PILES": 7441,
        "HARD_CARDS": 7513,
        "ROUNDS_LEFT": 7657,
        "TABLE_ROUNDS": 7705,
        "PILE_COUNT": 7753,
        "FEATURES": 7772,
    }
    assert {name: getattr(features, name) for name in fitted} == fitted
