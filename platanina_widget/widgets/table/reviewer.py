"""A review at the table: making it beside the game, and trying its better moves."""

from __future__ import annotations

import time
from functools import partial
from typing import NamedTuple

from ...core import Move
from ...core.narration import move_in_words
from ...solver.engines import Engine
from ...solver.limits import Progress
from ...solver.verdicts import Line
from ...study.review.moments import LEAST_COST, Moment
from ...study.review.ratings import Rating, rate
from ...study.review.results import Review
from ...study.review.running import REVIEW_SECONDS, build_review
from ...text import Localized
from ...text import review as say
from .background import BackgroundTask, Work, doing, is_compiling, worded
from .messages import Notice
from .model import Table

_TRY_SECONDS = 3.0


class _Report(NamedTuple):
    review: Review | None
    progress: Localized


class Reviewer:
    """Its task outlives a change of step, since the player looks around while the proofs come."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.task: BackgroundTask[_Report] | None = None
        self._tried: Moment | None = None  # Where the player is looking for a better move.
        self._answered: Move | None = None

    def begin(self, engine: Engine) -> None:
        """Review the whole line or, on a side line, the reviewed one again."""
        table = self._table
        self.cancel()
        table.end_side_line()
        table.begin_review()
        table.show_review(table.review, say.ESTIMATING)
        line = Line.of(table.game, table.game.n_steps)
        self.task = BackgroundTask(self._reviewing(engine, line), _Report(None, say.ESTIMATING))

    def poll(self) -> None:
        if task := self.task:
            outcome, table = task.poll(), self._table
            table.show_review(task.report.review or table.review, task.report.progress)
            if outcome:
                self.cancel()
                outcome.result()()

    def cancel(self) -> None:
        """What has been found so far stays."""
        if self.task:
            self.task.cancel()
            self.task = None
            self._table.show_review(self._table.review)

    def try_again(self, step: int) -> None:
        if moment := self._branch(step):
            self._tried, view = moment, self._table.game.position.view()
            played = moment.move and move_in_words(view, moment.move)
            is_open = moment.kind == "last_winnable"
            self._table.say(Notice(say.FIND_THE_WIN if is_open else say.YOUR_TURN(move=played)))

    def show_better(self, step: int) -> None:
        if moment := self._branch(step):
            self._table.play(moment.line, "watch")
            self._table.say(Notice(moment.advice))

    def follow_game(self, engine: Engine) -> Work[Localized] | None:
        """The work of judging a try, if the player has just made one."""
        table, game, moment = self._table, self._table.game, self._tried
        if not table.is_under_review:
            self.cancel()
        if moment is None or table.review is None or not table.is_on_side_line:
            self._tried = None
            return None
        before, self._answered = self._answered, None
        start = table.review.line.positions[moment.step]
        if game.step > moment.step and game.position_at(moment.step) == start:
            self._answered = game.move_at(moment.step)
        is_new = self._answered and self._answered != before
        return self._judging(engine, moment, game.move_at(moment.step)) if is_new else None

    def _branch(self, step: int) -> Moment | None:
        review, self._tried, self._answered = self._table.review, None, None
        moment = next((m for m in review.moments if m.step == step), None) if review else None
        if moment:
            self._table.begin_side_line(step)
        return moment

    def _reviewing(self, engine: Engine, line: Line) -> Work[_Report]:
        found: list[Review | None] = [None]
        began = time.monotonic()

        def word(progress: Progress | None) -> _Report:
            nonlocal began
            review = found[-1]
            if not (review and review.is_estimated) or is_compiling(progress):
                began = time.monotonic()
                return _Report(review, doing(say.ESTIMATING, progress))
            seconds = int(min(time.monotonic() - began, REVIEW_SECONDS))
            return _Report(review, say.PROVING(seconds=seconds, limit=int(REVIEW_SECONDS)))

        yield from worded(build_review(engine, line, REVIEW_SECONDS, found.append), word)
        return partial(self._table.show_review, found[-1])

    def _judging(self, engine: Engine, moment: Moment, move: Move) -> Work[Localized]:
        position = self._table.game.position_at(moment.step)
        words = move_in_words(position.view(), move)
        answer: Localized = say.FOUND_IT(move=words)
        if move == moment.move and moment.kind != "last_winnable":
            answer = say.SAME_MOVE
        elif move != moment.better:
            slices = rate(engine, position, (move, moment.better), _TRY_SECONDS)
            ratings = yield from worded(slices, partial(doing, say.RATING))
            (_, chance, verdict), (_, better, _) = map(ratings.in_words, ratings)
            judgment = _judgment(moment, ratings[0], ratings[1])
            answer = say.TRIED(
                judgment=judgment, move=words, chance=chance, better=better, verdict=verdict
            )
        return partial(self._table.say, Notice(answer))


def _judgment(moment: Moment, tried: Rating, better: Rating) -> Localized:
    """By the chances where they showed the mistake, and else by the verdict."""
    if moment.cost is not None:
        return say.AS_GOOD if better.chance - tried.chance < LEAST_COST / 2 else say.NOT_AS_GOOD
    judgments = {"winnable": say.AS_GOOD, "unwinnable": say.NOT_AS_GOOD}
    return judgments.get(tried.verdict, say.CANNOT_TELL)
