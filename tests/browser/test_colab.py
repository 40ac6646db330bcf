"""Colab's versions of the widget libraries, under a kernel that drops what threads send."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import VIEWPORT
from tests.browser.lab import Lab
from tests.browser.servers import serve_jupyter, write_notebook
from tests.browser.table import Table, show_table
from tests.browser.test_hosts import EXPLORER, SIDE_BY_SIDE, use_explorer, use_side_by_side
from tests.cases import ROOT

pytestmark = pytest.mark.in_ci

PINS = ["ipywidgets==7.7.1", "ipykernel==6.17.1", "ipython==7.34.0", "traitlets==5.7.1"]
# Colab has a page of its own. This is the last JupyterLab front end for ipywidgets 7.
FRONT_END = ["anywidget==0.9.21", "jupyterlab", "jupyterlab-widgets<2"]

DROP_WHAT_THREADS_SEND = """
import threading, ipykernel.comm
publish = ipykernel.comm.Comm._publish_msg
def from_main_thread_only(*arguments, **keywords):
    if threading.current_thread() is threading.main_thread():
        publish(*arguments, **keywords)
ipykernel.comm.Comm._publish_msg = from_main_thread_only
"""


@pytest.fixture(scope="module")
def colab(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("colab")
    python = home / "env/bin/python"
    install = ["uv", "pip", "install", "--quiet", "--python", python]
    subprocess.run(["uv", "venv", "--quiet", "--python", sys.executable, home / "env"], check=True)
    subprocess.run([*install, *PINS, *FRONT_END], check=True)
    subprocess.run([*install, "--editable", ROOT], check=True)
    write_notebook(home / "colab.ipynb")
    with (
        serve_jupyter(home, python=python) as address_of,
        browser.new_page(viewport=VIEWPORT) as page,
    ):
        lab = Lab(page, address_of("colab.ipynb"))
        lab.execute(DROP_WHAT_THREADS_SEND)
        yield lab


@pytest.fixture
def lab(colab):
    colab.reset()
    return colab


def test_installing_replaces_nothing(lab):
    lab.execute("from importlib.metadata import version")
    names = [pin.partition("=")[0] for pin in PINS]
    assert lab.value(f"[name + '==' + version(name) for name in {names}]") == PINS


def test_the_table_hints_judges_and_solves(lab):
    table = show_table(lab, "'platanina', 1, show_winnable=True")
    label = lab.show(
        "label = ipywidgets.Label(); ipywidgets.dlink((w, 'status'), (label, 'value')); label"
    )
    lab.cell(0)
    table.play("t4-f")
    outlook = table.root.locator(".pw-outlook")
    expect(outlook).to_have_attribute("data-verdict", "winnable", timeout=120_000)
    table.button("Hint").click()
    expect(table.notice).to_contain_text("Hint: ", timeout=120_000)
    table.button("Solve").click()
    expect(table.notice).to_contain_text("sees the hidden cards")
    expect(label).to_have_text("won")


def test_the_explorer(lab):
    use_explorer(lab.show(EXPLORER))


def test_side_by_side(lab):
    output = lab.show(SIDE_BY_SIDE)
    use_side_by_side(output)
    table = Table(output.locator(".pw-table").first)
    output.get_by_role("button", name="Hint").click()
    expect(table.notice).to_contain_text("Hint: ")
