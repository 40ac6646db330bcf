"""Playing by pointer, in real JupyterLab."""

import pytest
from playwright.sync_api import expect

import platanina_widget as pw
from tests.browser.table import show_table
from tests.cases import winning_line


@pytest.mark.in_ci
def test_a_whole_game_is_won_by_pointer(lab):
    line = pw.solvers.best_first(pw.deal(pw.miniature("platanina", ranks=5), 1)).moves
    table = show_table(lab, "pw.miniature('platanina', ranks=5), 1")
    for move in line:
        table.play(move)
    expect(table.root.locator(".pw-ending")).to_contain_text("It came out!")
    expect(table.root.locator(".pw-standing")).to_contain_text("Cards left 0")
    assert lab.value("w.status, ' '.join(w.game.moves)") == ("won", " ".join(line))


@pytest.mark.parametrize(
    ("name", "width"), [("jaskinia_salomona", 850), ("nowomodny", 850), ("barykada", 400)]
)
@pytest.mark.in_ci
def test_drags_in_the_other_layouts(lab, name, width):
    seed, line = winning_line(name)
    table, game = show_table(lab, f"'{name}', {seed}", width), pw.Game(name, seed)
    for move in line[:10]:
        table.play(move)
    game.play(line[:10])
    assert lab.value("str(w.position)") == str(game.position)
    table.expect_to_show(game.position)


@pytest.mark.usefixtures("motion")
def test_clicks_double_clicks_and_lit_targets(lab):
    table = show_table(lab, "'platanina', 1")
    plain = table.pixels()
    table.click("t3")
    assert table.targets() == ["t5"]
    assert table.pixels() != plain
    table.click("t5")
    table.expect_step(1, 1)
    table.page.mouse.dblclick(*table.point("t3"))
    table.expect_step(2, 2)
    # Dropped on the last foundation, the ace of clubs still goes to the first.
    table.lift("t4", "f")
    assert table.targets() == ["f"]
    table.root.locator('.pw-stack[data-stack="9"]').hover()
    table.page.mouse.up()
    table.expect_step(3, 3)
    assert lab.value("' '.join(w.game.moves)") == "t3-t5 t3-f t4-f"


@pytest.mark.usefixtures("motion")
def test_a_refused_drop_glides_back_with_the_reason(lab):
    table = show_table(lab, "'platanina', 1")
    before = table.pixels()
    table.drag("t11", "t12")
    expect(table.notice).to_have_text("6♣ cannot go on 7♦: piles build down in the same suit")
    assert table.pixels() == before
    assert lab.value("w.n_steps") == 0


@pytest.mark.usefixtures("motion")
def test_a_change_of_mind_and_drags_that_come_to_nothing(lab):
    table = show_table(lab, "'platanina', 1")
    table.click("t1")
    table.click("t4")
    table.answered()
    assert table.targets() == ["f"]
    table.click("f")
    table.expect_step(1, 1)
    table.drag("f", "t1")
    expect(table.notice).to_have_text("No card leaves a foundation")
    table.drag("s", "t1")
    expect(table.notice).to_contain_text("The stock lies face down")
    table.drag("s", "w")
    table.expect_step(2, 2)


def test_a_refusal_is_in_sight_on_a_short_screen(lab):
    table, usual = show_table(lab, "'platanina', 1"), lab.page.viewport_size
    lab.page.set_viewport_size({**usual, "height": 560})
    try:
        table.stack("s").scroll_into_view_if_needed()
        table.drag("t1", "t2")
        expect(table.notice).to_contain_text("cannot go on")
        expect(table.notice).to_be_in_viewport(ratio=1)
    finally:
        lab.page.set_viewport_size(usual)


@pytest.mark.in_ci
def test_the_stock_recycles_and_the_redeal_has_its_button(lab):
    table = show_table(lab, "pw.variant('jaskinia', passes=2), 1")
    table.play("redeal")
    expect(table.notice).to_contain_text("The stock must be empty first")
    lab.execute("w.play(['draw'] * 68)")
    table.expect_step(68, 68)
    gathered = table.pixels()
    table.button("Spread the waste").click()
    assert table.pixels() != gathered
    table.page.mouse.click(*table.point("t6"))
    assert table.pixels() == gathered
    table.play("recycle")
    expect(table.root.locator(".pw-standing")).to_contain_text("Pass 2/2 · Deal 1/2")
    lab.execute("w.play(['draw'] * 68)")
    table.expect_step(137, 137)
    table.play("redeal")
    expect(table.root.locator(".pw-standing")).to_contain_text("Pass 1/2 · Deal 2/2")


@pytest.mark.usefixtures("motion")
def test_fast_input_never_leaves_the_picture_wrong(lab):
    seed, line = winning_line("jaskinia_salomona")
    table = show_table(lab, f"'jaskinia', {seed}")
    lab.execute(f"w.speed = 16; w.animate({line})")
    table.button("Pause").wait_for()
    for _ in range(3):
        table.click("s")
        table.click("s")
        table.drag("w", "t3")
        table.page.keyboard.press("z")
        table.drag("t1", "f")
        table.page.keyboard.press("p")
    table.lift("t2", "t9")
    lab.execute("w.goto(2)")
    table.page.mouse.up()
    table.page.keyboard.press("Escape")
    table.at_rest()
    picture = table.pixels()
    table.expect_to_show(pw.Position.parse(lab.value("str(w.position)")))
    assert show_table(lab, "w.position").pixels() == picture


@pytest.mark.in_ci
def test_touch_at_400_px(open_notebook):
    phone = open_notebook("phone", has_touch=True, device_scale_factor=2)
    phone.reset()
    table = show_table(phone, "'platanina', 1", width=400)
    assert table.root.locator(".pw-cards").evaluate("canvas => canvas.width") == 800
    for place in ("s", "t3", "t5"):
        phone.page.touchscreen.tap(*table.point(place))
    table.expect_step(2, 2)

    finger = phone.page.context.new_cdp_session(phone.page)
    (x, y), (to_x, to_y) = table.point("t4"), table.point("f")
    for kind, share in [
        ("touchStart", 0),
        ("touchMove", 0.3),
        ("touchMove", 1),
        ("touchEnd", None),
    ]:
        points = (
            [] if share is None else [{"x": x + (to_x - x) * share, "y": y + (to_y - y) * share}]
        )
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    table.expect_step(3, 3)
    assert phone.value("' '.join(w.game.moves)") == "draw t3-t5 t4-f"
    assert phone.errors == []
    phone.page.close()
