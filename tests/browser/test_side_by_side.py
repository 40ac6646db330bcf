"""Two tables on one deck, in real JupyterLab."""

from playwright.sync_api import expect

import platanina_widget as pw
from tests.browser.table import Table


def show(lab, arguments):
    output = lab.show(f"both = pw.SideBySide({arguments})\nboth")
    expect(output.locator(".pw-table")).to_have_count(2)
    return output, [Table(root) for root in output.locator(".pw-table").all()]


def test_a_move_by_hand_is_followed_until_a_rule_parts_the_tables(lab):
    output, (left, right) = show(lab, "'platanina', 'cierpliwosc', seed=1")
    right.play("draw")
    left.expect_to_show(pw.deal("platanina", 1).after("draw"))

    output.get_by_role("button", name="King foundations").click()
    expect(output).to_contain_text("The tables part at move 1 (t1-k)")
    output.get_by_role("button", name="Back to before they part").click()
    expect(output).to_contain_text("Try t1-k on any table.")
    right.expect_step(0, 1)
    right.at_rest()
    right.play("t1-k")
    expect(output).to_contain_text("Refused. K♥ cannot go on a king foundation")

    right.play("draw")
    right.expect_step(2, 2)
    left.expect_step(0, 0)

    output.get_by_role("button", name="Back to deal 1").click()
    left.expect_to_show(pw.deal("platanina", 1).after("draw"))
    assert lab.value("both.divergence") is None


def test_a_games_name_stays_text(lab):
    name = "<u>$x$</u>"
    output = lab.show(f"pw.compare(pw.Rules(name={name!r}, passes=2))")
    expect(output.get_by_role("cell", name=name, exact=True)).to_be_visible()
    expect(output.locator("u, mjx-container")).to_have_count(0)
