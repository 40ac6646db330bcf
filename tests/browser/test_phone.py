"""The table on a phone: swipes scroll, and no label is cut off."""

import pytest
from playwright.sync_api import expect

import platanina_widget as pw
from tests.browser.table import Table, show_table

# The labels that spill out of their control, or out of the table.
CUT_OFF = """root => {
    const frame = root.getBoundingClientRect();
    const pen = document.createElement("canvas").getContext("2d");
    return [...root.querySelectorAll(".pw-button, select, label, span, dt, dd, p")].filter(node => {
        if (!node.checkVisibility() || node.closest(".pw-unseen, .pw-stack")) return false;
        const box = node.getBoundingClientRect();
        const holder = (node.closest(".pw-tools") ?? root).getBoundingClientRect();
        const spills = box.left < holder.left - 1
            || box.right > Math.min(holder.right, frame.right) + 1;
        pen.font = getComputedStyle(node).font;
        const needs = node.selectedOptions
            ? pen.measureText(node.selectedOptions[0]?.text).width + 28 : node.scrollWidth;
        return (node.clientWidth && needs > node.clientWidth + 1)
            || (spills && getComputedStyle(node.parentNode).overflowX !== "auto");
    }).map(node => node.selectedOptions?.[0].text ?? node.textContent);
}"""


@pytest.fixture(scope="module")
def phone(open_notebook):
    viewport = {"width": 390, "height": 720}
    lab = open_notebook("small", viewport=viewport, has_touch=True, is_mobile=True)
    if not lab.page.evaluate("jupyterapp.shell.leftCollapsed"):
        lab.command("application:toggle-left-area")
    yield lab
    lab.page.close()


def swipe_up(page, x, y, distance):
    finger = page.context.new_cdp_session(page)
    finger.send(
        "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    )
    # It rests at the end, so that the page does not glide on.
    for step in [*range(1, 11), *[10] * 5]:
        point = {"x": x, "y": y - distance * step / 10}
        finger.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [point]})
        page.wait_for_timeout(30)
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize("start", ["felt", "covered card", "another top card"])
@pytest.mark.in_ci
def test_the_first_swipe_scrolls_and_keeps_the_picked_card(phone, start):
    phone.reset()
    position = "pw.Position.build('nowomodny', piles=[*PILES, '9S'], stock='8H')"
    phone.execute("PILES = pw.deal('nowomodny', 1).piles[:12] + ((),) * 5")
    table = Table(phone.show(f"w = pw.Solitaire({position}); w").locator(".pw-table"))
    table.stack("s").evaluate("stock => stock.scrollIntoView({ block: 'start' })")
    phone.page.touchscreen.tap(*table.point("s"))
    expect(table.stack("s")).to_have_attribute("aria-pressed", "true")
    box = table.stack("t9").bounding_box()
    heights = {"felt": box["height"] + 25, "covered card": 5, "another top card": box["height"] - 9}
    swipe_up(phone.page, box["x"] + 10, box["y"] + heights[start], 250)
    assert table.stack("t9").bounding_box()["y"] < box["y"] - 100
    table.stack("t18").tap()
    table.expect_step(1, 1)
    assert phone.value("str(w.moves[0])") == "s-t18"


@pytest.mark.in_ci
def test_the_first_swipe_on_an_untouched_table_scrolls(phone):
    phone.reset()
    table = Table(phone.show("pw.Solitaire('nowomodny', 1)").locator(".pw-table"))
    phone.run("next_cell = 1")
    table.stack("s").evaluate("stock => stock.scrollIntoView({ block: 'start' })")
    box = table.stack("t9").bounding_box()
    swipe_up(phone.page, box["x"] + 10, box["y"] + box["height"] + 25, 200)
    assert table.stack("t9").bounding_box()["y"] < box["y"] - 100


@pytest.mark.parametrize("lang", ["en", "pl"])
@pytest.mark.in_ci
def test_no_label_is_cut_off_on_a_phone(phone, lab, lang):
    phone.reset()
    own = Table(phone.show(f"w = pw.Solitaire(seed=1, lang='{lang}'); w").locator(".pw-table"))
    for notebook, table in [(phone, own), (lab, show_table(lab, f"seed=1, lang='{lang}'", 390))]:
        notebook.execute("w.peek = True; w._table.note_player()")
        for name in ("czworobok", "nowomodny", "jaskinia"):
            notebook.execute(f"w.play(w.position.legal_moves()[0]); w.new_deal('{name}', 1)")
            expect(table.notice).to_contain_text(pw.variant(name).title)
            assert table.root.evaluate(CUT_OFF) == [], name
        table.root.locator(".pw-toolbar button").last.click()
        for tab in table.root.locator(".pw-tabs button").all():
            tab.click()
            table.answered()
            table.root.evaluate("root => root.querySelector('details')?.toggleAttribute('open')")
            assert table.root.evaluate(CUT_OFF) == [], tab.inner_text()


@pytest.mark.in_ci
def test_every_game_fits_the_pane_and_every_button_fits_a_finger(phone):
    phone.reset()
    table = Table(phone.show("w = pw.Solitaire(autosave=False); w").locator(".pw-table"))
    pane = phone.page.locator(".jp-WindowedPanel-outer").bounding_box()
    for name in pw.VARIANTS:
        phone.execute(f"w.new_deal({name!r}, 1)")
        table.expect_to_show(pw.deal(name, 1))
        assert table.root.bounding_box()["height"] <= pane["height"], name
    table.button("More").tap()
    expect(table.button("Solve")).to_be_visible()
    controls = table.root.locator(":is(.pw-bar, .pw-drawer) :is(button, select):visible").all()
    assert min(each.bounding_box()[side] for each in controls for side in ("width", "height")) >= 44
