"""What every engine does."""

from __future__ import annotations

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Literal, TypeVar

from ...core import Move, Position, View
from ...text import Localized
from ...text import solver as say
from ..limits import Limits, ProgressListener, Slices, run_slices
from ..players import Gap, Plan
from ..result import Result, Verdict

T = TypeVar("T")
EngineName = Literal["compiled", "python"]
Pause = Callable[[], AbstractContextManager[object]]


class Engine(ABC):
    """Solves, plans and estimates. Each method first waits, in slices, for the code that it needs.

    `obstacle` says why the engine is plain Python, if it is. `nodes` counts the positions that it
    has made, and `runs` the calls of `run`.
    """

    def __init__(self, obstacle: Localized | None) -> None:
        self.obstacle = obstacle
        self.nodes = self.runs = 0
        self._pauses: list[Pause] = []
        self._has_logged = False

    @property
    def name(self) -> EngineName:
        return "python" if self.obstacle else "compiled"

    @property
    def is_ready(self) -> bool:
        """False while a call might have to wait for the compiler."""
        return True

    def run(self, work: Slices[T], progress: ProgressListener | None = None) -> T:
        """Run a public function's work to its end, and warn once if it ran in plain Python."""
        self.runs += 1
        outcome = run_slices(work, progress)
        if self.obstacle and not self._has_logged:
            self._has_logged = True
            # It is logged, since a warning would stop a program that forbids warnings.
            logging.getLogger("platanina_widget").warning(say.FALLBACK(cause=self.obstacle).text())
        return outcome

    @contextmanager
    def pause_while_loading(self, pause: Pause) -> Iterator[None]:
        """Within the block, each wait for compiled code is spent inside `pause()`."""
        self._pauses.append(pause)
        try:
            yield
        finally:
            self._pauses.remove(pause)

    @abstractmethod
    def start_ahead(self) -> None:
        """Begin to get ready in the background. This never waits, and never raises."""

    @abstractmethod
    def warm_up(self, *, only_solver: bool = False) -> Slices[None]:
        """Get ready now, so that later calls do not have to wait."""

    @abstractmethod
    def solve(self, position: Position, limits: Limits, trace: bool = False) -> Slices[Result]:
        """A replayed win, a proved loss, or "unknown"."""

    @abstractmethod
    def solve_quickly(self, position: Position, nodes: int) -> Slices[Result]:
        """Like `solve`, for a player who is waiting. A slow engine says "unknown" at once."""

    @abstractmethod
    def decide(self, position: Position, nodes: int) -> Slices[Verdict]:
        """Like `solve_quickly`, but much quicker, since it finds no line and no reason."""

    @abstractmethod
    def is_deadlocked(self, view: View) -> Slices[bool]:
        """True if the known cards of the piles are proved to block each other for good."""

    @abstractmethod
    def explain_deadlock(self, view: View) -> Slices[Result]:
        """For a view that `is_deadlocked`, the loss with the cards that are to blame."""

    @abstractmethod
    def plan(self, view: View, effort: float = 1, only_lasting: bool = False) -> Slices[Plan]:
        """The best line up to the game's next step, or no moves if none is of any use.

        With `only_lasting`, the line does not start with a move that could be taken straight back.
        """

    @abstractmethod
    def estimate(self, view: View) -> Slices[float]:
        """The value of the best plan, as the log of the odds of a good end.

        It is infinite if the plan wins or there is none, and NaN if the engine cannot estimate.
        """

    @abstractmethod
    def compare(self, view: View, better: Move, worse: Move, samples: int) -> Slices[Gap]:
        """Play both moves on for a few cards, through the same deals of the unknown cards."""

    @abstractmethod
    def count_positions(self, starts: Sequence[Position], most: int) -> Slices[int]:
        """At least how many positions one game's `starts` lead to. It stops soon after `most`."""
