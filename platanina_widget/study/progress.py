"""The progress bar of surveys, contests and reviews."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

from ..core.validation import as_language
from ..solver.limits import Slices, passing_interrupts
from ..text import Localized

_PASSING_BAR_DELAY = 1.0


def run_for(work: Slices[object], seconds: float, title: Localized, shown: bool) -> None:
    """Run work that takes about that long under a bar. An interrupt only ends it early."""
    bar, began = progress_bar(title, as_language(None), shown, 100, leave=False), time.monotonic()
    with suppress(KeyboardInterrupt), passing_interrupts(), closing(work), bar as percent:
        for _ in work:
            spent = time.monotonic() - began
            percent.update((int(100 * spent / seconds) if spent < seconds else 100) - percent.n)


@contextmanager
def progress_bar(
    title: Localized, lang: str, shown: bool, total: int, done: int = 0, *, leave: bool = True
) -> Iterator[Any]:
    from tqdm.auto import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # No thread: some hosts have none, and others drop what it sends.

    with Bar(
        desc=title.text(lang),
        total=total,
        initial=done,
        leave=leave,
        delay=0 if leave else _PASSING_BAR_DELAY,
        disable=not shown,
        bar_format="{l_bar}{bar}| {n_fmt}/{total_fmt} [{elapsed}<{remaining}]",
    ) as bar:
        try:
            yield bar
        finally:
            if not leave:
                bar.total = bar.n  # A notebook keeps any bar that ends short of its total.
