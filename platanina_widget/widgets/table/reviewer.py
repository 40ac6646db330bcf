"""A review at the table: making it beside the game, and branching off at its moments."""

from __future__ import annotations

import time
from functools import partial
from typing import NamedTuple

from ...core.narration import move_in_words
from ...solver.engines import Engine
from ...solver.limits import Progress
from ...solver.verdicts import Line
from ...study.review.moments import Moment
from ...study.review.results import Review
from ...study.review.running import REVIEW_SECONDS, build_review
from ...text import Localized
from ...text import review as say
from .background import BackgroundTask, Work, describe_work, is_compiling, worded
from .history import Exercise, ReviewState
from .messages import Notice
from .model import Table


class _Report(NamedTuple):
    review: Review | None
    progress: Localized


class Reviewer:
    """Its task outlives a change of step, since the player looks around while the proofs come."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.task: BackgroundTask[_Report] | None = None

    def begin(self, engine: Engine) -> None:
        """Review the whole line or, on a side line, the reviewed one again."""
        table = self._table
        self.end_side_line()
        state = self._open()
        state.progress = say.ESTIMATING
        line = Line.of(table.game, table.game.n_steps)
        self.task = BackgroundTask(
            self._build_review(engine, line, state), _Report(None, say.ESTIMATING)
        )

    def show(self, review: Review) -> None:
        """Put a finished review of the line on the table, in place of any other."""
        self._table.history.keep_line()
        self._open().found = review

    def poll(self) -> None:
        task, state = self.task, self._table.history.review
        if task and state:
            outcome = task.poll()
            state.found, state.progress = task.report.review or state.found, task.report.progress
            if outcome:
                self.cancel()
                outcome.result()()

    def cancel(self) -> None:
        """What has been found so far stays."""
        if self.task:
            self.task.cancel()
            self.task = None
        if state := self._table.history.review:
            state.progress = None

    def try_again(self, step: int, kind: str) -> None:
        if moment := self._branch(step, kind, is_try=True):
            played = moment.move and move_in_words(self._table.game.position.view(), moment.move)
            is_open = moment.kind == "last_winnable"
            self._table.say(Notice(say.FIND_THE_WIN if is_open else say.YOUR_TURN(move=played)))

    def show_better(self, step: int, kind: str) -> None:
        if moment := self._branch(step, kind, is_try=False):
            self._table.play(moment.line, "watch")
            self._table.say(Notice(moment.advice))

    def show_furthest(self) -> None:
        """Play, as a side line, the line that the reason for the loss speaks of."""
        state = self._table.history.review
        found = state.found if state else None
        if state and found and found.proof and found.first_lost is not None:
            self._table.history.begin_side_line(found.first_lost)
            self._table.play_furthest(found.proof)

    def end_side_line(self) -> None:
        self._table.history.end_side_line()
        self._table.end_playback()

    def follow_game(self) -> None:
        history = self._table.history
        if not history.review:
            self.cancel()
        elif history.review.found and not history.exercise:
            self._warn_if_lost(history.review, history.review.found)

    def _warn_if_lost(self, state: ReviewState, found: Review) -> None:
        """Tell a player who has just left the reviewed line after its loss that nothing can win."""
        game, step = self._table.game, self._table.game.step - 1
        has_left = 0 <= step < len(state.moves) and game.move_at(step) != state.moves[step]
        is_try = has_left and game.moves[:step] == state.moves[:step]
        is_lost = is_try and found.verdict_at(step) == "unwinnable"
        if is_lost and not self._table.messages.notice:
            self._table.say(Notice(say.ALREADY_LOST))

    def _open(self) -> ReviewState:
        self.cancel()
        self._table.note_help()
        return self._table.history.begin_review()

    def _branch(self, step: int, kind: str, *, is_try: bool) -> Moment | None:
        state = self._table.history.review
        moments = state.found.moments if state and state.found else ()
        moment = next((each for each in moments if (each.step, each.kind) == (step, kind)), None)
        if moment:
            self._table.history.begin_side_line(step, Exercise(moment) if is_try else None)
        return moment

    def _build_review(self, engine: Engine, line: Line, state: ReviewState) -> Work[_Report]:
        found: list[Review | None] = [None]
        began = time.monotonic()

        def word(progress: Progress | None) -> _Report:
            nonlocal began
            review = found[-1]
            if not (review and review.is_estimated) or is_compiling(progress):
                began = time.monotonic()
                return _Report(review, describe_work(say.ESTIMATING, progress))
            seconds = int(min(time.monotonic() - began, REVIEW_SECONDS))
            return _Report(review, say.PROVING(seconds=seconds, limit=int(REVIEW_SECONDS)))

        yield from worded(engine.warm_up(), word)  # All at once, so that its progress only grows.
        yield from worded(build_review(engine, line, REVIEW_SECONDS, found.append), word)
        return partial(setattr, state, "found", found[-1])
