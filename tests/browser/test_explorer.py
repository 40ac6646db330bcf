import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import platanina_widget as pw
from platanina_widget.widgets.explorer import export
from tests.browser.lab import watch_errors

SETUP = """
start = pw.deal(pw.miniature("nowomodny", ranks=3), 87)
deep = pw.solvers.depth_first(start, trace=True)
"""
TRACE = pw.solvers.depth_first(pw.deal(pw.miniature("nowomodny", ranks=3), 87), trace=True).trace

# Just under the topmost red pixel: dead ends are the only marks in that color.
FIND_RED = """canvas => {
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    for (let at = 0; at < data.length; at += 4) {
        if (data[at] > 200 && data[at + 1] < 75 && data[at + 2] < 30 && data[at + 3] > 250) {
            return { x: (at / 4) % width, y: Math.floor(at / 4 / width) + 3 };
        }
    }
    return null;
}"""


class Explorer:
    def __init__(self, lab, code):
        self.lab = lab
        self.root = lab.show(f"{SETUP}e = {code}\ne").locator(".pw-explorer")
        self.tree = self.root.get_by_role("application")
        self.details = self.root.locator(".pw-trace-node")
        self.table = self.root.locator(".pw-felt")
        self.counter = self.root.locator(".pw-trace-counter")
        self.expect_node(0)

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def press(self, *keys):
        for key in keys:
            self.tree.press(key)

    def expect_node(self, node):
        expect(self.details.locator("strong")).to_have_text(re.compile(f" {node}$"))
        expect(self.table).to_have_attribute("aria-label", re.compile(f" {node}:"))

    def expect_the_cards_of_the_selection(self, node):
        """Both Python and the table must have arrived at the node."""
        self.expect_node(node)
        self.expect_in_python("e.selected", node)
        piles = self.lab.value("[' '.join(pile) for pile in e.position.piles if pile]")
        assert re.findall(r"pile \d+, ([^;]+)", self.table.get_attribute("aria-label")) == piles

    def expect_in_python(self, expression, wanted):
        """The page holds a trait's change back until the kernel has taken the one before."""
        assert any(self.lab.value(expression) == wanted for _ in range(200)), expression

    def first_dead_end(self):
        self.lab.page.evaluate("() => new Promise(requestAnimationFrame)")
        return self.tree.locator("canvas").evaluate(FIND_RED)


@pytest.fixture
def explorer(lab):
    return Explorer(lab, "pw.TraceExplorer(deep)")


def test_a_node_is_chosen_by_pointer_by_keys_and_from_python(lab, explorer):
    dead_end = next(node for node in TRACE if node.outcome == "dead_end")
    place = explorer.first_dead_end()
    explorer.tree.hover(position=place)
    tooltip = explorer.root.locator(".pw-trace-tooltip")
    expect(tooltip).to_contain_text(f"Node {dead_end.number} {dead_end.moves[0]}dead end")
    explorer.tree.click(position=place)
    explorer.expect_the_cards_of_the_selection(dead_end.number)

    cells = lab.cell_count()
    explorer.press("ArrowUp", "a", "b")
    explorer.expect_the_cards_of_the_selection(dead_end.parent)
    explorer.press("End")
    explorer.expect_node(TRACE.winning_path[-1])
    assert lab.cell_count() == cells

    lab.execute("e.selected = 40")
    explorer.expect_the_cards_of_the_selection(40)


def test_folding_zooming_and_panning(lab, explorer):
    at_first = explorer.first_dead_end()
    explorer.button("Fold failed subtrees").click()
    assert explorer.first_dead_end() is None
    explorer.button("Fold failed subtrees").click()
    assert explorer.first_dead_end() == at_first

    explorer.tree.click(position=at_first)
    lab.page.mouse.wheel(0, -150)
    expect(explorer.button("Fit")).to_be_enabled()
    zoomed = explorer.first_dead_end()
    explorer.tree.hover(position=zoomed)
    lab.page.mouse.down()
    explorer.tree.hover(position={"x": zoomed["x"] - 30, "y": zoomed["y"]})
    lab.page.mouse.up()
    assert explorer.first_dead_end()["x"] == pytest.approx(zoomed["x"] - 30, abs=1)
    explorer.button("Fit").click()
    assert explorer.first_dead_end() == at_first


def test_the_search_is_stepped_scrubbed_and_played(explorer):
    legend = explorer.root.locator(".pw-trace-legend")
    expect(legend).to_contain_text("dead end 3")
    explorer.button("To the start of the search").click()
    expect(legend).to_contain_text("open 1expanded 0dead end 0")

    dead_end = next(node.number for node in TRACE if node.outcome == "dead_end")
    event = TRACE.log.latest_event[dead_end]
    explorer.root.get_by_role("slider").fill(str(event))
    explorer.expect_the_cards_of_the_selection(dead_end)
    explorer.button("One event on").click()
    explorer.expect_the_cards_of_the_selection(dead_end + 1)
    expect(explorer.root).to_contain_text("moves taken back: 1")

    explorer.root.get_by_label("Events a second").select_option("500")
    explorer.button("Play the search").click()
    expect(explorer.counter).to_have_text("Event 149 of 149")
    explorer.expect_the_cards_of_the_selection(len(TRACE) - 1)


def test_a_large_trace_gets_its_positions_from_python(lab):
    search = "pw.solvers.depth_first(pw.deal('jaskinia', 1), node_limit=4000, trace=True)"
    explorer = Explorer(lab, f"pw.TraceExplorer({search})")
    explorer.button("To the start of the search").click()
    explorer.button("To the end of the search").click()
    explorer.expect_the_cards_of_the_selection(3999)
    lab.execute("e.selected = 2500")
    explorer.expect_the_cards_of_the_selection(2500)

    # The answers are held back, as a busy kernel would hold them.
    lab.execute("held = []; e.send = held.append; e.selected = 3200")
    notice = explorer.root.locator(".pw-trace-table-notice")
    expect(notice).to_contain_text("Waiting for Python")
    lab.execute("del e.send; e.send(held[0])")
    explorer.expect_the_cards_of_the_selection(3200)
    expect(notice).to_be_hidden()


def test_two_searches_are_compared_and_a_label_stays_text(lab):
    label = "<img src=x onerror=alert(1)>"
    best = "pw.solvers.best_first(start, trace=True)"
    explorer = Explorer(lab, f"pw.TraceExplorer(deep, {best}, labels=['deep', {label!r}])")
    rows = explorer.root.locator(".pw-trace-summary tbody tr")
    expect(rows).to_have_text([re.compile("deepwinnable93.*30 moves"), re.compile("75.*27 moves")])
    expect(explorer.root.locator(".pw-trace-chart g")).to_have_count(2)
    explorer.root.get_by_label(label).check()
    explorer.button("Go to the win").click()
    explorer.expect_node(74)
    explorer.expect_in_python("(e.active, e.selected, e.position.is_won)", (1, 74, True))
    lab.execute("e.active = 0")
    expect(explorer.root.get_by_label("deep")).to_be_checked()
    explorer.expect_the_cards_of_the_selection(0)


def test_play_from_here_opens_a_table_below(lab, explorer):
    explorer.press("ArrowDown", "ArrowDown")
    explorer.button("Play from here").click()
    table = lab.page.locator(".pw-trace-game-seat .pw-felt")
    expect(table).to_be_visible()
    assert lab.value("e.solitaire.position == deep.trace.position(2)")
    expect(table).to_be_in_viewport(ratio=0.99)
    explorer.press("ArrowDown")
    explorer.button("Play from here").click()
    back = lab.page.get_by_role("button", name="Back to the previous game")
    expect(back).to_be_in_viewport()
    expect(table).to_be_in_viewport(ratio=0.99)
    back.click()
    explorer.expect_in_python("e.solitaire.position == deep.trace.position(2)", True)
    explorer.button("Close the game below").click()
    expect(table).to_have_count(0)


def test_axe_finds_nothing_in_either_theme(lab):
    explorer = Explorer(lab, "pw.TraceExplorer(deep, deep, lang='pl')")
    for theme in ("light", "dark"):
        explorer.root.evaluate("(root, theme) => { root.dataset.theme = theme; }", theme)
        found = Axe().run(lab.page, context=".pw-explorer")
        assert found.violations_count == 0, found.generate_report()


def test_a_closed_explorer_leaves_no_playback_or_observer(lab):
    lab.page.evaluate(
        """() => {
            window.watching = new Set();
            for (const { prototype } of [ResizeObserver, MutationObserver]) {
                const { observe, disconnect } = prototype;
                prototype.observe = function (target, options) {
                    if (target.closest?.(".pw-explorer")) watching.add(this);
                    observe.call(this, target, options);
                };
                prototype.disconnect = function () {
                    watching.delete(this);
                    disconnect.call(this);
                };
            }
        }"""
    )
    explorer = Explorer(lab, "pw.TraceExplorer(deep)")
    explorer.root.get_by_label("Events a second").select_option("60")
    explorer.button("Play the search").click()
    counter = explorer.counter.element_handle()
    assert lab.page.evaluate("watching.size") > 0
    lab.execute("e.close()")
    expect(explorer.root).to_have_count(0)
    stopped_at = counter.text_content()
    lab.page.evaluate(
        "async () => { for (let n = 9; n--; ) await new Promise(requestAnimationFrame); }"
    )
    assert (lab.page.evaluate("watching.size"), counter.text_content()) == (0, stopped_at)


def rows_of(root):
    return root.locator("tbody tr").evaluate_all("rows => rows.map(row => row.dataset.node)")


def test_a_star_is_followed_expansion_by_expansion(lab):
    explorer = Explorer(lab, "pw.TraceExplorer(pw.solvers.a_star(start, trace=True))")
    trace = pw.solvers.a_star(TRACE.start, trace=True).trace
    expanded = list(dict.fromkeys(node.parent for node in trace if node.number))
    frontier = explorer.root.locator(".pw-trace-frontier")
    explorer.button("To the start of the search").click()
    for node in expanded[1:7]:
        explorer.button("One expansion on").click()
        explorer.expect_node(node)
        expect(frontier.locator("tbody tr").first).to_have_attribute("data-next", "true")
        costs = [trace.values(int(each))["f"] for each in rows_of(frontier)]
        assert costs == sorted(costs)
    explorer.press("PageUp", "ArrowUp")
    parent = trace.node(expanded[5]).parent
    explorer.expect_node(parent)
    children = explorer.root.locator(".pw-trace-links")
    assert rows_of(children) == [str(node.number) for node in trace if node.parent == parent]
    children.get_by_role("button", name=trace.caption(expanded[5])).first.click()
    expect(explorer.tree).to_be_focused()


def test_phases_and_finding_and_the_way_to_an_earlier_node(lab):
    explorer = Explorer(lab, "pw.TraceExplorer(pw.solvers.ida_star(start, trace=True))")
    trace = pw.solvers.ida_star(TRACE.start, trace=True).trace
    nodes = trace.to_pandas()
    phase = nodes[(nodes.phase == trace.phases[-2]) | (nodes.index == 0)]
    found = explorer.root.locator(".pw-trace-options [role=status]")
    explorer.root.get_by_label("Phase").select_option(label=trace.phases[-2])
    explorer.root.get_by_label("Find").select_option(label="g")
    explorer.root.get_by_label("Comparison").select_option("≥")
    explorer.root.get_by_label("Value sought").fill("4")
    expect(found).to_have_text(f"found: {(phase.g >= 4).sum()}")
    explorer.root.get_by_label("Find").select_option(label="seen before")
    explorer.button("Next found").click()
    repeat, earlier = next(phase.same_as.dropna().items())
    explorer.expect_node(repeat)
    explorer.button(f"Go to node {earlier}, the same position").click()
    explorer.expect_the_cards_of_the_selection(earlier)


def test_a_large_trace_gets_its_links_and_captions_from_python(lab):
    search = "pw.solve(pw.deal('platanina', 7), time_limit=None, node_limit=6000, trace=True)"
    explorer = Explorer(lab, f"pw.TraceExplorer({search})")
    assert not lab.value("e._data['traces'][0]['isLinked']")
    lab.execute(
        "e.selected = repeat = max(n.number for n in e.trace if n.outcome == 'seen_before')"
    )
    caption = lab.value("e.trace.caption(e.selected)")
    expect(explorer.details.locator(".pw-trace-caption")).to_have_text(caption)
    explorer.root.get_by_role("button", name="the same position").click()
    explorer.expect_node(lab.value("e.trace.log.nodes['same_as'][repeat]"))


def test_the_exported_page_works_offline_and_says_what_it_lacks(browser, tmp_path, monkeypatch):
    name = "</script><img src=x>"
    trace = pw.solvers.a_star(TRACE.start, trace=True).trace
    trace.update(0, values={name: 7})
    monkeypatch.setattr(export, "MOVES_WITH_CARDS", 40)
    pw.TraceExplorer(trace, labels=[name]).to_html(tmp_path / "trace.html")
    with browser.new_page(offline=True) as page:
        errors = watch_errors(page)
        page.goto((tmp_path / "trace.html").as_uri())
        expect(page.locator(".pw-trace-node")).to_contain_text(f"{name} 7")
        expect(page.get_by_text(f"the cards of {len(trace) - 41} later nodes")).to_be_visible()
        page.get_by_label("What the chart plots").select_option(label="size of the frontier")
        page.get_by_label("Color").select_option(label=name)
        expect(page.locator(".pw-trace-legend")).to_contain_text(f"{name}: 7")
        page.get_by_role("button", name="Go to the win").click()
        expect(page.locator(".pw-felt")).to_have_attribute("aria-label", re.compile(" 3[CDHS]"))
        page.locator(".pw-trace-frontier tbody button").last.click()
        expect(page.get_by_text("This page does not hold the cards")).to_be_visible()
        assert (errors, page.locator("img").count()) == ([], 0)


def test_the_tree_the_cards_the_frontier_and_play_fit_a_projector(lab, browser, tmp_path):
    path = tmp_path / "three.html"
    before = lab.page.viewport_size
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    lab.page.set_viewport_size(page.viewport_size)
    try:
        output = lab.show(
            "from platanina_widget.solvers import *\n"
            "solvers, start = (greedy, best_first, a_star), pw.deal('platanina', 4)\n"
            "e = pw.TraceExplorer(*(each(start, trace=True, node_limit=99) for each in solvers))\n"
            f"e.to_html({str(path)!r})\ne"
        )
        output.locator(".pw-explorer").evaluate("node => node.scrollIntoView()")
        page.goto(path.as_uri())
        for root in (output, page):
            for part in (".pw-trace-tree", ".pw-surface", ".pw-trace-frontier", ".pw-play"):
                expect(root.locator(part)).to_be_in_viewport(ratio=0.99)
            # Twelve piles in a row are 13.4 cards wide.
            assert root.locator(".pw-surface").bounding_box()["width"] >= 13.4 * 36
        width = page.locator(".pw-trace-tree").bounding_box()["width"]
        page.get_by_role("separator").first.drag_to(page.locator(".pw-trace-details"))
        assert page.locator(".pw-trace-tree").bounding_box()["width"] > width + 100
    finally:
        page.close()
        lab.page.set_viewport_size(before)


def test_a_quiz_hides_the_next_node_and_a_star_takes_its_win_from_the_frontier(lab):
    output = lab.show(
        "start = pw.deal(pw.miniature('nowomodny', ranks=3), seed=133)\n"
        "pw.TraceExplorer(pw.solvers.a_star(start, trace=True))"
    )
    output.get_by_role("button", name="One expansion back").click()
    expect(output.locator(".pw-trace-frontier [data-next]")).to_have_count(1)
    expect(output.locator(".pw-trace-node")).to_contain_text("every card is home")
    output.get_by_role("button", name="Quiz").click()
    expect(output.locator("[data-next]")).to_have_count(0)


def test_a_search_is_checked_and_a_node_is_asked_about(lab, explorer):
    remarks = explorer.root.locator(".pw-trace-remarks")
    explorer.button("Check this search").dblclick()
    expect(remarks).to_contain_text("of the work went into positions", timeout=90_000)
    expect(explorer.root.locator(".pw-trace-legend")).to_contain_text("proved lost")
    remarks.locator(".pw-trace-link").first.click()
    explorer.expect_the_cards_of_the_selection(lab.value("pw.check_search(deep).worst"))
    expect(explorer.details).to_contain_text("No. ")
    lab.execute("e.selected = e.trace.winning_path[3]")
    explorer.button("Can this be won?").click()
    expect(explorer.details).to_contain_text("Yes, in ")


def test_one_click_goes_to_the_most_cards_home(lab):
    explorer = Explorer(lab, "pw.TraceExplorer(pw.solvers.greedy(start, trace=True))")
    explorer.button("Most home").click()
    homes = lab.value("[e.trace.position(node).cards_home for node in range(len(e.trace))]")
    explorer.expect_node(homes.index(max(homes)))
