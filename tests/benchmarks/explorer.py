"""How fast a large trace opens and pans, in real JupyterLab.

Run: python -m tests.benchmarks.explorer [NODES]
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.lab import Lab
from tests.browser.servers import find_chromium, serve_jupyter, write_notebook

REPEATS = 3
SEARCHES = {
    "solve": "pw.solve(start, time_limit=None, node_limit={nodes}, trace=True)",
    "depth-first": "pw.solvers.depth_first(start, node_limit={nodes}, trace=True)",
    "breadth-first": "pw.solvers.breadth_first(start, node_limit={nodes}, trace=True)",
    "A*, g h f": "pw.solvers.a_star(start, node_limit={nodes}, trace=True)",
}
# Moves the pointer once a frame, for two seconds, and counts the frames.
PAN = """async tree => {
    const { left, top, width, height } = tree.getBoundingClientRect();
    const picture = () => tree.querySelector("canvas").toDataURL();
    const [before, began] = [picture(), performance.now()];
    let frames = 0;
    while (performance.now() - began < 2000) {
        const clientX = left + width / 2 + 150 * Math.sin(++frames / 10);
        const clientY = top + height / 2 + 60 * Math.cos(frames / 10);
        tree.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX, clientY }));
        await new Promise(requestAnimationFrame);
    }
    const rate = (1000 * frames) / (performance.now() - began);
    if (picture() === before) throw new Error("The tree did not move");
    return rate;
}"""


def seconds_to_open(lab):
    """From running the cell to the frame after the tree is first drawn."""
    lab.reset()
    began = time.perf_counter()
    lab.start("e = pw.TraceExplorer(result); e")
    lab.page.wait_for_function(
        "() => document.querySelector('.pw-trace-tree canvas[width]')", polling="raf"
    )
    lab.page.evaluate("() => new Promise(requestAnimationFrame)")
    return time.perf_counter() - began


def frames_a_second(lab):
    """The rate of panning at each of several zooms."""
    tree = lab.page.locator(".pw-trace-tree")
    for presses in (1, 2, 3, 6):
        # The keys zoom about the selection, so the view stays among the nodes.
        lab.execute("e.selected = 0; e.selected = len(e.trace) // 2")
        for _ in range(presses):
            tree.press("+")
        tree.hover()
        lab.page.mouse.down()
        yield tree.evaluate(PAN)
        lab.page.mouse.up()


def measure(lab, nodes):
    print(f"{'search':14}{'nodes':>9}{'opens, s':>10}  frames a second, zoomed in 2x to 1,000x")
    lab.reset()
    lab.execute("start = pw.deal('platanina', 7); pw.warm_up(); pw.TraceExplorer")
    for name, search in SEARCHES.items():
        lab.execute(f"result = {search.format(nodes=nodes)}")
        seconds = statistics.median(seconds_to_open(lab) for _ in range(REPEATS))
        rates = " ".join(f"{rate:4.0f}" for rate in frames_a_second(lab))
        print(f"{name:14}{lab.value('len(result.trace)'):9,}{seconds:10.2f}  {rates}")


def main(nodes=100_000):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        home = Path(folder)
        write_notebook(home / "benchmark.ipynb")
        with serve_jupyter(home) as address_of:
            browser = playwright.chromium.launch(executable_path=find_chromium(playwright))
            page = browser.new_page(viewport={"width": 1280, "height": 1000})
            measure(Lab(page, address_of("benchmark.ipynb")), nodes)
            browser.close()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
