"""The same widgets in Debian's Firefox. Playwright drives only a build of its own, so these few
commands go straight over WebDriver BiDi."""

import contextlib
import json
import os
import shutil
import subprocess
import time

import pytest
import websocket

from tests.browser.lab import KERNEL
from tests.browser.servers import TIMEOUT_S, serve_jupyter, write_notebook
from tests.browser.test_hosts import EXPLORER

pytestmark = pytest.mark.in_ci

CELLS = [
    "import platanina_widget as pw\nw = pw.Solitaire('platanina', 1)\nw",
    f"e = {EXPLORER}\ne.to_html('search.html')\ne",
    "w.observe(lambda _: w.to_html('game.html'), 'step')",
]


class Firefox:
    def __init__(self, address):
        self.socket = websocket.create_connection(
            f"{address}/session", TIMEOUT_S, suppress_origin=True, http_no_proxy=["*"]
        )
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.create", type="tab")["context"]
        # Tall enough for the whole notebook, since JupyterLab may undo a scroll.
        viewport = {"width": 1366, "height": 2000}
        self.send("browsingContext.setViewport", context=self.tab, viewport=viewport)

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def until(self, expression):
        """The first value of the expression that is not false."""
        deadline, target = time.monotonic() + TIMEOUT_S, {"context": self.tab}
        while time.monotonic() < deadline:
            found = self.send(
                "script.evaluate", expression=expression, target=target, awaitPromise=True
            )
            if value := found.get("result", {}).get("value"):
                return value
            time.sleep(0.1)
        pytest.fail(f"Never true: {expression}")

    def click(self, selector):
        """Waits until the node is in sight and at rest, since widgets above may be loading."""
        place = self.until(f"""(async node => {{
            const place = () => {{
                const {{ left, bottom }} = node.getBoundingClientRect();
                const [x, y] = [left + 12 | 0, bottom - 12 | 0];
                const isInSight = document.elementFromPoint(x, y)?.closest(".pw-root");
                return left && isInSight && JSON.stringify({{ x, y }});
            }};
            node.scrollIntoView({{ block: "center" }});
            const first = place();
            await new Promise(resolve => setTimeout(resolve, 500));
            return place() === first && first;
        }})(document.querySelector({selector!r}))""")
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        actions = [{"type": "pointerMove", **json.loads(place)}, *press]
        mouse = {"type": "pointer", "id": "mouse", "actions": actions}
        self.send("input.performActions", context=self.tab, actions=[mouse])

    def expect_text(self, selector, text):
        self.until(f"document.querySelector({selector!r}).textContent.includes({text!r})")


@contextlib.contextmanager
def start_firefox(profile):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Firefox was found")
    profile.mkdir()
    command = [path, "--headless", "--profile", profile, "--remote-debugging-port=0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield Firefox(next(it for it in process.stderr if "BiDi listening" in it).split()[-1])
        finally:
            process.terminate()


def go_to_the_win(firefox):
    firefox.click(".pw-trace-tree-pane .pw-button:nth-child(2)")
    firefox.expect_text(".pw-trace-node", "every card is home")


def test_playing_the_explorer_and_the_exported_pages(tmp_path):
    write_notebook(tmp_path / "game.ipynb", CELLS)
    with serve_jupyter(tmp_path) as address_of, start_firefox(tmp_path / "profile") as firefox:
        firefox.goto(address_of("game.ipynb"))
        firefox.until(
            f"{KERNEL}.status === 'idle' && !document.querySelector('#jupyterlab-splash')"
        )
        firefox.until("jupyterapp.commands.execute('notebook:run-all-cells').then(() => true)")
        go_to_the_win(firefox)
        for place in ("t4", "f", "s"):
            firefox.click(f'.pw-stack[data-place="{place}"]')
        firefox.expect_text(".pw-counter", "2 / 2")

        firefox.goto((tmp_path / "game.html").as_uri())
        firefox.click('[aria-label="Last"]')
        firefox.expect_text(".pw-counter", "2 / 2")
        firefox.goto((tmp_path / "search.html").as_uri())
        go_to_the_win(firefox)
