"""The cards take the whole screen or window."""

from playwright.sync_api import expect

import platanina_widget as pw
from tests.browser.table import Table


def cards_box(table):
    return table.root.locator(".pw-cards").bounding_box()


def test_the_cards_fill_the_screen_and_the_drawer_stands_beside_them(lab):
    usual = lab.page.viewport_size
    lab.page.set_viewport_size({"width": 1920, "height": 1080})
    try:
        table = Table(lab.show("w = pw.Solitaire('nowomodny', 1); w").locator(".pw-table"))
        table.button("Full screen").click()
        lab.page.wait_for_function("document.querySelector('.pw-cards').clientWidth > 1400")
        table.button("Rules").click()
        table.play("t1-f")
        table.drag("t4", "t5")
        expect(table.notice).to_contain_text("cannot go on")
        cards, drawer = cards_box(table), table.root.locator(".pw-drawer").bounding_box()
        assert cards["width"] > 1400
        assert cards["x"] + cards["width"] <= drawer["x"]
        assert cards["y"] + cards["height"] <= 1080 - 80
        table.button("Exit full screen").click()
        expect(table.button("Full screen")).to_be_visible()
    finally:
        lab.page.set_viewport_size(usual)
    lab.execute("w.layout.width = '850px'")
    lab.page.wait_for_function("document.querySelector('.pw-cards').clientWidth < 600")
    cards, drawer = cards_box(table), table.root.locator(".pw-drawer").bounding_box()
    assert cards["x"] + cards["width"] <= drawer["x"] + 1
    expect(table.root.locator(".pw-felt")).to_have_attribute("data-layout", "wide")


def test_an_exported_page_fills_its_window_and_escape_closes_its_drawer(browser, tmp_path):
    pw.Solitaire("nowomodny", 1).to_html(tmp_path / "game.html")
    with browser.new_page(viewport={"width": 1920, "height": 1080}) as page:
        page.goto((tmp_path / "game.html").as_uri())
        table = Table(page.locator(".pw-table"))
        assert cards_box(table)["width"] > 1400
        assert page.evaluate("document.documentElement.scrollHeight") == 1080
        table.button("Rules").click()
        page.keyboard.press("Escape")
        expect(table.root.locator(".pw-drawer")).to_be_hidden()
