"""What can be taken out of a notebook: a line, a page of tables, and the notebook as HTML."""

import nbformat
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from playwright.sync_api import expect

import platanina_widget as pw
from tests.browser.lab import watch_errors
from tests.browser.table import show_table


def test_a_line_is_shown_and_a_pasted_one_is_opened(lab):
    table = show_table(lab, "'platanina', 1")
    expect(lab.page.locator(".pw-still")).to_be_hidden()
    table.play("draw")
    table.button("More").click()
    table.button("Share").click()
    expect(table.root.locator("input.pw-shared-line")).to_have_value(lab.value("w.game.to_text()"))
    table.button("Copy the line").click()
    expect(table.root.locator(".pw-drawer [role=status]")).not_to_be_empty()
    table.root.locator("textarea").press_sequentially(pw.Game("kwadrat", 9).to_text())
    table.button("Open it").click()
    table.expect_to_show(pw.deal("kwadrat", 9))
    assert lab.value("w.n_steps") == 0


def test_tables_side_by_side_replay_offline_under_one_timeline(browser, tmp_path):
    both = pw.SideBySide("platanina", "kwadrat", seed=1)
    both.play(["draw"] * 68, "recycle draw")
    both.to_html(tmp_path / "both.html")
    with browser.new_page(offline=True) as page:
        errors = watch_errors(page)
        page.goto((tmp_path / "both.html").as_uri())
        expect(page.locator(".pw-replay > p")).to_contain_text("The tables part at move 69")
        page.get_by_role("button", name="Last").click()
        for table, step in zip(page.locator(".pw-tile").all(), (68, 70), strict=True):
            table.get_by_role("button", name="Moves").click()
            expect(table.locator("[aria-current] small")).to_have_text(f"{step}")
        assert errors == []


@pytest.mark.in_ci
def test_an_exported_notebook_shows_each_widget_with_no_network(browser, tmp_path):
    sources = [
        "import platanina_widget as pw\nw = pw.Solitaire(seed=1)\nw",
        "pw.TraceExplorer(pw.solvers.greedy(w.position, trace=True))",
        "pw.SideBySide('platanina', 'kwadrat', seed=1)",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    (tmp_path / "all.html").write_text(HTMLExporter().from_notebook_node(notebook)[0], "utf-8")
    with browser.new_page(offline=True) as page:
        page.goto((tmp_path / "all.html").as_uri())
        pictures = page.locator(".pw-still img:visible")
        assert [each.evaluate("it => it.naturalWidth > 99") for each in pictures.all()] == [
            True
        ] * 3
