"""Times a first game on a machine with no compiled code: python -m tests.benchmarks.first_hint"""

import os
import tempfile
import time

from tests.benchmarks.table import TIME_ANSWERS, notebook, report
from tests.browser.table import show_table

PLAY_SECONDS = 30


def time_wait(table, button, answer):
    began = time.perf_counter()
    table.button(button).click()
    # `expect` would look only once a second, after the first few times.
    has_answer = "([notice, text]) => notice.textContent.includes(text)"
    arguments = [table.notice.element_handle(), answer]
    table.page.wait_for_function(has_answer, arg=arguments, polling=10, timeout=300_000)
    return time.perf_counter() - began


def time_first_game(lab, seconds):
    table = show_table(lab, "'cierpliwosc', 3")
    shown = time.perf_counter()
    table.root.evaluate(TIME_ANSWERS)
    for _ in range(seconds):
        table.play("draw")
        lab.page.wait_for_timeout(1000)
    if seconds:
        report("  a click until Python's answer", lab.page.evaluate("answerTimes"), "ms")
    lab.execute("w.goto(0)")
    table.expect_step(0, seconds)
    first = time_wait(table, "Hint", ": ")
    while "Hint: " not in table.notice.inner_text():
        table.root.locator(".pw-notice").get_by_label("Dismiss").click()
        lab.page.wait_for_timeout(500)
        time_wait(table, "Hint", ": ")
    real = time.perf_counter() - shown
    solve = time_wait(table, "Solve", "hidden cards")
    print(f"  after {seconds} s of play: Hint answers in {first:.1f} s")
    print(f"  a real one comes {real:.1f} s after the table; Solve takes {solve:.1f} s more")


if __name__ == "__main__":
    for play_seconds in (0, PLAY_SECONDS):
        with tempfile.TemporaryDirectory() as cache:
            os.environ["NUMBA_CACHE_DIR"] = cache
            for state in ("empty", "full")[: 2 if play_seconds else 1]:
                print(f"The cache is {state}:")
                with notebook(1) as opened:
                    time_first_game(opened, play_seconds)
