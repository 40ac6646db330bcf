"""The engine on a course site, beside the native one, and a student's first minute there.

uv run tools/build_site.py SITE && python -m tests.benchmarks.site SITE
"""

import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

import platanina_widget as pw
from tests.benchmarks.first_hint import time_wait
from tests.benchmarks.table import TIME_ANSWERS, report
from tests.browser.lab import Lab
from tests.browser.servers import find_chromium, serve
from tests.browser.table import show_table
from tests.pyodide import call_in_pyodide

SEEDS = list(range(740_001, 740_021))
VISITS = 5


def measure(name, seeds):
    """Seconds for fixed searches and for fair games, the fair wins, and the verdicts in 1 s."""
    pw.warm_up()
    deals = [pw.deal(name, seed) for seed in seeds]
    searches = [pw.solve(each, time_limit=None, node_limit=200_000) for each in deals]
    games = [pw.fair_player(each, effort=0.3) for each in deals]
    return {
        "search": sum(each.seconds for each in searches),
        "play": sum(each.seconds for each in games),
        "wins": sum(each.verdict == "winnable" for each in games),
        "decided": sum(pw.solve(each, time_limit=1).verdict != "unknown" for each in deals),
    }


def first_minute(browser, address):
    """The seconds of the first hint, asked at once, and the milliseconds of twenty moves."""
    with browser.new_context(viewport={"width": 1280, "height": 1000}) as context:
        lab = Lab(context.new_page(), f"{address}/lab/index.html?path=01_play.ipynb")
        lab.clear()
        lab.execute("import platanina_widget as pw")
        table = show_table(lab, "'platanina', 1")
        hint = time_wait(table, "Hint", "Hint: ")
        table.root.evaluate(TIME_ANSWERS)
        for _ in range(20):
            table.play("draw")
            lab.page.wait_for_timeout(1000)
        return hint, lab.page.evaluate("answerTimes")


def main(site):
    expect.set_options(timeout=60_000)
    arguments = ["http.server", "--bind=127.0.0.1", f"--directory={site.name}", "{port}"]
    with serve(site.parent, arguments) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright))
        hints, moves = zip(*(first_minute(browser, address) for _ in range(VISITS)), strict=True)
    report("The first hint", hints, "s")
    report("A click until Python's answer", [each for visit in moves for each in visit], "ms")
    for name in ("platanina", "czworobok", "barykada"):
        native, lite = measure(name, SEEDS), call_in_pyodide(site, measure, name, SEEDS)
        speeds = [f"{key} at {native[key] / lite[key]:.2f}" for key in ("search", "play")]
        counts = [f"{key} {lite[key]} against {native[key]}" for key in ("wins", "decided")]
        print(f"{name}, of {len(SEEDS)}: {', '.join([*speeds, *counts])}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
