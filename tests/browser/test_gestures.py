"""The gestures that save others, and the second clicks that must do nothing."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import show_table

ALL_HOME = "Send home every card that can go"


def table_of(lab, piles, options=""):
    rules = f"pw.variant('nowomodny', pile_count={len(piles)})"
    return show_table(lab, f"pw.Position.build({rules}, piles={piles}, stock='QS'), {options}")


def click_at(table, place, *times):
    """Clicks that are stamped with these milliseconds, however slow the machine is."""
    table.stack(place).evaluate(
        """(stack, [x, y, times]) => {
            const surface = stack.closest(".pw-surface");
            surface.setPointerCapture = () => {};
            for (const value of times) {
                for (const type of ["pointerdown", "pointerup"]) {
                    const event = new PointerEvent(type, { bubbles: true, clientX: x, clientY: y });
                    stack.dispatchEvent(Object.defineProperty(event, "timeStamp", { value }));
                }
            }
        }""",
        [*table.point(place), times],
    )
    table.answered()


def test_a_button_or_a_key_sends_all_home_as_one_step_of_undo(lab):
    table = table_of(lab, ["KS 3C 2C", "KD AC", "9H AD"])
    table.button(ALL_HOME).click()
    table.expect_step(4, 4)
    expect(table.button(ALL_HOME)).to_be_disabled()
    table.button("Undo").click()
    table.expect_step(0, 4)
    table.page.keyboard.press("a")
    table.expect_step(4, 4)


def test_a_right_click_sends_one_card_home_or_says_why_not(lab):
    table = table_of(lab, ["KS 2C", "KD AC"])
    table.page.mouse.click(*table.point("t1"), button="right")
    expect(table.notice).to_contain_text("2♣")
    table.page.mouse.click(*table.point("t2"), button="right")
    table.expect_step(1, 1)
    expect(lab.page.locator(".lm-Menu")).to_have_count(0)


@pytest.mark.parametrize(("gap", "moves"), [(150, 1), (300, 2)])
def test_one_click_takes_quick_clicks_but_no_double_click(lab, gap, moves):
    table = table_of(lab, ["KS 2C AC", "KD"], "one_click=True")
    click_at(table, "t1", 1000)
    click_at(table, "t1", 1000 + gap)
    assert lab.value("w.n_steps") == moves


@pytest.mark.parametrize("gap", [150, 300])
def test_a_double_click_leaves_a_card_with_two_places_picked(lab, gap):
    table = table_of(lab, ["KC 9S", "TD", "TH"], "one_click=True")
    click_at(table, "t1", 1000, 1000 + gap)
    assert table.targets() == ["t2", "t3"]


def test_a_double_click_on_the_last_card_of_the_stock_uses_up_no_pass(lab):
    table = show_table(lab, "pw.variant('platanina', passes=2), 1")
    lab.execute("w.play(['draw'] * 67)")
    table.expect_step(67, 67)
    click_at(table, "s", 1000)
    click_at(table, "s", 1300)
    assert lab.value("w.n_steps") == 68
    click_at(table, "s", 2000)
    assert lab.value("str(w.moves[-1])") == "recycle"


def test_the_arrows_step_after_a_click_and_move_among_the_piles_after_a_key(lab):
    table = show_table(lab, "'platanina', 1")
    table.play("t4-f")
    table.play("draw")
    table.page.keyboard.press("ArrowLeft")
    table.expect_step(1, 2)
    table.button("Undo").click()
    table.page.keyboard.press("ArrowRight")
    table.expect_step(1, 2)
    for key in ("ArrowDown", "ArrowRight"):
        table.page.keyboard.press(key)
    expect(table.stack("w")).to_be_focused()
    table.expect_step(1, 2)


def test_the_switch_of_auto_play_says_when_it_is_idle(lab):
    table = show_table(lab, "'cierpliwosc', 1")
    table.button("More").click()
    expect(table.root.locator(".pw-why")).to_contain_text("Idle in this game")
    lab.execute("w.new_deal('platanina')")
    expect(table.root.locator(".pw-why")).to_be_empty()
