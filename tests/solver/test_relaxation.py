"""The relaxed game allows all that the real one does, and its search misses nothing."""

import itertools
import random
from collections import Counter

import numpy as np
import pytest

import platanina_widget as pw
from platanina_widget.core.position import replay
from platanina_widget.solver.kernel.board import CARD_CODES
from platanina_widget.solver.proof import clause_learning
from platanina_widget.solver.proof.clause_learning import Orders, OrderSearch, opposite
from platanina_widget.solver.proof.relaxation import (
    EVENTS,
    has_ordered_deck,
    relax,
)
from platanina_widget.solver.proof.relaxed_search import (
    LOST,
    PAUSED,
    WON,
    new_workspace,
    solve_relaxed,
)
from tests.solver.brute_force import random_relaxable_position
from tests.solver.real_wins import events_to_come, known_wins
from tests.solver.soundness import relaxed_verdict


def outcome_in_order(position, events):
    deals = relax(position, ignores_deck=not has_ordered_deck(position))
    suits = [[event for event in events if event % CARD_CODES // 16 == n] for n in range(4)]
    pairs = itertools.chain.from_iterable(map(itertools.pairwise, suits))
    orders = np.array([a * EVENTS + b for a, b in pairs], np.int64)
    workspace, outcome = new_workspace(16_384), PAUSED
    while outcome == PAUSED:
        outcome, _ = solve_relaxed(deals, orders, 0, *workspace)
    return outcome


def test_the_order_of_a_real_win_is_never_ruled_out():
    for start, moves in known_wins():
        assert outcome_in_order(start, events_to_come(start, moves)) == WON
    assert outcome_in_order(start, events_to_come(start, moves)[::-1]) == LOST


def test_nor_is_that_of_a_clumsy_win_under_other_rules():
    wins = 0
    for position in map(random_relaxable_position, range(250)):
        result = pw.solvers.depth_first(position, node_limit=300)
        if result.verdict == "winnable" and position.rules.refill_size == 1:
            assert outcome_in_order(position, events_to_come(position, result.moves)) == WON
            wins += 1
    assert wins >= 50


def test_positions_on_winning_lines_are_not_called_lost():
    for start, moves in known_wins()[::12]:
        for position in replay(start, moves)[:-1:15]:
            assert relaxed_verdict(position, effort=20_000)[0] != "unwinnable"


def test_a_beam_that_is_too_narrow_goes_through_again_and_misses_nothing():
    outcomes, passes = Counter(), 0
    for seed in range(240):
        position = pw.deal(pw.miniature(("platanina", "czworobok")[seed % 2], ranks=5), seed)
        narrow, wide = (OrderSearch(relax(position, ignores_deck=False), w) for w in (1, 4096))
        while narrow.run(narrow.spent + 1) is None:
            passes += bool(narrow.workspace.beams["first"].any())
        assert narrow.outcome == LOST or wide.run(10**8) == WON, seed
        assert narrow.outcome == WON or wide.run(10**8) == LOST, seed
        outcomes[narrow.outcome] += 1
    assert min(outcomes[WON], outcomes[LOST], passes) >= 10, (outcomes, passes)


def test_two_workers_prove_a_hard_loss_with_less_work_each():
    position = pw.deal("czworobok", seed=7)
    alone = OrderSearch(relax(position, ignores_deck=False), 2**15)
    assert alone.run(10**8) == LOST
    team = []
    pair = [
        OrderSearch(relax(position, ignores_deck=False), 2**15, Orders(team=team)) for _ in "ab"
    ]
    for search in itertools.cycle(pair):
        if search.run(search.spent + 20_000) is not None:
            break
    assert search.outcome == LOST
    assert search.spent < 0.8 * alone.spent


@pytest.mark.parametrize(("members", "most_nogoods"), [(1, 10_000), (1, 12), (3, 10_000)])
def test_nogoods_refute_exactly_the_formulas_that_have_no_model(members, most_nogoods, monkeypatch):
    monkeypatch.setattr(clause_learning, "_RESTART_EVERY", 2)
    variables, outcomes = [EVENTS + later for later in range(2, 11)], Counter()
    for seed in range(150):
        rng = random.Random(seed)
        nogoods = [
            {rng.choice([order, opposite(order)]) for order in rng.sample(variables, 3)}
            for _ in range(42)
        ]
        team = []
        for orders in itertools.cycle([Orders(most_nogoods, team) for _ in range(members)]):
            if orders.is_refuted:
                break
            free = [v for v in variables if not {v, opposite(v)} & orders.levels.keys()]
            if broken := next((each for each in nogoods if each <= orders.levels.keys()), None):
                orders.forbid(list(broken))
            elif free:
                orders.choose(free)
            else:
                break
        models = map(set, itertools.product(*((v, opposite(v)) for v in variables)))
        has_model = any(not any(nogood <= model for nogood in nogoods) for model in models)
        assert orders.is_refuted != has_model
        outcomes[has_model] += 1
    assert min(outcomes[True], outcomes[False]) >= 30
