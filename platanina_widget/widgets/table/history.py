"""The game on a table, the moves in it that undo together, and the games that came before."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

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


class History:
    """Tells `on_change` of each change to the current game, and of each switch to another."""

    def __init__(self, game: Game, on_change: Listener) -> None:
        self._game = game
        self._on_change = on_change
        self._games_shown = 1
        self._automatic_steps: set[int] = set()
        self._earlier: deque[_Earlier] = deque(maxlen=_GAMES_KEPT)
        self._unsubscribe = game.subscribe(self._game_changed)

    @property
    def game(self) -> Game:
        return self._game

    @property
    def games_shown(self) -> int:
        """Grows whenever another game takes the table."""
        return self._games_shown

    @property
    def can_take_back(self) -> bool:
        return bool(self._earlier)

    @property
    def has_just_left_moves(self) -> bool:
        """Whether a game with moves in it is at most two steps of `take_back` away."""
        return any(record.moves for _, record in list(self._earlier)[-2:])

    @property
    def undo_steps(self) -> int:
        """How far back the player's own last move lies, behind any that auto-play made."""
        steps = 1
        while self._game.step - steps in self._automatic_steps:
            steps += 1
        return steps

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
        self._automatic_steps.add(self._game.step - 1)

    def begin(self, game: Game) -> None:
        # Keep only the latest unplayed deal, so that a run of them cannot push played games out.
        if self._earlier and not self._earlier[-1].record.moves and not self._game.n_steps:
            self._earlier.pop()
        self._earlier.append(self._as_it_stands())
        self._switch_to(game)

    def restart(self) -> None:
        self._earlier.append(self._as_it_stands())
        self._game.restart()

    def take_back(self) -> None:
        """Return to the latest earlier game. The one that is left is kept too."""
        game, record = self._earlier.pop()
        if self._game.n_steps:
            self._earlier.appendleft(self._as_it_stands())
        if game is not self._game:
            self._switch_to(game)
        if game.record() != record:
            game.restart()
            game.play(record.moves)
            game.goto(record.step)

    def close(self) -> None:
        self._unsubscribe()

    def _as_it_stands(self) -> _Earlier:
        return _Earlier(self._game, self._game.record())

    def _switch_to(self, game: Game) -> None:
        self._unsubscribe()
        self._game = game
        self._unsubscribe = game.subscribe(self._game_changed)
        self._games_shown += 1
        self._game_changed(Change(kept=0, added=0))

    def _game_changed(self, change: Change) -> None:
        self._automatic_steps = {step for step in self._automatic_steps if step < change.kept}
        self._on_change(change)
