"""A newcomer's first puzzles, by pointer."""

from playwright.sync_api import expect

import platanina_widget as pw
from tests.browser.table import show_table


def test_from_the_first_lesson_to_a_wrong_move_and_back_to_the_game(lab):
    table = show_table(lab, "'platanina', 31337")  # A deal that no other test has had help with.
    task = table.root.locator(".pw-task")
    table.button("Learn this game").click()
    expect(task).to_contain_text("Lesson 1 of 5.")
    expect(table.root.get_by_role("button", name="Solve", exact=True)).to_be_hidden()
    table.at_rest()
    for move in pw.puzzles("platanina")[0].answer:
        table.play(move)
    expect(table.notice).to_have_text("Solved!")
    table.button("Next puzzle").dblclick()
    expect(task).to_contain_text("Lesson 2 of 5.")

    table.button("More").click()
    table.button("Puzzles").click()
    expect(table.button("Lesson 1 of 5: solved at the first try")).to_have_text("1 ★")
    table.button("Lesson 4 of 5: not solved").click()
    expect(task).to_contain_text("Lesson 4 of 5.")
    table.at_rest()
    table.play("t1-f")
    expect(table.notice).to_contain_text("loses")
    table.button("Try again").click()
    table.at_rest()
    table.play("t2-f")
    table.button("Play it out").click()
    table.expect_step(5, 5)
    table.button("Back to my game").click()
    table.expect_to_show(pw.deal("platanina", 31337))
    expect(task).to_be_hidden()
