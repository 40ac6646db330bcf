"""One browser, JupyterLab and kernel serve all of a worker's tests, since they start slowly."""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.lab import Lab
from tests.browser.servers import find_chromium, serve_jupyter, write_notebook

expect.set_options(timeout=30_000)

VIEWPORT = {"width": 1280, "height": 1000}


# For the package only: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        path = find_chromium(playwright)
        if path is None:
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up("No Chromium or Chrome was found; install one, or set CHROMIUM to its path")
        launched = playwright.chromium.launch(executable_path=path)
        yield launched
        launched.close()


@pytest.fixture(scope="package")
def open_notebook(browser, tmp_path_factory):
    """Opens a new notebook, with its own kernel, in a page made with the given options."""
    home = tmp_path_factory.mktemp("lab")
    with serve_jupyter(home) as address_of:

        def open_new(name, **options):
            write_notebook(home / f"{name}.ipynb")
            # Drawing moving cards with no GPU takes half of a test's time. See `motion`.
            page = browser.new_page(**{"viewport": VIEWPORT, "reduced_motion": "reduce", **options})
            # A workspace of its own, or JupyterLab would reopen the other pages' notebooks.
            url = address_of(f"{name}.ipynb").replace("/lab/", f"/lab/workspaces/{name}/")
            return Lab(page, url)

        yield open_new


@pytest.fixture(scope="package")
def shared_lab(open_notebook):
    return open_notebook("shared")


@pytest.fixture
def lab(shared_lab):
    """An empty notebook with `pw` imported. Any error on the page fails the test."""
    shared_lab.reset()
    shared_lab.errors.clear()
    yield shared_lab
    errors = list(shared_lab.errors)
    shared_lab.set_theme(dark=False)
    assert errors == []


@pytest.fixture
def motion(lab):
    """Cards glide, as they do for most players."""
    lab.page.emulate_media(reduced_motion="no-preference")
    yield
    lab.page.emulate_media(reduced_motion="reduce")
