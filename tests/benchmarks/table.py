"""Times the engine and the table: python -m tests.benchmarks.table"""

import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

import platanina_widget as pw
from tests.browser.lab import Lab
from tests.browser.servers import find_chromium, serve_jupyter, write_notebook
from tests.browser.table import Table, show_table
from tests.cases import winning_line
from tests.widgets.front_end import ask

FIRST_WIDGET = """
import time
began = time.perf_counter()
import platanina_widget as pw
pw.Solitaire("platanina", 1)._repr_mimebundle_()
print(time.perf_counter() - began)
"""

# Reading a pixel back makes the browser finish the drawing, so that it is part of the time.
TIME_FRAMES = """root => {
    const context = root.querySelector(".pw-cards").getContext("2d");
    const request = window.requestAnimationFrame;
    window.frameTimes = [];
    window.requestAnimationFrame = draw => {
        if (!new Error().stack.includes("blob:")) return request(draw);
        return request(now => {
            const began = performance.now();
            draw(now);
            context.getImageData(0, 0, 1, 1);
            window.frameTimes.push(performance.now() - began);
        });
    };
}"""

TIME_ANSWERS = """root => {
    let clicked;
    window.answerTimes = [];
    root.addEventListener("pointerup", () => { clicked = performance.now(); }, true);
    new MutationObserver(() => {
        if (root.hasAttribute("data-settled")) answerTimes.push(performance.now() - clicked);
    }).observe(root, { attributeFilter: ["data-settled"] });
}"""


def report(name, times, unit):
    ordered = sorted(times)
    median, high = statistics.median(ordered), ordered[int(0.95 * (len(ordered) - 1))]
    print(f"{name}: median {median:.3g} {unit}, p95 {high:.3g} {unit} ({len(ordered)} samples)")


def milliseconds(action, *arguments):
    began = time.perf_counter()
    action(*arguments)
    return 1000 * (time.perf_counter() - began)


def time_engine():
    runs = [subprocess.check_output([sys.executable, "-c", FIRST_WIDGET]) for _ in range(9)]
    report("import and first widget", map(float, runs), "s")

    seed, line = winning_line("platanina")
    game = pw.Game("platanina", seed)
    game.play(line)
    steps = [(game.position_at(step), game.move_at(step)) for step in range(game.n_steps)]

    def step(position, move):
        return position.legal_moves(), position.after(move)

    report(
        "legal_moves() + after()", [1000 * milliseconds(step, *each) for each in steps * 20], "µs"
    )


def time_long_game():
    start = pw.Position.build(pw.Rules(pile_count=2), piles=["5H 4H", "5H"])
    widget = pw.Solitaire(start)
    moves = [milliseconds(widget.play, move) for move in ["t1-t2", "t2-t1"] * 5000]
    for name, times in [("first", moves[:1000]), ("last", moves[-1000:])]:
        print(f"a move, {name} 1,000 of 10,000: mean {statistics.mean(times):.2f} ms")
    report(
        "a jump in 10,000 moves",
        [milliseconds(widget.goto, at) for at in range(0, 10_000, 97)],
        "ms",
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "long.json"
        saving, loading = milliseconds(widget.save, path), milliseconds(pw.Game.load, path)
    print(f"10,000 moves: saved in {saving:.0f} ms, loaded in {loading:.0f} ms")


def time_autosave():
    """The same moves by hand on a table that saves and on one that does not, by turns."""
    start = pw.Position.build(pw.Rules(pile_count=2), piles=["5H 4H", "5H"])
    for length in (0, 10_000):
        tables = {saves: pw.Solitaire(start, autosave=saves) for saves in (True, False)}
        times = {saves: [] for saves in tables}
        for table in tables.values():
            table.play(["t1-t2", "t2-t1"] * (length // 2))
        for move in ["t1-t2", "t2-t1"] * 150:
            for saves, table in tables.items():
                time.sleep(0.02)  # Quicker than any hand, and time enough for the write.
                times[saves].append(milliseconds(partial(ask, table, "play", move=move)))
        for saves, each in times.items():
            report(f"a move by hand after {length:,} moves, autosave={saves}", each, "ms")


@contextlib.contextmanager
def notebook(density):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_notebook(Path(folder) / "bench.ipynb")
        with serve_jupyter(Path(folder)) as address_of:
            browser = playwright.chromium.launch(executable_path=find_chromium(playwright))
            viewport = {"width": 1280, "height": 1000}
            page = browser.new_page(viewport=viewport, device_scale_factor=density)
            lab = Lab(page, address_of("bench.ipynb"))
            lab.reset()
            yield lab


def time_frames(lab, density):
    table = show_table(lab, "'czworobok_napoleona', 1")
    table.root.evaluate(TIME_FRAMES)
    table.lift("t1", "t12")
    for place in ["w", "t12", "f", "t2"] * 2:
        lab.page.mouse.move(*table.point(place), steps=30)
    lab.page.mouse.up()
    table.at_rest()
    report(f"a frame during a drag, at {density}x", lab.page.evaluate("frameTimes.splice(0)"), "ms")
    lab.page.wait_for_timeout(3000)
    print(f"frames in 3 idle seconds: {lab.page.evaluate('frameTimes.length')}")


def time_answers(lab):
    for count in (1, 20):
        lab.reset()
        output = lab.show(f"ipywidgets.VBox([pw.Solitaire('kwadrat', 1) for _ in range({count})])")
        table = Table(output.locator(".pw-table").nth(count - 1))
        table.root.evaluate(TIME_ANSWERS)
        for _ in range(40):
            table.play("draw")
        times = lab.page.evaluate("answerTimes")
        report(f"a click until Python's answer, with {count} on the page", times, "ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["PLATANINA_HOME"] = home
        time_engine()
        time_long_game()
        time_autosave()
    for screen_density in (1, 2):
        with notebook(screen_density) as opened:
            time_frames(opened, screen_density)
            if screen_density == 1:
                time_answers(opened)
