"""What the solver does for the player: wins, hints, winnable deals and the outlook."""

from __future__ import annotations

from collections.abc import Callable, Hashable

from ...core import Game, Position
from ...core.position import replay
from ...solver.fair.hints import hint
from ...solver.fair.player import compile_hints
from ...solver.limits import Progress, ProgressListener
from ...solver.result import Verdict
from ...solver.solve import solve
from ...text import Localized
from ...text import table as say
from .background import BackgroundTask
from .messages import Notice, Outlook, hint_notice
from .model import Table

SOLVE_SECONDS = 30.0
OUTLOOK_SECONDS = 3.0
DEAL_SECONDS = 0.5
DEALS_TRIED = 200
_MOST_REMEMBERED = 50_000


class Advisor:
    """Runs at most two tasks: one that the player asked for, and one for the outlook."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._requested: BackgroundTask | None = None
        self._outlook_task: BackgroundTask | None = None
        self._revision = table.revision
        self._verdicts: dict[Hashable, Verdict] = {}

    def follow_game(self) -> None:
        """Drop the tasks that a move has outdated, and bring the outlook up to date."""
        table = self._table
        if self._revision != table.revision:
            self._revision = table.revision
            self.stop()
        if table.options.show_winnable and table.messages.outlook is None:
            self._find_outlook()
        elif table.messages.outlook and not table.options.show_winnable:
            table.show_outlook(None)
            _cancel(self._outlook_task)

    def cancel(self) -> None:
        """End the task that the player asked for."""
        _cancel(self._requested)
        if self._table.messages.progress:
            self._table.show_progress(None)

    def stop(self) -> None:
        self.cancel()
        _cancel(self._outlook_task)

    def solve(self) -> None:
        table, position = self._table, self._table.game.position

        def work(task: BackgroundTask) -> Callable[[], None]:
            progress = task.reporter(say.SOLVING)
            result = solve(
                position, time_limit=SOLVE_SECONDS, progress=progress, cancel=task.cancel
            )

            def show() -> None:
                table.play_result(result)
                if result.moves:
                    table.note_player()
                    table.note_help()
                    notice = table.messages.notice
                    offered = notice is not None and notice.offers_take_back
                    table.say(Notice(say.SOLVED(count=len(result.moves)), offers_take_back=offered))

            return show

        self._begin(say.SOLVING(count=0), work)

    def hint(self) -> None:
        position, options = self._table.game.position, self._table.options

        def work(task: BackgroundTask) -> Callable[[], None]:
            if not compile_hints(task.reporter(), task.cancel):
                return lambda: None
            found = hint(position, peek=options.peek, lang=options.lang)
            return lambda: self._table.say(hint_notice(position, found))

        self._begin(say.THINKING, work)

    def deal_winnable(self) -> None:
        table, rules = self._table, self._table.game.rules

        def work(task: BackgroundTask) -> Callable[[], None]:
            for tried in range(1, DEALS_TRIED + 1):
                game = Game(rules, lock=table.lock)
                task.report(say.TRYING_DEAL(count=tried))
                progress = task.reporter()
                result = solve(
                    game.start, time_limit=DEAL_SECONDS, progress=progress, cancel=task.cancel
                )
                if result.verdict == "winnable" or task.cancel.is_set():
                    break
            else:
                return lambda: table.say(Notice(say.NO_WINNABLE_DEAL(count=DEALS_TRIED)))
            return lambda: table.begin(game, say.WINNABLE_DEAL(seed=game.seed))

        self._begin(say.TRYING_DEAL(count=1), work)

    def rewind(self) -> None:
        """Go back to the last step that can be won. A lost game stays lost, so it bisects."""
        table, game = self._table, self._table.game
        positions = [game.position_at(step) for step in range(game.step + 1)]

        def work(task: BackgroundTask) -> Callable[[], None]:
            winnable, doubtful = -1, len(positions)
            doubt: Verdict = "unknown"
            while doubtful - winnable > 1 and not task.cancel.is_set():
                step = (winnable + doubtful) // 2
                task.report(say.CHECKING_STEP(step=step))
                verdict = self._verdict(positions[step], task, task.reporter())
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
                    game.goto(winnable)
                    table.say(
                        Notice(say.REWOUND[doubt](step=winnable, move=game.move_at(winnable)))
                    )

            return show

        self._begin(say.CHECKING_STEP(step=game.step), work)

    def _begin(
        self, doing: Localized, work: Callable[[BackgroundTask], Callable[[], None]]
    ) -> None:
        """`work` runs in the background, and returns what to do with its outcome."""

        def run(task: BackgroundTask) -> None:
            try:
                task.apply(work(task))
            finally:
                task.report(None)

        self.cancel()
        self._table.say(None)
        self._table.show_progress(doing)
        self._requested = BackgroundTask(self._table, run)
        self._requested.start()

    def _find_outlook(self) -> None:
        table, game = self._table, self._table.game
        position = game.position
        is_on_winning_line = game.position_at(game.n_steps).is_won
        known = "winnable" if is_on_winning_line else self._verdicts.get(_key(position))
        table.show_outlook(known or "checking")
        if known:
            return

        def work(task: BackgroundTask) -> None:
            def show(outlook: Outlook) -> None:
                if table.messages.outlook != outlook:
                    task.apply(lambda: table.show_outlook(outlook))

            def report(progress: Progress) -> None:
                show("compiling" if progress.stage == "compiling" else "checking")

            show(self._verdict(position, task, report))

        self._outlook_task = BackgroundTask(table, work)
        self._outlook_task.start()

    def _verdict(
        self, position: Position, task: BackgroundTask, progress: ProgressListener
    ) -> Verdict:
        if known := self._verdicts.get(_key(position)):
            return known
        result = solve(position, time_limit=OUTLOOK_SECONDS, progress=progress, cancel=task.cancel)
        if len(self._verdicts) > _MOST_REMEMBERED:
            self._verdicts.clear()
        if not task.cancel.is_set():
            # A player often follows the winning line for a while.
            for each in [position, *replay(position, result.moves)]:
                self._verdicts[_key(each)] = result.verdict
        return result.verdict


def _cancel(task: BackgroundTask | None) -> None:
    if task:
        task.cancel.set()


def _key(position: Position) -> Hashable:
    return position.rules, position.key()
