"""Playing by keyboard, with a screen reader, and without motion."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.table import show_table
from tests.cases import winning_line


def walk_to(table, place):
    """Bring the focus to a stack with the arrow keys."""
    ahead = table.root.evaluate(
        """(root, place) => {
            const stacks = [...root.querySelectorAll(".pw-stack:not([hidden])")];
            const wanted = stacks.findIndex(each => each.dataset.place === place);
            return wanted - stacks.indexOf(document.activeElement);
        }""",
        place,
    )
    for _ in range(abs(ahead)):
        table.page.keyboard.press("ArrowRight" if ahead > 0 else "ArrowLeft")


@pytest.mark.in_ci
def test_a_whole_game_is_won_by_keyboard(lab):
    lab.execute("small = pw.miniature('kwadrat', ranks=5)")
    line = lab.value("' '.join(pw.solvers.best_first(pw.deal(small, 1)).moves)").split()
    table = show_table(lab, "small, 1")
    keys = table.page.keyboard
    table.button("More").focus()
    keys.press("Tab")
    for move in line:
        source, _, target = move.partition("-")
        if target:
            walk_to(table, source)
        if target.startswith("t"):
            keys.press("Enter")
            walk_to(table, target)
        keys.press("Space" if target.startswith("t") else "f" if target else "d")
        table.answered()
    assert lab.value("w.status, ' '.join(w.game.moves)") == ("won", " ".join(line))


def test_no_key_leaks_and_shift_enter_goes_on_without_losing_the_game(lab):
    table = show_table(lab, "'platanina', 1")
    lab.run("next_cell = 1")
    lab.cell(0)
    table.click("t3")
    for key in ["Escape", *"abxmd", "d", "0", "0", "z", "Control+z", "y", "ArrowUp", "?"]:
        table.page.keyboard.press(key)
    expect(table.root.locator(".pw-keys")).to_be_visible()
    table.expect_step(2, 3)
    assert lab.cell_count() == 2
    table.page.keyboard.press("Escape")
    assert (
        table.root.evaluate("() => getComputedStyle(document.activeElement).outlineStyle")
        == "solid"
    )
    table.page.keyboard.press("Control+Enter")
    table.page.keyboard.press("Shift+Enter")
    expect(lab.page.locator(".jp-Cell.jp-mod-active")).to_contain_text("next_cell")
    assert lab.value("w.step, w.n_steps") == (2, 3)


def test_a_screen_reader_hears_piles_moves_and_refusals(lab):
    table = show_table(lab, "'platanina', 1")
    heard = table.root.get_by_role("log").locator("p").last
    pile = table.button("pile 3: seven of spades, ace of hearts, jack of clubs; 3 in all")
    pile.press("t")
    expect(heard).to_have_text("seven of spades picked up. It fits: pile 5.")
    table.page.keyboard.press("Enter")
    expect(heard).to_have_text("seven of spades from pile 3 to pile 5.")
    table.page.keyboard.press("d")
    expect(heard).to_have_text("Drew ace of spades.")
    table.page.keyboard.press("f")
    expect(table.root.get_by_role("alert").first).to_contain_text("7♠ cannot go on a foundation")


def serious_faults(page, selector):
    found = Axe().run(page, selector, {"resultTypes": ["violations"]}).response
    assert found["passes"]
    return [each for each in found["violations"] if each["impact"] in ("serious", "critical")]


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.in_ci
def test_axe_finds_nothing_serious(lab, dark):
    lab.set_theme(dark)
    table = show_table(lab, "'jaskinia', 1")
    table.play("draw")
    table.drag("t1", "t2")
    table.button("Rules").click()
    table.root.get_by_text("Change the rules").click()
    assert serious_faults(table.page, ".pw-table") == []
    table.button("Deal me a winnable game").click()
    assert serious_faults(table.page, ".pw-table") == []
    for page in ("Moves", "Find a card", "Options", "Recent games", "Statistics", "Keys"):
        table.root.locator(".pw-drawer").get_by_role("button", name=page, exact=True).click()
        assert serious_faults(table.page, ".pw-table") == []


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.in_ci
def test_axe_finds_nothing_serious_in_a_review_or_side_by_side(lab, dark):
    lab.set_theme(dark)
    table = show_table(lab, 'pw.variant("platanina", ranks=6, pile_count=4, pile_size=3), 1')
    lab.execute("w.play(['draw'] * 9); w.review(progress=False)")
    table.expect_step(9, 9)
    table.button("More").click()
    table.button("Review").click()
    table.button("Rate the moves from here").click()
    expect(table.root.locator(".pw-ratings")).to_be_visible()
    faults = serious_faults(lab.page, ".pw-table")
    output = lab.show("both = pw.SideBySide('kwadrat', 'jaskinia')\nboth.example('deals')\nboth")
    expect(output.locator(".pw-felt[data-layout]")).to_have_count(2)
    assert faults + serious_faults(lab.page, ".pw-side-by-side") == []


@pytest.mark.usefixtures("motion")
@pytest.mark.parametrize("preference", ["reduce", "no-preference"])
@pytest.mark.in_ci
def test_reduced_motion_moves_cards_at_once(lab, preference):
    seed, line = winning_line("platanina")
    lab.page.emulate_media(reduced_motion=preference)
    table = show_table(lab, f"'platanina', {seed}")
    table.root.locator(".pw-felt").evaluate(
        """felt => {
            window.moved = false;
            new MutationObserver(() => { window.moved = true; })
                .observe(felt, { attributeFilter: ["data-moving"] });
        }"""
    )
    table.play(line[0])
    lab.execute(f"w.play({line[1:10]})")
    table.expect_step(10, 10)
    table.at_rest()
    assert lab.page.evaluate("window.moved") == (preference != "reduce")
