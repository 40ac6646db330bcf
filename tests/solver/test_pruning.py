"""No rule of docs/pruning.md loses a win. The benchmark solver_soundness runs more of the same."""

from collections import Counter
from itertools import chain

import pytest

import platanina_widget as pw
from platanina_widget.solver.autoplay import safe_foundation_move
from tests.solver import soundness
from tests.solver.brute_force import brute_force, random_position


def met_by(check, count):
    return Counter(chain.from_iterable(map(check, range(count))))


def test_brute_force_agrees_with_the_engine():
    agreed = Counter()
    for position in map(random_position, range(120)):
        verdict = pw.solvers.depth_first(position, node_limit=400).verdict
        if "unknown" not in (verdict, truth := brute_force(position)):
            assert truth == verdict
            agreed[verdict] += 1
    assert min(agreed["winnable"], agreed["unwinnable"]) >= 10


def test_the_pruned_search_agrees_with_brute_force():
    met = met_by(soundness.check_pruned_search, 800)
    for verdict in ("winnable", "unwinnable"):
        for rule in ("safe move", "equal target", "idle shuttle"):
            assert met[f"{verdict}, {rule}"] >= 10


def test_auto_play_keeps_the_verdict():
    met = met_by(soundness.check_auto_play, 1000)
    assert min(met["winnable"], met["unwinnable"]) >= 30


@pytest.mark.compiled
def test_the_relaxed_game_agrees_with_brute_force():
    met = met_by(soundness.check_relaxation, 800)
    assert met["winnable"] >= 150
    for proof in ("deadlock", "deadlock, by orders", "jam", "jam, by orders"):
        assert met[proof] >= 5
    assert min(met["placed win"], met["jam, by exact refills"]) >= 20
    assert met["placement nogoods"] >= 3


def table(name="platanina", piles=("5H AC", "9S"), **places):
    return pw.Position.build(pw.variant(name, pile_count=2), piles=piles, **places).view()


@pytest.mark.parametrize(
    ("view", "move"),
    [
        (table(), "t1-f"),
        (table(piles=["5H 2C", "9S"], foundations=[1, 0, 0, 0, 1]), "t1-f"),
        (table(piles=["5H", "9S"], waste="AD"), "w-f"),
        (table("platanina(spaces=deck_card)", piles=["AC", "9S"]), "t1-f"),
        (table("nowomodny", piles=["5H", "9S"], stock="AD"), "s-f"),
        (table("jaskinia", deals_left=0), "t1-f"),
        (table(piles=["5H 2C", "9S"], foundations=[1]), None),
        (table(piles=["AC", "9S"]), None),
        (table("kwadrat", piles=["5H", "9S"], waste="AD"), None),
        (table("jaskinia"), None),
        (table("cierpliwosc"), None),
    ],
)
def test_what_auto_play_sends_home(view, move):
    assert safe_foundation_move(view) == move
