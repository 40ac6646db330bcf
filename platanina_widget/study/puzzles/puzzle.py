"""A position to work out, and the rule by which an answer is judged."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from ...core import Game, IllegalMoveError, Move, PlataninaError, Position, sharing
from ...core.files import text_of
from ...core.moves import read_moves
from ...core.narration import move_in_words
from ...core.position import end_of, replay, require_position
from ...core.rules import label
from ...core.savefile import Record
from ...core.validation import as_language, require_type
from ...scene.svg import as_image
from ...solver.engines import Engine, engine_for
from ...solver.engines.python import PythonEngine
from ...solver.limits import Limits, Slices
from ...solver.losses import picture_of_loss, with_cards
from ...solver.result import Result
from ...solver.verdicts import Line, verdicts
from ...text import Localized, Phrase, Series, in_both_languages, localize
from ...text import puzzles as say
from .. import markup
from .routine import is_routine, key_steps, natural_line, until_routine, way_to_routine

JUDGING_SECONDS = 3.0
LONGEST_PLAYED_OUT = 40  # A puzzle that is routine from the start is played out, up to this length.

_SOLVING_NODES = 5_000_000
_NODES_WHILE_COMPILING = 4000
_SHORTCUT_MOVES, _SHORTCUT_POSITIONS = 6, 100


@markup.shown_as_html
class Puzzle:
    """A position that can be won, with every card shown. `text` sets the task in your own words.

    It is solved as soon as the rest is routine, which means that `solvers.greedy` wins from there.
    A position that is lost, or that the solver cannot decide, is refused.
    """

    _known_win: tuple[Move, ...] = ()  # It wins, or reaches a position that is routine.

    def __init__(self, position: Position, text: str | None = None) -> None:
        require_position(position)
        if text is not None:
            require_type(text, "text", str)
        self.position = position
        self.own_text: Phrase | str | None = text or None
        if position.is_won:
            raise PlataninaError(say.ALREADY_WON)
        self.solution  # noqa: B018 (finding it is the check)

    @classmethod
    def unchecked(
        cls, position: Position, text: Phrase | str | None, win: Sequence[Move] = ()
    ) -> Puzzle:
        """One that is known to be winnable. Its solution is worked out only if that is needed."""
        puzzle = cls.__new__(cls)
        puzzle.position, puzzle.own_text = position, text
        puzzle._known_win = tuple(win)  # noqa: SLF001
        return puzzle

    @staticmethod
    def parse(text: str) -> Puzzle:
        """Read what `to_text` wrote. A game's line or link gives the position at its cursor."""
        record, entries = sharing.decode(text_of(text))
        return Puzzle(Game.from_record(record).position, entries.get("puzzle"))

    def to_text(self) -> str:
        """One line, which a table opens as this puzzle. It holds no solution."""
        text = self.own_text if isinstance(self.own_text, str) else ""
        return sharing.encode(Record(self.position, None, (), 0), puzzle=text)

    @cached_property
    def solution(self) -> tuple[Move, ...]:
        """One line that wins the whole game."""
        position, engine = self.position, engine_for(self.position.rules)
        if is_routine(position):
            return natural_line(position)
        if self._known_win:
            return _played_on(position, self._known_win)
        result = verdicts.result(position) or engine.run(
            engine.solve(position, Limits(nodes=_SOLVING_NODES))
        )
        if result.verdict != "winnable":
            refusal = say.CANNOT_BE_WON if result.verdict == "unwinnable" else say.UNDECIDED
            raise PlataninaError(refusal(reason=result.message))
        way = engine.run(way_to_routine(engine, position, _SHORTCUT_MOVES, _SHORTCUT_POSITIONS))
        return _played_on(position, way or result.moves)

    @cached_property
    def id(self) -> str:
        """The same for the same cards under the same rules, whatever the text."""
        position = self.position
        facts = [label(position.rules, "platanina"), position.passes_left, position.deals_left]
        text = ",".join([*map(str, facts), *map(" ".join, position.stacks)])
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    @property
    def is_played_out(self) -> bool:
        """Whether only the win itself solves it, since it is short and routine from the start."""
        return is_routine(self.position) and len(natural_line(self.position)) <= LONGEST_PLAYED_OUT

    @property
    def needs_solver(self) -> bool:
        """Whether asking for the `solution` would start a search."""
        return not (self._known_win or "solution" in vars(self) or is_routine(self.position))

    @property
    def answer(self) -> tuple[Move, ...]:
        """The `solution`, as far as it takes to solve the puzzle."""
        return self.solution[: self.solved_at(self.solution)]

    def is_solved_by(self, reached: Position) -> bool:
        """Whether a line of one move or more that reaches this position solves the puzzle."""
        return reached.is_won if self.is_played_out else is_routine(reached)

    def solved_at(self, moves: Sequence[Move]) -> int | None:
        """After how many of these moves the puzzle is solved, if it is."""
        steps = enumerate(replay(self.position, moves), 1)
        return next((step for step, reached in steps if self.is_solved_by(reached)), None)

    def check(self, moves_or_game: Game | str | Iterable[str]) -> Check:
        """Judge some moves, or a game's up to its cursor, as the table would."""
        moves = self.moves_in(moves_or_game)
        try:
            step = self.solved_at(moves)
        except IllegalMoveError as refusal:
            return Check(False, moves[: refusal.index], in_both_languages(refusal), is_legal=False)
        if step:
            return Check(True, moves, in_both_languages(say.SOLVED))
        engine, line = engine_for(self.position.rules), line_from(self.position, moves)
        step, loss = engine.run(first_loss(engine, line))
        said: Localized = say.NOT_YET if moves else say.NO_MOVES
        if loss and loss.verdict == "unwinnable":
            reason = with_cards(line.positions[step], loss).text
            said = say.NUMBERED(number=step, said=losing_move(line, step, reason))
            return Check(False, moves, in_both_languages(said), loss=(line.positions[step], loss))
        return Check(False, moves, in_both_languages(said))

    def moves_in(self, answer: Game | str | Iterable[str]) -> tuple[Move, ...]:
        if not isinstance(answer, Game):
            return read_moves(answer)
        if Puzzle.unchecked(answer.start, None).id != self.id:
            raise PlataninaError(say.OTHER_GAME)
        return answer.moves[: answer.step]

    def text(self, lang: str | None = None) -> str:
        """The task."""
        usual = say.WIN_IT if self.is_played_out else say.FIND_THE_WAY
        return localize(self.own_text or usual, as_language(lang))

    def explanation(self) -> Localized:
        """The answer in words, with its key moves pointed out."""
        line, keys = line_from(self.position, self.answer), key_steps(self.position, self.answer)
        told = [
            say.KEY_MOVE(move=words) if step in keys else words
            for step, move in enumerate(line.moves)
            for words in [move_in_words(line.positions[step].view(), move)]
        ]
        return (say.WINS_SO if self.is_played_out else say.SOLUTION)(moves=Series(told, None, "; "))

    def to_svg(self, lang: str | None = None) -> str:
        return self.position.to_svg(lang, spread=True, peek=True)

    def to_html(self, lang: str | None = None) -> str:
        parts = [markup.tag("p", self.text(lang)), as_image(self.to_svg(lang))]
        return markup.block(parts, as_language(lang))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and (self.id, self.own_text) == (other.id, other.own_text)

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"<Puzzle of {self.position.rules.name}: {self.text()}>"


@dataclass(frozen=True, repr=False)
class Check:
    """What an answer comes to. `moves` are its moves, as far as they are legal."""

    is_solved: bool
    moves: tuple[Move, ...]
    message: Phrase
    is_legal: bool = True
    loss: tuple[Position, Result] | None = None  # The first position that is proved lost.

    def text(self, lang: str | None = None) -> str:
        return self.message.text(as_language(lang))

    def _repr_html_(self) -> str:
        lang = as_language(None)
        pictures = [as_image(picture_of_loss(*self.loss, lang))] if self.loss else []
        return markup.block([markup.tag("p", self.text()), *pictures], lang)

    def __bool__(self) -> bool:
        return self.is_solved

    def __repr__(self) -> str:
        return self.text()


def puzzle_of_loss(
    line: Line, won: int | None, lost: int | None, win: Sequence[Move]
) -> Puzzle | None:
    """The position before a line's losing move, if the proved steps are next to each other."""
    if won is None or lost != won + 1:
        return None
    text = say.YOUR_LOSS(move=move_in_words(line.positions[won].view(), line.moves[won]))
    return Puzzle.unchecked(line.positions[won], in_both_languages(text), win)


def line_from(position: Position, moves: Sequence[Move]) -> Line:
    return Line([position, *replay(position, moves)], tuple(moves))


def judge(engine: Engine, position: Position) -> Slices[Result]:
    """A position's verdict. While the engine compiles, plain Python decides a small one."""
    if is_routine(position):
        verdicts.learn(position, Result("winnable", natural_line(position)))
    elif not engine.is_ready and verdicts.verdict(position) == "unknown":
        found = yield from PythonEngine(None).solve(position, Limits(nodes=_NODES_WHILE_COMPILING))
        verdicts.learn(position, found)
    return (yield from verdicts.judge(engine, position, Limits(JUDGING_SECONDS)))


def first_loss(engine: Engine, line: Line) -> Slices[tuple[int, Result]]:
    """The first step of a puzzle's line that is proved lost or, if none is, the last step.

    With it comes its result.
    """
    step = len(line.moves)
    result = yield from judge(engine, line.positions[step])
    verdicts.learn_along(line)
    while result.verdict == "unwinnable" and step > 1:
        earlier = yield from judge(engine, line.positions[step - 1])
        if earlier.verdict != "unwinnable":
            break
        step, result = step - 1, earlier
    return step, result


def losing_move(line: Line, step: int, reason: Localized | str) -> Localized:
    """The move that led to this lost step is blamed only if the step before is proved winnable."""
    before = line.positions[step - 1]
    is_blamed = step == 1 or verdicts.verdict(before) == "winnable"
    move = move_in_words(before.view(), line.moves[step - 1])
    return (say.LOSES if is_blamed else say.LOST_BY_NOW)(move=move, reason=reason)


def _played_on(position: Position, win: Sequence[Move]) -> tuple[Move, ...]:
    """The start of a line that wins or reaches a routine position, and then the natural moves."""
    way = until_routine(position, win)
    return (*way, *natural_line(end_of(position, way)))
