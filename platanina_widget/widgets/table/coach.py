"""Exercises at the table: it sets puzzles, and answers each try at one or at a review's moment."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from ...autosave.puzzles import PuzzleLog
from ...core import Move, PlataninaError, Position
from ...core.narration import move_in_words
from ...core.savefile import Record
from ...solver.engines import Engine
from ...solver.fair.hints import Hint
from ...solver.fair.reasons import reason_for
from ...solver.losses import with_cards
from ...solver.result import Result
from ...solver.verdicts import Line, verdicts
from ...study.puzzles.puzzle import Puzzle, first_loss, judge, line_from, losing_move
from ...study.puzzles.routine import is_routine, natural_line
from ...study.puzzles.sets import encode_answers, is_lesson, shipped
from ...study.review.moments import LEAST_COST, Moment
from ...study.review.ratings import Rating, rate
from ...text import Localized, Series, review
from ...text import puzzles as say
from ...text.table import THINKING
from .background import Work, describe_work, worded
from .history import Exercise
from .messages import Notice, PuzzleGroup, blamed, hint_notice
from .model import Table

_TRY_SECONDS = 3.0
_MOVES_IN_A_REASON = 3


class Coach:
    def __init__(self, table: Table, log: PuzzleLog) -> None:
        self._table, self.log = table, log
        self.given: Sequence[Puzzle] = ()  # The puzzles that the cell put on this table.
        self._has_told_of_trouble = False

    def begin(self, puzzle: Puzzle, series: Sequence[Puzzle]) -> None:
        """Set the puzzle beside the player's own game."""
        self._table.offers_lessons = False
        self._table.show(offer=None)
        self.log.read()
        self._table.history.set_aside(
            Record(puzzle.position, None, (), 0), Exercise(puzzle, series)
        )

    def begin_listed(self, puzzle_id: str | None) -> None:
        """One of the puzzles that ☰ lists or, with no id, the game's first lesson."""
        listed = ((puzzle, series) for series in self._series() for puzzle in series)
        if found := next((it for it in listed if puzzle_id in (None, it[0].id)), None):
            self.begin(*found)

    def begin_shared(self, position: Position, text: str) -> None:
        """One of the puzzles that come with the game is known by its cards, and brings its text."""
        puzzle, series = Puzzle.unchecked(position, text or None), shipped(position.rules)
        known = None if text else next((each for each in series if each.id == puzzle.id), None)
        self.begin(known or puzzle, series if known else ())

    def begin_from_review(self) -> None:
        state = self._table.history.review
        if puzzle := state and state.found and state.found.puzzle:
            self.begin(puzzle, ())
            self.log.keep(puzzle)

    def begin_next(self) -> None:
        if (exercise := self._table.history.exercise) and (puzzle := next_in(exercise)):
            self.begin(puzzle, exercise.series)

    def list_puzzles(self) -> None:
        given, game, own = self._series()
        given = () if [*given] == [*game] else given
        lessons = [*filter(is_lesson, game)]
        parts = {"given": given, "lessons": lessons, "shipped": game[len(lessons) :], "own": own}
        series = {"given": given, "own": own}
        groups = [
            PuzzleGroup(
                say.GROUPS[kind](game=self._table.game.rules),
                [(it, title_in(series.get(kind, game), it), self.log.standing(it)) for it in part],
            )
            for kind, part in parts.items()
            if part
        ]
        self._table.show(puzzles=groups)

    def _series(self) -> list[Sequence[Puzzle]]:
        self.log.read()
        return [self.given, shipped(self._table.game.rules), [*self.log.own.values()]]

    def answers(self) -> str:
        """The file to hand in: the moves that solved the cell's puzzles, or else any puzzles."""
        self.log.read()
        wanted = [each.id for each in self.given] or self.log.answers
        return encode_answers({it: self.log.answers[it] for it in wanted if it in self.log.answers})

    def require_over(self) -> None:
        """Refuse whatever would give an open puzzle away."""
        if self._open_puzzle():
            raise PlataninaError(say.NOT_NOW)

    def show_solution(self) -> None:
        table, exercise = self._table, self._table.history.exercise
        if exercise and (puzzle := table.history.puzzle):
            answer = puzzle.answer
            self.give_away()
            table.game.restart()
            table.play(answer, "watch")
            table.say(Notice(say.SOLUTION_PLAYS if puzzle.is_played_out else puzzle.explanation()))

    def give_away(self) -> None:
        """The player is shown a way to win, so the puzzle on the table is over."""
        if found := self._open_puzzle():
            exercise, puzzle = found
            exercise.status = "shown"
            self.log.note_miss(puzzle)

    def _open_puzzle(self) -> tuple[Exercise, Puzzle] | None:
        exercise, puzzle = self._table.history.exercise, self._table.history.puzzle
        return (exercise, puzzle) if exercise and puzzle and exercise.status == "open" else None

    def play_out(self) -> None:
        position = self._table.game.position
        if self._table.history.puzzle and is_routine(position):
            self._table.play(natural_line(position))

    def hint(self, engine: Engine, exercise: Exercise, puzzle: Puzzle) -> Work[Localized]:
        """The first hint at a position lights the card, and the second gives the move."""
        table = self._table
        line, lang = Line.of(table.game, table.game.step), table.options.lang
        position = line.positions[-1]
        if not puzzle.needs_solver:
            verdicts.learn(puzzle.position, Result("winnable", puzzle.solution))
        result = yield from worded(judge(engine, position), partial(describe_work, THINKING))
        if result.verdict != "winnable":
            return (yield from self._judge_line(engine, puzzle, line))
        # Once the rest is routine a shorter win may be known, but the natural moves are plainer.
        moves = natural_line(position) if is_routine(position) else result.moves
        reason = reason_for(position, moves[:_MOVES_IN_A_REASON])
        notice = hint_notice(position, Hint(moves[0], reason.text(lang)), None)
        if exercise.hinted != position:
            lit = {"marks": notice.marks[:1], "points_at_redeal": notice.points_at_redeal}
            notice = Notice(say.LOOK_AT, **lit)  # type: ignore[arg-type]

        def give() -> None:
            exercise.hinted = position
            self.log.note_miss(puzzle)
            table.say(notice)

        return give

    def follow_game(self, engine: Engine) -> Work[Localized] | None:
        """The work of judging a try, if the player has just made one that needs the solver."""
        work = self._follow_try(engine)
        if self.log.trouble and not self._has_told_of_trouble:
            self._has_told_of_trouble = True
            self._table.show(warning=Notice(self.log.trouble))
        return work

    def _follow_try(self, engine: Engine) -> Work[Localized] | None:
        table, game, exercise = self._table, self._table.game, self._table.history.exercise
        if not exercise or exercise.status != "open":
            return None
        task, moves = exercise.task, game.moves[: game.step]
        if isinstance(task, Moment):
            is_from_there = table.history.review and table.history.review.moves[: task.step]
            moves = moves[task.step :][:1] if is_from_there == moves[: task.step] else ()
        is_new, exercise.judged = moves != exercise.judged, moves
        if not (is_new and moves):
            return None
        if isinstance(task, Moment):
            return self._judge_try(engine, task, moves[0])
        if step := task.solved_at(moves):
            exercise.status = "solved"
            self.log.note_solved(task, moves[:step])
            is_open = is_routine(game.position) and not game.position.is_won
            table.say(Notice(say.REST_IS_ROUTINE if is_open else say.SOLVED, "good"))
        elif not is_routine(game.position):
            return self._judge_line(engine, task, line_from(task.position, moves))
        return None

    def _judge_line(self, engine: Engine, puzzle: Puzzle, line: Line) -> Work[Localized]:
        step, result = yield from worded(first_loss(engine, line), partial(describe_work, THINKING))
        if result.verdict != "unwinnable":
            is_kept = result.verdict == "winnable"
            notice = Notice(say.KEEPS_WIN, "good") if is_kept else Notice(say.CANNOT_TELL)
            return partial(self._table.say, notice)
        # The cards that a reason names must be where the table shows them.
        position = line.positions[-1]
        said = with_cards(position, verdicts.result(position) or result)
        text = losing_move(line, step, said.text)

        def answer() -> None:
            self.log.note_miss(puzzle)
            self._table.say(Notice(text, "refusal", blamed(position, said), retry_step=step - 1))

        return answer

    def _judge_try(self, engine: Engine, moment: Moment, move: Move) -> Work[Localized]:
        position = self._table.game.position_at(moment.step)
        words = move_in_words(position.view(), move)
        answer: Localized = review.FOUND_IT(move=words)
        if move == moment.move and moment.kind != "last_winnable":
            answer = review.SAME_MOVE
        elif move != moment.better:
            slices = rate(engine, position, (move, moment.better), _TRY_SECONDS)
            ratings = yield from worded(slices, partial(describe_work, review.RATING))
            (_, chance, verdict), (_, better, _) = map(ratings.in_words, ratings)
            judgment = _judgment(moment, ratings[0], ratings[1])
            answer = review.TRIED(
                judgment=judgment, move=words, chance=chance, better=better, verdict=verdict
            )
        if verdicts.verdict(position) == "unwinnable":
            answer = Series([answer, review.LOST_ALREADY], separator=" ")
        return partial(self._table.say, Notice(answer))


def _judgment(moment: Moment, tried: Rating, better: Rating) -> Localized:
    """Judge a try by its chance if the mistake was estimated, and else by its verdict."""
    if moment.cost is not None:
        return (
            review.AS_GOOD if better.chance - tried.chance < LEAST_COST / 2 else review.NOT_AS_GOOD
        )
    judgments = {"winnable": review.AS_GOOD, "unwinnable": review.NOT_AS_GOOD}
    return judgments.get(tried.verdict, review.CANNOT_TELL)


def next_in(exercise: Exercise) -> Puzzle | None:
    following = zip(exercise.series, exercise.series[1:], strict=False)
    return next((after for before, after in following if before is exercise.task), None)


def title_in(series: Sequence[Puzzle], puzzle: Puzzle) -> Localized:
    """A puzzle is numbered among the lessons of its series, or among the others."""
    alike = [each for each in series if is_lesson(each) == is_lesson(puzzle)]
    if len(alike) < 2:
        return say.PUZZLE
    title = say.LESSON if is_lesson(puzzle) else say.NUMBER_OF
    return title(number=alike.index(puzzle) + 1, count=len(alike))
