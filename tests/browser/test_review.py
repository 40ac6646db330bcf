"""A review, as a player reads it."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import show_table

SMALL = 'pw.variant("platanina", ranks=6, pile_count=4, pile_size=3), 1'


def reviewed(lab, width):
    table = show_table(lab, SMALL, width)
    lab.run('w.play(["draw"] * 36)')
    table.expect_step(36, 36)
    table.button("More").click()
    table.button("Review").click()
    table.button("Review this game").click()
    expect(table.root.locator(".pw-moments [data-kind=mistake]").first).to_be_visible(
        timeout=90_000
    )
    expect(table.root.locator(".pw-doing")).to_be_hidden(timeout=60_000)
    return table


@pytest.mark.parametrize("width", [850, 390])
def test_a_player_tries_again_sees_the_better_line_and_returns(lab, width):
    table = reviewed(lab, width)
    step = lab.value("w._table.history.review.found.moments[0].step")
    graph = table.root.get_by_role("slider", name="The chance of winning, step by step")
    graph.press("ArrowLeft")
    table.expect_step(35, 36)
    expect(table.root.locator(".pw-readout")).to_contain_text("Step 35: chance")
    table.answered()

    table.button("Try again from here").click()
    table.expect_step(step, step)
    expect(table.notice).to_contain_text("Look for")
    expect(table.root.locator(".pw-drawer")).to_be_visible(visible=width > 400)
    table.button("Back to my game").click()
    table.expect_step(35, 36)

    table.button("Show the better line").dblclick(delay=150)
    expect(table.root.locator(".pw-side-line")).to_contain_text("Your own game is kept")
    table.button("Back to my game").click()
    table.expect_step(35, 36)
    table.button("Moves").click()
    expect(table.root.locator(".pw-moves [data-kind=mistake]").first).to_contain_text("Mistake")


@pytest.mark.in_ci
def test_an_exported_page_shows_the_review(lab, browser, tmp_path):
    reviewed(lab, 850)
    lab.run(f"w.lang = 'pl'; w.to_html({str(tmp_path / 'game.html')!r})")
    with browser.new_page(offline=True) as page:
        page.goto((tmp_path / "game.html").as_uri())
        page.get_by_role("button", name="Analiza").click()
        page.get_by_text("Co było lepsze").first.click()
        expect(page.locator("details[open]")).to_contain_text("Połóż")
        page.locator(".pw-moments li > button").last.click()
        step = lab.value("w._table.history.review.found.moments[-1].step")
        expect(page.locator(".pw-counter")).to_have_text(f"{step} / 36")


@pytest.mark.in_ci
def test_the_plain_python_engine_hints_solves_and_reviews(open_notebook):
    plain = open_notebook("plain")
    plain.execute("import sys; sys.modules['numba'] = None; import platanina_widget as pw")
    table = show_table(plain, "pw.miniature('nowomodny', ranks=3), 133")
    table.button("Hint").click()
    expect(table.notice).to_contain_text("Hint: ")
    expect(table.root.locator(".pw-warning")).to_contain_text("Numba is not available")
    plain.execute("w.speed = 64")
    table.button("Solve").click()
    expect(table.root.locator(".pw-ending")).to_contain_text("It came out!")
    table.button("Review").click()
    expect(table.root.locator(".pw-drawer")).to_contain_text("there are no chances")
    expect(table.root.locator(".pw-drawer")).to_contain_text("The game was won.")
    assert plain.errors == []
    plain.page.close()
