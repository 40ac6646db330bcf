"""What a survey reports, and what it keeps in its file."""

import json
import linecache
import os
import random
import shutil
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial, wraps
from pathlib import Path

import pytest

import platanina_widget as pw
from tests.cases import DATA, svg_of
from tests.release import record

ONE_PASS, TWO_PASSES = GAMES = [
    pw.Rules(ranks=3, pile_count=1, pile_size=6, passes=passes) for passes in (1, 2)
]

survey = partial(pw.survey, workers=1, progress=False)


def until(seed, game=ONE_PASS):
    """A solver that is interrupted at this deal."""

    def solver(position):
        if seed and position == pw.deal(game, seed):
            raise KeyboardInterrupt
        return pw.solve(position)

    return solver


def verdicts(found):
    return found.to_pandas()[["variant", "seed", "verdict"]].to_numpy().tolist()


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


def test_an_interrupt_keeps_what_was_finished_and_the_file_resumes(tmp_path):
    path = tmp_path / "results.jsonl"
    found = survey(GAMES, 10, solver=until(4, TWO_PASSES), path=path)
    assert (len(found), found.is_complete) == (7, False)
    assert "Finished deals: 7 of 20. The survey was interrupted." in str(found)

    resumed = survey(GAMES, 10, solver=until(None), path=path, same_solver=True)
    assert resumed.is_complete
    assert "7 rows came from the file. Checked by playing again: 7." in str(resumed)
    assert verdicts(resumed) == verdicts(survey(GAMES, 10)) == verdicts(pw.Survey.load(path))
    again = survey(TWO_PASSES, 10, solver=until(None), path=path)
    assert "10 rows came from the file. Checked by playing again: " in str(again)


def test_an_empty_survey_still_shows():
    found = survey(GAMES, 10, solver=until(1))
    assert "0 of 20" in found._repr_html_()
    assert found.to_pandas().empty
    assert found.plot()._repr_png_()


@pytest.mark.parametrize(("cut", "redone"), [(1, 0), (30, 1)])
def test_a_file_cut_off_by_a_crash_resumes(cut, redone, tmp_path):
    path = tmp_path / "results.jsonl"
    survey(ONE_PASS, 4, path=path)
    path.write_bytes(path.read_bytes()[:-cut])
    assert f"{4 - redone} rows came from the file" in str(survey(ONE_PASS, 6, path=path))
    assert len([json.loads(line) for line in path.read_text().splitlines()]) == 7


def test_a_file_of_format_1_opens():
    found = pw.Survey.load(DATA.parent / "study" / "survey_v1.jsonl")
    assert found.rules == (pw.VARIANTS["platanina"], pw.Rules(passes=3))
    assert (found.rate("Mój").wins, found.rate("platanina").losses) == (1, 1)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda text: "My notes", "does not hold a survey's results"),
        (lambda text: text.replace('"version": 2', '"version": 3'), "newer than this release"),
        (lambda text: text.replace('"seed": "2"', '"seed": "x"'), "Line 3 of .* is damaged"),
        (lambda text: text.replace("300000", "5"), r"results of solver=solve\(node_limit=5,"),
    ],
)
def test_a_file_that_does_not_fit_is_refused_and_left_alone(edit, cause, tmp_path):
    path = tmp_path / "results.jsonl"
    survey(ONE_PASS, 3, path=path)
    path.write_text(edited := edit(path.read_text()))
    with pytest.raises(pw.SaveFileError, match=cause):
        survey(ONE_PASS, 5, path=path)
    assert path.read_text() == edited


def test_a_file_that_stops_taking_results_loses_none(tmp_path):
    path = tmp_path / "results"

    def solver(position):
        path.unlink()
        path.mkdir()

    found = survey(ONE_PASS, 5, solver=solver, path=path)
    assert len(found) == 1
    assert "Cannot write" in str(found)


def weighted(position, weights):
    return pw.solvers.greedy(position) if weights[-1] else None


CELL = """
import functools, numpy as np, platanina_widget as pw
LIMIT, SUITS = 500, {"C", "D", "H", "S"}
@functools.cache
def helper(position): return pw.solvers.depth_first(position, node_limit=LIMIT * len(SUITS))
class Bot:
    def __init__(self, limit): self.limit = limit
    def __call__(self, position):
        self.last = position
        return pw.solvers.depth_first(position, node_limit=self.limit)
def make(limit): return lambda position: pw.solvers.depth_first(position, node_limit=limit)
def mine(position, weights=np.ones(2000), depth=1): return helper(position)
"""


def from_cell(solver, *edit):
    source = CELL.replace(*edit) if edit else CELL
    file = f"/tmp/ipykernel_{len(linecache.cache)}/{abs(hash(source))}.py"
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    exec(compile(source, file, "exec"), names := {"__name__": "__main__"})
    return eval(solver, names)


AGAIN = "was played again, and came out differently"


CHANGED = (
    "or some code or value that it uses, has changed. Choose a new file or, .* same_solver=True"
)


@pytest.mark.parametrize(
    ("solver", "other", "edit", "replayed"),
    [
        ("mine", "mine", ("return helper(position)", "return None"), AGAIN),
        (
            "mine",
            "mine",
            ("depth_first(position, node_limit=L", "greedy(position, node_limit=L"),
            AGAIN,
        ),
        ("mine", "mine", ("depth=1", "depth=2"), None),
        ("mine", "mine", ("500", "1"), AGAIN),
        ("mine", "mine", ("500", "None"), "was played again, and failed with TypeError"),
        ("lambda p: helper(p)", "lambda p: None", (), AGAIN),
        ("make(500)", "make(2)", (), AGAIN),
        ("Bot(500)", "Bot(2)", (), AGAIN),
        ("Bot(500)", "Bot(500)", ("=self.limit", "=2"), AGAIN),
    ],
)
def test_another_solver_of_the_same_name_is_refused(solver, other, edit, replayed, tmp_path):
    path = tmp_path / "results.jsonl"
    survey(ONE_PASS, 6, solver=from_cell(solver), path=path)
    kept = path.read_text()
    for same_solver, cause in [(False, CHANGED), *[(True, replayed)] * bool(replayed)]:
        with pytest.raises(pw.SaveFileError, match=cause):
            survey(ONE_PASS, 9, solver=from_cell(other, *edit), path=path, same_solver=same_solver)
    assert path.read_text() == kept
    moved = from_cell(solver, "LIMIT,", "\n# A comment.\ndef key(): pass\nLIMIT,")
    assert "Checked by playing again: 6." in str(survey(ONE_PASS, 9, solver=moved, path=path))


def test_a_random_player_that_has_changed_carries_on_only_on_the_users_word(tmp_path):
    def make(pick):
        return lambda position: pick(position) if random.random() < 0.9 else []

    options = {"rules": TWO_PASSES, "path": tmp_path / "results"}
    survey(seeds=8, player=make(lambda position: []), **options)
    changed = make(lambda position: [] if position else None)
    with pytest.raises(pw.SaveFileError, match=CHANGED):
        survey(seeds=9, player=changed, **options)
    found = survey(seeds=9, player=changed, same_solver=True, **options)
    for each in (
        found,
        survey(seeds=10, player=changed, **options),
        pw.Survey.load(options["path"]),
    ):
        assert "a solver that may have changed carried on, with same_solver=True" in str(each)


def test_a_solver_that_cannot_be_copied_cannot_be_recognized(tmp_path):
    options = {"solver": partial(weighted, weights=[threading.Lock()]), "path": tmp_path / "r"}
    assert len(survey(ONE_PASS, 2, **options)) == 2
    with pytest.raises(pw.SaveFileError, match=r"cannot be compared .* same_solver=True"):
        survey(ONE_PASS, 3, **options)
    assert survey(ONE_PASS, 3, same_solver=True, **options).is_complete


def test_a_row_says_how_many_cards_got_home(tmp_path):
    found = survey(ONE_PASS, 8, player=pw.solvers.greedy, path=tmp_path / "r")
    for row in found.rows:
        game = pw.Game(ONE_PASS, row.seed)
        game.play(pw.solvers.greedy(game.start).moves)
        assert row.cards_home == game.position.cards_home
    assert list(pw.Survey.load(tmp_path / "r").to_pandas().cards_home) == [
        row.cards_home for row in found.rows
    ]


def test_a_setting_that_its_name_leaves_out_still_counts(tmp_path):
    options = {"seeds": 3, "path": tmp_path / "results"}
    survey(ONE_PASS, player=partial(weighted, weights=[1, 1, 1, 1, 1, 1, 0]), **options)
    with pytest.raises(pw.SaveFileError, match="the settings of weighted"):
        survey(ONE_PASS, player=partial(weighted, weights=[1, 1, 1, 1, 1, 1, 1]), **options)


@pytest.mark.parametrize(
    "line", ["import own_code.helper as helper", "from own_code import helper"]
)
@pytest.mark.parametrize("files", [["helper.py"], ["helper.py", "__init__.py"]])
def test_a_module_that_the_solver_imports_itself_counts(tmp_path, monkeypatch, line, files):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "own_code").mkdir()
    for name in files:
        (tmp_path / "own_code" / name).write_text("LIMIT = 500")
    solver = from_cell(
        "mine", "return helper(position)", f"{line}; return make(helper.LIMIT)(position)"
    )
    survey(ONE_PASS, 3, solver=solver, path=tmp_path / "results")
    (tmp_path / "own_code/helper.py").write_text("LIMIT = 2")
    with pytest.raises(pw.SaveFileError, match=CHANGED):
        survey(ONE_PASS, 3, solver=solver, path=tmp_path / "results")


def test_what_an_imported_module_imports_counts_but_its_comments_do_not(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "strategy.py").write_text("from its_limits import LIMIT")
    solver = from_cell("mine", "return helper(position)", "import strategy; return []")
    for text in ("LIMIT = 500", "# A comment.\nLIMIT = 500"):
        (tmp_path / "its_limits.py").write_text(text)
        assert survey(ONE_PASS, 3, solver=solver, path=tmp_path / "results").is_complete
    (tmp_path / "its_limits.py").write_text("LIMIT = 2")
    with pytest.raises(pw.SaveFileError, match=CHANGED):
        survey(ONE_PASS, 3, solver=solver, path=tmp_path / "results")


def test_another_line_of_the_same_length_is_noticed(tmp_path):
    def taking(index):
        return lambda position: [position.legal_moves()[index]]

    options = {"rules": pw.miniature("nowomodny", 3), "seeds": 3, "path": tmp_path / "results"}
    survey(solver=taking(0), **options)
    with pytest.raises(pw.SaveFileError, match=AGAIN):
        survey(solver=taking(-1), same_solver=True, **options)


@pytest.mark.parametrize("first", [False, True])
def test_peeking_and_fair_results_never_share_a_file(first, tmp_path):
    def player(seen):
        return seen.legal_moves()[0]

    options = {"seeds": 3, "player": player, "path": tmp_path / "results"}
    survey(ONE_PASS, fair=first, **options)
    with pytest.raises(pw.SaveFileError, match=f"fair={first}, not fair={not first}"):
        survey(ONE_PASS, fair=not first, **options)


def test_a_random_player_resumes_unchecked(tmp_path):
    choice = random.choice
    options = {"player": lambda view: choice(view.legal_moves()), "path": tmp_path / "results"}
    survey(TWO_PASSES, 8, fair=True, **options)
    found = survey(TWO_PASSES, 9, fair=True, **options)
    assert found.is_complete
    assert "8 rows came from the file, and none was checked. The solver could not" in str(found)


def test_a_player_with_its_own_generator_is_told_of_and_resumes(tmp_path):
    def make(own):
        return lambda view: own.choice(view.legal_moves())

    for seeds in (8, 9):
        found = survey(
            TWO_PASSES,
            seeds,
            player=make(random.Random()),
            fair=True,
            path=tmp_path / "r",
            same_solver=True,
        )
    assert "the same numbers in every deal" in str(found)
    assert "could not be checked" in str(found)


def test_a_wrapper_of_our_solver_is_checked(tmp_path):
    def make(limit):
        return wraps(pw.solve)(lambda position: pw.solve(position, node_limit=limit))

    survey(ONE_PASS, 6, solver=make(1), path=tmp_path / "results")
    with pytest.raises(pw.SaveFileError, match=AGAIN):
        survey(ONE_PASS, 6, solver=make(10**5), path=tmp_path / "results", same_solver=True)


def test_a_solver_that_is_named_like_ours_is_not_taken_for_it(tmp_path):
    def solve(position):
        return None

    assert "according to solve\n" in str(survey(ONE_PASS, 2, solver=solve, path=tmp_path / "r"))
    with pytest.raises(pw.SaveFileError, match="also called solve"):
        survey(ONE_PASS, 2, solver=pw.solve, path=tmp_path / "r")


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


def test_a_solver_is_the_same_in_another_session(tmp_path):
    sets = """
import random
from dataclasses import dataclass
PLACES = {"f", "k", "t1", frozenset("abcdef"), ("w", frozenset("xyz"))}
@dataclass
class Note: text: str = "a"
def outer(position):
    import numpy
    Note(), numpy.linalg, np.random
    return mine(position) if "f" in PLACES and "w" in {"w", "s", "t2", "t3"} else None
"""
    call = "print(pw.survey(pw.miniature('kwadrat', 3), 2, solver=outer, path='r', workers=1))"
    for seed, above in [("1", ""), ("2", "import numpy.random\n# A comment.\n"), ("3", "\n")]:
        printed = subprocess.check_output(
            [sys.executable, "-c", f"{above}{CELL}{above}{sets}{call}"],
            cwd=tmp_path,
            env={**os.environ, "PYTHONHASHSEED": seed},
        )
    assert b"Checked by playing again: 2." in printed


@pytest.mark.skipif(os.name != "posix" or os.getuid(), reason="Only root can be another user")
def test_a_second_user_resumes_a_writable_file():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        survey(ONE_PASS, 2, path=(path := Path(folder, "results")))
        path.chmod(0o666)
        os.seteuid(65534)
        try:
            survey(ONE_PASS, 4, path=path)
        finally:
            os.seteuid(0)
        assert (len(pw.Survey.load(path)), path.stat().st_uid) == (4, 0)


def test_a_file_without_deals_goes_to_the_mended_solver(tmp_path):
    survey(ONE_PASS, 9, solver=lambda position: 1 / 0, path=tmp_path / "results")
    survey(ONE_PASS, 3, solver=lambda position: None, path=tmp_path / "results")
    assert pw.Survey.load(tmp_path / "results").is_complete


def test_an_unfinished_survey_says_so_when_loaded_and_when_drawn(tmp_path):
    path = tmp_path / "results.jsonl"
    survey(ONE_PASS, [2, 40, 41], solver=until(None), path=path)
    survey(GAMES, 10, solver=until(4, TWO_PASSES), path=path, same_solver=True)
    loaded = pw.Survey.load(path)
    assert not loaded.is_complete
    assert "Finished deals: 9 of 22" in loaded.plot().get_suptitle()
    survey(GAMES, 10, solver=until(None), path=path, same_solver=True)
    assert pw.Survey.load(path).is_complete


def test_unknown_deals_are_taken_up_with_a_larger_budget(tmp_path):
    path, weak = tmp_path / "results", partial(pw.solvers.depth_first, node_limit=45)
    rows = survey(ONE_PASS, 20, solver=weak, path=path).rows
    unknown = len(left := [row.seed for row in rows if row.verdict == "unknown"])
    assert 2 < unknown < 20
    stopped = survey(ONE_PASS, 20, solver=until(left[2]), path=path, retry_unknown=True)
    for each in (stopped, pw.Survey.load(path)):
        assert (len(each), each.rate().unknown, each.is_complete) == (20, unknown - 2, False)
        assert f"tried again: {unknown - 2}" in str(each)
    found = survey(ONE_PASS, 20, solver=until(None), path=path, retry_unknown=True)
    assert found.is_complete
    assert f"{22 - unknown} rows came from the file" in str(found)
    assert verdicts(found) == verdicts(survey(ONE_PASS, 20)) == verdicts(pw.Survey.load(path))
    assert "went first to depth-first search (up to 45 positions)" in str(found)


def test_a_larger_budget_may_be_held_in_a_variable(tmp_path):
    options = {"seeds": 20, "path": tmp_path / "results", "retry_unknown": True}
    assert survey(ONE_PASS, solver=from_cell("mine", "500", "11"), **options).rate().unknown
    assert not survey(ONE_PASS, solver=from_cell("mine", "500", "10**6"), **options).rate().unknown


def test_surveys_that_create_one_file_at_once_lose_nothing(tmp_path):
    def run(seeds):
        return survey(ONE_PASS, seeds, solver=pw.solvers.greedy, path=tmp_path / "results")

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(run, [range(start, 120, 6) for start in range(6)]))
    loaded = pw.Survey.load(tmp_path / "results")
    assert (len(loaded), loaded.is_complete) == (120, True)


def test_a_file_belongs_to_the_solver_that_first_adds_a_deal(tmp_path):
    def slower(position):
        survey(ONE_PASS, 3, solver=pw.solvers.greedy, path=tmp_path / "results")

    found = survey(ONE_PASS, 5, solver=slower, path=tmp_path / "results")
    assert "holds the results of solver=greedy" in str(found)
    assert len(pw.Survey.load(tmp_path / "results")) == 3


def test_games_of_one_name_in_one_file_are_told_apart(tmp_path):
    for game in GAMES:
        survey(pw.variant(game, name="My game"), 2, path=tmp_path / "results")
    loaded = pw.Survey.load(tmp_path / "results")
    assert list(loaded.to_pandas().variant.unique()) == ["My game (passes=1)", "My game (passes=2)"]


def test_a_read_only_file_gives_its_results_and_takes_no_more(tmp_path):
    survey(ONE_PASS, 3, path=(path := tmp_path / "results"))
    path.chmod(0o444)
    assert len(survey(ONE_PASS, 3, path=path)) == 3
    with pytest.raises(pw.SaveFileError, match="Permission denied"):
        survey(ONE_PASS, 4, path=path)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_file_that_an_editor_saved_opens_and_resumes(encoding, newline, tmp_path):
    survey(ONE_PASS, 3, path=(path := tmp_path / "results"))
    path.write_text(path.read_text() + "\n", encoding=encoding, newline=newline)
    assert len(pw.Survey.load(path)) == 3
    assert verdicts(survey(ONE_PASS, 5, path=path)) == verdicts(pw.Survey.load(path))


@pytest.mark.parametrize("release", ["0.1.0", "0.1.0-bad4380", "0.2.0"])
def test_a_released_file_resumes_with_its_solver_and_no_other(release, tmp_path):
    path = shutil.copy(DATA.parent / "release" / release / "survey.jsonl", tmp_path)
    before = pw.Survey.load(path)

    def fussy(position):
        return None

    for same_solver, cause in [(False, "same_solver=True"), (True, AGAIN)]:
        with pytest.raises(pw.SaveFileError, match=cause):
            survey(before.rules, 6, solver=fussy, path=path, same_solver=same_solver)
    resumed = record._survey(path, same_solver=True)
    assert f"Checked by playing again: {len(before)}." in str(resumed)
    assert pw.Survey.load(path).rows == before.rows


def test_a_file_of_format_2_opens_and_resumes(tmp_path):
    path = shutil.copy(DATA.parent / "study" / "survey_v2.jsonl", tmp_path)
    assert [row.verdict for row in pw.Survey.load(path).rows] == ["winnable", "unwinnable"]
    found = survey(
        "nowomodny(pile_count=4, ranks=3)",
        [87, 16, 1],
        solver=pw.solvers.a_star,
        path=path,
        same_solver=True,
    )
    assert "2 rows came from the file" in str(found)


def test_a_missing_file_is_reported_in_polish(tmp_path):
    pw.set_language("pl")
    with pytest.raises(pw.SaveFileError, match="nie ma takiego pliku"):
        pw.Survey.load(tmp_path / "missing")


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


@pytest.mark.parametrize("fair", [False, True])
def test_the_published_figures_cover_the_eight_games(fair):
    found = pw.published_survey(fair=fair)
    assert [found.rate(game).deals for game in pw.VARIANTS] == [1000] * 8
    assert list(found.to_pandas().columns) == ["variant", "seed", "verdict", "won"]
    with pytest.raises(pw.PlataninaError, match="is not in this survey"):
        pw.published_survey("kwadrat(passes=9)", fair=fair)


def test_no_deal_that_the_fair_player_won_is_published_as_lost():
    known, fair = (pw.published_survey(fair=it).to_pandas() for it in (False, True))
    both = known.merge(fair, on=["variant", "seed"], suffixes=["", "_fairly"])
    assert set(both.verdict[both.won_fairly]) - {"unknown"} == {"winnable"}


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


def test_the_published_figures_cover_the_relatives_and_name_any_larger_budget():
    assert {pw.published_survey(game).rate().deals for game in pw.RELATIVES} == {100}
    assert "searched again" in pw.published_survey("barykada").text()
    assert "searched again" not in pw.published_survey("kwadrat").text()
    assert "on 100 to 1,000 deals" in pw.compare("platanina", "limited").text()
