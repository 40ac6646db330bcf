import pytest

import platanina_widget as pw
from platanina_widget.core.rules import FIELDS
from tests.strategies import some_values


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("krakowski", ("fanned",)),
        ("cierpliwosc", ("foundation_build", "king_foundations", "passes")),
        ("jaskinia", ("layout", "deals", "refill_size")),
    ],
)
def test_only_the_differing_fields_are_named(name, fields):
    assert pw.compare("platanina", name).fields == pw.compare(name).fields == fields


def test_the_text_is_plain_sentences():
    assert str(pw.compare("platanina", "czworobok")).splitlines()[:3] == [
        "Size of the piles (pile_size)",
        "  Plątanina: Each pile is dealt 3 cards.",
        "  Czworobok Napoleona: Each pile is dealt 4 cards.",
    ]
    assert "Każda kupka dostaje 4 karty." in repr(pw.compare("czworobok", lang="pl"))


@pytest.mark.parametrize("lang", ["en", "pl"])
@pytest.mark.parametrize("field", FIELDS)
def test_every_value_of_every_field_has_its_own_sentence(field, lang):
    values = some_values(field, numbers=(5, 6))
    games = [
        pw.Rules(name="x", **{"king_foundations": True, "ranks": 12} | {field: value})
        for value in values
    ]
    shown = pw.compare(games, lang=lang)
    assert shown.fields == (field,)
    assert shown.text().count("  x: ") == len(values)
    assert "{" not in shown.text()


def test_many_games_are_told_by_their_exceptions():
    everything = pw.compare()
    assert everything == pw.compare(pw.VARIANTS) == pw.compare(*pw.VARIANTS)
    assert "  Nowomodny: The deal is 18 piles.\n  All the others: The deal is 12" in str(everything)


def test_equal_games_are_said_to_be():
    same = pw.compare("kwadrat", pw.Rules(name="Mine", passes=2))
    assert same.fields == ()
    assert str(same) == "Kwadrat and Mine have the same rules."
    assert str(same) in same._repr_html_()


def test_a_name_stays_text():
    html = pw.compare(pw.Rules(name="<b onclick=x>&", passes=2))._repr_html_()
    assert "&lt;b onclick=x&gt;&amp;" in html
    assert "<b onclick" not in html


def test_a_difference_is_priced_by_the_published_surveys():
    text = " ".join(pw.compare("platanina", "krakowski", "kwadrat(passes=9)").text().split())
    known, fair = (pw.published_survey("platanina", "krakowski", fair=it) for it in (False, True))
    assert (
        f"Krakowski: Can be won: at least {known.rate('platanina').share:.1%}. The fair player "
        f"wins {fair.rate('krakowski').share:.1%} "
        f"(gap: {100 * fair.difference('krakowski', 'platanina').low:+.1f} to"
    ) in text
    assert "Kwadrat (9 passes): Not measured." in text
    assert "worth" not in pw.compare("kwadrat(passes=9)").text()


def test_a_games_open_clauses_come_with_their_readings():
    (clause,) = [each for each in pw.open_clauses("cierpliwosc") if "koloru" in each.title]
    assert [rules.name for rules in clause.readings] == [
        "cierpliwosc",
        "cierpliwosc(kings_in_suit=True)",
        "cierpliwosc(foundation_build=same_suit)",
    ]
    assert "Cierpliwość (królewskie do koloru)" in repr(pw.open_clauses("cierpliwosc", lang="pl"))
    assert len(pw.open_clauses("kwadrat(has_waste=False, passes=1)")[0].readings) == 3
    assert "&lt;b&gt; is named after no" in pw.open_clauses(pw.Rules(name="<b>"))._repr_html_()


def test_bad_input_is_named():
    with pytest.raises(pw.RulesError, match="Did you mean kwadrat"):
        pw.compare("platanina", "kwadart")
    with pytest.raises(pw.RulesError, match="Unknown game 7"):
        pw.compare(7)


def test_a_refill_of_one_card_reads_as_in_the_rules():
    compared = " ".join(pw.compare("platanina", "jaskinia").text("en").split())
    assert "refilled at once with one card." in compared
