"""Quick presses, typed deal numbers, other keyboards, and the pages of kept games."""

from playwright.sync_api import expect

import platanina_widget as pw
from tests.browser.table import show_table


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
