"""A table for long play: room for the cards, notices that cover nothing, and forgiving controls."""

import pytest
from playwright.sync_api import expect

import platanina_widget as pw
from tests.browser.table import Table, show_table

# The pairs of a visible notice and anything else that can be seen or pressed.
COVERED = """root => {
    const boxes = selector => [...root.querySelectorAll(selector)]
        .filter(node => node.checkVisibility()).map(node => [node, node.getBoundingClientRect()]);
    const strips = boxes(".pw-strip:not(.pw-unseen)");
    if (!strips.length) return ["no notice"];
    return strips.flatMap(([, a]) => boxes(".pw-felt, .pw-toolbar, .pw-transport")
        .filter(([, b]) => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5)
        .map(([node]) => node.className));
}"""
# The labels that spill out of their control, or out of the table.
CUT_OFF = """root => {
    const frame = root.getBoundingClientRect();
    const pen = document.createElement("canvas").getContext("2d");
    return [...root.querySelectorAll(".pw-button, select, label, span, dt, dd, p")].filter(node => {
        if (!node.checkVisibility() || node.closest(".pw-unseen, .pw-stack")) return false;
        const box = node.getBoundingClientRect();
        const holder = (node.closest(".pw-tools") ?? root).getBoundingClientRect();
        pen.font = getComputedStyle(node).font;
        const needs = node.selectedOptions
            ? pen.measureText(node.selectedOptions[0]?.text).width + 28 : node.scrollWidth;
        return (node.clientWidth && needs > node.clientWidth + 1)
            || box.left < holder.left - 1 || box.right > Math.min(holder.right, frame.right) + 1;
    }).map(node => node.selectedOptions?.[0].text ?? node.textContent);
}"""


def cards_box(table):
    return table.root.locator(".pw-cards").bounding_box()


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


@pytest.mark.parametrize("width", [390, 640, 850])
def test_notices_cover_nothing_and_the_redeal_hint_lights_its_button(lab, width):
    spent = "pw.Position.build('jaskinia(pile_count=1, ranks=3)', piles=['3C'], waste=WASTE)"
    lab.execute("WASTE = 'AC AC AD AD AH AH AS AS 2C 2C 2D 2D 2H 2H 2S 2S 3C 3D 3D 3H 3H 3S 3S'")
    table = show_table(lab, spent, width)
    table.button("Hint").click()
    expect(table.notice).to_contain_text("Redeal", timeout=120_000)
    expect(table.button("Redeal")).to_have_attribute("data-pointed", "")
    table.button("Rules").click()
    assert table.root.evaluate(COVERED) == []


def test_an_answer_stays_until_it_is_dismissed(lab):
    table = show_table(lab, "'platanina', 1")
    table.root.evaluate(
        """() => {
            const real = (window.realSetTimeout = setTimeout);
            window.setTimeout = (run, ms, ...rest) =>
                real(run, new Error().stack.includes("blob:") && ms > 3000 ? 0 : ms, ...rest);
        }"""
    )
    try:
        lab.execute("w.animate(pw.Result('unwinnable'))")
        expect(table.notice).to_contain_text("cannot be won")
        lab.page.wait_for_timeout(300)
        assert "cannot be won" in table.notice.inner_text()
    finally:
        lab.page.evaluate("() => { window.setTimeout = window.realSetTimeout; }")
    table.button("Dismiss").click()
    expect(table.notice).to_have_text("")


def test_dragging_a_covered_card_says_that_cards_move_one_at_a_time(lab):
    table = show_table(lab, "'platanina', 1")
    box = table.stack("t3").bounding_box()
    lab.page.mouse.move(box["x"] + 20, box["y"] + 8)
    lab.page.mouse.down()
    lab.page.mouse.move(*table.point("t5"), steps=3)
    lab.page.mouse.up()
    expect(table.notice).to_contain_text("Cards move one at a time")
    assert lab.value("w.n_steps") == 0


def test_quick_undo_and_redo_keep_automatic_moves_with_their_own(lab):
    table = show_table(lab, "'platanina', 1, auto_play=True")
    for move in ("t3-t5", "draw", "draw", "draw"):
        table.play(move)
    for button, step in [("Undo", 5), ("Undo", 0), ("Redo", 5), ("Redo", 9)]:
        table.button(button).dblclick()
        table.answered()
        assert lab.value("w.step") == step


def test_a_typed_deal_number_survives_the_picker_and_a_double_click(lab):
    table = show_table(lab, "'platanina', 1")
    table.play("draw")
    number, picker = table.root.get_by_label("Deal number"), table.root.locator(".pw-game")
    number.fill("42")
    picker.select_option("kwadrat")
    table.expect_to_show(pw.deal("kwadrat", 42))
    number.fill("43")
    table.button("New deal").dblclick()
    table.answered()
    assert lab.value("w.seed") == 43
    table.button("Back to the previous game").click()
    table.expect_to_show(pw.deal("platanina", 1).after("draw"))


def test_letter_keys_on_a_cyrillic_layout(lab):
    table = show_table(lab, "'platanina', 1")
    for key, code, step in [("в", "KeyD", 1), ("я", "KeyZ", 0)]:
        table.stack("t1").dispatch_event("keydown", {"key": key, "code": code, "bubbles": True})
        table.expect_step(step, 1)


def test_recent_games_and_statistics(lab):
    last_card = "pw.Position.build('kwadrat(pile_count=1)', piles=['KS'], foundations=[13]*7+[12])"
    show_table(lab, "'platanina', 1").play("t4-f")
    table = show_table(lab, last_card)
    table.play("t1-f")
    expect(table.root.locator(".pw-ending")).to_contain_text("Played: 1 · Won: 1 · Streak: 1")
    table.button("More").click()
    table.button("Statistics").click()
    expect(table.root.locator(".pw-statistics h3")).to_have_count(2)
    table.button("Clear the statistics").click()
    assert lab.value("len(pw.statistics().rows)") == 2
    table.button("Yes, clear them for good").click()
    expect(table.root.locator(".pw-statistics")).to_have_text("No game is on record yet.")
    table.button("Recent games").click()
    table.root.get_by_role("button", name="Plątanina, deal 1 1 move, 103 cards left").click()
    table.expect_to_show(pw.deal("platanina", 1).after("t4-f"))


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
