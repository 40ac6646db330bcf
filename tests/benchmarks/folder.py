"""Opening a table and its statistics in a well-used folder.

python -m tests.benchmarks.folder
"""

import os
import random
import secrets
import statistics
import tempfile
import time
from pathlib import Path

import platanina_widget as pw
from platanina_widget.autosave.folder import writer
from platanina_widget.autosave.statistics import PlayResult, log_outcome
from platanina_widget.widgets.table.window import WindowTable
from tests.widgets.front_end import ask

GAMES, RESULTS, RUNS = 10_000, 100_000, 7


def fill(home):
    table = pw.Solitaire()
    for _ in range(60):
        ask(table, "play", move="draw")
    table.close()
    writer.flush()
    [path] = home.glob("games/*")
    for _ in range(GAMES - 1):
        copy = path.read_text().replace(table.game.play_id, play_id := secrets.token_hex(8))
        path.with_name(f"{path.name[:12]}-{play_id}.json").write_text(copy)
    for _ in range(RESULTS):
        rules, moves = random.choice([*pw.VARIANTS.values()]), random.randrange(120, 250)
        log_outcome(home, secrets.token_hex(8), PlayResult(rules, "won", moves, True))


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["PLATANINA_HOME"] = home
        fill(Path(home))
        for kind in (pw.Solitaire, WindowTable):
            times = []
            for _ in range(RUNS):
                began = time.perf_counter()
                ask(kind(), "library")
                times.append(time.perf_counter() - began)
                writer.flush()
            print(f"{kind.__name__}, with its statistics: {statistics.median(times):.2f} s")


if __name__ == "__main__":
    main()
