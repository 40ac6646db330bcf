"""Lost messages, interrupts and restarts, in real JupyterLab: the table finds its way back."""

import contextlib
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import platanina_widget as pw
from tests.browser.conftest import VIEWPORT
from tests.browser.lab import KERNEL, PANEL, CellError, Lab
from tests.browser.proxy import Proxy
from tests.browser.servers import serve_jupyter, write_notebook
from tests.browser.table import Table, show_table

HOPELESS = "'czworobok(spaces=any_card, pile_count=7, pile_size=6)', 1"


@pytest.fixture(scope="module")
def relayed(browser, tmp_path_factory):
    """A notebook behind a proxy, on a server that drops all but 30 messages a second."""
    home = tmp_path_factory.mktemp("relayed")
    write_notebook(home / "relayed.ipynb")
    limit = "--ZMQChannelsWebsocketConnection.iopub_msg_rate_limit=30"
    with serve_jupyter(home, "jupyterlab", limit) as address_of:
        url = address_of("relayed.ipynb")
        port = urlsplit(url).port
        with contextlib.closing(Proxy(port)) as proxy, browser.new_page(viewport=VIEWPORT) as page:
            lab = Lab(page, url.replace(f":{port}/", f":{proxy.port}/"))
            # If a reset cuts one of JupyterLab's own polls, its dialog would take the next click.
            page.add_style_tag(content=".jp-Dialog { display: none !important; }")
            lab.proxy, lab.direct_url, lab.server_log = proxy, url, home / "server.log"
            yield lab


@pytest.fixture(scope="module")
def mortal(open_notebook):
    """A notebook whose kernel may be restarted."""
    lab = open_notebook("mortal")
    yield lab
    lab.page.close()


def silence(table):
    return table.root.locator(".pw-silence > span")


@contextlib.contextmanager
def running_a_cell(lab, tmp_path):
    signal = tmp_path / "go on"
    lab.start(
        "import os, time\n"
        f"try:\n    while not os.path.exists({str(signal)!r}): time.sleep(0.05)\n"
        # A restart begins with an interrupt, after which the kernel might still take a click.
        "except KeyboardInterrupt:\n    os._exit(0)"
    )
    lab.page.wait_for_function(f"() => {KERNEL}.status === 'busy'")
    lab.cell(0)
    try:
        yield
    finally:
        signal.touch()


def ask_for_download(table):
    table.button("More").click()
    table.button("Download this game").click()


@pytest.mark.parametrize("lost", ["requests", "answers"])
@pytest.mark.in_ci
def test_a_reset_while_a_move_is_in_flight(relayed, lost):
    relayed.reset()
    table, proxy = show_table(relayed, "'platanina', 1"), relayed.proxy
    table.play("t4-f")
    proxy.losing = lost
    table.click("s")
    try:
        expect(silence(table)).to_contain_text("Reconnecting to the kernel…")
    finally:
        proxy.reset()
    table.expect_step(2, 2)
    expect(silence(table)).to_have_text("")
    table.play("w-f")
    table.play("draw")
    assert relayed.value("' '.join(w.moves)") == "t4-f draw w-f draw"


@pytest.mark.in_ci
def test_messages_that_the_server_drops(relayed):
    relayed.reset()
    table = show_table(relayed, "'platanina', 1")
    relayed.run(
        "for seed in range(10):\n    w.new_deal(seed=seed)\n    for _ in range(60): w.play('draw')"
    )
    assert "IOPub message rate exceeded" in relayed.server_log.read_text()
    relayed.cell(0)
    expect(table.root.get_by_label("Deal number")).to_have_value("9")
    table.expect_step(60, 60)
    game = pw.Game("platanina", 9)
    game.play(["draw"] * 61)
    table.play("draw")
    table.expect_to_show(game.position)


@pytest.mark.in_ci
def test_an_interrupt_while_a_line_replaces_undone_moves(lab):
    start = "pw.Position.build(pw.Rules(pile_count=2), piles=['5H 4H', '5H'])"
    table = show_table(lab, start)
    lab.execute("w.play(['draw'] * 60); w.goto(0)")
    table.expect_step(0, 60)
    # A real SIGINT, once the game has the new line and half of it is ready for the browser.
    lab.execute(
        "import signal\n"
        "from platanina_widget.widgets.table import sync\n"
        "def interrupted(table, step, real=sync._sent_step):\n"
        "    if step == 5000:\n"
        "        sync._sent_step = real\n"
        "        signal.raise_signal(signal.SIGINT)\n"
        "    return real(table, step)\n"
        "sync._sent_step = interrupted"
    )
    with pytest.raises(CellError, match="KeyboardInterrupt"):
        lab.run("w.play(['t1-t2', 't2-t1'] * 5000)")
    lab.cell(0)
    table.expect_step(10_000, 10_000)
    table.button("First").click()
    table.button("Forward").click()
    table.expect_step(1, 10_000)
    table.answered()
    table.expect_to_show(pw.Position.parse(lab.value("str(w.position)")))


ACES = "pw.Position.build(pw.Rules(pile_count=3), piles=['9C AS', '9D AH', '5H 4H'])"


def test_moves_made_while_a_cell_runs_stay_on_the_table_and_are_all_made(lab, tmp_path):
    table = show_table(lab, ACES)
    with running_a_cell(lab, tmp_path):
        table.drag("t1", "f")
        expect(silence(table)).to_contain_text("when the running cell ends")
        table.drag("t2", "f")
        for _ in range(3):
            table.click("s")
        table.button("Undo").click()
        expect(silence(table)).to_contain_text("Moves that are waiting: 4.")
        expect(table.stack("t2")).to_have_attribute("aria-label", re.compile("; 1 in all$"))
    table.expect_step(4, 5)
    assert lab.value("' '.join(w.moves)") == "t1-f t2-f draw draw draw"


@pytest.mark.in_ci
def test_a_double_click_waits_its_turn_too(lab, tmp_path):
    table = show_table(lab, ACES.replace("9C AS", "9C 2S AS"))
    with running_a_cell(lab, tmp_path):
        for place in ("t1", "t1", "t2"):
            lab.page.mouse.dblclick(*table.point(place))
        expect(silence(table)).to_contain_text("Moves that are waiting: 3.")
        expect(table.root.locator(".pw-felt")).to_have_attribute("aria-busy", "false")
        waiting = table.root.locator(".pw-cards").evaluate("canvas => canvas.toDataURL()")
    table.expect_step(3, 3)
    assert table.pixels() != waiting


@pytest.mark.in_ci
def test_moves_that_wait_outlast_a_reload(mortal, tmp_path):
    mortal.reset()
    table = show_table(mortal, ACES)
    with running_a_cell(mortal, tmp_path):
        table.drag("t1", "f")
        table.drag("t2", "f")
        table.click("s")
        expect(silence(table)).to_contain_text("Moves that are waiting: 3.")
        mortal.page.evaluate(f"() => {PANEL}.context.save()")
        mortal.page.reload()
    mortal.wait_ready()
    table = Table(mortal.cell(0).locator(".pw-table"))
    expect(table.notice).to_contain_text("waiting when the page closed, and are now made")
    assert mortal.value("' '.join(w.moves)") == "t1-f t2-f draw"


@pytest.mark.in_ci
def test_one_click_moves_wait_their_turn_too(lab, tmp_path):
    table = show_table(lab, f"{ACES}, one_click=True")
    with running_a_cell(lab, tmp_path):
        for place in ("s", "t1", "t2", "s"):
            table.click(place)
    table.expect_step(4, 4)
    assert lab.value("' '.join(w.moves)") == "draw t1-f t2-f draw"


@pytest.mark.in_ci
def test_a_waiting_move_that_is_refused_ends_the_queue_and_the_table_says_so(lab, tmp_path):
    table = show_table(lab, ACES)
    with running_a_cell(lab, tmp_path):
        table.drag("t1", "f")
        table.drag("t2", "t3")
        table.click("s")
    expect(table.notice).to_contain_text("A♥")
    expect(table.root.locator(".pw-dropped")).to_contain_text("as shown: 1.")
    assert lab.value("' '.join(w.moves)") == "t1-f"


@pytest.mark.in_ci
def test_behind_a_new_deal_the_cards_wait(lab, tmp_path):
    table = show_table(lab, "'platanina', 1")
    with running_a_cell(lab, tmp_path):
        table.button("New deal").click()
        expect(table.root.locator(".pw-felt")).to_have_attribute("aria-busy", "true")
        table.click("s")
    expect(table.root.locator(".pw-felt")).to_have_attribute("aria-busy", "false")
    table.answered()
    assert lab.value("w.n_steps, w.seed == 1") == (0, False)


@pytest.mark.in_ci
def test_a_slow_kernel_blames_no_cell_and_loses_no_move(lab):
    table = show_table(lab, "'platanina', 1")
    lab.execute("import time")
    lab.execute("answer = w._sync.answer; w._sync.answer = lambda it: (time.sleep(4), answer(it))")
    table.click("s")
    expect(silence(table)).to_contain_text("The table will answer as soon as it can.")
    table.click("s")
    table.expect_step(2, 2)


@pytest.mark.in_ci
def test_the_keys_still_work_after_going_back_and_continuing(lab):
    first = show_table(lab, "'platanina', 1")
    first.play("draw")
    table = show_table(lab, "'platanina', 1")

    def press_and_draw(button, step):
        button.click()
        table.expect_step(step, step)
        lab.page.keyboard.press("d")
        table.expect_step(step + 1, step + 1)

    press_and_draw(table.button("Continue that game"), 1)
    table.button("New deal").click()
    press_and_draw(table.button("Back to the previous game"), 2)
    table.button("New deal").click()
    table.button("More").click()
    table.button("Recent games").click()
    press_and_draw(table.root.locator(".pw-recent button").first, 3)


@pytest.mark.in_ci
def test_a_download_waits_for_a_busy_kernel_and_says_so(lab, tmp_path):
    table = show_table(lab, "'platanina', 1")
    with lab.page.expect_download() as download, running_a_cell(lab, tmp_path):
        table.click("s")
        expect(silence(table)).to_contain_text("The kernel is busy")
        ask_for_download(table)
        expect(silence(table)).to_contain_text("The download will start")
    assert pw.Game.load(download.value.path()).moves == ("draw",)
    expect(silence(table)).to_have_text("")


@pytest.mark.in_ci
def test_a_restart_while_busy_and_the_way_back_to_the_game(mortal, tmp_path):
    mortal.reset()
    table = show_table(mortal, "'platanina', 1, auto_play=True")
    table.play("t3-t5")
    table.play("draw")
    table.button("Undo").click()
    table.expect_step(3, 5)
    table.answered()
    with running_a_cell(mortal, tmp_path):
        table.click("s")
        expect(silence(table)).to_contain_text("The kernel is busy")
        mortal.restart_kernel()
    expect(silence(table)).to_contain_text("The kernel is gone, but this game is saved")
    ask_for_download(table)
    expect(silence(table)).to_contain_text("Nothing can be downloaded without a kernel")

    mortal.execute("import platanina_widget as pw")
    again = show_table(mortal, "'platanina', 1")
    again.expect_step(0, 0)
    again.button("Continue that game").click()
    again.expect_step(3, 5)
    again.button("Undo").click()
    again.expect_step(0, 5)
    assert mortal.value("w.auto_play")


@pytest.mark.in_ci
def test_a_restart_during_solve(mortal):
    mortal.reset()
    table = show_table(mortal, HOPELESS)
    table.button("Solve").click()
    expect(table.button("Cancel")).to_be_visible()
    mortal.restart_kernel()
    expect(silence(table)).to_have_text("The kernel is gone. Run this table's cell again to play.")
    expect(table.root.get_by_role("button", name="Cancel")).to_have_count(0)


@pytest.mark.in_ci
def test_a_restart_that_the_page_did_not_see(relayed):
    relayed.reset()
    output = relayed.show("pw.Solitaire('platanina', 1)")
    table, proxy = Table(output.locator(".pw-table")), relayed.proxy
    table.play("draw")
    kernel = relayed.page.evaluate(f"() => {KERNEL}.id")
    proxy.is_down = True
    proxy.reset()
    expect(silence(table)).to_have_text("Reconnecting to the kernel…")
    restart = relayed.direct_url.replace("lab/tree/relayed.ipynb", f"api/kernels/{kernel}/restart")
    assert relayed.page.request.post(restart).ok
    proxy.is_down = False
    relayed.command("kernelmenu:reconnect-to-kernel")  # By itself, JupyterLab waits up to 30 s.
    expect(silence(table)).to_contain_text("The kernel is gone, but this game is saved")
