import dataclasses
import pickle

import pytest
from hypothesis import given

import platanina_widget as pw
from platanina_widget.core.clauses import clauses_of, with_reading
from platanina_widget.core.rules import FIELDS
from platanina_widget.text.fields import VALUE_LABELS, WORDS
from tests.strategies import any_rules, some_values


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Plątanina", "platanina"),
        ("CIERPLIWOŚĆ", "cierpliwosc"),
        ("Czworobok Napoleona", "czworobok_napoleona"),
        (" jaskinia-salomona ", "jaskinia_salomona"),
        ("Jaskinia", "jaskinia_salomona"),
    ],
)
def test_names_as_people_type_them(typed, name):
    assert pw.variant(typed) is pw.VARIANTS[name]


def test_a_value_is_read_in_any_case():
    assert pw.Rules(spaces=" Any card") == pw.Rules(spaces="any_card")


def test_the_name_follows_the_fields_and_is_ignored_by_equality():
    changed = pw.variant("nowomodny", spaces="stock_first")
    assert changed.name == "nowomodny(spaces=stock_first)"
    assert changed.title == "Nowomodny (spaces=stock_first)"
    assert dataclasses.replace(changed, spaces="deck_card").name == "nowomodny"
    assert pw.Rules(passes=2).name == "platanina(passes=2)"
    assert {pw.Rules(passes=2), pw.variant("kwadrat", name="Mine")} == {pw.VARIANTS["kwadrat"]}
    assert pw.variant(pw.Rules(name="Mine"), passes=2).title == "Mine"


@pytest.mark.parametrize(
    ("name", "changes", "message"),
    [
        ("platanna", {}, "Unknown game 'platanna'. Did you mean platanina?"),
        ("klondike", {}, "Choose from platanina, krakowski"),
        ("napoleon", {}, "Did you mean czworobok_napoleona?"),
        (7, {}, "A deal number goes in as seed=7"),
        (pw.deal("kwadrat", 1), {}, "Pass its .rules instead"),
        (None, {}, "Unknown game None"),
        ("kwadrat", {"pases": 2}, "no field 'pases'. Did you mean passes?"),
        ("kwadrat", {"spaces": "anycard"}, "Did you mean any_card?"),
        ("kwadrat", {"pile_count": 19}, "pile_count must be a whole number from 1 to 18, not 19"),
        ("kwadrat", {"ranks": 2}, "ranks must be a whole number from 3 to 13"),
        ("kwadrat", {"passes": True}, "passes must be a whole number"),
        ("kwadrat", {"fanned": "no"}, "fanned must be of type bool"),
        ("kwadrat", {"pile_size": 9}, "12 piles of 9 need 108 cards, but the deck has 104"),
        ("kwadrat", {"has_waste": False}, "passes=2 needs a waste"),
        ("nowomodny", {"deals": 2}, "deals=2 needs a waste"),
        ("nowomodny", {"spaces": "waste_first"}, "spaces=waste_first needs a waste"),
        ("nowomodny", {"refill_size": 2}, "refill_size=2 needs an automatic refill"),
        ("kwadrat(passes)", {}, "'passes' is not a setting"),
    ],
)
def test_bad_rules_are_refused_with_the_reason(name, changes, message):
    with pytest.raises(pw.RulesError) as error:
        pw.variant(name, **changes)
    assert message in str(error.value)
    assert message in str(pickle.loads(pickle.dumps(error.value)))


def test_a_miniature_shrinks_deck_and_piles_together():
    small = pw.miniature("platanina")
    assert (small.ranks, small.pile_count, small.pile_size) == (4, 4, 3)
    assert len(pw.deal(small, 1).stock) == 20


@pytest.mark.parametrize("lang", ["en", "pl"])
@pytest.mark.parametrize("field", FIELDS)
def test_every_value_of_every_field_shows_in_the_prose(field, lang):
    values = some_values(field, numbers=(5, 6))
    games = [pw.Rules(**{"king_foundations": True, field: value}) for value in values]
    assert len({game.text(lang) for game in games}) == len(values)
    assert len({pw.variant(game, name="Same").describe(lang) for game in games}) == len(values)


def test_every_field_and_every_choice_has_its_words():
    assert list(WORDS) == list(FIELDS)
    choices = {value for field in FIELDS for value in some_values(field, numbers=())}
    assert choices == set(VALUE_LABELS)


def test_the_random_rules_vary_every_field():
    met = []
    given(any_rules())(lambda rules: met.append(rules))()
    for field in FIELDS:
        values = {getattr(rules, field) for rules in met}
        assert len(values) > 1
        assert values >= set(some_values(field, numbers=()))


@pytest.mark.parametrize("rules", pw.VARIANTS.values(), ids=pw.VARIANTS)
def test_each_clause_lists_the_default_first_and_only_playable_readings(rules):
    for clause in clauses_of(rules):
        read = [pw.variant(rules, **with_reading(rules, each)) for each in clause.readings]
        assert read[:1] in ([], [rules])
        assert len(set(read)) == len(read)


def test_a_changed_game_is_named_in_words_and_keeps_its_title():
    rules = pw.variant("kwadrat", passes=3, spaces="any_card")
    assert rules.title == "Kwadrat (passes=3, spaces=any_card)"
    assert rules.text("pl") == "Kwadrat (3 przerzucania, wolne miejsce czeka na dowolną kartę)"


def test_kings_in_suit_frees_the_aces_alone():
    rules = pw.variant("cierpliwosc", pile_count=2, kings_in_suit=True)
    position = pw.Position.build(rules, piles=["2S AH", "QH QS KH"])
    assert position.after("t1-f").after("t1-f").foundations[0] == ("AH", "2S")
    with pytest.raises(pw.IllegalMoveError, match="down in the same suit, and next comes K♠"):
        position.after("t2-k").after("t2-k")
    assert position.after("t2-k").foundations[6] == ("KH",)
    with pytest.raises(pw.RulesError, match="kings_in_suit=True needs king foundations"):
        pw.Rules(kings_in_suit=True)


@pytest.mark.parametrize(
    ("name", "piles", "size", "build"),
    [
        ("Forty Thieves", 10, 4, "same_suit"),
        ("Limited", 12, 3, "same_suit"),
        ("Busy Aces", 12, 1, "same_suit"),
        ("Waning Moon", 13, 4, "same_suit"),
        ("Streets", 10, 4, "alternate_color"),
        ("Maria", 9, 4, "alternate_color"),
    ],
)
def test_a_relative_is_known_by_its_name(name, piles, size, build):
    rules = pw.variant(name.lower())
    assert rules == pw.Rules(
        pile_count=piles, pile_size=size, tableau_build=build, spaces="any_card"
    )
    assert (rules.title, pw.RELATIVES[rules.name]) == (name, rules)
    changed = pw.variant(rules, passes=2)
    assert changed.text() == f"{name} (2 passes)"
    assert pw.Position.parse(str(pw.deal(changed, 1))).rules.name == changed.name


def test_a_users_game_may_still_be_called_like_a_relative():
    own = pw.Rules(name="maria", passes=2)
    assert pw.Position.parse(str(pw.deal(own, 1))).rules.title == own.title == "maria"
    assert pw.variant(own, passes=3).name == "maria"
