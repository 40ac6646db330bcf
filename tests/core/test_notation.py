import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import platanina_widget as pw
from platanina_widget.core.deck import shuffled_deck
from platanina_widget.core.moves import read_moves


@pytest.mark.parametrize("typed", ["TH", "th", "10h", "10♥", " T♡ ", "10♥\ufe0f", "\ufeff10 H"])
def test_cards_as_people_type_them(typed):
    card = pw.Card(typed)
    assert (str(card), card.rank, card.suit, card.color) == ("TH", 10, "H", "red")


def test_polish_court_letters():
    assert [pw.Card(typed) for typed in ("W♥", "D♥", "dd")] == ["JH", "QH", "QD"]
    assert pw.Card("JH").text("pl") == "W♥"


def test_cards_sort_by_rank():
    assert sorted(map(pw.Card, ["KC", "TC", "AS", "JC", "2C"])) == ["AS", "2C", "TC", "JC", "KC"]


@pytest.mark.parametrize("typed", ["t3-t7", "T3-T7", "t3 -> t7", "t3→t7", " t3 – t7\r\n", "t3=>t7"])
def test_moves_as_people_type_them(typed):
    move = pw.Move(typed)
    assert (str(move), move.kind, move.source, move.target) == ("t3-t7", "card", "t3", "t7")


def test_a_line_as_people_type_it():
    typed = "\ufeffDRAW, w -> f;\r\n\r\n  t3 → t12\trecycle\n"
    assert read_moves(typed) == ("draw", "w-f", "t3-t12", "recycle")


@pytest.mark.parametrize("value", [pw.Card("9H"), pw.Move("w-f"), pw.Move("draw")])
def test_notation_is_immutable_and_rebuilds_itself(value):
    assert eval(repr(value), vars(pw)) is value
    assert pickle.loads(pickle.dumps(value)) is value
    with pytest.raises(AttributeError):
        value.rank = 1


@pytest.mark.parametrize("typed", ["", "1H", "11H", "9X", "9H 9H", "of", "♥", "🂬", None, 9])
def test_what_is_not_a_card(typed):
    with pytest.raises(pw.NotationError, match="is not a card"):
        pw.Card(typed)


@pytest.mark.parametrize("typed", ["", "t0-f", "t3", "t3-t4-t5", "t3-f1", "jump", None, 3])
def test_what_is_not_a_move(typed):
    with pytest.raises(pw.NotationError, match="is not a move"):
        pw.Move(typed)


def test_a_bad_move_in_a_line_is_named_by_number():
    with pytest.raises(pw.NotationError, match="Move 3: 'drow' is not a move"):
        read_moves("draw draw drow")


def test_a_seed_keeps_its_deck():
    assert " ".join(shuffled_deck(13, 1)[:6]) == "6H 7H JC 8C KS 7D"


def test_numpy_integers_serve_as_seeds():
    assert pw.deal("kwadrat", np.int64(7)) == pw.deal("kwadrat", 7)
    assert pw.Game("kwadrat", np.uint64(2**64 - 1)).seed == 2**64 - 1


@pytest.mark.parametrize("seed", [-1, 2**64, 1.0, "7", True, pytest.param(10**5000, id="huge")])
def test_what_is_not_a_seed(seed):
    with pytest.raises(pw.PlataninaError, match="seed must be a whole number from 0 to"):
        pw.deal("platanina", seed)


def test_a_deck_as_people_type_it():
    deck = shuffled_deck(13, 5)
    typed = "\ufeff" + ",\r\n\r\n".join(card.text().lower() for card in deck)
    assert (
        pw.deal("platanina", deck=typed)
        == pw.deal("platanina", deck=deck)
        == pw.deal("platanina", 5)
    )


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda deck: [*deck, "9H"], "Card 105: a third 9♥, but the deck has two"),
        (lambda deck: deck[1:], "1 card is missing: 6♥"),
        (lambda deck: [*deck[:4], "ZZ", *deck[5:]], "Card 5: 'ZZ' is not a card"),
        (lambda deck: iter(lambda: "AS", None), "longer than the limit"),
        (lambda deck: 7, "Expected a list or one string"),
    ],
)
def test_a_bad_deck(spoil, message):
    with pytest.raises(pw.NotationError, match=message):
        pw.deal("platanina", deck=spoil(shuffled_deck(13, 1)))


def test_a_seed_and_a_deck_together_are_refused():
    with pytest.raises(pw.PlataninaError, match="not both"):
        pw.Game("platanina", 1, deck=shuffled_deck(13, 1))


@given(st.text() | st.text("t0123456789-wsfk>ATJQKCDHS♥ ,\n()=_", max_size=12))
def test_the_readers_raise_nothing_but_our_error(text):
    readers = [pw.Card, pw.Move, read_moves, pw.variant, lambda t: pw.variant(f"kwadrat({t})")]
    for read in [*readers, lambda t: pw.deal("platanina", deck=t), pw.Position.parse]:
        try:
            read(text)
        except pw.PlataninaError as error:
            message = error.text("pl")
        else:
            continue
        assert 0 < len(message) < 1000
