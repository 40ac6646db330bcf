"""Contests: what becomes of each kind of entry, the ranking, and the file."""

import ctypes
import gc
import os
import shutil
import subprocess
import sys
import threading
from functools import partial, reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import platanina_widget as pw
from platanina_widget.solvers import a_star, depth_first, greedy
from platanina_widget.study.contest.secrecy import find_small_seed
from tests.cases import DATA, sample_size, svg_of
from tests.study.processes import expect_to_end

TINY = pw.miniature("nowomodny", ranks=3)
WON, LOST = pw.deal(TINY, 87), pw.deal(TINY, 16)

contest = partial(pw.contest, progress=False)

MISTAKES = {
    "loops": ("while True: pass", "timeout", "No answer within 0.5 s"),
    "searches": ("while True: start.after(start.legal_moves()[0])", "timeout", "No answer"),
    "holds the GIL": ("10 ** 10 ** (10 + len(start.waste))", "timeout", "No answer"),
    "prints": ("while True: print('x' * 999); os.write(2, b'y')", "timeout", "No answer"),
    "raises": ("{}['żółw']", "error", "KeyError: 'żółw'"),
    "errs": ("start.after('t9-f')", "error", "IllegalMoveError: There is no pile 9"),
    "recurses": ("wejście(start)", "error", "RecursionError"),
    "asks": ("input()", "error", "EOFError"),
    "exits": ("sys.exit(3)", "error", "SystemExit: 3"),
    "interrupts": ("raise KeyboardInterrupt", "error", "KeyboardInterrupt"),
    "crashes": ("ctypes.string_at(0)", "error", "Its process was ended by SIGSEGV"),
}


def entry(body, file="ola.py"):
    names = {"ctypes": ctypes, "os": os, "sys": sys, "pw": pw, "__name__": "__main__"}
    exec(compile(f"def wejście(start):\n    pass\n    {body}", file, "exec"), names)
    return names["wejście"]


def outcomes(held):
    return [row.outcome for row in held.rows]


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such signals")
@pytest.mark.in_ci
def test_a_mistake_costs_only_its_own_row_and_is_told_with_its_line(capfd):
    entries = {name: entry(body) for name, (body, _, _) in MISTAKES.items()}
    slow = {name: each for name, each in entries.items() if MISTAKES[name][1] == "timeout"}
    quick = {name: each for name, each in entries.items() if name not in slow}
    # Only the entries that never end meet the short limit, so a busy machine changes nothing.
    timed_out = contest(slow, [WON], time_limit=0.5).rows
    *failed, sound = contest({**quick, "sound": depth_first}, [WON], time_limit=60).rows
    rows = [*timed_out, *failed]
    for row, (_, outcome, cause) in zip(rows, MISTAKES.values(), strict=True):
        assert row.outcome == outcome
        assert row.error.startswith(cause)
        assert row.error.endswith("line 3, in wejście)")
    assert (sound.outcome, capfd.readouterr()) == ("won", ("", ""))


def test_an_entry_that_ends_its_process_goes_on_to_the_next_case(tmp_path):
    def fickle(start):
        if start != WON:
            child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(999)"])
            (tmp_path / str(child.pid)).touch()
        if start == LOST:
            hoard = [b"x" * 10**7 for _ in range(50)]
            threading.Event().wait(len(hoard))
        return depth_first(start) if start == WON else os._exit(7)

    held = contest({"fickle": fickle}, [LOST, pw.deal(TINY, 1), WON], memory_limit=2e8, workers=1)
    assert outcomes(held) == ["error", "error", "won"]
    assert held.rows[0].error.startswith("It took more than 200 MB of memory (")
    assert "line" in held.rows[0].error
    assert (held.rows[1].error, held.rows[1].nodes) == ("Its process exited with code 7", None)
    expect_to_end(tmp_path)


def test_answers_are_checked_and_positions_are_counted():
    first = WON.legal_moves()[0]
    entries = {
        "modest": lambda start: pw.Result("winnable", depth_first(start).moves, nodes=1),
        "lazy": lambda start: (move for move in a_star(start).moves),
        "boasts": lambda start: pw.Result("winnable", [first]),
        "cheats": entry("pw.Position.is_won = True; return []"),
        "illegal": lambda start: [first, "t9-f"],
        "garbled": lambda start: "up and away",
        "number": lambda start: 42,
        "nothing": lambda start: None,
        "unsendable": partial(lambda start, lock: None, lock=threading.Lock()),
    }
    held = contest(entries, WON)
    expected = ["won", "won", "wrong", "unknown", "illegal", "illegal", "error", "unknown", "error"]
    assert outcomes(held) == expected
    assert held.rows[0].nodes == depth_first(WON).nodes - 1
    assert held.line("illegal", 0) == (first,)
    row = held.to_pandas().iloc[1]
    assert pw.Solitaire(held.cases[row.case]).animate(row.line).verdict == "winnable"
    assert row.moves == 26


def test_our_compiled_search_is_counted_and_its_loading_is_not_timed():
    start = pw.deal("platanina", 1)
    quick = partial(pw.solve, node_limit=2000)
    (row,) = contest({"ours": quick}, start, time_limit=5).rows
    assert row.nodes >= quick(start).nodes > 100


def test_a_claimed_loss_is_wrong_if_anyone_wins_and_counts_if_it_is_proved():
    def liar(start):
        return pw.Result("unwinnable")

    cases = {"won": WON, "lost": LOST}
    alone = contest({"liar": liar}, cases)
    assert [(row.outcome, row.proved) for row in alone.rows] == [("wrong", False), ("lost", True)]
    assert "pw.solve wins" in alone.rows[0].error
    held = contest(
        {"liar": liar, "<b>$a_b_c$": a_star, "greedy": greedy, "deep": depth_first}, cases
    )
    ranking = [(each.rank, each.solver, each.solved) for each in held.leaderboard]
    assert ranking == [(1, "deep", 2), (1, "<b>$a_b_c$", 2), (3, "greedy", 0), (4, "liar", 1)]
    assert "<b>" not in held._repr_html_()
    assert "$a_b_c$" in svg_of(held.plot("pl"))
    assert list(held.to_pandas())[:7] == [
        "solver",
        "case",
        "outcome",
        "nodes",
        "seconds",
        "moves",
        "error",
    ]


def test_a_fair_entry_never_has_the_hidden_cards():
    line = depth_first(WON).moves

    def rote(view, left=list(line)):  # noqa: B006
        assert not any(isinstance(each, pw.Position) for each in gc.get_objects())
        assert None in view.stock or len(view.stock) < 2
        return left.pop(0)

    shuttle = pw.Position.build("platanina(pile_count=2)", piles=["8H 7H", "8H"])
    entries = {"rote": rote, "resigns": lambda view: None, "errs": lambda view: "t9-f"}
    held = contest(entries, [WON, WON, shuttle], fair=True, workers=1)
    assert outcomes(held) == ["won", "won", "illegal", *["lost"] * 3, *["illegal"] * 3]
    circling = contest({"first": lambda view: view.legal_moves()[0]}, shuttle, fair=True)
    assert (outcomes(circling), len(circling.line("first", 0))) == (["lost"], 38)


def test_a_file_resumes_and_only_a_changed_entry_runs_again(tmp_path):
    path, log = tmp_path / "contest.jsonl", str(tmp_path / "log")

    def logged(name, then="pw.solvers.depth_first(start)"):
        return entry(f"print({name!r}, file=open({log!r}, 'a')); return {then}")

    contest({"a": logged("a"), "b": logged("b", "None")}, [WON], path=path)
    (tmp_path / "log").unlink()
    held = contest({"a": logged("a"), "b": logged("b")}, [LOST, WON], path=path)
    assert sorted((tmp_path / "log").read_text().split()) == ["a", "b", "b"]
    assert outcomes(held) == ["lost", "won"] * 2
    assert pw.Contest.load(path).rows == held.rows
    assert "1 of 4 rows came from the file" in str(held)
    with pytest.raises(pw.SaveFileError, match=r"time_limit=10\.0, not 1\.0"):
        contest({"a": logged("a")}, [WON], path=path, time_limit=1)
    with pytest.raises(pw.SaveFileError, match="does not hold a survey's results"):
        pw.Survey.load(path)


def test_a_file_of_format_1_opens_and_its_wins_are_replayed(tmp_path):
    path = shutil.copy(DATA / "contest_v1.jsonl", tmp_path / "contest.jsonl")
    assert outcomes(pw.Contest.load(path)) == ["won", "lost", "wrong", "lost"]
    path.write_text(path.read_text().replace('"outcome": "lost"', '"outcome": "won"'))
    with pytest.raises(pw.SaveFileError, match="is damaged"):
        pw.Contest.load(path)


def test_a_file_of_format_1_resumes_by_running_its_entries_again(tmp_path):
    path = shutil.copy(DATA / "contest_v1.jsonl", tmp_path / "contest.jsonl")
    held = contest({"deep": greedy}, pw.Contest.load(path).cases, path=path)
    assert outcomes(held) == outcomes(pw.Contest.load(path)) == ["unknown"] * 2


def test_a_file_of_format_2_opens():
    held = pw.Contest.load(DATA / "contest_v2.jsonl")
    assert [each.solver for each in held.leaderboard] == ["A*", "deep"]
    assert held.to_pandas().extra_moves.tolist() == [4, 0]


def test_a_file_of_format_3_opens():
    held = pw.Contest.load(DATA / "contest_v3.jsonl")
    assert [each.solver for each in held.leaderboard] == ["Jan", "Ola"]
    assert [row.solver for row in held.rows] == ["Jan", "Ola", "Ola (mine.py)"]
    assert "Ola: solution.py, 0 of 1 solved; mine.py, 1 of 1 solved." in str(held)
    assert "Jan, pominięto: Jan.ipynb [1], wiersz 1" in held.text("pl")


def test_a_failure_of_ours_is_no_entrys_row(tmp_path, monkeypatch):
    options = {"solvers": {"deep": depth_first}, "cases": WON, "path": tmp_path / "kept"}
    with monkeypatch.context() as patch:
        patch.setattr(sys, "executable", shutil.which("git"))
        held = contest(**options)
    assert (held.rows, held.is_complete) == ((), False)
    assert "A worker process could not start" in str(held)
    assert outcomes(contest(**options)) == ["won"]


def test_any_text_in_an_error_or_a_name_can_be_shown():
    held = contest({"\udcff": entry("raise ValueError('\\ud800')")}, WON)
    for shown in (held.text(), held.to_html(), held.rows[0].error):
        assert rb"\ud800" in shown.encode()
    assert held.plot()._repr_png_()


@pytest.mark.parametrize("file", [r"C:\Users\uczen\xero\żółw.py", "/home/😀/żółw.py"])
def test_a_loop_is_a_timeout_under_any_path(file):
    (row,) = contest({"a": entry("while True: pass", file)}, WON, time_limit=0.1).rows
    assert (row.outcome, row.error[-30:]) == ("timeout", " (żółw.py, line 3, in wejście)")


def test_entries_are_ranked_by_what_the_assignment_asks():
    def own_board(start, line=depth_first(WON).moves):  # noqa: B008
        return line if reduce(pw.Position.after, line, start).is_won else None

    entries = {"deep": depth_first, "own board": own_board, "A*": a_star}
    ranks = {
        rank_by: [(each.rank, each.solver) for each in held.leaderboard]
        for rank_by in ("solved", "nodes", "shortest")
        if (held := contest(entries, WON, rank_by=rank_by))
    }
    assert [rank for rank, _ in ranks["solved"]] == [1, 1, 1]
    assert ranks["nodes"] == [(1, "deep"), (2, "A*"), (3, "own board")]
    assert ranks["shortest"] == [(1, "A*"), (2, "own board"), (2, "deep")]
    added = held.to_pandas().iloc[:, -4:].to_dict("list")
    assert added == {
        "cards_home": [24] * 3,
        "extra_moves": [4, 4, 0],
        "shortest_proved": [True] * 3,
        "called_ours": [True, False, True],
    }
    assert "extra moves" in str(held).splitlines()[1]
    assert "Called one of our solvers: deep, A*." in str(held)
    alone = contest({"deep": depth_first}, WON).to_pandas()
    assert (alone.extra_moves[0], alone.shortest_proved[0]) == (0, False)


def test_a_learner_beats_a_player_that_gives_up():
    def home_only(view):
        return next((move for move in view.legal_moves() if move.target == "f"), None)

    entries = {"quits": lambda view: None, "learner": home_only, "ours": pw.fair_player}
    held = contest(entries, WON, fair=True, rank_by="cards_home")
    assert [each.solver for each in held.leaderboard] == ["ours", "learner", "quits"]
    assert [each.rank for each in held.leaderboard] == [1, 2, 3]
    assert held.to_pandas().called_ours.tolist() == [False, False, True]


@given(st.sampled_from([TINY, "platanina", "barykada"]), st.integers(0, 999_999), st.booleans())
@settings(max_examples=sample_size(15))
def test_any_small_seed_is_found_and_no_secret_one(rules, seed, has_begun):
    case = pw.deal(rules, seed)
    if has_begun and len(case.stock) > 20:
        case = case.after(case.legal_moves()[-1])
    assert find_small_seed([*pw.secret_deals(rules, 2), case]) == seed


def test_a_fair_contest_warns_of_small_seeds():
    quits, secret = {"quits": lambda view: None}, pw.secret_deals(TINY, 3, key="żółw")
    assert "small seeds, such as 87" in str(contest(quits, [*secret, WON], fair=True))
    assert "small seeds" not in str(contest(quits, secret, fair=True)) + str(contest(quits, WON))
    assert secret == pw.secret_deals(TINY, 3, key="żółw") != pw.secret_deals(TINY, 3)


@pytest.mark.skipif(os.name != "posix", reason="Windows has no SIGINT to send")
def test_an_interrupt_ends_the_entries_and_keeps_the_rest(tmp_path):
    script = """
import os, psutil, signal, platanina_widget as pw
signal.signal(signal.SIGINT, signal.default_int_handler)
here = os.getpid()
def endless(start):
    os.kill(here, signal.SIGINT)
    while True: pass
entries, case = {"quick": lambda start: None, "endless": endless}, pw.deal("kwadrat", 1)
held = pw.contest(entries, case, time_limit=999, workers=1, path="kept", progress=False)
workers = sum("_serve" in str(it.cmdline()) for it in psutil.Process().children())
print(held.is_complete, workers, held, pw.Contest.load("kept"))"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.startswith("False 0")
    assert printed.count("Finished attempts: 1 of 2") == 2


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: contest([greedy], [WON]), "must map names to functions"),
        (lambda: contest({1: greedy}, [WON]), "name must be some text"),
        (lambda: contest({"a": "greedy"}, [WON]), r"solvers\['a'\] must be a function"),
        (lambda: contest({"a": greedy}, WON, rank_by="shortets"), "Did you mean"),
        (lambda: contest("no such folder", WON), "an existing folder"),
        (lambda: pw.secret_deals(TINY, 0), "count must be"),
        (lambda: contest({"a": greedy}, []), "at least one position"),
        (lambda: contest({"a": greedy}, [WON, 7]), r"cases\[1\]: position must be"),
        (lambda: contest({"a": greedy}, WON, time_limit=0), "time_limit must be"),
        (lambda: contest({"a": greedy}, WON, memory_limit=500), "memory_limit must be"),
        (lambda: pw.Contest.load(DATA / "contest_v1.jsonl").line("lair", 0), "Did you mean"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(pw.PlataninaError, match=cause):
        call()
