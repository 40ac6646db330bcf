"""What the solver does for the player: wins, hints, ratings, deals and the outlook."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial

from ...autosave.puzzles import PuzzleLog
from ...core import Game, Position, Rules
from ...core.narration import move_in_words
from ...solver.engines import Engine
from ...solver.engines.python import PythonEngine
from ...solver.fair.hints import find_hint
from ...solver.fair.levels import Level, grade, is_winnable, seeds_of, wins_fairly
from ...solver.limits import Limits, Progress, run_slices
from ...solver.losses import on_table
from ...solver.result import Result
from ...solver.verdicts import Line, verdicts
from ...study.review.proofs import Bounds, narrow
from ...study.review.ratings import RATING_SECONDS, Ratings, rate
from ...study.survey.published import fate_of_unknown_deals
from ...text import Localized, Series, puzzles, review, solver
from ...text import table as say
from .background import BackgroundTask, Work, describe_work, is_compiling, worded
from .coach import Coach
from .messages import Notice, Outlook, hint_notice, nothing_to_play, result_notice
from .model import Table
from .options import Options
from .reviewer import Reviewer

SOLVE_SECONDS = 30.0
OUTLOOK_SECONDS = 3.0
REWIND_SECONDS = 10.0
DEALS_TRIED = 200


class _CompilingError(Exception):
    """Ends work that must not wait for the compiler."""


class Advisor:
    """Runs at most three tasks: one that the player asked for, the outlook, and a review."""

    def __init__(self, table: Table, engine_for: Callable[[Rules], Engine], log: PuzzleLog) -> None:
        self.reviewer, self.coach = Reviewer(table), Coach(table, log)
        self._table, self._engine_for = table, engine_for
        self._requested: BackgroundTask[Localized] | None = None
        self._outlook_task: BackgroundTask[Outlook] | None = None
        self._revision = table.revision
        self._has_told_of_fallback = False

    @property
    def engine(self) -> Engine:
        """The engine for the game on the table."""
        return self._engine_for(self._table.game.rules)

    @property
    def poll_ms(self) -> int | None:
        """When `poll` should next be called, if a task is running."""
        task = self._requested or self._outlook_task or self.reviewer.task
        return task.poll_ms if task else None

    def poll(self) -> None:
        """Show how far the tasks have got, and what those that are done have found."""
        table = self._table
        if task := self._outlook_task:
            outcome = task.poll()
            table.show(outlook="unknown" if outcome else task.report, loss=None)
            self._tell_of_fallback()
            if outcome:
                self._outlook_task = None
                outcome.result()()
        if requested := self._requested:
            outcome = requested.poll()
            table.show(progress=requested.report)
            self._tell_of_fallback()
            if outcome:
                self.cancel()
                outcome.result()()
        self.reviewer.poll()

    def follow_game(self) -> None:
        """Drop the tasks that a move has outdated, and bring the outlook up to date."""
        table = self._table
        if self._revision != table.revision:
            self._revision = table.revision
            self.cancel()
            self._cancel_outlook()
            if table.game.position.is_won:
                self._learn_line()
        self.reviewer.follow_game()
        if judging_try := self.coach.follow_game(self.engine):
            self._begin(judging_try, say.THINKING)
        if table.options.show_winnable:
            self._follow_outlook()
        elif table.messages.outlook:
            table.show(outlook=None, loss=None)
            self._cancel_outlook()

    def cancel(self) -> None:
        """End the task that the player asked for."""
        if self._requested:
            self._requested.cancel()
            self._requested = None
            self._table.show(progress=None)

    def stop(self) -> None:
        self.cancel()
        self._cancel_outlook()
        self.reviewer.cancel()

    def solve(self) -> None:
        self._learn_line()
        self._begin(self._find_win(self._table.game.position), say.SOLVING(count=0))

    def hint(self) -> None:
        table, history = self._table, self._table.history
        if history.exercise and history.puzzle and not table.game.position.is_won:
            self._begin(
                self.coach.hint(self.engine, history.exercise, history.puzzle), say.THINKING
            )
        else:
            self._begin(self._find_hint(table.game.position, table.options), say.THINKING)

    def rate_moves(self) -> None:
        self._learn_line()
        self._begin(self._rate_moves(self._table.game.position), review.RATING)

    def deal_winnable(self, level: Level | None) -> None:
        self._begin(self._find_deal(self._table.game.rules, level), say.TRYING_DEAL(count=1))

    def deal_of(self, day: date) -> None:
        self._begin(self._find_daily_deal(self._table.game.rules, day), say.TRYING_DEAL(count=1))

    def rewind(self) -> None:
        """Go back to the last step that can be won."""
        game = self._table.game
        self._begin(self._find_last_winnable(Line.of(game, game.step)), say.REWINDING)

    def play_furthest(self) -> None:
        """Play the line that gets as far as the loss's explanation says."""
        if loss := verdicts.result(self._table.game.position):
            self._table.play_furthest(loss)

    def _begin(self, work: Work[Localized], label: Localized) -> None:
        self.cancel()
        self._table.say(None)
        self._table.show(progress=label)
        self._requested = BackgroundTask(work, label)

    def _cancel_outlook(self) -> None:
        if self._outlook_task:
            self._outlook_task.cancel()
            self._outlook_task = None

    def _tell_of_fallback(self) -> None:
        obstacle = self.engine.obstacle
        if obstacle and not self._has_told_of_fallback:
            self._has_told_of_fallback = True
            self._table.show(warning=Notice(solver.FALLBACK(cause=obstacle)))

    def _learn_line(self) -> None:
        game = self._table.game
        verdicts.learn_along(Line.of(game, game.n_steps))

    def _find_win(self, position: Position) -> Work[Localized]:
        """Search for a win. A second press doubles the time, or the search would only repeat."""

        def word(progress: Progress | None) -> Localized:
            return describe_work(say.SOLVING(count=progress.nodes if progress else 0), progress)

        limits = Limits(max(SOLVE_SECONDS, 2 * verdicts.seconds_tried(position)))
        result = yield from worded(verdicts.judge(self.engine, position, limits), word)
        return partial(self._play_solution, result)

    def _play_solution(self, result: Result) -> None:
        table = self._table
        with table.keep_tables_together():
            table.play_result(result)
            if result.moves:
                table.note_player()
                table.note_help()
                solved = say.SOLVED(count=len(result.moves))
                table.say(Notice(solved, offers_take_back=table.offers_take_back))
            elif result.verdict == "unknown":
                said = [nothing_to_play(table.game.position, result).text]
                if result.reason_code == "time_limit":
                    said.append(say.SOLVE_AGAIN(count=result.nodes))
                if fate := fate_of_unknown_deals(table.game.rules):
                    said.append(fate)
                table.say(Notice(Series(said, separator=" ")))

    def _find_hint(self, position: Position, options: Options) -> Work[Localized]:
        def word(progress: Progress | None) -> Localized:
            if is_compiling(progress):
                raise _CompilingError
            return say.THINKING

        with suppress(_CompilingError):
            slices = find_hint(self.engine, position, options.peek, options.lang)
            found = yield from worded(slices, word)
            return partial(self._table.say, hint_notice(position, *found))
        guess = run_slices(find_hint(PythonEngine(solver.COMPILING), position, False, options.lang))
        return partial(self._table.say, hint_notice(position, *guess, is_guess=True))

    def _rate_moves(self, position: Position) -> Work[Localized]:
        slices = rate(self.engine, position, position.legal_moves(), RATING_SECONDS)
        found = yield from worded(slices, partial(describe_work, review.RATING))
        return partial(self._show_ratings, found)

    def _show_ratings(self, ratings: Ratings) -> None:
        self._table.note_help()
        self._table.show(ratings=ratings)

    def _find_deal(self, rules: Rules, level: Level | None) -> Work[Localized]:
        table, engine = self._table, self._engine_for(rules)
        if level:
            yield from worded(engine.warm_up(), partial(describe_work, say.TRYING_DEAL(count=1)))
        # A level says how the compiled player fares, so plain Python cannot grade a deal.
        is_graded = level is not None and engine.name == "compiled"
        for tried in range(1, DEALS_TRIED + 1):
            game = Game(rules, lock=table.lock)
            word = partial(describe_work, say.TRYING_DEAL(count=tried))
            yield word(None)
            if level and is_graded:
                if (yield from worded(grade(engine, game.start, level), word)) == level:
                    return partial(table.begin, game, say.GRADED_DEAL[level](seed=game.seed))
            elif (yield from worded(is_winnable(engine, game.start), word)):
                ungraded = [say.UNGRADED] if level else []
                said = Series([say.WINNABLE_DEAL(seed=game.seed), *ungraded], separator=" ")
                return partial(table.begin, game, said)
        none = say.NO_SUCH_DEAL if is_graded else say.NO_WINNABLE_DEAL
        return partial(table.say, Notice(none(count=DEALS_TRIED)))

    def _find_daily_deal(self, rules: Rules, day: date) -> Work[Localized]:
        table, engine = self._table, self._engine_for(rules)
        yield from worded(engine.warm_up(), partial(describe_work, say.TRYING_DEAL(count=1)))
        if engine.obstacle:  # Plain Python plays otherwise, and would find another deal.
            return partial(table.say, Notice(puzzles.NEEDS_ENGINE(cause=engine.obstacle)))
        for tried, seed in enumerate(seeds_of(day), 1):
            game = Game(rules, seed, lock=table.lock)
            word = partial(describe_work, say.TRYING_DEAL(count=tried))
            if (yield from worded(wins_fairly(engine, game.start, 1), word)):
                return partial(table.begin, game, puzzles.DAILY_DEAL(date=day))
        return partial(table.say, Notice(puzzles.NO_DAILY_DEAL(count=tried)))

    def _find_last_winnable(self, line: Line) -> Work[Localized]:
        bounds = yield from worded(
            narrow(self.engine, line, REWIND_SECONDS), partial(describe_work, say.REWINDING)
        )
        return partial(self._show_rewound, line, bounds)

    def _show_rewound(self, line: Line, bounds: Bounds) -> None:
        table, (won, lost) = self._table, bounds
        table.note_help()
        if lost == 0 and (loss := verdicts.result(line.positions[0])):
            table.game.goto(0)  # The reason names the cards where they were dealt.
            said = say.NEVER_WINNABLE(reason=on_table(line.positions[0], loss).text)
            table.say(result_notice(line.positions[0], loss, said))
        elif won is None:
            table.say(Notice(say.NO_WIN_FROM_START))
        elif won == len(line.moves):
            table.say(Notice(say.SEES_HIDDEN(verdict=say.OUTLOOKS["winnable"])))
        else:
            table.game.goto(won)
            move = move_in_words(line.positions[won].view(), line.moves[won])
            rewound = say.REWOUND["unwinnable" if lost == won + 1 else "unknown"]
            table.say(Notice(rewound(step=won, move=move)))

    def _follow_outlook(self) -> None:
        """Whichever search proves something, the outlook shows it."""
        table, position = self._table, self._table.game.position
        is_new = table.messages.outlook is None
        if table.messages.outlook not in ("winnable", "unwinnable"):
            self._learn_line()
            if known := verdicts.result(position):
                self._show_outlook(position, known)
            elif is_new:
                table.show(outlook="checking")
        if is_new and table.messages.outlook != "winnable":
            self._outlook_task = BackgroundTask(self._find_outlook(position), "checking")

    def _find_outlook(self, position: Position) -> Work[Outlook]:
        def word(progress: Progress | None) -> Outlook:
            return "compiling" if is_compiling(progress) else "checking"

        found = yield from worded(
            verdicts.judge(self.engine, position, Limits(OUTLOOK_SECONDS)), word
        )
        return partial(self._show_outlook, position, found)

    def _show_outlook(self, position: Position, result: Result) -> None:
        why = on_table(position, result).text
        loss = result_notice(position, result, why) if result.verdict == "unwinnable" else None
        self._table.show(outlook=result.verdict, loss=loss)
