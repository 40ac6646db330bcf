"""The solver at the table."""

import random
import re
import secrets
import threading
import time

import pytest
import traitlets

import platanina_widget as pw
from platanina_widget.core.cards import SUITS, card_of
from platanina_widget.solver.fair import levels
from platanina_widget.solver.limits import Progress
from platanina_widget.text.words import RANK_NAMES
from tests.cases import sample_size
from tests.engines import REAL, fake_engine, python_engine, table_with
from tests.widgets.front_end import ask, finish_searches, notice, poll_until, searches
from tools.weak_players import weak_game

SMALL = pw.variant("platanina", ranks=4, pile_count=3, pile_size=6)


# For the tests of how a search is run. What it finds is the same in either host.
in_both_hosts = pytest.mark.parametrize("host", ["threads", "no threads"], indirect=True)


@pytest.fixture(autouse=True)
def host(request, monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    pw.warm_up()
    # "Random" deals come in a fixed order, and a slow machine still has time to solve them.
    monkeypatch.setattr(secrets, "randbelow", random.Random(1).randrange)
    monkeypatch.setattr(levels, "DEAL_SECONDS", 60)
    if getattr(request, "param", None) == "no threads":
        monkeypatch.setattr(threading.Thread, "start", refuse)
        engine = fake_engine(has_threads=False)
        monkeypatch.setattr(pw.Solitaire, "_engine_for", staticmethod(lambda rules: engine))
    yield
    for thread in searches():
        thread.join(120)
    assert not searches()


def small_deal(verdict):
    return next(seed for seed in range(1, 99) if pw.solve(pw.deal(SMALL, seed)).verdict == verdict)


def endless_search(position, limits):
    while True:
        time.sleep(0.001)
        yield Progress("compiling", 0, 1.0)


@in_both_hosts
def test_solve_plays_the_win_from_the_current_position():
    table = pw.Solitaire("cierpliwosc", 3)
    table.play("draw")
    ask(table, "solve")
    finish_searches(table)
    assert (table.status, table._state["watchFrom"], table._state["progress"]) == ("won", 1, None)
    assert "sees the hidden cards" in notice(table)


def test_solve_says_why_a_game_is_lost():
    table = pw.Solitaire(SMALL, small_deal("unwinnable"))
    ask(table, "solve")
    finish_searches(table)
    assert table.n_steps == 0
    assert "cannot be won" in notice(table)
    assert pw.solve(table.position).reason in notice(table)


def test_the_cards_to_blame_are_marked():
    table = pw.Solitaire("platanina", 1)
    table.animate(pw.Result("unwinnable", blamed=["KD", "5S"]))
    assert table._state["notice"]["marks"] == [(10, 1, "blamed", "KD"), (10, 2, "blamed", "5S")]


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda table: ask(table, "cancel"),
        lambda table: table.play("t4-f"),
        lambda table: table.close(),
    ],
    ids=["cancelled", "moved", "closed"],
)
@in_both_hosts
def test_a_search_that_is_no_longer_wanted_ends(interrupt):
    table = table_with(fake_engine(solve=endless_search), "platanina", 1)
    ask(table, "solve")
    poll_until(table, lambda state: "Compiling the solver" in state["progress"])
    interrupt(table)
    assert (table._table.messages.progress, table._advisor.poll_ms) == (None, None)


@in_both_hosts
def test_a_search_changes_nothing_until_the_browser_asks():
    table = pw.Solitaire("cierpliwosc", 3)
    senders = set()
    table.observe(lambda _: senders.add(threading.current_thread()), traitlets.All)
    ask(table, "solve")
    for thread in searches():
        thread.join()
    assert table.n_steps == 0
    finish_searches(table)
    assert (table.status, senders) == ("won", {threading.current_thread()})


@in_both_hosts
def test_without_numba_a_search_shows_its_progress_and_the_table_says_why_once(caplog):
    table = table_with(python_engine(), "czworobok", 1, show_winnable=True)
    ask(table, "solve")
    at_first = table._state["progress"]
    poll_until(table, lambda state: state["progress"] != at_first)
    assert table._state["progress"].startswith("Solving")
    warning = table._state["warning"]
    assert warning["text"].startswith("Numba is not available here, so")
    table.show_winnable = False
    ask(table, "hint")
    finish_searches(table)
    assert notice(table).startswith("Hint")
    assert (table._state["warning"], caplog.text) == (warning, "")


@in_both_hosts
def test_a_failing_search_is_shown():
    table = table_with(fake_engine(solve=lambda *_: 1 / 0), "platanina", 1)
    ask(table, "solve")
    finish_searches(table)
    assert "ZeroDivisionError" in notice(table)
    assert table._state["progress"] is None


@in_both_hosts
def test_the_outlook_follows_the_game_and_rewinds_to_the_last_winnable_step():
    table = pw.Solitaire(SMALL, small_deal("winnable"), show_winnable=True)
    shown = []
    while True:
        finish_searches(table)
        shown.append(table._state["outlook"]["verdict"])
        if "draw" not in table.position.legal_moves():
            break
        table.play("draw")
    assert shown == [pw.solve(table.game.position_at(at)).verdict for at in range(table.step + 1)]
    assert table._state["outlook"]["text"] == "Lost (the solver sees the hidden cards)"
    ask(table, "rewind")
    finish_searches(table)
    assert table.step == shown.index("unwinnable") - 1
    assert "a draw, lost the game" in notice(table)
    table.show_winnable = False
    table.redo()
    assert (table._state["outlook"], table._state["pollMs"]) == (None, None)


def test_rewind_says_when_the_deal_was_never_winnable():
    table = pw.Solitaire(SMALL, small_deal("unwinnable"))
    table.play("draw")
    ask(table, "rewind")
    finish_searches(table)
    reason = pw.solve(table.game.start).reason
    assert (notice(table), table.step) == (f"This game was lost from the start. {reason}", 0)
    assert table._state["notice"]["marks"]


@in_both_hosts
def test_a_winnable_deal_is_dealt():
    table = pw.Solitaire(SMALL, small_deal("unwinnable"))
    ask(table, "deal_winnable")
    finish_searches(table)
    assert pw.solve(table.position).verdict == "winnable"
    assert f"Deal {table.game.seed} can be won" in notice(table)


@in_both_hosts
def test_a_hint_is_pointed_out_and_not_played():
    table = pw.Solitaire("platanina", 1, lang="pl")
    found = table.hint()
    from_cell = table._state["notice"]
    assert found == pw.hint(table.position, lang="pl")
    assert found.reason in from_cell["text"]
    ask(table, "hint")
    finish_searches(table)
    assert (notice(table), table._state["notice"]["marks"]) == (
        from_cell["text"],
        from_cell["marks"],
    )
    assert from_cell["marks"]
    assert table.n_steps == 0


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.in_ci
def test_a_deal_of_each_level_is_what_it_is_called(level):
    table = pw.Solitaire(pw.variant("platanina", ranks=7, pile_count=4, pile_size=3))
    ask(table, "deal_winnable", level=level)
    finish_searches(table)
    assert f"Deal {table.seed} is {level}" in notice(table)
    quick, usual = (
        pw.fair_player(table.position, effort=e).verdict == "winnable" for e in (0.01, 1)
    )
    assert level == ("easy" if quick else "medium" if usual else "hard")
    assert pw.solve(table.position, time_limit=120).verdict == "winnable"


def never_decides(position, limits):
    yield None
    return pw.Result("unknown")


@pytest.mark.parametrize("verdict", ["winnable", "unwinnable"])
def test_what_solve_proves_the_outlook_knows_all_along_the_line(verdict):
    def only_with_time(position, limits):
        return (REAL.solve if limits.seconds >= 30 else never_decides)(position, limits)

    table = table_with(
        fake_engine(solve=only_with_time), SMALL, small_deal(verdict), show_winnable=True
    )
    finish_searches(table)
    assert table._state["outlook"]["verdict"] == "unknown"
    ask(table, "solve")
    finish_searches(table)
    assert table._state["outlook"]["verdict"] == verdict
    table.restart() if table.n_steps else table.play("draw")
    assert table._state["outlook"]["verdict"] == verdict
    finish_searches(table)
    assert table._state["outlook"]["verdict"] == verdict


def test_a_search_that_ran_out_of_time_is_made_again_for_longer():
    allowed = []

    def noting(position, limits):
        allowed.append(limits.seconds)
        return never_decides(position, limits)

    table = table_with(fake_engine(solve=noting), "platanina", 1)
    for _ in range(2):
        ask(table, "solve")
        finish_searches(table)
    assert allowed == [30, 60]
    assert "a win may yet exist" in notice(table)


def published_seed(game, verdict):
    return next(row.seed for row in pw.published_survey(game).rows if row.verdict == verdict)


@pytest.mark.parametrize("verdict", ["winnable", "unwinnable"])
def test_the_table_gives_no_verdict_for_which_it_has_no_line_or_reason(verdict):
    seed = published_seed("barykada", verdict)
    table = table_with(fake_engine(solve=never_decides), "barykada", seed, show_winnable=True)
    ask(table, "solve")
    finish_searches(table)
    assert table._state["outlook"]["verdict"] == "unknown"
    assert notice(table).startswith("No winning line was found")


@pytest.mark.parametrize("game", ["barykada", "krakowski"])
def test_a_search_that_decides_nothing_tells_what_became_of_such_deals(game):
    table = table_with(fake_engine(solve=never_decides), game, 5000)
    ask(table, "solve")
    finish_searches(table)
    numbers = map(int, re.findall(r"\d+", notice(table).replace(",", "")))
    total, first, later, won, lost, unknown = numbers
    assert total == won + lost + unknown > unknown == pw.published_survey(game).rate().unknown
    assert (first, later) == (2_000_000, 16_000_000)


@pytest.mark.parametrize("limit", ["time_limit", "memory_limit"])
def test_only_a_search_that_ran_out_of_time_offers_a_longer_one(limit):
    def stops(position, limits):
        yield None
        return pw.Result("unknown", nodes=1234, reason_code=limit)

    table = table_with(fake_engine(solve=stops), "kwadrat", 5000)
    ask(table, "solve")
    finish_searches(table)
    assert ("1,234 positions. Press Solve again" in notice(table)) == (limit == "time_limit")


def test_only_the_copies_that_are_at_fault_are_marked_wherever_the_loss_is_told():
    table = pw.Solitaire("czworobok", 48, show_winnable=True)
    ask(table, "solve")
    finish_searches(table)
    for told in (table._state["notice"], table._state["outlook"]["loss"]):
        assert [mark[:2] for mark in told["marks"]] == [(10, 1), (10, 2), (13, 1), (13, 3)]
        assert "Both K♠ lie on lower cards of their own suit" in told["text"]


def test_the_line_that_gets_furthest_is_offered_and_played():
    table = pw.Solitaire("barykada", 1)
    ask(table, "solve")
    finish_searches(table)
    assert "No line gets past the 7th card of the stock, 3♥" in notice(table)
    assert table._state["notice"]["offersFurthest"]
    ask(table, "furthest")
    assert table.position.stock == table.game.start.stock[6:]


def check_lit_cards(position, said):
    """The lit cards are those that the text names, in each place where the player knows them."""
    lit = {(stack, depth): card for stack, depth, glow, card in said["marks"] if glow == "blamed"}
    assert all(position.stacks[stack][depth] == card for (stack, depth), card in lit.items())
    named = set(map(pw.Card, re.findall(r"\w+[♣♦♥♠]", said["text"])))
    for rank, name in enumerate(RANK_NAMES, 1):
        named |= {card_of(rank, suit) for suit in SUITS if f"any {name.en}" in said["text"]}
    in_sight = {card for cards in (position.waste, *position.view().piles) for card in cards}
    assert named & in_sight <= set(lit.values()) <= named
    return len(lit)


@pytest.mark.parametrize("name", pw.VARIANTS)
def test_a_loss_lights_the_cards_that_it_names_in_the_position_on_the_table(name):
    lit = 0
    for seed in range(60):
        if lit >= sample_size(20):
            break
        game = weak_game(pw.variant(name, ranks=6, pile_count=3, pile_size=5), seed, "random")
        game.goto(game.step * 9 // 10)
        if pw.solve(game.position, time_limit=None, node_limit=20_000).verdict == "unwinnable":
            table = pw.Solitaire(game)
            ask(table, "solve")
            finish_searches(table)
            lit += check_lit_cards(table.position, table._state["notice"])
            if table._state["notice"]["offersFurthest"]:
                ask(table, "furthest")
                lit += check_lit_cards(table.position, table._state["notice"])
    assert lit


def test_cards_that_matter_only_at_the_end_of_a_line_are_named_and_lit_there():
    table = pw.Solitaire("platanina", 2)
    table.play(["draw"] * 30)
    assert "Where that line ends, the foundations wait for" in pw.solve(table.position).reason
    ask(table, "solve")
    finish_searches(table)
    assert check_lit_cards(table.position, table._state["notice"]) == 0
    ask(table, "furthest")
    assert check_lit_cards(table.position, table._state["notice"]) > 0
