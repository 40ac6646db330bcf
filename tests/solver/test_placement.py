"""Placing the cards turns a relaxed win into a real one, and never rules out a real one."""

from functools import cache

import pytest

import platanina_widget as pw
from platanina_widget.core.position import replay
from platanina_widget.solver.kernel.board import CARD_CODES
from platanina_widget.solver.proof.clause_learning import OrderSearch
from platanina_widget.solver.proof.placement import Placer
from platanina_widget.solver.proof.relaxation import EVENTS, relax
from platanina_widget.solver.proof.relaxed_search import LOST, WON
from tests.solver.real_wins import events_to_come, known_wins
from tests.solver.soundness import relaxed_verdict

pytestmark = pytest.mark.compiled


@cache
def finished_search(game, seed):
    problems = relax(pw.deal(game, seed), ignores_deck=False)
    search = OrderSearch(problems, 2**15, placer=Placer(problems[0]))
    search.run(10**8)
    return search


def test_a_deal_that_millions_of_positions_do_not_decide_is_won():
    start, search = pw.deal("czworobok", 113), finished_search("czworobok", 113)
    assert search.outcome == WON
    assert replay(start, search.placer.winning_line(start))[-1].is_won


def test_a_deal_is_lost_though_its_relaxed_game_is_won():
    relaxed = OrderSearch(relax(pw.deal("czworobok", 362), ignores_deck=False), 2**15)
    assert (relaxed.run(10**8), finished_search("czworobok", 362).outcome) == (WON, LOST)


def test_every_real_win_can_be_placed():
    for start, moves in known_wins():
        problem, events = relax(start, ignores_deck=True)[0], events_to_come(start, moves)
        problem["events"][: len(events)], problem["event_count"] = events, len(events)
        placer = Placer(problem)
        assert (len(list(placer.learn())), placer.nogoods) == (4, [])


def test_no_real_win_of_any_deal_follows_a_nogood_in_any_suit():
    nogoods = [each for n in (113, 362) for each in finished_search("czworobok", n).placer.nogoods]
    assert len(nogoods) >= 10
    for start, moves in known_wins():
        time = {event: index for index, event in enumerate(events_to_come(start, moves))}
        for suit in range(0, CARD_CODES, 16):
            for nogood in nogoods:
                pairs = ([event & ~48 | suit for event in divmod(o, EVENTS)] for o in nogood)
                assert not all(time.get(a, -1) < time.get(b, -1) for a, b in pairs)


def test_a_card_of_the_waste_is_no_parent_before_it_leaves():
    start = pw.deal(pw.miniature("czworobok", ranks=8), 30155)
    assert relaxed_verdict(start)[0] == "winnable"  # It replays the line.
