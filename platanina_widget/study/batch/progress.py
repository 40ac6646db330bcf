"""Following many calls to their end: the progress bar, and why they stopped early."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ...core import SaveFileError
from ...text import Localized, in_both_languages
from .executors import ExecutorLostError

_PASSING_BAR_DELAY = 1.0


class Stop:
    """Ends its block quietly where what is finished is worth returning, and keeps the `reason`."""

    def __init__(self, interrupted: Localized) -> None:
        self._interrupted = interrupted
        self.reason: Localized | None = None

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> bool:
        if isinstance(error, KeyboardInterrupt):
            self.reason = self._interrupted
        elif isinstance(error, ExecutorLostError | SaveFileError):
            self.reason = in_both_languages(error)
        return error is not None and self.reason is not None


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
