"""What the solver does for the player: wins, hints, winnable deals and the outlook."""

from __future__ import annotations

from collections.abc import Callable, Hashable

from ...core import Game, Position
from ...core.position import replay
from ...solver.hints import Hint, hint
from ...solver.limits import Listener
from ...solver.result import Verdict
from ...solver.solve import solve
from ...text import Localized
from ...text import table as say
from .desk import Desk
from .jobs import Job
from .notices import Notice, pointing_at

SOLVE_SECONDS = 30.0
OUTLOOK_SECONDS = 3.0
DEAL_SECONDS = 0.5
DEALS_TRIED = 200
_MOST_REMEMBERED = 50_000


class Advisor:
    """Runs at most two jobs: one that the player asked for, and one for the outlook."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._asked: Job | None = None
        self._watching: Job | None = None
        self._revision = desk.revision
        self._has_hinted = False
        self._verdicts: dict[Hashable, Verdict] = {}

    def keep_up(self) -> None:
        """Drop the jobs that a move has outdated, and bring the outlook up to date."""
        desk = self._desk
        if self._revision != desk.revision:
            self._revision = desk.revision
            self.stop()
        if not desk.options.show_winnable:
            desk.outlook = None
            if self._watching:
                self._watching.cancel.set()
        elif desk.outlook is None:
            self._look_ahead()

    def cancel(self) -> None:
        self._desk.search = None
        if self._asked:
            self._asked.cancel.set()

    def stop(self) -> None:
        self.cancel()
        if self._watching:
            self._watching.cancel.set()

    def solve(self) -> None:
        desk, position = self._desk, self._desk.game.position

        def work(job: Job) -> Callable[[], None]:
            progress = job.reporter(lambda nodes: say.SOLVING(count=nodes))
            result = solve(position, time_limit=SOLVE_SECONDS, progress=progress, cancel=job.cancel)

            def show() -> None:
                desk.present(result)
                if result.moves:
                    offered = desk.notice is not None and desk.notice.offers_take_back
                    desk.say(Notice(say.SOLVED(count=len(result.moves)), offers_take_back=offered))

            return show

        self._begin(say.SOLVING(count=0), work)

    def hint(self) -> None:
        position, options = self._desk.game.position, self._desk.options

        def work(job: Job) -> Callable[[], None]:
            found = hint(position, peek=options.peek, lang=options.lang)
            self._has_hinted = True
            return lambda: self._desk.say(hint_notice(position, found))

        self._begin(say.THINKING if self._has_hinted else say.FIRST_HINT, work)

    def deal_winnable(self) -> None:
        desk, rules = self._desk, self._desk.game.rules

        def work(job: Job) -> Callable[[], None]:
            for tried in range(1, DEALS_TRIED + 1):
                game = Game(rules)
                job.report(say.TRYING_DEAL(count=tried))
                progress = job.reporter(lambda nodes: None)
                result = solve(
                    game.start, time_limit=DEAL_SECONDS, progress=progress, cancel=job.cancel
                )
                if result.verdict == "winnable" or job.cancel.is_set():
                    break
            else:
                return lambda: desk.say(Notice(say.NO_WINNABLE_DEAL(count=DEALS_TRIED)))
            return lambda: desk.begin(game, say.WINNABLE_DEAL(seed=game.seed))

        self._begin(say.TRYING_DEAL(count=1), work)

    def rewind(self) -> None:
        """Go back to the last step that can be won. A lost game stays lost, so it bisects."""
        desk, game = self._desk, self._desk.game
        positions = [game.position_at(step) for step in range(game.step + 1)]

        def work(job: Job) -> Callable[[], None]:
            winnable, doubtful = -1, len(positions)
            doubt: Verdict = "unknown"
            while doubtful - winnable > 1 and not job.cancel.is_set():
                step = (winnable + doubtful) // 2
                job.report(say.CHECKING_STEP(step=step))
                verdict = self._verdict(positions[step], job, job.reporter(lambda nodes: None))
                if verdict == "winnable":
                    winnable = step
                else:
                    doubtful, doubt = step, verdict

            def show() -> None:
                if winnable < 0:
                    desk.say(Notice(say.NEVER_WINNABLE[doubt]))
                elif doubtful == len(positions):
                    desk.say(Notice(say.SEES_HIDDEN(verdict=say.OUTLOOKS["winnable"])))
                else:
                    game.goto(winnable)
                    desk.say(Notice(say.REWOUND[doubt](step=winnable, move=game.move_at(winnable))))

            return show

        self._begin(say.CHECKING_STEP(step=game.step), work)

    def _begin(self, doing: Localized, work: Callable[[Job], Callable[[], None]]) -> None:
        """`work` runs in the background, and returns what to do with its outcome."""

        def run(job: Job) -> None:
            try:
                job.apply(work(job))
            finally:
                job.report(None)

        self.cancel()
        self._desk.search, self._desk.notice = doing, None
        self._asked = Job(self._desk, run)
        self._asked.start()

    def _look_ahead(self) -> None:
        desk, game = self._desk, self._desk.game
        position = game.position
        if game.position_at(game.n_steps).is_won:
            desk.outlook = "winnable"
            return
        desk.outlook = self._verdicts.get(_key(position), "checking")
        if desk.outlook != "checking":
            return

        def work(job: Job) -> None:
            def show(outlook: str) -> None:
                if desk.outlook != outlook:
                    job.apply(lambda: setattr(desk, "outlook", outlook))

            stages = {"compiling": "compiling", "searching": "checking"}
            show(self._verdict(position, job, lambda progress: show(stages[progress.stage])))

        self._watching = Job(desk, work)
        self._watching.start()

    def _verdict(self, position: Position, job: Job, progress: Listener) -> Verdict:
        if known := self._verdicts.get(_key(position)):
            return known
        result = solve(position, time_limit=OUTLOOK_SECONDS, progress=progress, cancel=job.cancel)
        if len(self._verdicts) > _MOST_REMEMBERED:
            self._verdicts.clear()
        if not job.cancel.is_set():
            # A player often follows the winning line for a while.
            for each in [position, *replay(position, result.moves)]:
                self._verdicts[_key(each)] = result.verdict
        return result.verdict


def hint_notice(position: Position, found: Hint | None) -> Notice:
    return pointing_at(position, found.move, found.reason) if found else Notice(say.NO_HINT)


def _key(position: Position) -> Hashable:
    return position.rules, position.key()
