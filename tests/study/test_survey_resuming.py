"""A file is resumed only by the solver that wrote it."""

import os
import random
import shutil
import subprocess
import sys
import threading
from functools import partial, wraps

import pytest

import platanina_widget as pw
from tests.cases import DATA
from tests.release import record
from tests.study.surveys import (
    CELL,
    ONE_PASS,
    TWO_PASSES,
    from_cell,
    survey,
    weighted,
)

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
@pytest.mark.in_ci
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
