"""What the solver does for the player: wins, hints, winnable deals and the outlook."""

from __future__ import annotations

from collections.abc import Callable, Generator, Hashable, Sequence
from contextlib import closing
from functools import partial
from typing import Any, TypeVar

from ...core import Game, Position, Rules
from ...core.position import replay
from ...solver.fair.hints import hinting
from ...solver.fair.player import load_hints
from ...solver.kernel.compiler import compile_ahead
from ...solver.limits import Limits, Progress, Slices
from ...solver.result import Result, Verdict
from ...solver.solve import load_search, solving
from ...text import Localized, solver
from ...text import table as say
from .background import BackgroundTask, Work
from .messages import Notice, Outlook, hint_notice
from .model import Table
from .options import Options

SOLVE_SECONDS = 30.0
OUTLOOK_SECONDS = 3.0
DEAL_SECONDS = 0.5
DEALS_TRIED = 200
_MOST_REMEMBERED = 50_000

T = TypeVar("T")
Report = TypeVar("Report")


class Advisor:
    """Runs at most two tasks: one that the player asked for, and one for the outlook."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._requested: BackgroundTask[Localized] | None = None
        self._outlook_task: BackgroundTask[Outlook] | None = None
        self._revision = table.revision
        self._verdicts: dict[Hashable, Verdict] = {}
        self._has_told_of_fallback = False

    @property
    def poll_ms(self) -> int | None:
        """When `poll` should next be called, if a task is running."""
        task = self._requested or self._outlook_task
        return task.poll_ms if task else None

    def poll(self) -> None:
        """Show how far the tasks have got, and what those that are done have found."""
        table = self._table
        if task := self._outlook_task:
            outcome = task.poll()
            table.show_outlook("unknown" if outcome else task.report)
            self._tell_of_fallback(task)
            if outcome:
                self._outlook_task = None
                outcome.result()()
        if requested := self._requested:
            outcome = requested.poll()
            table.show_progress(requested.report)
            self._tell_of_fallback(requested)
            if outcome:
                self.cancel()
                outcome.result()()

    def follow_game(self) -> None:
        """Drop the tasks that a move has outdated, and bring the outlook up to date."""
        table = self._table
        if table.attempt.is_by_hand:
            compile_ahead(load_hints)
            compile_ahead(load_search)
        if self._revision != table.revision:
            self._revision = table.revision
            self.stop()
        if table.options.show_winnable and table.messages.outlook is None:
            self._find_outlook()
        elif table.messages.outlook and not table.options.show_winnable:
            table.show_outlook(None)
            self._cancel_outlook()

    def cancel(self) -> None:
        """End the task that the player asked for."""
        if self._requested:
            self._requested.cancel()
            self._requested = None
            self._table.show_progress(None)

    def stop(self) -> None:
        self.cancel()
        self._cancel_outlook()

    def solve(self) -> None:
        self._begin(self._solving(self._table.game.position), say.SOLVING(count=0))

    def hint(self) -> None:
        self._begin(self._hinting(self._table.game.position, self._table.options), say.THINKING)

    def deal_winnable(self) -> None:
        self._begin(self._dealing(self._table.game.rules), say.TRYING_DEAL(count=1))

    def rewind(self) -> None:
        """Go back to the last step that can be won."""
        game = self._table.game
        positions = [game.position_at(step) for step in range(game.step + 1)]
        self._begin(self._rewinding(positions), say.CHECKING_STEP(step=game.step))

    def _begin(self, work: Work[Localized], doing: Localized) -> None:
        self.cancel()
        self._table.say(None)
        self._table.show_progress(doing)
        self._requested = BackgroundTask(work, doing)

    def _cancel_outlook(self) -> None:
        if self._outlook_task:
            self._outlook_task.cancel()
            self._outlook_task = None

    def _tell_of_fallback(self, task: BackgroundTask[Any]) -> None:
        obstacle = next(filter(None, task.obstacles), None)
        if obstacle and not self._has_told_of_fallback:
            self._has_told_of_fallback = True
            self._table.warn(solver.FALLBACK(cause=obstacle))

    def _solving(self, position: Position) -> Work[Localized]:
        def word(progress: Progress | None) -> Localized:
            return _doing(say.SOLVING(count=progress.nodes if progress else 0), progress)

        result = yield from _worded(solving(position, Limits(SOLVE_SECONDS)), word)
        return partial(self._play_solution, result)

    def _play_solution(self, result: Result) -> None:
        table = self._table
        table.play_result(result)
        if result.moves:
            table.note_player()
            table.note_help()
            notice = table.messages.notice
            offered = notice is not None and notice.offers_take_back
            table.say(Notice(say.SOLVED(count=len(result.moves)), offers_take_back=offered))

    def _hinting(self, position: Position, options: Options) -> Work[Localized]:
        slices = hinting(position, options.peek, options.lang)
        found = yield from _worded(slices, partial(_doing, say.THINKING))
        return partial(self._table.say, hint_notice(position, found))

    def _dealing(self, rules: Rules) -> Work[Localized]:
        table = self._table
        for tried in range(1, DEALS_TRIED + 1):
            game, doing = Game(rules, lock=table.lock), say.TRYING_DEAL(count=tried)
            yield doing
            slices = solving(game.start, Limits(DEAL_SECONDS))
            if (yield from _worded(slices, partial(_doing, doing))).verdict == "winnable":
                return partial(table.begin, game, say.WINNABLE_DEAL(seed=game.seed))
        return partial(table.say, Notice(say.NO_WINNABLE_DEAL(count=DEALS_TRIED)))

    def _rewinding(self, positions: Sequence[Position]) -> Work[Localized]:
        """A lost game stays lost, so it bisects."""
        table = self._table
        winnable, doubtful = -1, len(positions)
        doubt: Verdict = "unknown"
        while doubtful - winnable > 1:
            step = (winnable + doubtful) // 2
            doing = say.CHECKING_STEP(step=step)
            yield doing
            verdict = yield from _worded(self._judging(positions[step]), partial(_doing, doing))
            if verdict == "winnable":
                winnable = step
            else:
                doubtful, doubt = step, verdict

        def show() -> None:
            table.note_help()
            if winnable < 0:
                table.say(Notice(say.NEVER_WINNABLE[doubt]))
            elif doubtful == len(positions):
                table.say(Notice(say.SEES_HIDDEN(verdict=say.OUTLOOKS["winnable"])))
            else:
                table.game.goto(winnable)
                move = table.game.move_at(winnable)
                table.say(Notice(say.REWOUND[doubt](step=winnable, move=move)))

        return show

    def _find_outlook(self) -> None:
        table, game = self._table, self._table.game
        position = game.position
        is_on_winning_line = game.position_at(game.n_steps).is_won
        known = "winnable" if is_on_winning_line else self._verdicts.get(_key(position))
        table.show_outlook(known or "checking")

        def word(progress: Progress | None) -> Outlook:
            return "compiling" if _is_compiling(progress) else "checking"

        def work() -> Work[Outlook]:
            return partial(table.show_outlook, (yield from _worded(self._judging(position), word)))

        if not known:
            self._outlook_task = BackgroundTask(work(), "checking")

    def _judging(self, position: Position) -> Slices[Verdict]:
        if known := self._verdicts.get(_key(position)):
            return known
        result = yield from solving(position, Limits(OUTLOOK_SECONDS))
        if len(self._verdicts) > _MOST_REMEMBERED:
            self._verdicts.clear()
        # A player often follows the winning line for a while.
        for each in [position, *replay(position, result.moves)]:
            self._verdicts[_key(each)] = result.verdict
        return result.verdict


def _worded(
    slices: Slices[T], word: Callable[[Progress | None], Report]
) -> Generator[Report, None, T]:
    """The same slices, with their progress as the table says it."""
    with closing(slices):
        while True:
            try:
                progress = next(slices)
            except StopIteration as end:
                outcome: T = end.value
                return outcome
            yield word(progress)


def _doing(searching: Localized, progress: Progress | None) -> Localized:
    return solver.COMPILING if _is_compiling(progress) else searching


def _is_compiling(progress: Progress | None) -> bool:
    return progress is not None and progress.stage == "compiling"


def _key(position: Position) -> Hashable:
    return position.rules, position.key()
