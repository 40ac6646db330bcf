"""The game on a table, the games that came before it, and the line that is under review."""

from __future__ import annotations

import secrets
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...core import Game, Move, Rules
from ...core.game import Change, Listener
from ...core.savefile import Record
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


@dataclass
class ReviewState:
    """All that a table knows of a review. It ends as a whole.

    `moves` are those under review. `own` is the player's game, to come back to from a side line.
    The player is looking for a better move at `tried`, and has been answered about `answered`.
    """

    moves: tuple[Move, ...]
    own: _Earlier
    found: Review | None = None
    progress: Localized | None = None
    tried: Moment | None = None
    answered: Move | None = None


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
        """Whether the table has left the line that is under review."""
        if not (review := self.review):
            return False
        is_own = review.own.game is self.game
        return not is_own or self.game.moves[: len(review.moves)] != review.moves

    def begin_review(self) -> ReviewState:
        """Keep the line as it stands, whatever is tried afterwards."""
        found = self.review.found if self.review else None
        self.review = ReviewState(self.game.moves, self._as_it_stands(), found)
        return self.review

    def follow_own_line(self) -> None:
        """The player may play on while the review is open, and must come back to all of that."""
        if self.review and not self.is_on_side_line:
            self.review.own = self._as_it_stands()

    def give_up_try(self) -> None:
        """A line that is about to be shown to the player must not be judged as their try."""
        review = self.review
        if review and review.tried and self.game.step <= review.tried.step:
            review.tried = None

    def begin_side_line(self, step: int) -> None:
        """On a copy, so that the reviewed game stays as it is."""
        self.end_side_line()
        record = self.game.record()
        record = record._replace(moves=record.moves[:step], step=step)
        self._switch_to(Game.from_record(record, lock=self.game.lock))

    def end_side_line(self) -> None:
        if self.review and self.is_on_side_line:
            self._restore(self.review.own)

    def keep_line(self) -> None:
        """End the review. A side line goes on as the same play. The old line can be taken back."""
        if self.review and self.is_on_side_line:
            self._earlier.append(self.review.own)
            self.game.play_id = self.review.own.play_id if self.game.n_steps else None
            self.lines_shown += 1
        self.review = None

    def play(self, moves: Sequence[Move]) -> int:
        """Play a line. Returns how many undone moves it replaced, if enough to be kept."""
        replaced = self.game.n_steps - self.game.step if moves else 0
        before = self._as_it_stands() if replaced >= _FEWEST_REPLACED_MOVES_KEPT else None
        self.game.play(moves)
        if before is None or self.is_on_side_line:
            return 0
        self._earlier.append(before)
        return replaced

    def play_automatic(self, move: Move) -> None:
        """Play a move that undoes together with the one before it."""
        self.game.play(move)
        self.automatic_steps |= {self.game.step - 1}

    def note_player(self) -> None:
        """A person's first move begins a play, unless the game already belongs to one."""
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
        self.review = None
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
        self.review = None

    def _restore(self, earlier: _Earlier) -> None:
        game, record = earlier.game, earlier.record
        if game is not self.game:
            self._switch_to(game)
        if game.record() != record:
            game.restart()
            game.play(record.moves)
            game.goto(record.step)
        game.play_id, self.is_by_hand, self.automatic_steps = earlier[2:]

    def _as_it_stands(self) -> _Earlier:
        game = self.game
        return _Earlier(game, game.record(), game.play_id, self.is_by_hand, self.automatic_steps)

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
