"""What holds under any rules."""

import pickle
import random
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given, settings

import platanina_widget as pw
from platanina_widget.core.deck import ordered_deck
from tests.cases import sample_size
from tests.strategies import any_game, any_rules, positions_of


@given(any_game())
def test_cards_are_conserved(game):
    deck = Counter(ordered_deck(game.rules.ranks))
    for position in positions_of(game):
        places = [*position.piles, *position.foundations, position.waste, position.stock]
        assert Counter(card for place in places for card in place) == deck


@given(any_game())
def test_undo_and_redo_restore_each_position(game):
    replayed = [game.start]
    for move in game.moves:
        replayed.append(replayed[-1].after(move))
    for position in reversed(replayed):
        assert game.position == position
        game.undo()
    for position in replayed:
        assert game.position == position
        game.redo()


@given(any_game())
def test_text_and_pickle_round_trip(game):
    position = game.position
    read = pw.Position.parse(str(position))
    assert (read, hash(read), read.rules.name) == (position, hash(position), position.rules.name)
    assert eval(repr(position), vars(pw)) == position
    assert pickle.loads(pickle.dumps(position)) == position
    assert pickle.loads(pickle.dumps(game)).record() == game.record()


@given(any_rules())
def test_a_generated_name_gives_the_rules_back(rules):
    assert pw.variant(rules.name) == rules


@given(any_rules())
def test_a_miniature_is_a_valid_game_with_the_same_character(rules):
    small = pw.miniature(rules, ranks=3)
    assert small.ranks == 3
    assert small.pile_count <= rules.pile_count
    assert (
        pw.variant(small, ranks=rules.ranks, pile_count=rules.pile_count, pile_size=rules.pile_size)
        == rules
    )


@settings(max_examples=sample_size(60))
@given(any_game())
def test_the_listed_moves_are_exactly_those_that_are_accepted(game):
    position = game.position
    places = [*"wsfk", *(f"t{number}" for number in range(1, game.rules.pile_count + 2))]
    every_move = ["draw", "recycle", "redeal", *(f"{a}-{b}" for a in places for b in places)]
    legal = position.legal_moves()
    assert len(set(legal)) == len(legal)
    assert position.view().legal_moves() == legal
    for move in every_move:
        if move in legal:
            assert position.after(move).rules == game.rules
            continue
        with pytest.raises(pw.IllegalMoveError) as refusal:
            position.after(move)
        assert refusal.value.code
        assert refusal.value.text("pl") != refusal.value.text("en")


@given(any_game())
def test_knowledge_is_true_and_only_grows(game):
    def known(position):
        return Counter(card for cards in position.view().stacks for card in cards if card)

    for before, after in pairwise(positions_of(game)):
        assert known(before) <= known(after)
    for cards, seen in zip(game.position.stacks, game.position.view().stacks, strict=True):
        assert all(shown in (None, card) for card, shown in zip(cards, seen, strict=True))


@given(any_game())
def test_a_sample_is_a_valid_position_with_the_same_view(game):
    view = game.position.view()
    sample = view.sample(random.Random(1))
    assert sample.view() == view
    assert pw.Position.parse(str(sample)) == sample
    assert sample.view().sample(random.Random(1)) == sample
