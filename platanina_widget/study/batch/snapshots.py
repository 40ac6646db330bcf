"""A solver as bytes, from which each case gets a fresh copy, in this process or in another."""

from __future__ import annotations

import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any

from ...text import Localized
from ...text import study as say
from .failures import described
from .imports import can_isolate, isolated, search_path
from .journal import digest_of


class Snapshot:
    """A solver that cannot be copied, for a lock or an open file in it, has an `obstacle`.

    Such a solver is itself called in this process. Another process runs its modules' files again,
    which is possible if it `can_travel`. `generators` is a digest of its random generators.
    """

    def __init__(self, solver: Callable[..., Any]) -> None:
        from .pickler import Pickled, pickle_solver

        self.obstacle: str | None = None
        self._original: Callable[..., Any] | None = None
        self._depth = sys.getrecursionlimit()
        try:
            self._pickled = pickle_solver(solver, by_file=False)
            with self.open():
                pass
        except Exception as error:
            self.obstacle, self._original = described(error), solver
            self._pickled = Pickled(b"", [], [])
            with suppress(Exception):
                self._pickled = pickle_solver(solver, by_file=True)
        self.can_travel = bool(self._pickled.content)
        self.digest = None if self.obstacle else digest_of(self._pickled.content)
        self.generators = digest_of(self._pickled.generators) if self._pickled.generators else None

    @contextmanager
    def open(self) -> Iterator[Callable[..., Any]]:
        if self._original is not None:
            yield self._original
            return
        with isolated(search_path(self._pickled.folders)) if can_isolate() else nullcontext():
            # A module may have raised the limit as it was imported, which is not done again.
            sys.setrecursionlimit(max(self._depth, sys.getrecursionlimit()))
            yield pickle.loads(self._pickled.content)

    def caveats(self, name: object, is_here: bool) -> list[Localized]:
        """What a report must say of how the solver was copied, or was run without a copy."""
        if self.generators and not self.obstacle:
            return [say.SAME_NUMBERS(name=name)]
        told = say.NOT_COPIED if is_here else say.RUN_FROM_FILE
        has_run = is_here or self.can_travel
        return [told(name=name, reason=self.obstacle)] if self.obstacle and has_run else []

    def __getstate__(self) -> dict[str, object]:
        if not self.can_travel:
            raise pickle.PicklingError(self.obstacle)
        return {**vars(self), "_original": None}
