"""JupyterLab's style sheets stay out: everything lies as it would on a bare page."""

import pytest

from platanina_widget.widgets.base import bundle
from tests.browser.table import show_table

BOXES = """root => {
    const frame = root.getBoundingClientRect();
    const shown = [...root.querySelectorAll("*")].filter(node => node.checkVisibility());
    return shown.map(node => {
        const { x, y, width, height } = node.getBoundingClientRect();
        const box = [x - frame.x, y - frame.y, width, height].map(each => Math.round(each * 4) / 4);
        return `${node.localName} ${node.getAttribute("class")} ${box}`;
    });
}"""
COPY = """root => {
    const { font, width } = getComputedStyle(root);
    const family = getComputedStyle(root).getPropertyValue("--jp-ui-font-family");
    const frame = document.createElement("div");
    frame.style.cssText = `font: ${font}; width: ${width}; --jp-ui-font-family: ${family}`;
    frame.append(root.cloneNode(true));
    return frame.outerHTML;
}"""


def assert_as_on_a_bare_page(root, browser, css=""):
    with browser.new_page(viewport=root.page.viewport_size) as bare:
        # At one moment, since a widget may still be fitting itself to its room.
        copy, boxes = root.evaluate(f"root => [({COPY})(root), ({BOXES})(root)]")
        bare.set_content(f"<!doctype html><style>{css}</style>{copy}")
        assert len(boxes) > 10
        assert boxes == bare.locator("body > div > div").evaluate(BOXES)


@pytest.mark.parametrize("page", ["Keys", "Statistics", "Options", "Rules"])
@pytest.mark.in_ci
def test_the_table(lab, browser, page):
    table = show_table(lab, "'platanina', 1")
    table.play("draw")
    table.button("More").click()
    table.button(page).click()
    table.at_rest()
    assert_as_on_a_bare_page(table.root, browser, bundle("table.css"))


def test_the_explorer(lab, browser):
    search = "pw.solvers.a_star(pw.deal(pw.miniature('nowomodny', 3), 87), trace=True)"
    root = lab.show(f"pw.TraceExplorer({search})").locator(".pw-explorer")
    root.locator(".pw-felt[data-layout]").wait_for()
    assert_as_on_a_bare_page(root, browser, bundle("explorer.css"))


@pytest.mark.parametrize(
    "report", ["pw.compare('kwadrat')", "pw.published_survey('kwadrat', 'barykada')"]
)
def test_a_report(lab, browser, report):
    assert_as_on_a_bare_page(lab.show(report).locator(".pw-report"), browser)
