"""A proof declines any rule that it has not been checked for."""

import dataclasses

import pytest

import platanina_widget as pw
from platanina_widget.core.position import KEY_SCOPE
from platanina_widget.core.rules import FIELDS, SWITCH, Field, Scope
from platanina_widget.solver.autoplay import SAFE_MOVE_SCOPE, safe_foundation_move
from platanina_widget.solver.evaluation.network import load_network
from platanina_widget.solver.kernel import rules as packing
from platanina_widget.solver.kernel.board import encode_position
from platanina_widget.solver.kernel.pruning import IDLE_SHUTTLE
from platanina_widget.solver.kernel.rules import KERNEL_SCOPE, TWINS_SCOPE, encode_rules
from platanina_widget.solver.proof.relaxation import RELAXATION_SCOPE, has_relaxation
from platanina_widget.solver.search.best_first import advance
from platanina_widget.solver.search.memory import new_search
from tests.solver.soundness import relaxed_verdict
from tests.strategies import allowed_values

SCOPES = [KEY_SCOPE, KERNEL_SCOPE, TWINS_SCOPE, SAFE_MOVE_SCOPE, RELAXATION_SCOPE]
DEADLOCKED = ["3C 5H KH", "5H KH 8D", "9S 2D", "4S AS"]


@dataclasses.dataclass(frozen=True, kw_only=True)
class FutureRules(pw.Rules):
    """Rules of a later release, with one more field."""

    kings_wrap: bool = False


@pytest.fixture(autouse=True)
def _declared(monkeypatch):
    monkeypatch.setitem(FIELDS, "kings_wrap", Field(False, SWITCH, affects_play=True))
    monkeypatch.setattr(pw.Rules, "kings_wrap", False, raising=False)


def deadlocked(kings_wrap, piles=DEADLOCKED):
    return pw.Position.build(FutureRules(pile_count=4, kings_wrap=kings_wrap), piles=piles)


@pytest.mark.parametrize("scope", SCOPES)
def test_a_new_field_is_covered_only_at_its_default(scope):
    assert scope.covers(FutureRules())
    assert scope.unknown_field(FutureRules(kings_wrap=True)) == "kings_wrap"


@pytest.mark.parametrize("scope", SCOPES)
@pytest.mark.parametrize("name", ["tableau_build", "foundation_build", "spaces"])
def test_a_new_choice_is_declined(scope, name, monkeypatch):
    field = FIELDS[name]
    monkeypatch.setitem(FIELDS, name, field._replace(values=(*field.values, "new")))
    assert scope.unknown_field(pw.Rules(**{name: "new"})) == name


@pytest.mark.parametrize("scope", SCOPES)
def test_the_look_of_a_game_is_no_concern_of_a_proof(scope):
    assert scope.covers(pw.Rules(fanned=False, layout="cave"))


def test_the_kernel_plays_every_declared_rule():
    for name in FIELDS.keys() - {"kings_wrap"}:
        for value in allowed_values(pw.Rules(pile_count=1, pile_size=1), name):
            assert KERNEL_SCOPE.covers(pw.Rules(**{"pile_count": 1, "pile_size": 1, name: value}))


def test_solve_proves_no_loss_under_a_rule_that_it_does_not_know():
    assert pw.solve(deadlocked(False), node_limit=200_000).reason_code == "deadlock"
    result = pw.solve(deadlocked(True), node_limit=50)
    assert (result.verdict, result.reason_code) == ("unknown", "node_limit")
    assert "does not know this setting of kings_wrap" in result.reason


def test_the_kernel_and_the_relaxation_refuse_it():
    assert relaxed_verdict(deadlocked(False))[0] == "unwinnable"
    assert not has_relaxation(deadlocked(True))
    with pytest.raises(NotImplementedError, match="kings_wrap"):
        encode_rules(deadlocked(True).rules)


def test_no_move_is_safe_or_skipped_even_once_the_kernel_plays_it(monkeypatch):
    assert safe_foundation_move(deadlocked(False)) == "t4-f"
    assert safe_foundation_move(deadlocked(True)) is None
    monkeypatch.setattr(packing, "KERNEL_SCOPE", Scope("pile_count kings_wrap"))
    for kings_wrap in (False, True):
        position = deadlocked(kings_wrap, piles=["9S 8S", "9S", "9C", "4S AS"])
        rules = encode_rules.__wrapped__(position.rules)
        search = new_search(
            rules, load_network("one_pass", "solver"), encode_position(position), 99, events=99
        )
        advance(search, 50, 50)
        events = search.events[: min(search.state["events"], 99)]
        first_moves = (events["parent"] == 0).sum()
        is_pruned = (first_moves == 1, IDLE_SHUTTLE in events["outcome"])
        assert is_pruned == (not kings_wrap, not kings_wrap)


def test_positions_are_told_apart_by_pile_order_again():
    def keys(kings_wrap):
        return {deadlocked(kings_wrap, piles).key() for piles in (DEADLOCKED, DEADLOCKED[::-1])}

    assert (len(keys(False)), len(keys(True))) == (1, 2)


def test_hints_fall_back_and_say_so():
    assert "does not know this setting" in pw.fair_player(deadlocked(True)).reason
    assert pw.hint(deadlocked(True)).move == "t4-f"
