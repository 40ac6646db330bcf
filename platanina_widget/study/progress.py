"""The progress bar of surveys, contests and reviews."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..text import Localized

_PASSING_BAR_DELAY = 1.0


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
