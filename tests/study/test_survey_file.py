"""What a survey keeps in its file, and what may befall that file."""

import json
import os
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

import platanina_widget as pw
from tests.cases import DATA
from tests.study.surveys import (
    GAMES,
    ONE_PASS,
    TWO_PASSES,
    from_cell,
    survey,
    until,
)


def verdicts(found):
    return found.to_pandas()[["variant", "seed", "verdict"]].to_numpy().tolist()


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
