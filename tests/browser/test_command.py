"""The command `platanina`, from its start to Ctrl+C."""

import contextlib
import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

import platanina_widget as pw
from tests.browser.table import Table

SCREEN = {"viewport": {"width": 1366, "height": 660}, "color_scheme": "dark"}


@contextlib.contextmanager
def running(folder, *arguments):
    """The command, in a folder with another program's settings and a relative `PLATANINA_HOME`."""
    settings = json.dumps({"VoilaConfiguration": {"preheat_kernel": True, "template": "gone"}})
    (folder / "voila.json").write_text(settings)
    program = [Path(sys.executable).with_name("platanina"), *arguments, "--no-browser"]
    environment = os.environ | {"PLATANINA_HOME": "kept", "JUPYTER_CONFIG_DIR": str(folder)}
    with subprocess.Popen(
        program, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True
    ) as process:
        server = psutil.Process(process.pid)
        try:
            yield process.stdout.readline().split()[-1], server
        finally:
            children = server.children(recursive=True)
            process.send_signal(signal.SIGINT)
    _, alive = psutil.wait_procs(children, timeout=10)
    assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []


@pytest.mark.in_ci
def test_a_game_is_played_kept_and_found_again(browser, tmp_path, monkeypatch):
    with browser.new_page(**SCREEN) as page:
        with running(tmp_path, "kwadrat", "--lang", "pl") as (address, server):
            listening = {it.laddr.ip for it in server.net_connections() if it.status == "LISTEN"}
            assert listening == {"127.0.0.1"}
            page.goto(address)
            table = Table(page.locator(".pw-table"))
            assert table.root.bounding_box() == {"x": 0, "y": 0, **SCREEN["viewport"]}
            expect(table.root).to_have_attribute("data-theme", "dark")
            table.play("draw")
            table.button("Więcej").click()
            expect(table.root.get_by_label("Podpisuj kupki")).not_to_be_checked()
            table.root.get_by_label("Język").select_option("en")
            expect(table.button("Hint")).to_be_visible()

            page.reload()
            table = Table(page.locator(".pw-table"))
            table.expect_step(1, 1)
            page.keyboard.press("d")
            table.expect_step(2, 2)
            expect(table.button("Hint")).to_be_visible()
            table.answered()
            # A kernel that is too busy to take these two moves before Ctrl+C.
            for kernel in server.children():
                kernel.suspend()
            page.keyboard.press("d")
            page.keyboard.press("d")
            expect(table.root.locator(".pw-silence")).to_contain_text("waiting: 2")
            for kernel in server.children():
                kernel.kill()

        with running(tmp_path, "--port", str(urlsplit(address).port)) as (new_address, _):
            page.goto(address)
            expect(page.locator("body")).to_contain_text("Start the command “platanina” again")
            page.goto(new_address)
            table = Table(page.locator(".pw-table"))
            table.expect_step(4, 4)
            expect(table.notice).to_contain_text("2 moves were waiting")
    monkeypatch.setenv("PLATANINA_HOME", str(tmp_path / "kept"))
    assert [game.moves for game in pw.saved_games()] == [("draw",) * 4]
    assert pw.statistics()["kwadrat"].played == 1
