"""A class's download is graded as it comes: each student once, and from the file that was meant."""

import csv
import io
import json
import os
import random
import subprocess
import sys
import zipfile
from functools import partial
from pathlib import Path

import pytest

import platanina_widget as pw
from platanina_widget.study.contest import attempts, submissions
from tests.cases import sample_size

TINY = pw.miniature("nowomodny", ranks=3)
CASES = [pw.deal(TINY, seed) for seed in (87, 133)]

WINS = "import platanina_widget as pw\ndef solve(start): return pw.solvers.depth_first(start)\n"
STUB = "def solve(start): return None\n"

contest = partial(pw.contest, progress=False)


def notebook(*cells):
    written = [
        {"cell_type": "code", "source": it, "metadata": {}, "outputs": [], "execution_count": None}
        for it in cells
    ]
    written.insert(0, {"cell_type": "markdown", "source": "# Żółw", "metadata": {}})
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": written})


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, each in files.items():
            archive.writestr(name, each)
    return content.getvalue()


def written(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def grades(held, folder, lang="en"):
    held.to_csv(folder / "grades.csv", lang)
    content = (folder / "grades.csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    text = io.StringIO(content.decode("utf-8-sig"), newline="")
    heading, *rows = csv.reader(text, delimiter=";" if lang == "pl" else ",")
    assert len({row[0] for row in rows}) == len(rows)
    return {row[0]: dict(zip(heading, row, strict=True)) for row in rows}


# What a student hands in, how many cases the ranked file solves, and the status.
HAND_INS = [
    ({"solution.py": WINS}, 2, "graded"),
    ({"solution.py": STUB, "notes.pdf": ""}, 0, "graded"),
    ({"solution.py": "from helpers import solve", "helpers.py": WINS}, 2, "graded"),
    ({"solution.py": WINS, "template.py": STUB}, 2, "graded"),
    ({"solution.py": STUB, "solution (1).py": WINS}, 0, "to decide"),
    ({"mine.py": WINS, "template/solution.py": STUB}, 0, "to decide"),
    (
        {
            "main.py": "from search import dfs as solve",
            "search.py": WINS.replace("def solve", "def dfs"),
            "template.py": STUB,
        },
        0,
        "to decide",
    ),
    ({"one.py": WINS, "two.py": STUB}, 0, "to decide"),
    ({"work.ipynb": notebook(STUB, "%matplotlib inline\n1 / 0", WINS)}, 2, "graded"),
    ({"solution.py": STUB, "work.ipynb": notebook(WINS)}, 0, "to decide"),
    ({"work.zip": zipped({"my work/solution.py": WINS, "__MACOSX/solution.py": ""})}, 2, "graded"),
    ({"work.rar": "Rar!"}, 0, "graded"),
    ({"solution.py": STUB, "work.rar": "Rar!"}, 0, "to decide"),
    ({"broken.ipynb": "{"}, 0, "graded"),
    ({"broken.zip": "PK"}, 0, "graded"),
    ({"pyvenv.cfg": "", "bin/activate_this.py": STUB, "src/solution.py": WINS}, 2, "graded"),
    ({"__init__.py": "", "solver.v2.py": WINS}, 2, "graded"),
]
NAMES = ["Żaneta Gęś", "Jan Nowak", "=1+1", "O'Hara, Ann", "Participant"]


def flat(files):
    """A system that takes only files makes the student zip any folder."""
    return {"all.zip": zipped(files)} if any("/" in name for name in files) else files


def moodle(name, number, files):
    prefix = f"{name}_{number}_assignsubmission"
    typed = {f"{prefix}_onlinetext_/onlinetext.html": "Hello"}
    return typed | {f"{prefix}_file{'_' * (number % 2)}/{it}": files[it] for it in files}


def flat_moodle(name, number, files):
    return {f"{name}_{number}_assignsubmission_file_{it}": flat(files)[it] for it in flat(files)}


def canvas(name, number, files):
    again, late = "-1." if number % 2 else ".", "_LATE" * (number % 3 == 0)
    return {
        f"{name}{late}_{number}_{900 + at}_{again.join(it.rsplit('.', 1))}": content
        for at, (it, content) in enumerate(flat(files).items())
    }


def teams(name, number, files):
    old = {f"{name}/Lab 1/Version 9/solution.py": STUB}
    return old | {f"{name}/Lab 1/Version 10/{it}": content for it, content in files.items()}


def plain(name, number, files):
    return {f"{name}/{it}": content for it, content in files.items()}


@pytest.mark.parametrize("system", [moodle, flat_moodle, canvas, teams, plain])
def test_each_student_has_one_grade_which_is_right_or_to_decide(system, tmp_path):
    rng, files, expected = random.Random(system.__name__), {}, {}
    hand_ins = rng.sample(HAND_INS, min(sample_size(5), len(HAND_INS)))
    names = [rng.choice(NAMES) for _ in hand_ins]
    for number, (name, (work, *grade)) in enumerate(zip(names, hand_ins, strict=True), 4100):
        shown = f"{name} ({number})" if names.count(name) > 1 else name
        files |= system(shown if system in (teams, plain) else name, number, work)
        expected[f"'{shown}" if name[0] == "=" else shown] = grade
    if rng.random() < 0.5:
        download = written(tmp_path / "class", files)
    else:
        top = rng.choice(["", "Submitted files/"])
        content = zipped({top + name: each for name, each in files.items()})
        download = written(tmp_path, {"class.zip": content}) / "class.zip"
    held = contest(download, CASES, path=tmp_path / "kept")
    for each in (held, pw.Contest.load(tmp_path / "kept")):
        found = grades(each, tmp_path)
        assert {name: [int(it["solved"]), it["status"]] for name, it in found.items()} == expected
        assert len(each.leaderboard) == len(expected)
    top = str(held).partition("2 cases")[0]
    for name, (_, status) in expected.items():
        assert (name.lstrip("'") in top) == (status == "to decide")


def test_a_rival_file_is_run_outside_the_ranking_and_told_of_at_the_top(tmp_path):
    files = {"Ola/solution.py": STUB, "Ola/old/mine.py": WINS, "Jan.py": WINS}
    held = contest(written(tmp_path / "class", files), CASES)
    assert [(each.rank, each.solver) for each in held.leaderboard] == [(1, "Jan"), (2, "Ola")]
    assert {row.solver for row in held.rows} == {"Jan", "Ola", "Ola (old/mine.py)"}
    scores = "solution.py, 0 of 2 solved; old/mine.py, 2 of 2 solved"
    assert str(held).splitlines()[1] == f"Ola: {scores}."
    assert grades(held, tmp_path)["Ola"]["all files"] == scores
    assert grades(held, tmp_path, "pl")["Ola"]["stan"] == "do rozstrzygnięcia"


@pytest.mark.parametrize(
    ("files", "rival"),
    [
        ({"o/a/Version 1/solution.py": WINS, "o/a/Version 2/solution2.py": STUB}, "Version 1"),
        ({"o_7_81_solution.py": WINS, "o_7_82_solution-1.py": STUB}, "solution (2).py"),
        ({"o.zip": zipped({"solution.py": WINS}), "o/solution.py": STUB}, "o (zip)/solution.py"),
    ],
)
def test_the_latest_version_is_graded_and_an_earlier_one_is_still_run(files, rival, tmp_path):
    held = contest(written(tmp_path / "class", files), CASES[0])
    latest, earlier = held.rows
    assert (latest.solver, latest.outcome, earlier.outcome) == ("o", "unknown", "won")
    assert rival in earlier.solver


def test_names_that_only_look_like_a_course_systems_are_kept(tmp_path):
    names = ["lab_1_2027_jan", "lab_1_2027_ola"]
    held = contest(written(tmp_path, {f"{name}.py": STUB for name in names}), CASES[0])
    assert [each.solver for each in held.leaderboard] == names


def test_nothing_in_a_zip_is_written_outside_its_copy_or_exceeds_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(submissions, "MAX_BYTES", 1_000_000)
    monkeypatch.setattr("tempfile.tempdir", str(written(tmp_path, {"a/b/keep": ""}) / "a/b"))
    outside = ["../../x", "..\\..\\x", str(tmp_path / "x"), "C:/x"]
    files = {
        "strays.zip": zipped({"solution.py": WINS, **dict.fromkeys(outside, "")}),
        "large.zip": zipped({"solution.py": WINS, "in.zip": zipped({"data": "0" * 2_000_000})}),
        "clash.zip": zipped({"solution.py": WINS, "a": "", "a/b": ""}),
    }
    rows = contest(written(tmp_path / "class", files), CASES[0]).rows
    assert [row.outcome for row in rows] == ["error", "error", "won"]
    assert rows[1].error == "Its files take more than 1 MB"
    assert list(tmp_path.rglob("x")) == []


MESSY_CELLS = [
    "from __future__ import annotations\n!pip install nothing\nimport platanina_widget as pw",
    "def search(start: Unknown): return None\ndef solve(start): return search(start)",
    "solve?",
    "display(solve(pw.deal('kwadrat', 1)))\nassert solve(None)\nimport os; os._exit(1)",
    "this is no Python (",
    "while True: pass",
    "%%time\n\n%env A=1\ndef search(start):\n    !ls\n    return pw.solvers.depth_first(start)",
    "%%bash\nexit 1",
    "input()",
]


@pytest.mark.parametrize("is_exported", [False, True])
def test_what_a_notebook_only_tries_out_costs_no_grade(is_exported, tmp_path, monkeypatch):
    monkeypatch.setattr(attempts, "_IMPORT_SECONDS", 1.5)
    folder = written(tmp_path / "class", {"Ola.ipynb": notebook(*MESSY_CELLS)})
    if is_exported:
        from nbconvert import PythonExporter

        script, _ = PythonExporter().from_filename(str(folder / "Ola.ipynb"))
        folder = written(tmp_path / "scripts", {"Ola.py": script})
    held = contest(folder, CASES, time_limit=1.5, workers=1, path=tmp_path / "kept")
    assert [row.outcome for row in held.rows] == ["won", "won"]
    for text in (str(held), str(pw.Contest.load(tmp_path / "kept"))):
        for cause in ("Assertion", "exited with code 1", "not Python", "more than 1.5 s", "magic"):
            assert cause in text
    assert is_exported or "Ola.ipynb [4], line 2: AssertionError" in str(held)


def test_a_notebook_is_not_blamed_for_trying_our_solver(tmp_path):
    cells = ["import platanina_widget as pw\npw.solvers.greedy(pw.deal('barykada', 1))", STUB]
    held = contest(written(tmp_path, {"Ola.ipynb": notebook(*cells)}), CASES[0])
    assert held.to_pandas().called_ours.tolist() == [False]


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such a name")
def test_a_name_in_a_legacy_code_page_can_be_saved(tmp_path):
    name = os.fsdecode("Żaneta".encode("cp1250"))
    held = contest(written(tmp_path / "class", {f"{name}/{name}.py": "1 / 0"}), CASES[0])
    held.to_pandas().to_csv(tmp_path / "rows.csv")
    assert [*grades(held, tmp_path)] == [*held.to_pages(tmp_path / "pages")] == ["\\udcafaneta"]


def test_a_students_page_tells_of_nobody_else(tmp_path):
    entries = {
        "<b>Ola</b>": pw.solvers.depth_first,
        "Jan/Nowak": lambda start: pw.Result("unwinnable"),
        "jan_nowak": lambda start: "t9-f",
    }
    held = contest(entries, CASES, rank_by="shortest")
    paths = held.to_pages(tmp_path / "pages", "pl")
    pages = {name: path.read_text(encoding="utf-8") for name, path in paths.items()}
    assert len({path.name.lower() for path in (tmp_path / "pages").iterdir()}) == 3
    assert " ".join(held.line("<b>Ola</b>", 1)) in pages["<b>Ola</b>"]
    assert "<b>" not in pages["<b>Ola</b>"]
    assert "a zadanie da się wygrać" in pages["Jan/Nowak"]
    assert "Nie ma kupki" in pages["jan_nowak"]
    for word in ("Ola", "Jan/Nowak", "jan_nowak"):
        assert sum(word in page for page in pages.values()) == 1
    assert [row["extra moves"] == "" for row in grades(held, tmp_path).values()] == [0, 1, 1]


def test_a_reused_rows_error_is_told_in_the_reports_language(tmp_path):
    folder = written(tmp_path / "class", {"Jan.py": "solve = lambda start: 't9-f'"})
    contest(folder, CASES[0], path=tmp_path / "kept")
    held = contest(folder, CASES[0], path=tmp_path / "kept", lang="pl")
    assert "Wiersze wzięte z pliku: 1" in str(held)
    assert "Nie ma kupki" in held.rows[0].error
    assert "There is no pile" in held.text("en")


def test_an_unfinished_grade_says_so(tmp_path):
    contest({"Ola": pw.solvers.depth_first}, CASES, path=(path := tmp_path / "kept"))
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:-1]))
    assert grades(pw.Contest.load(path), tmp_path)["Ola"]["status"] == "unfinished"


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such signals")
def test_a_stall_or_a_stray_interrupt_is_not_held_against_an_entry(tmp_path):
    def unlucky(start):
        os.kill(os.getpid(), 2)
        if not (mark := tmp_path / "has stalled").exists():
            mark.touch()
            pid = os.getpid()
            subprocess.run(f"kill -STOP {pid}; sleep 2; kill -CONT {pid}", shell=True, check=True)
        return pw.solvers.depth_first(start)

    assert contest({"a": unlucky}, CASES[0], time_limit=1.5).rows[0].outcome == "won"


@pytest.mark.parametrize(
    ("reading", "is_reused"),
    [
        ("open('own.txt').read(); os.listdir(); import decimal, xml.dom.minidom", True),
        ("import sqlite3; sqlite3.connect(OUTSIDE + '/data.db')", False),
        ("os.listdir(OUTSIDE)", False),
        ("import glob; glob.glob(OUTSIDE + '/*')", False),
        ("open(os.path.join(os.getcwd(), os.path.relpath(OUTSIDE), 'data.txt'))", False),
        ("os.system('exit')", False),
    ],
)
def test_a_row_is_not_reused_if_the_entry_looked_outside(reading, is_reused, tmp_path):
    code = f"import os\nOUTSIDE = {str(tmp_path)!r}\ndef solve(start):\n {reading}"
    written(tmp_path, {"class/a/solution.py": code, "class/a/own.txt": "", "data.txt": ""})
    held = contest(tmp_path / "class", CASES[0], path=tmp_path / "kept")
    assert held.rows[0].error is None
    row = json.loads(Path(tmp_path, "kept").read_text().splitlines()[-1])
    assert row["is_reusable"] == is_reused
