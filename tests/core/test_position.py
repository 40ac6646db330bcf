import dataclasses
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import platanina_widget as pw


def build(name, piles, changes=None, **places):
    rules = pw.variant(name, pile_count=len(piles), **(changes or {}))
    return pw.Position.build(rules, piles=piles, **places)


THREE = ["9H", "TS", "KC 5D"]


@pytest.mark.parametrize(
    ("name", "move", "code", "message"),
    [
        (
            "platanina",
            "t1-t2",
            "wrong_suit",
            "9♥ cannot go on 10♠: piles build down in the same suit",
        ),
        (
            "platanina",
            "t2-t1",
            "wrong_rank",
            "10♠ cannot go on 9♥: piles build down, one rank at a time",
        ),
        ("platanina", "t1-t1", "same_pile", "9♥ is on that pile already"),
        ("platanina", "t1-t4", "no_such_pile", "There is no pile 4: this game has 3"),
        ("platanina", "t1-f", "no_foundation", "from the ace in the same suit, and next comes A♥"),
        ("platanina", "t1-k", "no_king_foundations", "all eight go up from aces"),
        ("platanina", "w-f", "empty_source", "No card to move: the waste is empty"),
        ("platanina", "s-f", "stock_face_down", "draw its card to the waste first"),
        ("platanina", "f-t1", "from_foundation", "No card leaves a foundation"),
        ("platanina", "t1-w", "not_a_target", "nothing is built on the stock or the waste"),
        ("platanina", "recycle", "no_pass_left", "this game allows 1 pass through"),
        ("platanina", "redeal", "no_deal_left", "this game allows 1 deal"),
        ("kwadrat", "recycle", "stock_not_empty", "it has 100 cards left"),
        (
            "cierpliwosc",
            "t1-k",
            "no_foundation",
            "build down in any suit, and the next rank is the king",
        ),
        ("nowomodny", "draw", "no_waste", "This game has no waste"),
    ],
)
def test_a_refusal_names_the_rule_with_the_cards(name, move, code, message):
    with pytest.raises(pw.IllegalMoveError) as error:
        build(name, THREE).after(move)
    copy = pickle.loads(pickle.dumps(error.value))
    assert (copy.code, copy.move) == (code, move)
    assert message in str(copy)


def test_an_empty_stock_points_to_the_redeal():
    game = pw.Game("jaskinia", 1)
    with pytest.raises(pw.IllegalMoveError, match=r"No pass is left.*You may redeal"):
        game.play(["draw"] * 68, "recycle")


def test_a_space_in_nowomodny_takes_only_the_stocks_card():
    position = build("nowomodny", ["", "TS"], stock="9H")
    assert position.legal_moves() == ("s-t1", "s-t2")
    with pytest.raises(pw.IllegalMoveError, match="top card of the stock, never a pile's"):
        position.after("t2-t1")


def test_build_puts_the_rest_in_the_stock():
    position = build("kwadrat", THREE, waste="2S 3S", foundations=["AC 2C", 3], stock="7D 8D")
    assert position.foundations[:3] == (("AC", "2C"), ("AD", "2D", "3D"), ())
    assert position.stock[:2] == ("7D", "8D")
    assert (len(position.stock), position.cards_home, position.passes_left) == (93, 5, 1)
    cards = [position.card(move) for move in ("draw", "w-f", "t3-t1", "recycle")]
    assert cards == ["7D", "3S", "5D", None]


@pytest.mark.parametrize(
    ("places", "message"),
    [
        ({"waste": "9H 9H"}, "In pile 1: a third 9♥"),
        ({"foundations": ["AC 3C"]}, "In foundation 1: 3♣ cannot be card 2 of this foundation"),
        ({"foundations": ["AD"]}, "which takes A♣ there"),
        ({"foundations": [14]}, "size must be a whole number from 0 to 13"),
        ({"piles": ["9H", "", "TS"]}, "Pile 2 is empty, but these rules would have refilled it"),
        ({"piles": [*THREE, "2C"]}, "piles takes a list of at most 3, not 4"),
        ({"piles": "9H TS"}, "piles takes a list"),
        ({"passes_left": 1}, "passes_left must be a whole number from 0 to 0"),
    ],
)
def test_an_impossible_table_is_refused(places, message):
    with pytest.raises(pw.NotationError, match=message):
        pw.Position.build(pw.Rules(pile_count=3), **{"piles": THREE, **places})


def test_a_miniature_has_no_high_cards():
    with pytest.raises(pw.NotationError, match="9♥ is not in this game's deck"):
        pw.Position.build(pw.miniature("platanina"), piles=["9H"])


def test_a_position_is_immutable():
    with pytest.raises(AttributeError):
        pw.deal("platanina", 1).passes_left = 5


def test_a_squared_pile_shows_only_what_has_been_on_top():
    position = build("krakowski", ["2C 3C 9H", "KS TH"]).after("t1-t2")
    assert position.view().piles == ((None, "3C"), (None, "TH", "9H"))
    assert set(position.view().stock) == {None}


def test_a_squared_refill_shows_its_last_card_only():
    position = build("jaskinia", ["AH", "KS"], {"fanned": False}, stock="2C 3C 4C").after("t1-f")
    assert position.piles[0] == ("2C", "3C", "4C")
    assert position.view().piles[0] == (None, None, "4C")


def test_cards_stay_known_through_a_recycle():
    game = pw.Game("kwadrat", 1)
    game.play(["draw"] * 68, "recycle")
    assert game.position.view().stock == game.start.stock


def test_a_face_up_stock_shows_one_card():
    position = pw.deal("nowomodny", 1)
    assert position.view().stock[:2] == (position.stock[0], None)


@pytest.mark.parametrize("rng", [np.random.default_rng(1), 5, None])
def test_a_sample_rearranges_the_unknown_cards(rng):
    position = pw.deal("krakowski", 1)
    sample = position.view().sample(rng)
    assert sample.view() == position.view()
    assert sample.stock != position.stock


def test_the_key_ignores_pile_order_only_when_no_redeal_is_left():
    def keys(**places):
        return {build("jaskinia", piles, **places).key() for piles in (THREE, THREE[::-1])}

    assert len(keys(deals_left=0)) == 1
    assert len(keys(deals_left=1)) == 2


def test_the_key_ignores_knowledge_but_not_the_passes():
    position = pw.deal("kwadrat", 1)
    knowing = dataclasses.replace(position, seen=position.stacks)
    assert knowing != position
    assert knowing.key() == position.key()
    assert dataclasses.replace(position, passes_left=0).key() != position.key()


RESAVED = {
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n") + "\r\n",
    "old mac": lambda text: text.replace("\n", "\r"),
    "shouted": str.upper,
    "spaced out": lambda text: "\n  " + text.replace("\n", " \t\n\n  ").replace(": ", " :\xa0"),
    "word wrapped": lambda text: text.replace("C ", "C\n"),
    "commented": lambda text: "# my puzzle\n" + text.replace("T", "10").replace("H", "♥,"),
    "pasted from a chat": lambda text: f"```text\n{text}\u200b\n```",
    "reordered": lambda text: "\n".join(sorted(text.splitlines())),
}


@pytest.mark.parametrize("resave", RESAVED.values(), ids=RESAVED)
def test_the_text_form_as_editors_leave_it(resave):
    position = pw.deal(pw.variant("krakowski", passes=2), 3).after("draw")
    assert pw.Position.parse(resave(str(position))) == position


def test_a_name_of_any_kind_survives_the_text_form():
    name = 'a: "b"\n<c> ż'
    assert pw.Position.parse(str(pw.deal(pw.Rules(name=name), 1))).rules.name == name
    typed = f"name: 👨\u200d🔬\n{pw.deal('platanina', 1)}"
    assert pw.Position.parse(typed).rules.name == "👨\u200d🔬"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("rules: platanina\n", "", "must name its game"),
        ("platanina", "platanna", "Line 1: Unknown game 'platanna'. Did you mean platanina"),
        ("t2:", "t1:", "Line 3: 't1' is given twice"),
        ("t12:", "t13:", "Line 13: These rules have no place 't13'"),
        ("waste:", "wastte:", "Did you mean waste"),
        ("6H KD 5S", "6H KD", "1 card is missing: 5♠"),
        ("6H KD 5S", "6H KD 5X", "Line 2: Card 3: '5X' is not a card"),
        ("6H KD 5S", "[6H] KD 5S", "In pile 1: 6♥ lies face up"),
        ("]", "", "brackets around the unknown cards do not match"),
        ("deals left: 0", "deals left: two", "deals_left must be a whole number"),
    ],
)
def test_a_fault_in_the_text_form_is_located(old, new, message):
    with pytest.raises(pw.PlataninaError, match=message):
        pw.Position.parse(str(pw.deal("platanina", 1)).replace(old, new))


@given(st.integers(0, 400), st.integers(0, 30), st.text(max_size=8))
def test_a_damaged_text_is_read_or_refused(at, cut, junk):
    text = str(pw.deal(pw.miniature("jaskinia"), 1))
    try:
        position = pw.Position.parse(text[:at] + junk + text[at + cut :])
    except pw.PlataninaError:
        return
    assert sum(map(len, position.stacks)) == position.rules.deck_size
