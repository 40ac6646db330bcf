"""Each example parts the games, and blames the rule that it is about."""

from itertools import combinations

import pytest
from hypothesis import given, settings

import platanina_widget as pw
from platanina_widget.study.compare.divergence import find_divergence
from platanina_widget.study.compare.examples import example_of
from tests.cases import sample_size
from tests.strategies import any_rules, some_values

LOOKS = ("fanned", "layout")
# Without a waste, or an automatic refill, these have no part to play.
OVERRULED_BY = {"passes": "has_waste", "deals": "has_waste", "refill_size": "spaces"}


def shown(field, games, seed=1):
    lay_out, moves = example_of(field, games, seed)
    return find_divergence([lay_out(game) for game in games], (), moves, lay_out)


@pytest.mark.parametrize("games", [*combinations(pw.VARIANTS, 2)], ids="-".join)
def test_every_difference_among_the_eight_games(games):
    for field in pw.compare(games).fields:
        found = shown(field, [*map(pw.variant, games)])
        if field in LOOKS:
            assert found is None
        else:
            overruling = OVERRULED_BY.get(field)
            assert field in found.fields or overruling in found.fields, (field, found)


@pytest.mark.parametrize("ranks", [3, 13])
@pytest.mark.parametrize(
    "field", ["pile_size", "tableau_build", "foundation_build", "spaces", "passes", "deals"]
)
def test_any_two_values_of_a_field(field, ranks):
    base = pw.miniature("platanina", ranks)
    for values in combinations(some_values(field, (1, 2, 3)), 2):
        games = [pw.variant(base, **{field: value}) for value in values]
        assert shown(field, games).fields == (field,)


def test_the_examples_of_the_piles_are_about_the_piles():
    count = shown("pile_count", [*map(pw.variant, ["platanina", "nowomodny"])])
    assert "There is no pile 13" in count.accounts()[0]
    size = shown("pile_size", [*map(pw.variant, ["platanina", "czworobok"])])
    assert (size.step, size.refused) == (2, (False, False))
    assert ["refilled" in account for account in size.accounts()] == [True, False]


@pytest.mark.parametrize("game", pw.VARIANTS)
def test_every_reading_differs_by_an_example_of_its_own(game):
    for clause in pw.open_clauses(game):
        for games in ([clause.readings[0], other] for other in clause.readings[1:]):
            for field in set(pw.compare(games).fields) - {*LOOKS, *OVERRULED_BY}:
                assert field in shown(field, games).fields, (games, field)


@given(any_rules(), any_rules())
@settings(max_examples=sample_size(20))
def test_any_rules_get_an_example_that_can_be_played(one, other):
    try:
        games = [one, pw.variant(other, ranks=one.ranks)]
    except pw.RulesError:
        return
    fields = pw.compare(games).fields
    for field in fields:
        found = shown(field, games)
        assert found is None or (found.fields and set(found.fields) <= set(fields))
