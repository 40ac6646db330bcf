"""The JupyterLite site, built by its documented command and used with no outside requests."""

import contextlib
import json
import os
import re
import subprocess

import nbformat
import pytest
from playwright.sync_api import expect

import platanina_widget as pw
from tests.browser.conftest import VIEWPORT
from tests.browser.lab import PANEL, CellError, Lab
from tests.browser.servers import serve_nginx, write_notebook
from tests.browser.table import Table, show_table
from tests.browser.test_hosts import SMALL_DEAL, use_explorer
from tests.cases import ROOT
from tests.pyodide import call_in_pyodide

pytestmark = pytest.mark.in_ci

BUILD = ["uv", "run", "--quiet", ROOT / "tools/build_site.py"]
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
HARD_DEAL = "'platanina', 29"  # It is unknown after 16 million positions.


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    home = tmp_path_factory.mktemp("lite")
    write_notebook(home / "Własny zeszyt.ipynb")
    write_notebook(home / "lesson.ipynb", ["import platanina_widget as pw; pw.Solitaire(seed=1)"])
    own = [home / "Własny zeszyt.ipynb", home / "lesson.ipynb"]
    subprocess.run([*BUILD, home / "site", *own], check=True)
    # A browser trusts its copy of a file for a tenth of the file's age.
    for path in (home / "site").rglob("*"):
        os.utime(path, (1e9, 1e9))
    return home / "site"


@pytest.fixture(scope="module")
def lite(browser, site):
    server = serve_nginx(site.parent, site)
    with server as address, browser.new_context(viewport=VIEWPORT) as context:
        outside = []

        def block(route):
            outside.append(route.request.url)
            route.abort()

        context.route(lambda url: url.startswith("http") and not url.startswith(address), block)
        lab = Lab(context.new_page(), f"{address}/lab/index.html?path=Własny zeszyt.ipynb")
        lab.execute("import platanina_widget as pw")
        lab.site = address
        yield lab
        # A browser looks for an icon at the top of any server.
        assert [url for url in outside if not url.endswith("/favicon.ico")] == []


@pytest.fixture
def lab(lite):
    lite.clear()
    return lite


def engine_facts(seeds):
    """What the engine makes of some deals of each game."""
    facts = [pw.engine()]
    for deal in (pw.deal(name, seed) for name in pw.VARIANTS for seed in seeds):
        solved = pw.solve(deal, time_limit=None, node_limit=150_000)
        played = pw.fair_player(deal, effort=0.1)
        for result in (solved, played):
            lines = [" ".join(result.moves), " ".join(result.furthest)]
            facts.append([result.verdict, result.nodes, result.reason, *lines])
        game = pw.Game.from_position(deal)
        game.play(played.moves[:30])
        chances = [each.chance for each in pw.rate_moves(game.position, time_limit=0)]
        facts.append([str(pw.hint(game.position)), pw.chance_of_winning(deal).value, chances])
        traced = pw.solve(deal, time_limit=None, node_limit=300, trace=True).trace
        facts.append([repr(node[:-1]) for node in traced])  # All but the seconds.
    return facts


def test_the_engine_gives_the_native_results(site):
    seeds = [5101, 5102, 5103]
    native = engine_facts(seeds)
    assert call_in_pyodide(site, engine_facts, seeds) == native
    assert native[0] == "compiled"
    assert {each[0] for each in native[1::4]} == {"winnable", "unwinnable", "unknown"}


def edge_cases():
    import numpy as np

    from platanina_widget.solver.engines import engine_for
    from platanina_widget.solver.kernel.board import BOARD
    from platanina_widget.solver.kernel.rules import encode_rules
    from platanina_widget.solver.kernel.shorten import remove_detours

    start, errors = pw.deal("platanina", 1), []
    for line in (np.zeros(2, np.int32), np.zeros(4, np.int64)[::2], [0, 0]):
        try:
            remove_detours(encode_rules(start.rules), np.zeros(2, BOARD), line, np.zeros(9, "i8"))
        except TypeError as error:
            errors.append(type(error).__name__)
    engine = engine_for(start.rules)
    return [
        errors,
        pw.solve(start, workers=2, time_limit=None).verdict,
        pw.solve(pw.deal("czworobok(spaces=any_card, pile_count=3)", 1), node_limit=10**12).verdict,
        engine.run(engine.count_positions([start], 1000)) > 1000,
    ]


def test_a_wrong_argument_is_an_error_and_large_limits_are_none(site):
    errors, *rest = call_in_pyodide(site, edge_cases)
    assert (errors, rest) == (["TypeError"] * 3, ["winnable", "unwinnable", True])


def test_a_drag_and_a_hint_and_a_reload_that_keeps_the_game(lab):
    table = show_table(lab, "'platanina', 1")
    table.play("t4-f")
    table.play("draw")
    table.button("Hint").click()
    expect(table.notice).to_contain_text("Hint: ")
    expect(table.root.locator(".pw-warning")).to_have_text("")
    assert lab.value("pw.engine(), len(pw.saved_games())") == ("compiled", 1)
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


def test_a_link_opens_a_table_with_no_cell_to_run(lite):
    with lite.page.context.new_page() as page:
        page.goto(f"{lite.site}/play.html")
        expect(page.locator(".pw-window")).to_be_visible(timeout=90_000)
        table = Table(page.locator(".pw-window"))
        table.root.get_by_label("Game", exact=True).select_option("limited")
        table.answered()
        table.play("draw")
        # The game is written once the player pauses, to a drive that the notebook shares.
        lite.execute(
            "import asyncio\n"
            "while 'limited' not in [each.rules.name for each in pw.saved_games()]:\n"
            "    await asyncio.sleep(0.2)"
        )
        page.reload()
        expect(table.counter).to_have_text("1 / 1", timeout=90_000)
        expect(table.root.get_by_label("Game", exact=True)).to_have_value("limited")
        for _ in range(12):
            page.keyboard.press("d")
        table.answered()
        page.reload()
        expect(table.counter).to_have_text("13 / 13", timeout=90_000)


def test_a_link_opens_its_game_or_puzzle_in_the_browsers_language(lite, browser):
    game, puzzle = pw.Game("kwadrat", 7), pw.puzzles("barykada")[7]
    game.play("draw draw draw")
    game.undo()
    with browser.new_context(locale="pl-PL") as context:
        page = context.new_page()
        page.goto(f"{lite.site}/play.html#{game.to_text()}")
        expect(page.locator("#pw-cover img")).to_be_visible()
        expect(page.locator("#pw-cover")).to_contain_text(re.compile("Pobieranie|Uruchamianie"))
        table = Table(page.locator(".pw-window"))
        expect(table.counter).to_have_text("2 / 3", timeout=90_000)
        table.button("Więcej").click()
        table.button("Udostępnij").click()
        link = table.root.locator("input.pw-shared-line")
        expect(link).to_have_value(f"{lite.site}/play.html#{game.to_text()}")
        page.evaluate("line => { location.hash = line; }", game.to_text()[:-9])
        expect(table.notice).to_contain_text("ucięty")
        expect(table.counter).to_have_text("2 / 3")
        page.evaluate("line => { location.hash = line; }", puzzle.to_text())
        expect(table.root.locator(".pw-task")).to_contain_text(puzzle.text("pl"))
        expect(link).to_have_value(re.compile(puzzle.to_text()))


def test_a_failed_download_is_told(lite, browser):
    with browser.new_context(service_workers="block") as context:
        context.route("**/python_stdlib.zip", lambda route: route.fulfill(status=404))
        page = context.new_page()
        page.goto(f"{lite.site}/play.html")
        expect(page.locator("#pw-cover")).to_contain_text(re.compile("Loading failed.*stdlib"))


def test_an_updated_site_loads_and_offers_its_newer_lesson(lite, site, browser):
    with browser.new_context(viewport=VIEWPORT) as context:
        lab = Lab(context.new_page(), f"{lite.site}/lab/index.html?path=lesson.ipynb")
        lab.command("notebook:run-all-cells")
        expect(lab.page.locator(".pw-table")).to_be_visible(timeout=90_000)
        expect(lab.page.locator(".pw-still")).to_be_hidden()
        lab.run("'my own work'")
        lab.page.evaluate(f"() => {PANEL}.context.save()")
        lab.page.close()

        with as_if_rebuilt(site):
            lab = Lab(context.new_page(), f"{lite.site}/lab/index.html?path=lesson.ipynb")
            expect(lab.page.locator(".pw-still")).to_contain_text("Run the cell")
            expect(lab.page.get_by_text("Loading widget")).to_be_hidden()
            lab.page.get_by_role("button", name="Take it, and keep mine as a copy").click()
            expect(lab.page.get_by_text("kept as lesson (copy).ipynb")).to_be_visible()
            expect(lab.page.locator(".jp-Notebook")).to_contain_text("corrected")
            lab.execute("import platanina_widget")
            assert lab.value("'my own work' in open('lesson (copy).ipynb').read()")


@contextlib.contextmanager
def as_if_rebuilt(site):
    """With a corrected lesson, and with the packages in a new folder."""
    settings, lesson = site / "jupyter-lite.json", site / "files/lesson.ipynb"
    old, new = next(site.glob("static/pyodide-*")), site / "static/pyodide-new"
    before = settings.read_text()
    edition = json.loads(before)["jupyter-config-data"]["plataninaEditions"][lesson.name]
    lesson.write_text(lesson.read_text().replace(edition, "new").replace("seed=1", "'corrected'"))
    settings.write_text(before.replace(edition, "new").replace(old.name, new.name))
    old.rename(new)
    try:
        yield
    finally:
        new.rename(old)
        settings.write_text(before)


def test_without_a_service_worker_the_table_says_that_nothing_is_saved(lite, browser):
    with browser.new_page() as page:
        # As on plain http, at any address but this machine's own.
        page.add_init_script("delete Navigator.prototype.serviceWorker")
        page.goto(f"{lite.site}/play.html")
        expect(page.locator(".pw-warning")).to_contain_text("not being saved", timeout=90_000)


def test_a_move_is_answered_before_any_file_is_touched(lab):
    table = show_table(lab, "'kwadrat', 2")
    lab.execute(
        "import sys; pw.statistics(); events = []; on_files = ('open', 'os.mkdir', 'os.scandir');"
        "sys.addaudithook(lambda name, args: name in on_files and 'kept_games' in str(args[0])"
        " and events.append('file'));"
        "w.observe(lambda _: events.append('answer'), '_state')"
    )
    table.play("draw")
    table.expect_step(1, 1)
    lab.execute("import asyncio\nwhile 'file' not in events: await asyncio.sleep(0.1)")
    assert lab.value("events[0], pw.saved_games()[0].moves == ('draw',)") == ("answer", True)


def test_solve_shows_its_progress_and_is_cancelled(lab):
    table = show_table(lab, HARD_DEAL)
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
    table = show_table(lab, f"{HARD_DEAL}, show_winnable=True")
    outlook = table.root.locator(".pw-outlook")
    lab.execute(
        "seen = set(); w.observe(lambda change:"
        " seen.add((change.new['step'], change.new['outlook']['verdict'])), '_state')"
    )
    for step in (1, 2):
        table.play("draw")
        table.expect_step(step, step)
    expect(outlook).to_have_attribute("data-verdict", "unknown")
    assert lab.value("{(1, 'checking'), (2, 'checking')} <= seen")


def test_a_deal_of_a_level_is_found(lab):
    table = show_table(lab, "'kwadrat', 1")
    table.button("Deal me a winnable game").click()
    table.button("Easy").click()
    expect(table.notice).to_contain_text(re.compile("easy", re.IGNORECASE))


def test_a_review_has_chances_and_mistakes(lab):
    table = show_table(lab, "pw.variant('platanina', ranks=6, pile_count=4, pile_size=3), 1")
    lab.execute("w.play(['draw'] * 20)")
    table.expect_step(20, 20)
    table.button("More").click()
    table.button("Review").click()
    table.button("Review").click()
    table.button("Review this game").click()
    expect(table.button("Try again from here")).to_be_visible()
    expect(table.root.get_by_text(re.compile(r"about \d+%")).first).to_be_visible()


def test_a_trace_is_explored(lab):
    use_explorer(lab.show(f"pw.TraceExplorer(pw.solve({SMALL_DEAL}, trace=True))"))


def test_a_search_is_checked(lab):
    output = lab.show(f"pw.TraceExplorer(pw.solvers.depth_first({SMALL_DEAL}, trace=True))")
    output.get_by_role("button", name="Check this search").click()
    expect(output).to_contain_text("of the work went into positions")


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
def test_a_lesson_is_there_and_runs(lab, lesson):
    lab.page.evaluate(f"path => {PANEL}.context._manager.contents.get(path)", lesson.name)
    for cell in nbformat.read(lesson, as_version=4).cells:
        if cell.cell_type == "code":
            assert "Warning" not in lab.execute(cell.source)
    lab.execute("pw.set_language('en')")


def test_the_gymnasium_environment_runs(lab):
    lab.execute(
        "import gymnasium\n"
        "env = gymnasium.make('platanina_widget.environment:Platanina-v0')\n"
        "_, info = env.reset(seed=1)"
    )
    assert lab.value("bool(env.step(info['action_mask'].argmax())[-1]['is_legal'])")


def test_a_restart_stops_a_survey_and_its_file_keeps_the_finished_deals(lab):
    lab.start("pw.survey('kwadrat', 100_000, path='long.jsonl')")
    expect(lab.page.get_by_text(re.compile(r"[1-9]\d+/100000")).first).to_be_visible()
    lab.restart_kernel()
    lab.execute("import platanina_widget as pw")
    assert 10 <= lab.value("len(pw.Survey.load('long.jsonl'))") < 100_000


def test_a_browser_that_cannot_load_the_engine_falls_back_and_the_table_says_so(lab):
    lab.restart_kernel()
    lab.execute("import platanina_widget as pw")
    lab.execute("pw.solver.kernel.support.WASM_FILE.write_bytes(b'\\0asm, but damaged')")
    table = show_table(lab, "'platanina', 1")
    table.button("Hint").click()
    expect(table.notice).to_contain_text("Hint: ")
    expect(table.root.locator(".pw-warning")).to_contain_text("This browser cannot load")
    assert "This browser cannot load" in lab.execute(f"found = pw.solve({SMALL_DEAL})")
    assert lab.value("pw.engine(), found.verdict") == ("python", "winnable")
    lab.restart_kernel()
    lab.execute("import platanina_widget as pw")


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
