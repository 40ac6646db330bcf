"""The game on a table, the games that came before it, and any review or exercise beside it."""

from __future__ import annotations

import secrets
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from ...core import Game, Move, Position, Rules
from ...core.game import Change, Listener
from ...core.savefile import Record
from ...study.puzzles.puzzle import Puzzle
from ...study.review.moments import Moment
from ...study.review.results import Review
from ...text import Localized

_GAMES_KEPT = 20
# Taking a few moves back to try another is how the game is played, and needs no safety net.
_FEWEST_REPLACED_MOVES_KEPT = 5


class _Earlier(NamedTuple):
    """A game, and how it stood: a restart or a new line changes the game itself."""

    game: Game
    record: Record
    play_id: str | None
    is_by_hand: bool
    automatic_steps: frozenset[int]
    exercise: Exercise | None


@dataclass
class ReviewState:
    """All that a table knows of a review. It ends as a whole. `moves` are those under review."""

    moves: tuple[Move, ...]
    found: Review | None = None
    progress: Localized | None = None


@dataclass
class Exercise:
    """The player is looking for the way: in a puzzle, or at a moment of a review.

    A puzzle is one of a `series`. `judged` are the moves that the player was last answered about,
    and `hinted` is the position whose card a hint has lit.
    """

    task: Puzzle | Moment
    series: Sequence[Puzzle] = ()
    status: Literal["open", "solved", "shown"] = "open"
    judged: tuple[Move, ...] = ()
    hinted: Position | None = None


class History:
    """Tells `on_change` of each change to the current game, and of each switch to another.

    Change it only within a transaction of its table.
    """

    def __init__(self, game: Game, on_change: Listener) -> None:
        self.game = game
        self.games_shown = 1  # Grows whenever another game takes the table.
        self.lines_shown = 1  # The same, but a side line counts only if the player keeps it.
        self.is_by_hand = False  # Whether a person has played the game on this table.
        self.begun_here: set[str] = set()  # The ids of the plays that began on this table.
        self.automatic_steps = frozenset[int]()  # Moves that undo with the one before them.
        self.review: ReviewState | None = None
        self.exercise: Exercise | None = None
        self._own: _Earlier | None = None  # The player's game, to come back to from a side line.
        self._on_change = on_change
        self._earlier: deque[_Earlier] = deque(maxlen=_GAMES_KEPT)
        self._unsubscribe = game.subscribe(self._game_changed)

    @property
    def can_take_back(self) -> bool:
        return bool(self._earlier) or self.is_on_side_line

    @property
    def has_left_moves(self) -> bool:
        """Whether any of the earlier games was played."""
        return any(each.record.moves for each in self._earlier)

    @property
    def is_on_side_line(self) -> bool:
        """Whether the table has left the player's own game, or its line that is under review."""
        if not self._own:
            return False
        reviewed = self.review.moves if self.review else ()
        return self._own.game is not self.game or self.game.moves[: len(reviewed)] != reviewed

    @property
    def puzzle(self) -> Puzzle | None:
        task = self.exercise and self.exercise.task
        return task if isinstance(task, Puzzle) else None

    def begin_review(self) -> ReviewState:
        """Keep the line as it stands, whatever is tried afterwards."""
        self.review = ReviewState(self.game.moves, self.review.found if self.review else None)
        self.exercise = None
        self._own = self._as_it_stands()
        return self.review

    def follow_own_line(self) -> None:
        """The player may play on while the review is open, and must come back to all of that."""
        if self._own and not self.is_on_side_line:
            self._own = self._as_it_stands()

    def begin_side_line(self, step: int, exercise: Exercise | None = None) -> None:
        """On a copy of the first moves, so that the reviewed game stays as it is."""
        self.end_side_line()
        record = self.game.record()
        self.set_aside(record._replace(moves=record.moves[:step], step=step), exercise)

    def set_aside(self, record: Record, exercise: Exercise | None) -> None:
        """Show this game as a side line. A table that began with a puzzle has no game to keep."""
        if not (self._own or self.puzzle):
            self._own = self._as_it_stands()
        self.exercise = exercise
        self._switch_to(Game.from_record(record, lock=self.game.lock))

    def end_side_line(self) -> None:
        if self._own and self.is_on_side_line:
            self._restore(self._own)
        if not self.review:
            self._own = None

    def keep_line(self) -> None:
        """End the review. A side line goes on as the same play. The old line can be taken back."""
        if self.puzzle:
            self.end_side_line()
        if self._own and self.is_on_side_line:
            self._earlier.append(self._own)
            self.game.play_id = self._own.play_id if self.game.n_steps else None
            self.lines_shown += 1
        self.review = self.exercise = self._own = None

    def play(self, moves: Sequence[Move]) -> int:
        """Play a line. Returns how many undone moves it replaced, if enough to be kept."""
        replaced = self.game.n_steps - self.game.step if moves else 0
        before = self._as_it_stands() if replaced >= _FEWEST_REPLACED_MOVES_KEPT else None
        self.game.play(moves)
        if before is None or self.is_on_side_line or self.puzzle:
            return 0
        self._earlier.append(before)
        return replaced

    def play_automatic(self, move: Move) -> None:
        """Play a move that undoes together with the one before it."""
        self.game.play(move)
        self.automatic_steps |= {self.game.step - 1}

    def note_player(self) -> None:
        """A person's first move begins a play, unless the game already belongs to one."""
        if self.puzzle:
            return
        self.is_by_hand = True
        if self.game.play_id is None:
            self.game.play_id = secrets.token_hex(8)
            self.begun_here.add(self.game.play_id)

    def begin(self, game: Game, automatic_steps: Iterable[int] = ()) -> None:
        self._leave_review()
        # Keep only the latest unplayed deal, so that a run of them cannot push played games out.
        if self._earlier and not self._earlier[-1].record.moves and not self.game.n_steps:
            self._earlier.pop()
        self._earlier.append(self._as_it_stands())
        self.exercise = None
        self._switch_to(game)
        self.automatic_steps = frozenset(automatic_steps)
        self.lines_shown += 1

    def rename(self, rules: Rules) -> None:
        """Go on with the same play, under equal rules that have another name."""
        self._leave_review()
        now = self._as_it_stands()
        record = now.record._replace(start=replace(now.record.start, rules=rules))
        self._restore(now._replace(game=Game.from_record(record, lock=self.game.lock)))

    def restart(self) -> None:
        self._leave_review()
        self._earlier.append(self._as_it_stands())
        self.game.restart()

    def take_back(self, *, skips_unplayed: bool) -> None:
        """Return from a side line, or to the latest earlier game. The one that is left is kept."""
        if self.is_on_side_line:
            self.end_side_line()
            return
        self._leave_review()
        while skips_unplayed and self.has_left_moves and not self._earlier[-1].record.moves:
            self._earlier.pop()
        earlier = self._earlier.pop()
        if self.game.n_steps:
            self._earlier.appendleft(self._as_it_stands())
        self.lines_shown += earlier.game is not self.game
        self._restore(earlier)

    def forget_earlier(self) -> None:
        self._earlier.clear()

    def close(self) -> None:
        self._unsubscribe()

    def _leave_review(self) -> None:
        self.end_side_line()
        self.review = self._own = None

    def _restore(self, earlier: _Earlier) -> None:
        game, record, self.exercise = earlier.game, earlier.record, earlier.exercise
        if game is not self.game:
            self._switch_to(game)
        if game.record() != record:
            game.restart()
            game.play(record.moves)
            game.goto(record.step)
        game.play_id, self.is_by_hand, self.automatic_steps = earlier[2:5]

    def _as_it_stands(self) -> _Earlier:
        game = self.game
        standing = game.play_id, self.is_by_hand, self.automatic_steps, self.exercise
        return _Earlier(game, game.record(), *standing)

    def _switch_to(self, game: Game) -> None:
        self._unsubscribe()
        self.game, self.is_by_hand = game, False
        self._unsubscribe = game.subscribe(self._game_changed)
        self.games_shown += 1
        self._game_changed(Change(kept=0, added=0))

    def _game_changed(self, change: Change) -> None:
        self.is_by_hand &= self.game.n_steps > 0
        if max(self.automatic_steps, default=-1) >= change.kept:
            self.automatic_steps = frozenset(it for it in self.automatic_steps if it < change.kept)
        self._on_change(change)
