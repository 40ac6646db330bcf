"""The JupyterLite site, built by its documented command and used with no outside requests."""

import subprocess

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.conftest import VIEWPORT
from tests.browser.lab import PANEL, CellError, Lab
from tests.browser.servers import serve, write_notebook
from tests.browser.table import show_table
from tests.browser.test_hosts import SMALL_DEAL, use_explorer
from tests.cases import ROOT

pytestmark = pytest.mark.installs

BUILD = ["uv", "run", "--quiet", ROOT / "tools/build_site.py"]
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
ONLINE_ONLY = ("import pandas", "import matplotlib")


@pytest.fixture(scope="module")
def lite(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("lite")
    write_notebook(home / "Własny zeszyt.ipynb")
    subprocess.run([*BUILD, home / "site", home / "Własny zeszyt.ipynb"], check=True)
    arguments = ["http.server", "--bind=127.0.0.1", "--directory=site", "{port}"]
    with serve(home, arguments) as address, browser.new_context(viewport=VIEWPORT) as context:
        outside = []

        def block(route):
            outside.append(route.request.url)
            route.abort()

        context.route(lambda url: url.startswith("http") and not url.startswith(address), block)
        lab = Lab(context.new_page(), f"{address}/lab/index.html?path=Własny zeszyt.ipynb")
        lab.execute("import platanina_widget as pw")
        yield lab
        assert outside == []


@pytest.fixture
def lab(lite):
    lite.clear()
    return lite


def test_a_drag_and_a_hint_and_a_reload_that_keeps_the_game(lab):
    table = show_table(lab, "'platanina', 1")
    table.play("t4-f")
    table.play("draw")
    table.button("Hint").click()
    expect(table.notice).to_contain_text("Hint: ")
    expect(table.root.locator(".pw-warning")).to_contain_text("Numba is not available here")
    lab.clear()
    lab.reload()
    lab.execute("import platanina_widget as pw")
    again = show_table(lab, "'platanina', 1")
    again.button("Continue that game").click()
    again.expect_step(2, 2)
    assert lab.value("w.moves == ('t4-f', 'draw'), pw.statistics()['platanina'].played") == (
        True,
        1,
    )


def test_solve_shows_its_progress_and_is_cancelled(lab):
    table = show_table(lab, "'czworobok', 1")
    table.button("Solve").click()
    progress = table.root.locator(".pw-search")
    expect(progress).to_contain_text(",")  # Thousands of positions.
    expect(table.root.locator(".pw-silence > span")).to_have_text("")
    table.button("Cancel").click()
    expect(table.root.get_by_role("button", name="Cancel")).to_have_count(0)
    expect(table.notice).to_have_text("")
    table.play("draw")
    table.expect_step(1, 1)


def test_moves_go_on_while_the_outlook_is_sought(lab):
    table = show_table(lab, "'czworobok', 1, show_winnable=True")
    outlook = table.root.locator(".pw-outlook")
    for step in (1, 2):
        table.play("draw")
        table.expect_step(step, step)
        expect(outlook).to_have_attribute("data-verdict", "checking")
    expect(outlook).to_have_attribute("data-verdict", "unknown")


def test_a_winnable_deal_is_found(lab):
    table = show_table(lab, "pw.miniature('kwadrat'), 1")
    table.button("More").click()
    table.button("Any").click()
    expect(table.notice).to_contain_text("can be won")


def test_a_review_gives_its_proofs_and_says_what_it_lacks(lab):
    table = show_table(lab, SMALL_DEAL)
    table.button("More").click()
    table.button("Review").click()
    expect(table.root.get_by_text("A review shows where")).to_be_visible()
    table.button("Review this game").click()
    expect(table.root.get_by_text("so there are no chances")).to_be_visible()


def test_a_trace_is_explored(lab):
    use_explorer(lab.show(f"pw.TraceExplorer(pw.solve({SMALL_DEAL}, trace=True))"))


def test_a_survey_runs_without_warnings_and_declines_workers(lab):
    call = "pw.survey(pw.miniature('kwadrat', 3), 3"
    assert "Warning" not in lab.run(f"{call})")
    with pytest.raises(CellError, match="workers=2 needs worker processes"):
        lab.run(f"{call}, workers=2)")


def test_a_contest_stops_a_search_and_says_that_its_limits_are_soft(lab):
    entries = "{'deep': pw.solvers.depth_first, 'endless': pw.solvers.breadth_first}"
    lab.execute(f"held = pw.contest({entries}, {SMALL_DEAL}, time_limit=0.5, path='held.jsonl')")
    assert lab.value("[row.outcome for row in held.rows]") == ["won", "timeout"]
    assert "has no processes" in lab.value("str(held)")


@pytest.mark.parametrize(
    "lesson",
    [LESSONS[0], *(pytest.param(each, marks=pytest.mark.slow) for each in LESSONS[1:])],
    ids=lambda path: path.stem,
)
def test_a_lesson_is_there_and_runs_but_for_pandas_and_charts(lab, lesson):
    lab.page.evaluate(f"path => {PANEL}.context._manager.contents.get(path)", lesson.name)
    for cell in nbformat.read(lesson, as_version=4).cells:
        if cell.cell_type == "code" and not any(each in cell.source for each in ONLINE_ONLY):
            assert "Warning" not in lab.execute(cell.source)
    lab.execute("pw.set_language('en')")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["."], "holds other things than a site"),
        (["site", "missing.ipynb"], "missing.ipynb does not exist"),
        (["site", "notes.ipynb"], "notes.ipynb is not a notebook"),
        (["site", "."], "must not lie inside one another"),
    ],
)
def test_a_build_that_could_lose_files_is_refused(tmp_path, arguments, cause):
    (tmp_path / "notes.ipynb").touch()
    done = subprocess.run([*BUILD, *arguments], cwd=tmp_path, capture_output=True, text=True)
    assert cause in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["notes.ipynb"]
