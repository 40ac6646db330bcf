"""The command `platanina`, from its start to Ctrl+C."""

import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

import platanina_widget as pw
from tests.browser.table import Table


@pytest.mark.in_ci
def test_a_game_is_played_kept_and_found_again(browser, tmp_path):
    program = [Path(sys.executable).with_name("platanina"), "kwadrat", "--no-browser"]
    with (
        subprocess.Popen(program, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process,
        browser.new_page(viewport={"width": 1366, "height": 660}) as page,
    ):
        try:
            address = process.stdout.readline().split()[-1]
            server = psutil.Process(process.pid)
            listening = {it.laddr.ip for it in server.net_connections() if it.status == "LISTEN"}
            assert listening == {"127.0.0.1"}
            assert "login" in page.request.get(address.partition("?")[0]).url
            page.goto(address)
            table = Table(page.locator(".pw-table"))
            assert table.root.bounding_box() == {"x": 0, "y": 0, "width": 1366, "height": 660}
            table.play("draw")
            table.button("More").click()
            expect(table.root.get_by_label("Label the piles")).not_to_be_checked()
            table.root.get_by_label("Language").select_option("pl")
            expect(table.button("Podpowiedź")).to_be_visible()

            page.reload()
            table = Table(page.locator(".pw-table"))
            table.expect_step(1, 1)
            page.keyboard.press("d")
            table.expect_step(2, 2)
            expect(table.button("Podpowiedź")).to_be_visible()
            children = server.children(recursive=True)
        finally:
            process.send_signal(signal.SIGINT)
    _, alive = psutil.wait_procs(children, timeout=10)
    assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []
    assert [game.moves for game in pw.saved_games()] == [("draw", "draw")]
    assert pw.statistics()["kwadrat"].played == 1
