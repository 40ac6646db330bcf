"""The controls around the table, and cells beside it."""

import pytest
from playwright.sync_api import expect

import platanina_widget as pw
from tests.browser.lab import watch_errors
from tests.browser.table import Table, show_table
from tests.cases import winning_line


@pytest.mark.parametrize("lang", ["en", "pl"])
@pytest.mark.in_ci
def test_every_game_fits_at_850_and_400_px(lab, lang):
    table = show_table(lab, f"'krakowski', 1, lang='{lang}'")
    table.root.locator(".pw-lessons button").last.click()  # A newcomer's offer is shown only once.
    for name in pw.VARIANTS:
        table.root.locator(".pw-game").select_option(name)
        table.answered()
        assert table.root.bounding_box()["width"] == 850
        assert table.root.bounding_box()["height"] <= 650, name
    lab.execute("w.layout.width = '400px'")
    expect(table.root.locator(".pw-felt")).to_have_attribute("data-layout", "narrow")
    assert table.root.evaluate("root => root.scrollWidth") == 400
    number, *buttons = table.root.locator(".pw-toolbar :is(input, button):visible").all()[:3]
    assert [each.bounding_box()["y"] for each in buttons] == [number.bounding_box()["y"]] * 2


def test_dealing_restarting_and_taking_back(lab):
    table = show_table(lab, "'platanina', 1")
    table.root.get_by_label("Deal number").fill(str(2**64 - 1))
    table.page.keyboard.press("Enter")
    table.root.get_by_label("Game", exact=True).select_option("krakowski")
    table.expect_to_show(pw.deal("krakowski", 2**64 - 1))
    table.play("draw")
    for button, step, steps in [("Undo", 0, 1), ("Redo", 1, 1), ("Restart", 0, 0)]:
        table.button(button).click()
        table.expect_step(step, steps)
    table.button("Back to the previous game").click()
    table.expect_step(1, 1)
    table.button("New deal").click()
    table.expect_step(0, 0)
    expect(table.root.get_by_label("Deal number")).to_have_value(str(lab.value("w.seed")))
    table.root.get_by_label("Deal number").fill("42")
    table.button("New deal").click()
    table.answered()
    assert lab.value("w.seed") == 42


@pytest.mark.usefixtures("motion")
def test_a_line_loaded_before_display_plays_and_the_timeline_steers_it(lab):
    seed, line = winning_line("kwadrat")
    output = lab.show(f"w = pw.Solitaire('kwadrat', {seed})\nw.animate({line})\nw")
    table, end = Table(output.locator(".pw-table")), len(line)
    assert lab.value("w.status") == "won"
    table.button("Pause").click()
    table.answered()
    paused = lab.value("w.step")
    assert paused < end
    table.expect_step(paused, end)
    for button, step in [("Last", end), ("Back", end - 1), ("First", 0), ("Forward", 1)]:
        table.button(button).click()
        table.answered()
        assert lab.value("w.step") == step
    table.root.get_by_label("Step").fill(str(end - 20))
    table.root.get_by_label("Speed").select_option("16")
    table.answered()
    assert lab.value("w.step, w.speed") == (end - 20, 16)
    table.button("Play").click()
    expect(table.root.locator(".pw-outcome")).to_have_text("won")


def test_cells_two_views_and_a_linked_slider_agree(lab):
    one = show_table(lab, "'platanina', 1")
    one.play("t4-f")
    output = lab.show(
        "slider = ipywidgets.IntSlider()\n"
        "link = ipywidgets.jslink((slider, 'value'), (w, 'step'))\n"
        "ipywidgets.VBox([slider, w])"
    )
    other = Table(output.locator(".pw-table"))
    lab.execute("w.goto(1); w.play('draw draw draw')")
    other.expect_step(4, 4)
    other.play("w-f")
    output.locator(".noUi-handle").press("ArrowLeft")
    other.expect_step(4, 5)
    assert lab.value("w.game.step") == 4
    picture = other.pixels()
    lab.cell(0)
    assert one.pixels() == picture


def test_the_rules_panel_changes_a_reading_and_a_field(lab):
    table = show_table(lab, "'nowomodny', 3")
    table.button("Rules").click()
    expect(table.root.locator("mark", has_text="18 piles of 3 cards")).to_be_visible()
    table.button("spaces refilled from the stock").click()
    table.root.get_by_text("Change the rules").click()
    table.root.get_by_label("Passes").select_option("2")
    expect(table.notice).to_contain_text("“2 passes” needs a waste")
    expect(table.root.get_by_label("Passes")).to_have_value("1")
    table.root.get_by_label("Cards in a pile").select_option("2")
    expect(table.root.locator("h2")).to_have_text(
        "Nowomodny (piles of 2, spaces refilled from the stock)"
    )


def test_the_options_the_move_list_and_find(lab):
    table = show_table(lab, "'krakowski', 1")
    table.play("t4-f")
    pictures = {table.pixels()}
    table.button("More").click()
    for option in ("Four-color deck", "Peek at the hidden cards"):
        table.root.get_by_label(option).check()
        pictures.add(table.pixels())
    assert len(pictures) == 3
    table.button("Moves").click()
    expect(table.root.locator(".pw-moves [aria-current]")).to_have_text("1A♣ to a foundationt4-f")
    table.root.locator(".pw-moves button").first.click()
    table.expect_step(0, 1)
    table.button("Find a card").click()
    table.button("A♥, ace of hearts").click()
    expect(table.notice).to_contain_text("pile 3, under 1 card")
    table.button("More").click()
    table.root.get_by_label("Language").select_option("pl")
    expect(table.button("Nowe rozdanie")).to_be_visible()
    expect(table.notice).to_contain_text("kupka 3, pod 1 kartą")


def test_a_long_move_list_leaves_the_tabs_in_reach(lab):
    table = show_table(lab, "'platanina', 1")
    lab.execute("w.play(['draw'] * 60)")
    table.button("More").click()
    table.button("Moves").click()
    expect(table.root.locator(".pw-moves button")).to_have_count(61)
    table.button("Close").click()
    expect(table.root.locator(".pw-drawer")).to_be_hidden()


def test_the_solve_button_wins_and_the_indicator_says_so(lab):
    table = show_table(lab, "pw.miniature('cierpliwosc'), 1, show_winnable=True, speed=16")
    outlook = table.root.locator(".pw-outlook")
    expect(outlook).to_contain_text(
        "Still winnable (the solver sees the hidden cards)", timeout=120_000
    )
    table.button("Solve").click()
    expect(table.root.locator(".pw-outcome")).to_have_text("won")


def test_a_stuck_game_says_so(lab):
    rules = "pw.variant('nowomodny', pile_count=2)"
    table = show_table(lab, f"pw.Position.build({rules}, piles=['5H', '9C'], stock='8D KD')")
    table.play("s-t2")
    expect(table.root.locator(".pw-outcome")).to_have_text("stuck")


def download(table, label, folder):
    table.button("More").click()
    with table.page.expect_download() as started:
        table.button(label).click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def test_a_downloaded_game_opens_again(lab, tmp_path):
    table = show_table(lab, "'platanina', 1")
    table.play("t4-f")
    path = download(table, "Download this game", tmp_path)
    assert pw.Game.load(path).moves == ("t4-f",)
    lab.execute("w.new_deal('barykada')")
    table.expect_step(0, 0)
    table.button("More").click()
    with table.page.expect_file_chooser() as chooser:
        table.button("Open a saved game").click()
    chooser.value.set_files(path)
    table.expect_to_show(pw.Game.load(path).position)


def test_an_exported_page_replays_offline(browser, tmp_path):
    seed, line = winning_line("jaskinia_salomona")
    name = "<img src=x></script>"
    widget = pw.Solitaire(pw.variant("jaskinia", name=name), seed, speed=64)
    widget.play(line)
    widget.to_html(tmp_path / "game.html")
    page = browser.new_page(offline=True)
    errors, requests = watch_errors(page), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "game.html").as_uri())
    table = Table(page.locator(".pw-table"))
    expect(table.root.locator(".pw-title")).to_have_text(f"{name}, deal {seed}")
    table.expect_step(0, len(line))
    table.button("Play").click()
    expect(table.root.locator(".pw-outcome")).to_have_text("won")
    table.button("Back").click()
    table.expect_step(len(line) - 1, len(line))
    assert (errors, requests) == ([], [page.url])
    page.close()
