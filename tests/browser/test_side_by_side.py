"""Two tables on one deck, in real JupyterLab."""

import pytest
from playwright.sync_api import expect

import platanina_widget as pw
from tests.browser.table import Table


def show(lab, arguments):
    output = lab.show(f"both = pw.SideBySide({arguments})\nboth")
    expect(output.locator(".pw-table")).to_have_count(2)
    return output, [Table(root) for root in output.locator(".pw-table").all()]


def stack_places(output):
    """Where each stock and each foundation lies, from the corner of the whole widget."""
    return output.locator(".pw-side-by-side").evaluate(
        """whole => [...whole.querySelectorAll('[data-place="s"], [data-place="f"]')].map(stack => {
            const [box, origin] = [stack, whole].map(each => each.getBoundingClientRect());
            return [box.left - origin.left, box.bottom - origin.top, box.width].map(Math.round);
        })"""
    )


@pytest.mark.in_ci
def test_solve_plays_on_one_timeline_and_stops_where_the_tables_part(lab):
    output, tables = show(lab, "'platanina', 'jaskinia', seed=7")
    panel = output.locator(".pw-panel")
    panel.get_by_role("button", name="Solve").click()
    panel.get_by_role("button", name="Pause").click(timeout=90_000)
    tables[0].answered()
    expect(panel).not_to_contain_text("The tables part")
    assert lab.value("both.tables[0].step == both.tables[1].step < both._shown.games[0].n_steps")
    lab.execute("both.tables[0].speed = 16")
    panel.get_by_role("button", name="Play", exact=True).click()
    expect(panel).to_contain_text("The tables part at move")
    step = lab.value("both.divergence.step") + 1
    for table in tables:
        expect(table.counter).to_contain_text(f"{step} / ")


def test_a_move_by_hand_is_followed_until_a_rule_parts_the_tables(lab):
    output, (left, right) = show(lab, "'platanina', 'cierpliwosc', seed=1")
    right.play("draw")
    left.expect_to_show(pw.deal("platanina", 1).after("draw"))

    output.get_by_role("button", name="King foundations").click()
    expect(output).to_contain_text("The tables part at move 1 (K♥")
    output.get_by_role("button", name="Back to before they part").dblclick(delay=150)
    expect(output).to_contain_text("Try it in Cierpliwość: K♥")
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


def test_one_timeline_plays_every_table_and_a_refused_move_parts_them(lab):
    output, tables = show(lab, "'platanina', 'kwadrat', seed=1")
    lab.execute("both.play(['draw'] * 68); both.tables[0].goto(64)")
    expect(output.locator(".pw-panel .pw-counter")).to_have_text("64 / 68")
    output.get_by_role("button", name="Play", exact=True).click()
    for table in tables:
        table.expect_step(68, 68)
    tables[0].at_rest()
    tables[0].play("recycle")
    expect(output).to_contain_text("The tables part at move 69 (turning the waste over).")
    tables[1].button("Back").click()
    expect(output).to_contain_text("Try it on any table")


@pytest.mark.parametrize(("count", "least_card"), [(2, 50), (3, 41), (4, 33)])
@pytest.mark.in_ci
def test_a_projector_shows_every_table_and_the_banner(lab, count, least_card):
    games = ["platanina", "jaskinia", "krakowski", "kwadrat"][:count]
    before = lab.page.viewport_size
    lab.page.set_viewport_size({"width": 1366, "height": 768})
    try:
        output = lab.show(
            f"both = pw.SideBySide({games}, seed=1)\nboth.example('refill_size')\nboth"
        )
        expect(output.locator(".pw-felt[data-layout=tile]")).to_have_count(count)
        whole = output.locator(".pw-side-by-side")
        whole.evaluate("node => node.scrollIntoView()")
        for part in [output.locator(".pw-banner"), *output.locator(".pw-table").all()]:
            expect(part).to_be_in_viewport(ratio=0.99)
        places = stack_places(output)
        output.get_by_role("button", name="Back to before they part").click()
        output.locator(".pw-panel").get_by_role("button", name="Hint").click()
        expect(output.locator(".pw-notice").first).to_contain_text("Hint: ", timeout=90_000)
        assert stack_places(output) == places
        card = Table(output.locator(".pw-table").last).stack("t2")
        assert card.bounding_box()["width"] >= least_card
        output.get_by_role("button", name="Full screen").click()
        expect(output.locator(".pw-side-by-side:fullscreen")).to_be_visible()
        output.get_by_role("button", name="Exit full screen").click()
    finally:
        lab.page.set_viewport_size(before)


def test_a_games_name_stays_text(lab):
    name = "<u>$x$</u>"
    output = lab.show(f"pw.compare(pw.Rules(name={name!r}, passes=2))")
    expect(output.get_by_role("cell", name=name, exact=True).first).to_be_visible()
    expect(output.locator("u, mjx-container")).to_have_count(0)
