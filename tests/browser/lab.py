"""Driving an open notebook in JupyterLab or Notebook 7."""

import ast
import re

from playwright.sync_api import expect

from tests.browser.servers import TIMEOUT_S

PANEL = "window.jupyterapp.shell.currentWidget"
KERNEL = f"{PANEL}.sessionContext.session.kernel"

_ANSI = re.compile(r"\x1b\[[0-9;]*m")
# What anywidget throws on a busy machine. The widgets recover from it, which has its own test.
_LATE_START = "[anywidget] Failed to initialize model."


class CellError(RuntimeError):
    """The code raised; the message holds its traceback."""


def watch_errors(page, console=True):
    """A list that collects the page's uncaught exceptions and console errors."""
    errors = []
    page.set_default_timeout(TIMEOUT_S * 1000 / 3)
    page.on(
        "pageerror",
        lambda error: _LATE_START in str(error) or errors.append(error.stack or str(error)),
    )
    page.on(
        "console",
        lambda message: (
            console
            and message.type == "error"
            and errors.append(f"{message.text} ({message.location['url']})")
        ),
    )
    return errors


class Lab:
    def __init__(self, page, url):
        self.page = page
        self.errors = watch_errors(page)
        page.goto(url)
        self.wait_ready()

    def start(self, code):
        """Add a cell at the end and start it. Returns its number, for `wait`."""
        return self.page.evaluate(
            f"""code => {{
                const {{ content }} = {PANEL};
                const cells = content.model.sharedModel;
                if (cells.cells.at(-1)?.getSource() !== "") cells.addCell({{ cell_type: "code" }});
                const index = cells.cells.length - 1;
                cells.getCell(index).setSource(code);
                content.activeCellIndex = index;
                content.deselectAll();
                const done = (window.cellsDone ??= {{}});
                done[index] = false;
                window.jupyterapp.commands.execute("notebook:run-cell")
                    .finally(() => {{ done[index] = true; }});
                return index;
            }}""",
            code,
        )

    def wait(self, index):
        """The text that a started cell puts out."""
        self._until("index => window.cellsDone[index]", index)
        outputs = f"index => {PANEL}.content.model.cells.get(index).outputs.toJSON()"
        return _text_of(self.page.evaluate(outputs, index))

    def run(self, code):
        return self.wait(self.start(code))

    def show(self, code):
        """Run a cell, and return a locator for its output, scrolled into view."""
        index = self.start(code)
        self.wait(index)
        return self.cell(index).locator(".jp-OutputArea")

    def cell(self, index):
        self.page.evaluate(f"index => {PANEL}.content.scrollToItem(index)", index)
        return self.page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')

    def execute(self, code):
        """Run code in the kernel without a cell, so that the page stays as it is."""
        outputs = self.page.evaluate(
            f"""async code => {{
                const outputs = [];
                const future = {KERNEL}.requestExecute({{ code, store_history: false }});
                future.onIOPub = ({{ header, content }}) =>
                    outputs.push({{ ...content, output_type: header.msg_type }});
                await future.done;
                return outputs;
            }}""",
            code,
        )
        return _text_of(each for each in outputs if each["output_type"] in ("stream", "error"))

    def value(self, expression):
        """The value of an expression in the kernel, which must print as a literal."""
        return ast.literal_eval(self.execute(f"print(repr(({expression})))"))

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args); }",
            [name, arguments],
        )

    def cell_count(self):
        return self.page.evaluate(f"() => {PANEL}.content.model.cells.length")

    def set_theme(self, dark):
        if (self.page.get_attribute("body", "data-jp-theme-light") == "false") != dark:
            self.command("apputils:change-theme", theme=f"JupyterLab {'Dark' if dark else 'Light'}")
            self._until(f"() => document.body.dataset.jpThemeLight === '{str(not dark).lower()}'")
            self.wait_ready()

    def clear(self):
        """Remove every cell."""
        self.page.evaluate(
            f"""() => {{
                const cells = {PANEL}.content.model.sharedModel;
                cells.insertCell(0, {{ cell_type: "code" }});
                cells.deleteCellRange(1, cells.cells.length);
            }}"""
        )

    def reset(self):
        """Close every widget, remove every cell and forget the kept games; the kernel lives on."""
        self.clear()
        self.execute(
            "import ipywidgets, os, shutil, platanina_widget as pw; ipywidgets.Widget.close_all();"
            "pw.autosave.folder.writer.flush();"
            "shutil.rmtree(os.environ['PLATANINA_HOME'], True)"
        )

    def reload(self):
        """Save, then reload the page; the kernel lives on."""
        self.page.evaluate(f"() => {PANEL}.context.save()")
        self.page.reload()
        self.wait_ready()

    def restart_kernel(self):
        """Restart the kernel, and leave the old outputs on the page."""
        self.page.evaluate(f"() => {PANEL}.sessionContext.restartKernel()")
        self.wait_ready()

    def wait_ready(self):
        self._until(
            """() => {
                const panel = window.jupyterapp?.shell.currentWidget;
                const kernel = panel?.sessionContext?.session?.kernel;
                return kernel?.connectionStatus === "connected" && kernel.status === "idle";
            }"""
        )
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0, timeout=TIMEOUT_S * 1000)

    def _until(self, condition, argument=None):
        self.page.wait_for_function(condition, arg=argument, timeout=TIMEOUT_S * 1000, polling=50)


def _text_of(outputs):
    parts = []
    for output in outputs:
        if output["output_type"] == "error":
            raise CellError(_ANSI.sub("", "\n".join(output["traceback"])))
        parts.append("".join(output.get("text") or output.get("data", {}).get("text/plain", "")))
    return "".join(parts).rstrip("\n")
