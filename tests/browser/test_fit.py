"""The table in a small window, and playing with one click."""

import pytest
from playwright.sync_api import expect

import platanina_widget as pw
from tests.browser.table import Table, show_table


@pytest.fixture
def resize(lab):
    before = lab.page.viewport_size
    yield lambda width, height: lab.page.set_viewport_size({"width": width, "height": height})
    lab.page.set_viewport_size(before)


@pytest.mark.in_ci
def test_every_game_fits_a_laptop_with_its_cell_and_a_notice(lab, resize):
    resize(1366, 768)
    table = Table(lab.show("w = pw.Solitaire(lang='pl')\nw").locator(".pw-table"))
    for name in pw.VARIANTS:
        lab.execute(f"w.new_deal({name!r}, 1)")
        table.at_rest()
        height = table.root.bounding_box()["height"]
        table.drag("t1", "s")
        expect(table.notice).not_to_be_empty()
        expect(lab.cell(0)).to_be_in_viewport(ratio=0.99)
        table.button("Ukryj komunikat").click()
        assert table.root.bounding_box()["height"] == height


def test_a_phone_in_full_screen_shows_all_eighteen_piles(lab):
    table = show_table(lab, "'nowomodny', 1")
    table.button("Full screen").click()
    padding = "0 calc(100vw - 390px) calc(100vh - 720px) 0"
    table.root.evaluate("(root, padding) => { root.style.padding = padding; }", padding)
    expect(table.root.locator(".pw-felt[data-layout=narrow]")).to_be_visible()
    pile, felt = table.stack("t18").bounding_box(), table.root.locator(".pw-felt").bounding_box()
    assert pile["y"] + pile["height"] < felt["y"] + felt["height"] < 720
    table.button("Exit full screen").click()


def test_one_click_sends_a_card_to_its_one_place_and_else_picks_it(lab):
    piles = ["KS AC", "KD 5S", "6H", "6H", "KC 9S", "TD", "TH", "QH"]
    rules = "pw.variant('nowomodny', pile_count=8)"
    table = show_table(lab, f"pw.Position.build({rules}, piles={piles}), one_click=True")
    table.stack("t1").dblclick(position={"x": 20, "y": 50})
    table.answered()
    table.click("t2")
    table.answered()
    table.click("t5")
    assert sorted(table.targets()) == ["t6", "t7"]
    table.click("t7")
    table.answered()
    assert lab.value("' '.join(w.moves)") == "t1-f t2-t3 t5-t7"


@pytest.mark.parametrize("name", ["krakowski", "barykada"])
def test_the_cards_take_the_whole_height_beside_the_side_panel(lab, name):
    table = show_table(lab, f"{name!r}, 1")
    table.button("More").click()
    table.root.evaluate("() => new Promise(done => setTimeout(done, 100))")
    felt, cards = (table.root.locator(it).bounding_box() for it in (".pw-felt", ".pw-surface"))
    assert cards["height"] == pytest.approx(felt["height"], abs=2)
    table.play(move := pw.deal(name, 1).legal_moves()[0])
    assert lab.value("str(w.moves[0])") == move
