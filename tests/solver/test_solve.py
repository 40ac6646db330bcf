"""`solve` from the outside: its verdicts, its lines, its limits and its arguments."""

import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings

import platanina_widget as pw
from platanina_widget.core.position import replay
from platanina_widget.solver.evaluation.network import family_of
from platanina_widget.solver.kernel.board import ACE_FOUNDATION
from platanina_widget.solver.kernel.movegen import PLACES, decode_move
from platanina_widget.solver.kernel.shorten import _without_a_loop
from platanina_widget.solver.proof import prover
from platanina_widget.solver.search import portfolio, restarts
from platanina_widget.solver.search.portfolio import SLICE_NODES
from tests.cases import rows, sample_size, start_of
from tests.strategies import any_game

# Far too many positions to try them all, and no relaxed game to prove the loss.
HOPELESS = pw.deal("czworobok(spaces=any_card, pile_count=7, pile_size=6)", seed=1)


def solved(position, node_limit=300_000, **options):
    return pw.solve(position, time_limit=None, node_limit=node_limit, **options)


def wins(position, moves):
    try:
        return replay(position, moves)[-1].is_won
    except pw.IllegalMoveError:
        return False


@pytest.mark.parametrize("name", ["small_deals", "solvitaire_deals"])
def test_every_small_deal_gets_its_verdict(name):
    assert [
        row for row in rows(name) if solved(start_of(row), None).verdict != row["verdict"]
    ] == []


def test_the_small_deals_include_traps():
    assert sum(row["trap"] for row in rows("small_deals")) >= 5


def test_no_full_deal_is_contradicted():
    decided = [row for row in rows("full_deals") if row["verdict"] != "unknown"]
    sample = decided[:: max(1, len(decided) // 40)]
    verdicts = [(row["verdict"], solved(start_of(row), 150_000).verdict) for row in sample]
    assert all(ours in (known, "unknown") for known, ours in verdicts)
    assert sum(ours == known for known, ours in verdicts) >= 0.5 * len(sample)


def test_a_face_up_stock_with_foundations_in_suit_has_its_own_score():
    rules = pw.variant("nowomodny", foundation_build="same_suit", tableau_build="any_suit")
    assert family_of(rules) != family_of(pw.variant("nowomodny"))
    assert solved(pw.deal(pw.miniature(rules, 6), 1), 50_000).verdict == "winnable"


@settings(max_examples=sample_size(40))
@given(any_game())
@pytest.mark.compiled
def test_any_position_gets_a_checked_answer(game):
    result = solved(game.position, 20_000)
    if result.verdict == "winnable":
        assert game.position.is_won or wins(game.position, result.moves)
    else:
        assert result.reason
        assert not result.moves
    assert result.nodes <= 20_000


def test_a_won_position_needs_no_moves():
    result = pw.solve(pw.Position.build("platanina", foundations=[13] * 8))
    assert (result.verdict, result.moves) == ("winnable", ())


@pytest.mark.parametrize("name", ["kwadrat", "nowomodny", "jaskinia", "kwadrat(spaces=any_card)"])
@pytest.mark.compiled
def test_a_line_has_nothing_to_leave_out(name):
    start = pw.deal(pw.miniature(name, ranks=8), seed=4)
    moves = solved(start).moves
    positions = [start, *replay(start, moves)]
    assert positions[-1].is_won
    assert len({position.key() for position in positions}) == len(positions)
    for first, move in enumerate(moves[:-1]):
        rest = moves[first + 1 :]
        assert not wins(positions[first], rest)
        for second in (i for i, back in enumerate(rest) if back == f"{move.target}-{move.source}"):
            assert not wins(positions[first], rest[:second] + rest[second + 1 :])


@pytest.mark.compiled
def test_a_deadlock_names_its_cards():
    piles = ["3C 5H KH", "5H KH 8D", "9S 2D", "4S"]
    result = solved(pw.Position.build("platanina(pile_count=4)", piles=piles))
    assert result.verdict == "unwinnable"
    assert sorted(result.blamed) == ["5H", "5H", "KH", "KH"]
    assert result.reason.startswith("These cards block each other for good: K♥ above 5♥ in pile 1")
    assert "K♥ nad 5♥ w kupce 1" in result.explain("pl")


@pytest.mark.compiled
def test_a_loss_too_large_to_search_is_proved():
    result = solved(pw.deal("czworobok", seed=1020), 1_000_000)
    assert (result.verdict, result.blamed) == ("unwinnable", ())
    assert "buried" in result.reason


def test_a_node_limit_is_exact_and_reproducible():
    assert solved(HOPELESS, 12_345).nodes == 12_345
    assert "12,345 nodes" in solved(HOPELESS, 12_345).reason
    first, second = (solved(pw.deal("czworobok", seed=1051), 2_000_000) for _ in range(2))
    assert first.verdict == "winnable"
    assert (first.moves, first.nodes) == (second.moves, second.nodes)


@pytest.mark.parametrize("workers", [1, 3])
def test_a_time_limit_gives_unknown(workers):
    result = pw.solve(HOPELESS, time_limit=0.05, workers=workers)
    assert (result.verdict, result.reason) == (
        "unknown",
        "The search stopped at its limit of 0.05 s.",
    )


@pytest.mark.parametrize("workers", [1, 2])
def test_a_memory_limit_gives_unknown_and_is_kept(workers):
    pw.warm_up()
    tracemalloc.start()
    result = solved(HOPELESS, None, memory_limit=24_000_000, workers=workers)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (result.verdict, "24 MB" in result.reason) == ("unknown", True)
    assert 12_000_000 < peak < 24_000_000


@pytest.mark.parametrize("workers", [1, 2])
def test_progress_is_reported_and_a_search_can_be_cancelled(workers):
    pw.warm_up()
    cancel, reports = threading.Event(), []

    def listen(progress):
        reports.append(progress)
        if len(reports) == 3:
            cancel.set()

    result = solved(HOPELESS, None, progress=listen, cancel=cancel, workers=workers)
    assert (result.verdict, result.reason) == ("unknown", "The search was cancelled.")
    assert {report.stage for report in reports} == {"searching"}
    assert SLICE_NODES <= reports[0].nodes < reports[2].nodes <= result.nodes


def test_an_interrupt_stops_every_worker():
    def interrupt(progress):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solved(HOPELESS, None, progress=interrupt, workers=3)
    assert not [each for each in threading.enumerate() if each.name.startswith("platanina-solver")]


def test_two_workers_reach_the_same_verdicts():
    for row in rows("small_deals")[::8]:
        assert solved(start_of(row), None, workers=2).verdict == row["verdict"]


def test_threads_do_not_disturb_each_other():
    deals = [pw.deal("kwadrat", seed) for seed in range(1001, 1009)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(solved, deals))
    assert [result.moves for result in together] == [solved(deal).moves for deal in deals]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("position", "platanina"),
        ("time_limit", -1),
        ("time_limit", float("nan")),
        ("time_limit", "soon"),
        ("node_limit", 0),
        ("node_limit", 2.5),
        ("memory_limit", None),
        ("workers", 0),
        ("workers", True),
        ("trace", "yes"),
        ("progress", 3),
        ("cancel", True),
    ],
)
def test_a_bad_argument_is_named(name, value):
    with pytest.raises(pw.PlataninaError, match=name):
        pw.solve(**{"position": HOPELESS, name: value})


@pytest.mark.parametrize(
    ("position", "limits", "code"),
    [
        (HOPELESS, {"node_limit": 10}, "node_limit"),
        (HOPELESS, {"time_limit": 0}, "time_limit"),
        (HOPELESS, {"memory_limit": 10**6}, "memory_limit"),
        (pw.deal("barykada(ranks=7, pile_count=5)", seed=2), {}, "exhausted"),
        (pw.deal("czworobok", seed=1020), {}, "buried"),
        (pw.deal("kwadrat", seed=1001), {}, None),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_reason_has_a_code(position, limits, code):
    assert pw.solve(position, **{"time_limit": None, **limits}).reason_code == code


def test_finding_the_cards_to_blame_reports_progress_and_can_be_cancelled(monkeypatch):
    start = pw.deal("platanina(pile_count=17, pile_size=6, has_waste=False)", 4)
    cancel, slices = threading.Event(), []

    def counted(position, loss):
        for each in prover.explanations(position, loss):
            slices.append(each)
            yield each

    monkeypatch.setattr(portfolio, "explanations", counted)
    result = pw.solve(
        start, time_limit=None, cancel=cancel, progress=lambda _: slices and cancel.set()
    )
    assert (result.verdict, len(slices)) == ("unwinnable", 2)


def test_a_machine_without_memory_to_spare_gives_an_unknown_verdict(monkeypatch):
    def refuse(*_, **__):
        raise MemoryError

    pw.warm_up()
    monkeypatch.setattr(restarts, "new_search", refuse)
    monkeypatch.setattr(prover, "OrderSearch", refuse)
    result = pw.solve(pw.deal("platanina", 1), node_limit=10**6)
    assert (result.verdict, result.reason_code) == ("unknown", "memory_limit")
    assert "no more memory could be had" in result.reason


def test_a_loop_that_reorders_the_piles_is_taken_out():
    rules = pw.Rules(pile_count=3, spaces="any_card", ranks=3)
    position = pw.Position.build(rules, piles=["2H 3H", "", ""], foundations=[3, 3, 1, *[3] * 5])
    places = {"t1": 0, "t2": 1, "t3": 2, "f": ACE_FOUNDATION}
    pairs = (move.split("-") for move in ["t1-t2", "t1-t3", "t3-f", "t2-f"])
    line = np.array([places[source] * PLACES + places[target] for source, target in pairs])
    assert [*map(decode_move, _without_a_loop(position, line))] == ["t1-t2", "t1-f", "t2-f"]
