"""What a loss's explanation states, held to a search that skips nothing."""

import pickle
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

import platanina_widget as pw
from platanina_widget.core.position import replay
from platanina_widget.solver.limits import Limits, run_slices
from platanina_widget.solver.verdicts import Line, verdicts
from platanina_widget.text.words import ordinal
from tests.engines import REAL
from tests.solver.brute_force import random_position


def reachable(start, most=1500):
    reached, waiting = {start.key(): start}, [start]
    while waiting and len(reached) < most:
        position = waiting.pop()
        for following in map(position.after, position.legal_moves()):
            if reached.setdefault(following.key(), following) is following:
                waiting.append(following)
    return None if waiting else list(reached.values())


def check_furthest(position):
    """Which statement was checked, if any."""
    result = pw.solve(position, time_limit=None, node_limit=5000)
    if result.reason_code != "exhausted" or not (everything := reachable(position)):
        return None
    end = [position, *replay(position, result.furthest)][-1]
    least_stock = min(len(each.stock) for each in everything)
    if least_stock and not position.rules.has_waste:
        number = ordinal(len(position.stock) - least_stock + 1).text("en")
        place = "stock's next card" if number == "1st" else f"{number} card of the stock"
        assert f"the {place}, {position.stock[-least_stock].text()}" in result.reason
        assert len(end.stock) == least_stock
        return "stock"
    most_home = max(each.cards_home for each in everything)
    assert f"No line gets more than {most_home} of" in result.reason
    assert end.cards_home == most_home
    return "home"


@pytest.mark.in_ci
def test_no_line_gets_further_than_is_said():
    checked = [check_furthest(random_position(seed)) for seed in range(700)]
    assert checked.count("stock") > 15
    assert checked.count("home") > 30


def test_a_loss_has_a_line_to_show_however_soon_a_second_worker_proves_it(monkeypatch):
    submit = ThreadPoolExecutor.submit
    monkeypatch.setattr(
        ThreadPoolExecutor, "submit", lambda *call: wait([submit(*call)]).done.pop()
    )
    game = pw.Game("platanina", 2)
    game.play(["draw"] * 30)
    result = pw.solve(game.position, time_limit=None, workers=2)
    assert result.reason_code == "buried"
    assert replay(game.position, result.furthest)[-1].cards_home > 0


@pytest.mark.parametrize(
    ("number", "word"), [(1, "1st"), (2, "2nd"), (13, "13th"), (23, "23rd"), (14, "14th")]
)
def test_ordinals(number, word):
    assert ordinal(number).text("en") == word


def test_the_explanation_survives_a_pickle():
    for result in (pw.solve(pw.deal("barykada", 1)), pw.solve(pw.deal("czworobok", 48))):
        copy = pickle.loads(pickle.dumps(result))
        assert (copy.furthest, copy.blamed_at) == (result.furthest, result.blamed_at) != ((), ())


def test_a_win_is_known_backwards_along_a_line_and_a_loss_forwards():
    game = pw.Game("barykada", 4)
    game.play(pw.solve(game.start).moves[:9])
    run_slices(verdicts.judge(REAL, game.position, Limits(10)))
    assert verdicts.verdict(game.start) == "unknown"
    verdicts.learn_along(Line.of(game, 9))
    assert replay(game.start, verdicts.result(game.start).moves)[-1].is_won

    game = pw.Game("barykada", 1)
    game.play(run_slices(verdicts.judge(REAL, game.start, Limits(10))).furthest)
    verdicts.learn_along(Line.of(game, game.step))
    assert verdicts.result(game.position).reason == "It was proved lost earlier in this game."
    explained = run_slices(verdicts.judge(REAL, game.position, Limits(10)))
    assert "the stock's next card" in explained.reason


def test_a_claimed_loss_is_not_remembered():
    position = pw.deal("platanina", 1)
    verdicts.learn(position, pw.Result("unwinnable"))
    assert verdicts.verdict(position) == "unknown"
