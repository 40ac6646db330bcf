"""The game on a table, the moves in it that undo together, and the games that came before."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ...autosave.games import Attempt
from ...core import Game, Move
from ...core.game import Change, Listener
from ...core.savefile import Record

_GAMES_KEPT = 20
# Taking a few moves back to try another is how the game is played, and needs no safety net.
_FEWEST_REPLACED_MOVES_KEPT = 5


class _Earlier(NamedTuple):
    """A game, and how it stood: a restart or a new line changes the game itself."""

    game: Game
    record: Record
    attempt: Attempt


class History:
    """Tells `on_change` of each change to the current game, and of each switch to another."""

    def __init__(self, game: Game, on_change: Listener) -> None:
        self._game = game
        self._on_change = on_change
        self._games_shown = 1
        self._attempt = Attempt()
        self._earlier: deque[_Earlier] = deque(maxlen=_GAMES_KEPT)
        self._reviewed: _Earlier | None = None
        self._unsubscribe = game.subscribe(self._game_changed)

    @property
    def game(self) -> Game:
        return self._game

    @property
    def attempt(self) -> Attempt:
        return self._attempt

    @property
    def games_shown(self) -> int:
        """Grows whenever another game takes the table."""
        return self._games_shown

    @property
    def can_take_back(self) -> bool:
        return bool(self._earlier) or self.is_on_side_line

    @property
    def has_left_moves(self) -> bool:
        """Whether any of the earlier games was played."""
        return any(each.record.moves for each in self._earlier)

    @property
    def is_under_review(self) -> bool:
        return self._reviewed is not None

    @property
    def is_on_side_line(self) -> bool:
        """Whether the table has left the line that is under review."""
        if self._reviewed is None:
            return False
        game, record, _ = self._reviewed
        return game is not self._game or game.moves[: len(record.moves)] != record.moves

    def begin_review(self) -> None:
        """Keep the line as it stands, whatever is tried afterwards."""
        self._reviewed = self._as_it_stands()

    def end_review(self) -> None:
        """The game goes on from here, and the reviewed line can be taken back."""
        if self._reviewed and self.is_on_side_line:
            self._earlier.append(self._reviewed)
        self._reviewed = None

    def begin_side_line(self, step: int) -> None:
        """On a copy, so that the reviewed game and its file stay as they are."""
        self.end_side_line()
        self._reviewed = self._as_it_stands()
        record = self._reviewed.record
        record = record._replace(moves=record.moves[:step], step=step)
        self._switch_to(Game.from_record(record, lock=self._game.lock))
        self._attempt = Attempt(is_helped=True)

    def end_side_line(self) -> None:
        if self._reviewed and self.is_on_side_line:
            if self._attempt.is_by_hand:
                self._earlier.append(self._as_it_stands())
            self._restore(self._reviewed)

    def play(self, moves: Sequence[Move]) -> int:
        """Play a line. Returns how many undone moves it replaced, if enough to be kept."""
        replaced = self._game.n_steps - self._game.step if moves else 0
        before = self._as_it_stands() if replaced >= _FEWEST_REPLACED_MOVES_KEPT else None
        self._game.play(moves)
        if before is None:
            return 0
        self._earlier.append(before)
        return replaced

    def play_automatic(self, move: Move) -> None:
        """Play a move that undoes together with the one before it."""
        self._game.play(move)
        steps = self._attempt.automatic_steps | {self._game.step - 1}
        self._attempt = replace(self._attempt, automatic_steps=steps)

    def note_player(self) -> None:
        if not self._attempt.is_by_hand:
            self._attempt = replace(self._attempt, is_by_hand=True)

    def note_help(self) -> None:
        if not self._attempt.is_helped:
            self._attempt = replace(self._attempt, is_helped=True)

    def begin(self, game: Game, attempt: Attempt) -> None:
        self.end_review()
        # Keep only the latest unplayed deal, so that a run of them cannot push played games out.
        if self._earlier and not self._earlier[-1].record.moves and not self._game.n_steps:
            self._earlier.pop()
        self._earlier.append(self._as_it_stands())
        self._switch_to(game)
        self._attempt = attempt

    def restart(self) -> None:
        self.end_review()
        self._earlier.append(self._as_it_stands())
        self._game.restart()

    def take_back(self, *, skips_unplayed: bool) -> None:
        """Return to the latest earlier game. The one that is left is kept too."""
        self.end_review()
        while skips_unplayed and self.has_left_moves and not self._earlier[-1].record.moves:
            self._earlier.pop()
        earlier = self._earlier.pop()
        if self._game.n_steps:
            self._earlier.appendleft(self._as_it_stands())
        self._restore(earlier)

    def forget_earlier(self) -> None:
        self._earlier.clear()

    def close(self) -> None:
        self._unsubscribe()

    def _restore(self, earlier: _Earlier) -> None:
        game, record, attempt = earlier
        if game is not self._game:
            self._switch_to(game)
        if game.record() != record:
            game.restart()
            game.play(record.moves)
            game.goto(record.step)
        self._attempt = attempt

    def _as_it_stands(self) -> _Earlier:
        return _Earlier(self._game, self._game.record(), self._attempt)

    def _switch_to(self, game: Game) -> None:
        self._unsubscribe()
        self._game = game
        self._unsubscribe = game.subscribe(self._game_changed)
        self._games_shown += 1
        self._game_changed(Change(kept=0, added=0))

    def _game_changed(self, change: Change) -> None:
        attempt = self._attempt
        if not self._game.n_steps:
            # A restart. What the player has been shown of the deal is not forgotten with it.
            self._attempt = Attempt(is_helped=attempt.is_helped)
        elif max(attempt.automatic_steps, default=-1) >= change.kept:
            steps = frozenset(step for step in attempt.automatic_steps if step < change.kept)
            self._attempt = replace(attempt, automatic_steps=steps)
        self._on_change(change)
