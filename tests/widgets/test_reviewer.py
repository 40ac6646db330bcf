"""A review at the table."""

import json
import re
from types import SimpleNamespace

import pytest

import platanina_widget as pw
from platanina_widget.autosave.folder import writer
from platanina_widget.study.review.ratings import Rating
from platanina_widget.widgets.table.coach import _judgment
from tests.study.test_review import SMALL
from tests.study.test_review_agrees import deadlocked_game
from tests.widgets.front_end import ask, finish_searches, notice, poll_until


@pytest.fixture
def table():
    """Every card was drawn by hand, and the review is made."""
    table = pw.Solitaire(SMALL, 1)
    while table.position.stock:
        ask(table, "play", move="draw")
    ask(table, "review")
    finish_searches(table)
    return table


def first_mistake(table):
    return table._table.history.review.found.mistakes[0]


def test_the_table_shows_what_a_cell_does(table):
    found, shown = pw.review(table.game, progress=False), table._state["review"]
    assert shown["graph"] == found.to_svg()
    assert [each["step"] for each in shown["moments"]] == [each.step for each in found.moments]
    assert (shown["isSettled"], table._state["reviewProgress"]) == (True, None)
    table.lang = "pl"
    assert table._state["review"]["summary"] == found.summary().text("pl")


def test_a_review_outlives_a_look_around_and_a_cancel_but_not_a_new_deal():
    table = pw.Solitaire("platanina", 11)
    table.play(["draw"] * 30)
    ask(table, "review")
    ask(table, "goto", step=3, watch=False)
    poll_until(table, lambda state: state["review"] is not None)
    assert table._state["reviewProgress"]
    ask(table, "cancel_review")
    assert (table._state["reviewProgress"], table._state["pollMs"]) == (None, None)
    assert len(table._state["review"]["readouts"]) == 31
    ask(table, "review")
    table.new_deal()
    assert (table._state["review"], table._state["pollMs"]) == (None, None)


def test_a_try_is_answered_and_the_own_line_comes_back(table):
    game, record, mistake = table.game, table.game.record(), first_mistake(table)
    ask(table, "try_again", step=mistake.step, kind=mistake.kind)
    assert (table.step, table.n_steps, table._state["onSideLine"]) == (mistake.step,) * 2 + (True,)
    assert "Look for a better move" in notice(table)
    for move, answer in [("draw", "That is the move that was played"), (mistake.better, "Yes: ")]:
        table.goto(mistake.step)
        ask(table, "play", move=str(move))
        finish_searches(table)
        assert notice(table).startswith(answer)
    writer.flush()
    assert record.moves in [each.moves for each in pw.saved_games()]
    ask(table, "own_line")
    assert (table.game, table.game.record(), table._state["onSideLine"]) == (game, record, False)


@pytest.mark.parametrize(
    ("cost", "verdict", "chance", "judgment"),
    [
        (0.1, "unwinnable", 0.495, "Good"),
        (0.1, "winnable", 0.4, "There is a better"),
        (None, "winnable", 0.1, "Good"),
        (None, "unwinnable", 0.9, "There is a better"),
        (None, "unknown", 0.9, "No win was found"),
    ],
)
def test_another_try_is_judged_as_the_moment_was(cost, verdict, chance, judgment):
    tried, better = Rating("t1-f", verdict, chance), Rating("t2-f", "winnable", 0.5)
    assert _judgment(SimpleNamespace(cost=cost), tried, better).text().startswith(judgment)


def test_the_better_line_is_played(table):
    mistake = first_mistake(table)
    for _ in range(2):
        ask(table, "show_better", step=mistake.step, kind=mistake.kind)
    assert table.moves[mistake.step :] == mistake.line
    assert (table._state["pace"], table._state["watchFrom"]) == ("watch", mistake.step)


@pytest.mark.parametrize(
    "way_back", ["own_line", "take_back", "keep_line take_back", "deal take_back"]
)
def test_the_own_line_survives_a_move_made_in_the_middle_of_it(table, way_back):
    moves, mistake = table.moves, first_mistake(table)
    table.goto(mistake.step)
    table.play(mistake.better)
    assert table._state["onSideLine"]
    for request in way_back.split():
        ask(table, request)
    if way_back.startswith("deal"):
        ask(table, "take_back")
    assert table.moves == moves


def test_the_moves_of_the_position_are_rated_until_it_changes(table):
    table.goto(first_mistake(table).step)
    ask(table, "rate_moves")
    finish_searches(table)
    expected = [(each.move, each.verdict) for each in pw.rate_moves(table.position).rows()]
    assert [row[:2] for row in table._state["ratings"]["rows"]] == expected
    table.redo()
    assert table._state["ratings"] is None


def test_an_exported_page_has_the_review_that_was_made(tmp_path):
    def exported():
        table.to_html(tmp_path / "page.html")
        page = (tmp_path / "page.html").read_text(encoding="utf-8")
        data = json.loads(re.search(r'application/json">(.*?)</script>', page)[1])
        return data["tables"][0]["_state"]["review"]

    table = pw.Solitaire(SMALL, 1)
    table.play(["draw"] * 9)
    assert exported() is None
    found = table.review(progress=False)
    assert exported()["graph"] == found.to_svg()


def test_reviewing_a_won_game_does_not_make_the_win_a_helped_one():
    table = pw.Solitaire(SMALL, 1)
    for move in pw.solve(table.position).moves:
        ask(table, "play", move=str(move))
    ask(table, "review")
    finish_searches(table)
    assert (pw.statistics()[SMALL].won, pw.statistics()[SMALL].helped) == (1, 0)


def test_a_try_after_the_loss_is_told_that_the_game_is_lost():
    table = pw.Solitaire(deadlocked_game())
    table.review(time_limit=0, progress=False)
    loss = table._state["review"]["loss"]
    assert loss["step"] == 120
    assert len(loss["marks"]) == len(table._table.history.review.found.proof.blamed) > 0
    ask(table, "goto", step=126, watch=False)
    ask(table, "play", move="draw")
    assert notice(table) == "The game is already lost here, whatever you play."


def test_the_line_that_a_reason_speaks_of_is_played_beside_the_game():
    table = pw.Solitaire("barykada", 1, show_winnable=True)
    table.review(progress=False)
    assert table._state["review"]["loss"]["offersFurthest"]
    ask(table, "show_furthest")
    finish_searches(table)
    assert table._state["onSideLine"]
    assert f"no place for {table.position.stock[0].text()}," in notice(table)
    assert "card of the stock" not in notice(table) + table._state["outlook"]["loss"]["text"]
    stock = table.position.stock
    assert table._state["notice"]["marks"] == [(0, len(stock) - 1, "blamed", stock[0])]
    ask(table, "own_line")
    assert table.n_steps == 0


def test_a_line_of_the_solver_is_not_judged_as_the_players_try(table):
    mistake = first_mistake(table)
    ask(table, "try_again", step=mistake.step, kind=mistake.kind)
    table.animate([mistake.move])
    finish_searches(table)
    assert "the move that was played" not in str(table._state["notice"])
