"""Our widgets inside ipywidgets' boxes, and under a slide's scaling."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import Table
from tests.browser.test_hosts import EXPLORER, SIDE_BY_SIDE, SMALL_DEAL

WIDGETS = {"table": "pw.Solitaire(seed=1)", "explorer": EXPLORER, "side by side": SIDE_BY_SIDE}

# Each box, with the least share of the cell's width that our widget should get in it.
BOXES = {
    "HBox([x, note])": 0.9,
    "Box([note, x])": 0.9,
    "HBox([x, HTML('note ' * 500)])": 0.6,
    "HBox([VBox([note, x]), VBox([Button()])])": 0.75,
    "HBox([HBox([VBox([x])]), pw.Solitaire()])": 0.45,
    "VBox([x, note], layout={'align_items': 'center'})": 0.6,
    "GridBox([x, note], layout={'grid_template_columns': '1fr 1fr'})": 0.45,
    "GridBox([x, note], layout={'grid_template_columns': 'auto auto'})": 0.6,
    "HBox([Tab([x]), note])": 0.8,
    "Accordion([HBox([x, note])], selected_index=0)": 0.8,
    "Stack([x], selected_index=0)": 0.9,
    "AppLayout(center=x, left_sidebar=note)": 0.55,
    "TwoByTwoLayout(top_left=x, top_right=note)": 0.45,
    "HBox([shown(x), note])": 0.85,
}
PRELUDE = """
from ipywidgets import *
def shown(widget):
    output = Output()
    with output: display(widget)
    return output
note = Label('notes')
"""

MEASURE = """output => {
    const room = output.querySelector(".jp-OutputArea-output").getBoundingClientRect();
    const first = output.querySelector(".pw-root");
    const ours = first.closest(".pw-side-by-side");
    const { width, right } = (ours ?? first).getBoundingClientRect();
    const labels = [...output.querySelectorAll(".widget-label:not(label)")];
    return {
        share: width / room.width,
        overflows: right > room.right + 1,
        cutsLabel: labels.some(label => label.scrollWidth > label.clientWidth),
    };
}"""


@pytest.mark.parametrize("widget", WIDGETS.values(), ids=WIDGETS)
@pytest.mark.in_ci
def test_every_box_gives_a_widget_its_share_of_the_room(lab, widget):
    lab.execute(f"{PRELUDE}\nx = {widget}")
    faults = {}
    for box, least in BOXES.items():
        lab.clear()
        output = lab.show(box)
        expect(output.locator(".pw-root canvas").first).to_be_visible()
        found = output.first.evaluate(MEASURE)
        if found["share"] < least or found["overflows"] or found["cutsLabel"]:
            faults[box] = found
    assert faults == {}


def test_a_table_in_a_tab_that_was_hidden_plays_and_keeps_a_given_width(lab):
    output = lab.show(
        "w = pw.Solitaire(seed=1, layout={'width': '500px'})\n"
        "tabs = [ipywidgets.Label(), ipywidgets.HBox([w, ipywidgets.Label('notes')])]\n"
        "ipywidgets.Tab(tabs, titles=['one', 'two'])"
    )
    output.get_by_text("two", exact=True).click()
    table = Table(output.locator(".pw-table"))
    table.play("t4-f")
    table.expect_step(1, 1)
    assert table.root.bounding_box()["width"] == 500


@pytest.mark.parametrize("scaling", ["transform: scale(0.7)", "zoom: 0.7; width: 800px"])
@pytest.mark.in_ci
def test_the_explorer_picks_what_is_under_the_pointer_on_a_slide(lab, scaling):
    bushy = f"pw.TraceExplorer(pw.solvers.breadth_first({SMALL_DEAL}, node_limit=40, trace=True))"
    root = lab.show(f"e = {bushy}; e.layout.width = '800px'; e").locator(".pw-explorer")
    tree, chart = root.locator(".pw-trace-tree canvas").first, root.locator(".pw-trace-chart > svg")
    card, moment = root.locator(".pw-trace-node"), root.locator(".pw-transport input")

    def click(part, across, down):
        part.evaluate("part => part.scrollIntoView({ block: 'center' })")
        box = part.bounding_box()
        lab.page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])
        root.evaluate("() => new Promise(requestAnimationFrame)")

    def picks():
        found = []
        for across in (0.3, 0.5, 0.7):
            for down in (0.5, 0.6, 0.7, 0.8):
                click(tree, across, down)
                found.append(card.text_content())
        return found

    def scrubbed():
        click(chart, 0.7, 0.5)
        return int(moment.input_value())

    expect(tree).to_be_visible()
    at_full_size = picks()
    assert len(set(at_full_size)) > 1
    root.locator(".pw-trace-tree").press("Home")
    root.evaluate("(root, scaling) => { root.style.cssText = scaling; }", scaling)
    assert picks() == at_full_size
    scaled = scrubbed()
    root.evaluate("root => { root.style.cssText = ''; }")
    assert abs(scrubbed() - scaled) <= 2


def test_a_change_of_theme_leaves_the_chart_as_wide_as_it_was(lab):
    grid = lab.show(EXPLORER).locator(".pw-trace-chart .pw-trace-grid").first
    before = grid.get_attribute("d")
    lab.set_theme(dark=True)
    expect(lab.page.locator(".pw-explorer")).to_have_attribute("data-theme", "dark")
    expect(grid).to_have_attribute("d", before)
