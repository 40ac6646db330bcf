"""Heuristics against exact distances."""

import math

import pytest

import platanina_widget as pw
from platanina_widget.solver.search.census import count_positions
from platanina_widget.solvers import a_star, breadth_first, cards_left, work_left
from platanina_widget.study import heuristics

TINY = pw.miniature("nowomodny", ranks=3)
LOST = pw.deal(TINY, 16)


@pytest.fixture(scope="module")
def start():
    return pw.deal(TINY, 87)


def test_the_true_distance_passes_and_one_more_does_not():
    game = pw.Game(TINY, 87)
    game.play(a_star(game.start).moves[:-6])

    def exact(position):
        result = breadth_first(position)
        return len(result.moves) if result.verdict == "winnable" else math.inf

    check = pw.check_heuristic(exact, [game.position, LOST])
    assert (check.is_admissible, check.is_consistent, check.accuracy) == (True, True, 1)
    assert check.counterexample is None
    assert "but the game is won" in str(pw.check_heuristic(lambda p: exact(p) + 1, game.position))


def test_an_overestimate_comes_with_a_shortest_win(start):
    check = pw.check_heuristic(work_left, start)
    position, estimate, bound, moves = check.counterexample
    assert not check.is_admissible
    assert estimate == work_left(position) > bound == len(breadth_first(position).moves)
    assert pw.Solitaire(position).animate(moves).verdict == "winnable"
    assert "<img" in check._repr_html_()


def test_an_admissible_heuristic_may_be_inconsistent(start):
    def patchy(position):
        return cards_left(position) * (position.cards_left % 2)

    check = pw.check_heuristic(patchy, start)
    position, estimate, bound, (move,) = check.counterexample
    assert (check.is_admissible, check.is_consistent) == (True, False)
    assert estimate == patchy(position) > bound == 1 + patchy(position.after(move))
    assert f"po jednym ruchu {move}" in check.text("pl")


def test_a_check_that_could_not_fail_says_so():
    assert "no guess could be too high" in str(pw.check_heuristic(lambda position: 99, LOST))


@pytest.mark.compiled
def test_the_quick_count_never_exceeds_the_true_one(monkeypatch):
    same_suit = pw.Rules(ranks=3, pile_count=1, pile_size=6)
    starts = [pw.deal(same_suit, seed) for seed in (1, 2, 1)]
    count = pw.check_heuristic(cards_left, starts).positions
    assert count_positions(starts, 10**5) == count
    assert 10 < count_positions(starts, 10) < count
    assert count_positions([LOST], 10**5) <= pw.check_heuristic(cards_left, LOST).positions
    monkeypatch.setattr(heuristics, "_COUNTED_AHEAD", 3)
    assert pw.check_heuristic(cards_left, [*starts, LOST]).positions > count


def test_too_many_positions_are_refused_before_the_heuristic_is_asked(monkeypatch):
    count = pw.check_heuristic(cards_left, LOST).positions
    monkeypatch.setattr(heuristics, "MAX_POSITIONS", count)
    assert pw.check_heuristic(cards_left, [LOST, LOST]).positions == count
    with pytest.raises(pw.PlataninaError, match=f"More than {count} positions"):
        pw.check_heuristic(lambda position: 1 / 0, pw.deal("platanina", 1))


@pytest.mark.parametrize("answer", [None, "far", math.nan])
def test_a_guess_must_be_a_number(answer):
    with pytest.raises(pw.PlataninaError, match=r"heuristic\(position\) must be a number"):
        pw.check_heuristic(lambda position: answer, LOST)


def test_an_error_names_its_position():
    with pytest.raises(pw.PlataninaError, match="ZeroDivisionError") as raised:
        pw.check_heuristic(lambda position: 1 / (position.cards_home - 1), LOST)
    assert pw.Position.parse(str(raised.value).partition("\n")[2]).cards_home == 1
