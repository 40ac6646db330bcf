"""What a survey reports."""

import subprocess
import sys
import threading
from functools import partial

import pytest

import platanina_widget as pw
from tests.cases import DATA, svg_of
from tests.study.surveys import (
    GAMES,
    ONE_PASS,
    TWO_PASSES,
    survey,
    until,
    weighted,
)


def test_the_rates_and_the_difference_are_those_of_the_deals():
    found = survey(GAMES, 30)
    wins = [
        {seed for seed in range(1, 31) if pw.solve(pw.deal(game, seed)).verdict == "winnable"}
        for game in GAMES
    ]
    assert 0 < len(wins[0]) < len(wins[1])
    assert [found.rate(game).wins for game in GAMES] == [len(each) for each in wins]
    assert found.rate(ONE_PASS.name).losses == 30 - len(wins[0])
    gap = found.difference(TWO_PASSES, ONE_PASS)
    assert (gap.deals, gap.only_first, gap.only_second) == (30, len(wins[1] - wins[0]), 0)
    assert f"{100 * gap.low:+.1f} to {100 * gap.high:+.1f} points" in str(found)


def test_a_solver_leaves_unknown_what_a_player_loses():
    as_solver = survey(ONE_PASS, 30, solver=pw.solvers.greedy)
    as_player = survey(ONE_PASS, 30, player=pw.solvers.greedy)
    assert as_solver.rate().unknown == as_player.rate().losses > 0
    assert as_solver.rate().losses == as_player.rate().unknown == 0
    assert "at least" in str(as_solver)
    assert "at least" not in str(as_player)


def test_the_frame_has_a_row_a_deal():
    frame = survey(GAMES, [2**64 - 1, 5, 5]).to_pandas()
    assert list(frame)[:7] == ["variant", "seed", "verdict", "won", "nodes", "seconds", "moves"]
    assert frame.seed.tolist() == [2**64 - 1, 2**64 - 1, 5, 5]
    result = pw.solve(pw.deal(TWO_PASSES, 5))
    last = frame.iloc[-1]
    assert (last.variant, last.won, last.moves) == (TWO_PASSES.name, True, len(result.moves))


def test_the_chart_draws_each_share_and_takes_any_name():
    odd = pw.variant(ONE_PASS, name=r"<i>$\oops$")
    found = survey([odd, TWO_PASSES], 20, lang="pl")
    chart = found.plot()
    won = [bar.get_width() for bar in chart.axes[0].containers[0]]
    assert won == [found.rate(game).share for game in GAMES]
    assert "przedział 95%" in svg_of(chart)
    assert "&lt;i&gt;" in found._repr_html_()
    assert "<i>" not in found._repr_html_()


def test_a_progress_bar_counts_the_deals(capsys):
    pw.survey(GAMES, 3, workers=1)
    assert "6/6" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("answer", "error"),
    [
        (lambda: 1 / 0, "ZeroDivisionError: division by zero"),
        (sys.exit, "SystemExit"),
        (lambda: ["t9-t1"], "IllegalMoveError: Move 1 (t9-t1): There is no pile 9"),
        (lambda: pw.Result("unknown", nodes=-1), "PlataninaError: nodes must be"),
        (lambda: pw.Result("winnable"), "PlataninaError: The result says winnable"),
    ],
)
def test_one_failing_deal_is_reported_and_tried_again_later(answer, error, tmp_path):
    cursed = [pw.deal(ONE_PASS, 3)]

    def solver(position):
        return answer() if position in cursed else pw.solve(position)

    found = survey(ONE_PASS, 5, solver=solver, path=tmp_path / "results")
    (failure,) = found.failures
    assert failure.seed == 3
    assert failure.error.startswith(error)
    assert (found.rate().deals, found.rate().unknown) == (5, 1)
    assert error in str(found)
    cursed.clear()
    assert (
        survey(ONE_PASS, 5, solver=solver, path=tmp_path / "results", same_solver=True)
        .rate()
        .unknown
        == 0
    )


def test_an_empty_survey_still_shows():
    found = survey(GAMES, 10, solver=until(1))
    assert "0 of 20" in found._repr_html_()
    assert found.to_pandas().empty
    assert found.plot()._repr_png_()


def test_a_row_says_how_many_cards_got_home(tmp_path):
    found = survey(ONE_PASS, 8, player=pw.solvers.greedy, path=tmp_path / "r")
    for row in found.rows:
        game = pw.Game(ONE_PASS, row.seed)
        game.play(pw.solvers.greedy(game.start).moves)
        assert row.cards_home == game.position.cards_home
    assert list(pw.Survey.load(tmp_path / "r").to_pandas().cards_home) == [
        row.cards_home for row in found.rows
    ]


def test_a_winning_line_is_a_win_whatever_its_verdict():
    found = survey(ONE_PASS, 20, solver=lambda it: pw.Result("unwinnable", pw.solve(it).moves))
    assert found.rate().wins == survey(ONE_PASS, 20).rate().wins > 0


class Tiring:
    calls = 0

    def __call__(self, view):
        Tiring.calls += 1
        self.own = getattr(self, "own", 0) + 1
        return view.legal_moves()[0] if max(self.own, self.calls) <= 3 else None


@pytest.mark.parametrize("workers", [1, 2])
def test_each_deal_gets_a_fresh_copy_of_the_player(workers):
    found = survey(ONE_PASS, 4, player=Tiring(), fair=True, workers=workers)
    assert ([row.moves for row in found.rows], Tiring.calls) == ([3] * 4, 0)


def test_a_solver_that_cannot_be_copied_runs_here_and_the_report_says_so():
    found = survey(ONE_PASS, 2, solver=partial(weighted, weights=[threading.Lock()]))
    assert (len(found), found.failures) == (2, [])
    assert "could not be copied (TypeError: cannot pickle" in str(found)


def test_a_players_name_is_never_typeset():
    def player(position):
        return None

    player.__name__ = "$a_b_c$"
    assert "$a_b_c$" in svg_of(survey(ONE_PASS, 1, player=player).plot())


def test_the_report_tells_what_rests_on_trust():
    def first_move(view):
        assert isinstance(view, pw.View)
        return view.legal_moves()[0]

    assert "3 losses are only" in str(survey(ONE_PASS, 3, solver=lambda _: pw.Result("unwinnable")))
    assert "claim" not in str(survey(ONE_PASS, 20, solver=lambda start: pw.solve(start)))
    assert "given the hidden cards" in str(survey(ONE_PASS, 1, player=pw.solve))
    fair = survey(TWO_PASSES, 20, player=first_move, fair=True)
    assert (fair.rate().wins > 0, fair.failures, "hidden" in str(fair)) == (True, [], False)


def test_find_seed_gives_the_first_deal_that_makes_the_point():
    seed = pw.find_seed(winnable_in=TWO_PASSES, unwinnable_in=ONE_PASS, progress=False)
    gap = survey(GAMES, seed).difference(TWO_PASSES, ONE_PASS)
    assert gap.only_first == 1
    assert [pw.solve(pw.deal(game, seed)).verdict for game in GAMES] == ["unwinnable", "winnable"]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: survey([], 5), "at least one game"),
        (lambda: survey(GAMES, []), "at least one seed"),
        (lambda: survey(GAMES, 2.5), "seeds must be a number of deals"),
        (lambda: survey(GAMES, [1, -1]), "seed must be a whole number"),
        (lambda: survey(["kwadrat", "platanina(passes=2)"], 1), "have the same rules"),
        (lambda: survey([pw.variant(game, name="A") for game in GAMES], 1), "both called A"),
        (lambda: survey(GAMES, 1, solver="solve"), "solver must be a function"),
        (lambda: survey(GAMES, 1, solver=pw.solve, player=pw.solve), "not both"),
        (lambda: survey(GAMES, 1, retry_unknown=True), "path of an earlier survey"),
        (lambda: survey(GAMES, 1, fair=True), "needs a player"),
        (lambda: survey(GAMES, 1, executor="dask"), "executor must be of type Executor"),
        (lambda: survey(GAMES, 1, workers=0), "workers must be a whole number"),
        (lambda: survey(GAMES, 1, path=DATA / "no" / "folder"), "Cannot write"),
        (lambda: survey(GAMES, 1).rate(), "Name the game"),
        (lambda: survey(GAMES, 1).rate("barykada"), "is not in this survey"),
        (lambda: pw.find_seed(), "Name a game"),
        (lambda: pw.find_seed(winnable_in="platanina", unwinnable_in="krakowski"), "same game"),
        (lambda: pw.find_seed(winnable_in=ONE_PASS, unwinnable_in=TWO_PASSES, seeds=9), "9 seeds"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(pw.PlataninaError, match=cause):
        call()


def test_the_package_imports_none_of_the_heavy_libraries():
    heavy = {"numpy", "pandas", "matplotlib", "tqdm", "cloudpickle", "numba"}
    code = (
        f"import sys, platanina_widget as pw; str(pw.compare()); print({heavy} & {{*sys.modules}})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_our_own_solvers_are_named_in_words():
    player = partial(pw.fair_player, effort=0.1)
    found = pw.survey(pw.miniature("kwadrat", 3), 1, player=player, workers=1, progress=False)
    assert found.text("pl").startswith("Wygrane rozdania. Gra: uczciwy gracz (namysł 0,1)")


def test_rows_and_bars_need_no_other_library():
    found = survey(GAMES, 4)
    frame = found.to_pandas().drop(columns="reason_code")
    assert list(found.rows) == list(frame.itertuples(index=False))
    assert found.to_html().count("<img") == len(GAMES)


def test_the_frame_and_the_file_say_why_a_deal_was_not_won(tmp_path):
    tiny, path = pw.miniature("nowomodny", ranks=3), tmp_path / "reasons.jsonl"
    found = pw.survey(tiny, [16, 87], workers=1, path=path, progress=False)
    for each in (found, pw.Survey.load(path)):
        assert list(each.to_pandas().reason_code.fillna("none")) == ["exhausted", "none"]
