"""What happens to a table in the life of a notebook."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import Table, show_table

COUNT_FRAMES = """root => {
    const context = root.querySelector(".pw-cards").getContext("2d");
    const clear = context.clearRect.bind(context);
    window.framesDrawn = 0;
    context.clearRect = (...box) => { window.framesDrawn++; clear(...box); };
}"""
LET_FRAMES_PASS = (
    "async () => { for (let n = 0; n < 20; n++) await new Promise(requestAnimationFrame); }"
)

# Tracks the observers and timers that the table's own bundle starts; it is loaded from a blob.
TRACK_LEFTOVERS = """() => {
    const live = (window.live = new Set());
    const ours = () => new Error().stack.includes("blob:");
    for (const { prototype } of [ResizeObserver, MutationObserver]) {
        const { observe, disconnect } = prototype;
        prototype.observe = function (...args) {
            if (ours()) live.add(this);
            observe.apply(this, args);
        };
        prototype.disconnect = function () { live.delete(this); disconnect.call(this); };
    }
    const timers = { setTimeout: "clearTimeout", requestAnimationFrame: "cancelAnimationFrame" };
    for (const [start, stop] of Object.entries(timers)) {
        const [realStart, realStop] = [window[start], window[stop]];
        window[start] = (run, ...args) => {
            if (!ours()) return realStart(run, ...args);
            const id = realStart(() => { live.delete(start + id); run(); }, ...args);
            live.add(start + id);
            return id;
        };
        window[stop] = id => { live.delete(start + id); realStop(id); };
    }
}"""


@pytest.mark.usefixtures("motion")
def test_nothing_is_drawn_while_idle(lab):
    table = show_table(lab, "'platanina', 1")
    table.root.evaluate(COUNT_FRAMES)
    table.play("draw")
    table.at_rest()
    drawn = lab.page.evaluate("window.framesDrawn")
    table.page.mouse.move(*table.point("t5"), steps=3)
    lab.page.evaluate(LET_FRAMES_PASS)
    assert lab.page.evaluate("window.framesDrawn") == drawn > 0


@pytest.mark.usefixtures("motion")
def test_a_theme_change_and_scrolling_away_keep_the_game(lab):
    table = show_table(lab, "'platanina', 1")
    table.play("t4-f")
    light = table.pixels()
    lab.set_theme(dark=True)
    expect(table.root).to_have_attribute("data-theme", "dark")
    table.expect_pixels(light, same=False)
    lab.set_theme(dark=False)
    for _ in range(3):
        lab.show("print('\\n' * 70)")
    lab.execute("w.play('draw'); w.undo()")
    lab.cell(0)
    table.expect_pixels(light)


def test_a_table_that_took_long_to_load_still_hears_python(lab):
    output = lab.show(
        "class Slow(pw.Solitaire):\n"
        "    _esm = 'await new Promise(go => setTimeout(go, 2500));' + pw.Solitaire._esm\n"
        "w = Slow('platanina', 1)\n"
        "w.play('draw')\n"
        "w"
    )
    table = Table(output.locator(".pw-table"))
    table.expect_step(1, 1)
    table.play("w-f")
    table.expect_step(2, 2)


def test_a_busy_kernel_is_said_so_and_takes_the_move_later(lab, tmp_path):
    table = show_table(lab, "'platanina', 1")
    before, signal = table.pixels(), tmp_path / "go on"
    cell = lab.start(
        f"import os, time\nwhile not os.path.exists({str(signal)!r}): time.sleep(0.05)"
    )
    try:
        lab.cell(0)
        table.drag("t4", "f")
        expect(table.root.locator(".pw-silence > span")).to_contain_text("The kernel is busy")
        table.expect_pixels(before, same=False)
    finally:
        signal.touch()
    lab.wait(cell)
    table.expect_step(1, 1)
    expect(table.root.locator(".pw-silence > span")).to_have_text("")


@pytest.mark.in_ci
def test_twenty_tables_play_and_closing_them_leaves_nothing(open_notebook):
    own = open_notebook("twenty", reduced_motion="no-preference")
    own.reset()
    own.page.evaluate(TRACK_LEFTOVERS)
    output = own.show(
        "tables = [pw.Solitaire('platanina', 1) for _ in range(20)]\nipywidgets.VBox(tables)"
    )
    expect(output.locator(".pw-table")).to_have_count(20)
    table = Table(output.locator(".pw-table").last)
    table.play("t4-f")
    assert own.value("[each.step for each in tables]") == [0] * 19 + [1]
    table.drag("t1", "t2")
    own.execute("tables[0].speed = 0.1; tables[0].animate(['draw'] * 60)")
    assert own.page.evaluate("window.live.size") >= 60
    own.execute("for each in tables: each.close()")
    expect(output.locator(".pw-table")).to_have_count(0)
    own.page.wait_for_function("window.live.size === 0", timeout=3000)
    assert own.errors == []
    own.page.close()


@pytest.mark.in_ci
def test_a_reload_keeps_the_game_and_a_lost_kernel_is_said_so(open_notebook):
    own = open_notebook("reloaded")
    own.reset()
    table = show_table(own, "'kwadrat', 1")
    own.execute("w.play(['draw'] * 60); w.undo()")
    table.expect_step(59, 60)
    table.play("t4-f")
    picture = table.pixels()
    own.reload()
    table = Table(own.cell(0).locator(".pw-table"))
    assert table.pixels() == picture
    table.play("draw")
    assert (own.value("w.step"), own.errors) == (61, [])

    own.restart_kernel()
    table.click("s")
    expect(table.root.locator(".pw-silence > span")).to_contain_text("The kernel is gone")
    expect(table.stack("s")).to_have_attribute("aria-label", "stock: face down; 8 in all")
    table.button("First").click()
    table.expect_step(0, 61)
    own.page.close()


def test_the_bar_of_find_seed_goes_away(lab):
    lab.execute("pw.study.progress._PASSING_BAR_DELAY = 0")
    output = lab.show("pw.find_seed(winnable_in='kwadrat', solver=lambda start: pw.solve(start))")
    expect(output).to_have_text(re.compile(r"^\W*(\[\d+\]:\s*)?\d+$"))
