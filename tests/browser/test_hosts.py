"""Each widget in each of the other notebook hosts."""

import pytest
from playwright.sync_api import expect

import platanina_widget as pw
from tests.browser.lab import Lab, watch_errors
from tests.browser.servers import TIMEOUT_S, serve, serve_jupyter, write_notebook
from tests.browser.table import Table, show_table

pytestmark = pytest.mark.in_ci

SMALL_DEAL = "pw.deal(pw.miniature('nowomodny', 3), 87)"
EXPLORER = f"pw.TraceExplorer(pw.solvers.depth_first({SMALL_DEAL}, trace=True))"
SIDE_BY_SIDE = "pw.SideBySide('platanina', 'cierpliwosc', seed=1)"

VOILA_CELL = """
import ipywidgets, platanina_widget as pw
w, label = pw.Solitaire("platanina", 1), ipywidgets.Label()
w.observe(lambda change: setattr(label, "value", f"Python is at {change.new}"), "step")
ipywidgets.VBox([label, w])
"""

MARIMO_APP = f"""
import marimo
app = marimo.App(width="full")

@app.cell
def _():
    import marimo as mo, platanina_widget as pw
    w = mo.ui.anywidget(pw.Solitaire("platanina", 1))
    w
    return mo, pw, w

@app.cell
def _(mo, w):
    mo.md(f"Python is at {{w.game.step}}")
    return

@app.cell
def _(pw):
    {EXPLORER}
    return

@app.cell
def _(pw):
    {SIDE_BY_SIDE}
    return
"""


@pytest.fixture
def page(browser):
    opened = browser.new_page(viewport={"width": 1100, "height": 900})
    yield opened
    opened.close()


def play_a_little(table):
    game = pw.Game("platanina", 1)
    for move in ("t4-f", "draw", "t3-t5"):
        table.play(move)
        game.play(move)
    table.page.keyboard.press("z")
    table.expect_to_show(game.position_at(2))
    table.drag("t1", "t2")
    expect(table.notice).to_contain_text("5♠ cannot go on 3♠")
    table.button("Hint").click()
    expect(table.notice).to_contain_text("Hint: ", timeout=TIMEOUT_S * 1000)


def use_explorer(output):
    """Walk to the win, and open a game there."""
    output.locator(".pw-trace-tree").press("End")
    output.get_by_role("button", name="Play from here").click()
    table = Table(output.locator(".pw-trace-game-seat .pw-table"))
    expect(table.root.locator(".pw-ending")).to_contain_text("It came out!")
    table.button("Undo").click()
    expect(table.button("Finish")).to_be_visible()
    output.get_by_role("button", name="Close the game").click()
    expect(table.root).to_have_count(0)


def use_side_by_side(output):
    tables = output.locator(".pw-table:has(.pw-title)")
    expect(tables).to_have_count(2)
    left, right = map(Table, tables.all())
    assert right.root.bounding_box()["width"] < 0.6 * right.page.viewport_size["width"]
    right.play("draw")
    left.expect_to_show(pw.deal("platanina", 1).after("draw"))
    output.get_by_role("button", name="King foundations").click()
    expect(output.get_by_text("The tables part at move 1 (K♥")).to_be_visible()
    output.get_by_role("button", name="Back to deal 1").click()
    left.expect_step(1, 1)


def play_on_page(page, address):
    errors = watch_errors(page, console=False)
    page.goto(address, timeout=TIMEOUT_S * 1000)
    page.locator(".pw-table").nth(2).wait_for(timeout=TIMEOUT_S * 1000)
    play_a_little(Table(page.locator(".pw-table").first))
    expect(page.get_by_text("Python is at 2")).to_be_visible()
    use_explorer(page)
    use_side_by_side(page)
    assert errors == []


def expect_a_fresh_table_for_the_next_visitor(page, home):
    with page.context.browser.new_page() as other:
        other.goto(page.url, timeout=TIMEOUT_S * 1000)
        Table(other.locator(".pw-table").first).expect_step(0, 0)
        expect(other.get_by_role("button", name="Continue")).to_have_count(0)
    assert not (home / "PLATANINA_HOME").exists()


def test_notebook_7(page, tmp_path):
    write_notebook(tmp_path / "game.ipynb")
    with serve_jupyter(tmp_path, "notebook") as address_of:
        notebook = Lab(page, address_of("game.ipynb"))
        notebook.reset()
        play_a_little(show_table(notebook, "'platanina', 1"))
        assert (notebook.value("w.step"), notebook.cell_count()) == (2, 1)
        use_explorer(notebook.show(EXPLORER))
        use_side_by_side(notebook.show(SIDE_BY_SIDE))


def test_voila(page, tmp_path):
    write_notebook(tmp_path / "game.ipynb", [VOILA_CELL, EXPLORER, SIDE_BY_SIDE])
    arguments = ["voila", "--no-browser", "--Voila.ip=127.0.0.1", "--port={port}"]
    with serve(tmp_path, arguments) as address:
        play_on_page(page, f"{address}/voila/render/game.ipynb")
        expect_a_fresh_table_for_the_next_visitor(page, tmp_path)


def test_marimo(page, tmp_path):
    (tmp_path / "game.py").write_text(MARIMO_APP, encoding="utf-8")
    arguments = ["marimo", "run", "game.py", "--headless", "--host=127.0.0.1", "--port={port}"]
    quiet = {"MARIMO_SKIP_UPDATE_CHECK": "1", "XDG_CONFIG_HOME": str(tmp_path)}
    with serve(tmp_path, arguments, "/health", **quiet) as address:
        play_on_page(page, address)
        expect_a_fresh_table_for_the_next_visitor(page, tmp_path)
