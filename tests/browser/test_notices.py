"""What the table says covers nothing, and stays until it is read."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import show_table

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
