"""The same widgets in Firefox, as Debian ships it."""

import os
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import VIEWPORT
from tests.browser.lab import Lab
from tests.browser.servers import serve_jupyter, write_notebook
from tests.browser.table import Table, show_table
from tests.browser.test_hosts import EXPLORER, use_explorer


def test_playing_the_explorer_and_the_exported_pages(playwright, tmp_path):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Firefox was found")
    write_notebook(tmp_path / "game.ipynb")
    with (
        playwright.firefox.launch(channel="moz-firefox", executable_path=path) as firefox,
        serve_jupyter(tmp_path) as address_of,
    ):
        lab = Lab(firefox.new_page(viewport=VIEWPORT), address_of("game.ipynb"))
        lab.execute("import platanina_widget as pw")
        table = show_table(lab, "'platanina', 1")
        table.button("Redo").click(force=True)
        table.play("t4-f")
        table.play("draw")
        assert lab.value("' '.join(w.moves)") == "t4-f draw"
        use_explorer(lab.show(f"e = {EXPLORER}\ne"))
        lab.execute("w.to_html('game.html'); e.to_html('search.html')")

        page = firefox.new_page(viewport=VIEWPORT)
        page.goto((tmp_path / "game.html").as_uri())
        replay = Table(page.locator(".pw-table"))
        replay.button("Last").click()
        replay.expect_step(2, 2)
        page.goto((tmp_path / "search.html").as_uri())
        page.get_by_role("button", name="Go to the win").click()
        expect(page.locator(".pw-trace-node")).to_contain_text("every card is home")
