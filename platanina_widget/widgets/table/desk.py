"""The game on a table, and everything that goes on around it."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from ...core import Game, Move
from ...core.game import Change
from ...core.savefile import Record
from ...solver.result import Result
from ...solver.safe import safe_foundation_move
from ...text import Localized
from ...text import table as say
from .notices import Notice, nothing_to_play
from .options import Options

Pace = Literal["jump", "brisk", "watch"]

_GAMES_KEPT = 20
# Taking a few moves back to try another is how the game is played, and needs no safety net.
_FEWEST_MOVES_SHELVED = 5


class Desk:
    """Holds a table's state, and calls `on_update` once for each finished change of it.

    All of its games share one lock, so a cell, a gesture and a search never interleave.
    """

    def __init__(self, game: Game, options: Options, compact: bool) -> None:
        self.game = game
        self.lock = game.lock
        self.options = options
        self.compact = compact
        self.on_update: Callable[[], None] = lambda: None
        self.games_dealt = 1
        self.revision = 0
        self.pace: Pace = "jump"
        self.watch_from = 0
        self.notice: Notice | None = None
        self.search: Localized | None = None
        self.outlook: str | None = None
        self._kept = 0
        self._automatic: set[int] = set()
        self._shelf: deque[tuple[Game, Record]] = deque(maxlen=_GAMES_KEPT)
        self._open_changes = 0
        self._unsubscribe = game.subscribe(self._game_changed)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Make everything in the block one update."""
        with self.lock:
            self._open_changes += 1
            try:
                yield
            finally:
                self._open_changes -= 1
                if not self._open_changes:
                    self.on_update()

    @property
    def can_take_back(self) -> bool:
        return bool(self._shelf)

    @property
    def undo_steps(self) -> int:
        """How far back the player's own last move lies, behind any that auto-play made."""
        steps = 1
        while self.game.step - steps in self._automatic:
            steps += 1
        return steps

    def take_kept(self) -> int:
        """How many of the line's first moves have stayed the same since this was last asked."""
        kept, self._kept = self._kept, self.game.n_steps
        return kept

    def say(self, notice: Notice) -> None:
        with self.changing():
            self.notice = notice

    def set_option(self, name: str, value: object) -> None:
        with self.changing():
            self.options = self.options.changed(name, value)

    def play(self, moves: Sequence[Move], pace: Pace = "brisk") -> None:
        """Play a line. If it replaces many undone moves, they can be taken back."""
        with self.changing():
            start, replaced = self.game.step, self.game.n_steps - self.game.step
            before = self.game.record() if moves and replaced >= _FEWEST_MOVES_SHELVED else None
            self.game.play(moves)
            self.pace, self.watch_from = pace, start
            if before:
                self._shelf.append((self.game, before))
                self.notice = Notice(say.REPLACED(count=replaced), offers_take_back=True)

    def play_by_hand(self, move: Move) -> None:
        with self.changing():
            self.play([move])
            notice = self.notice
            while self.options.auto_play and (
                safe := safe_foundation_move(self.game.position.view())
            ):
                self.game.play(safe)
                self._automatic.add(self.game.step - 1)
            self.notice = notice

    def watch_until(self, step: int) -> None:
        """Go to a step, and have the table get there at watching speed."""
        with self.changing():
            start = self.game.step
            self.game.goto(step)
            self.pace, self.watch_from = "watch", start

    def present(self, result: Result) -> None:
        """Play a checked result's line from the current position, or say why there is none."""
        if result.moves:
            self.play(result.moves, "watch")
        else:
            self.say(nothing_to_play(self.game.position, result, self.options.lang))

    def begin(self, game: Game, announcement: Localized | None = None) -> None:
        """Put a new game on the table. The old one can be taken back."""
        with self.changing():
            # Of deals that were only looked at, the last is enough: they must not bury a game.
            if self._shelf and not self._shelf[-1][1].moves and not self.game.n_steps:
                self._shelf.pop()
            self._shelf.append((self.game, self.game.record()))
            game.lock = self.lock
            self._switch_to(game)
            self._announce(announcement)

    def restart(self) -> None:
        with self.changing():
            if self.game.n_steps:
                self._shelf.append((self.game, self.game.record()))
                self.game.restart()
                self.notice = Notice(say.RESTARTED, offers_take_back=True)

    def take_back(self) -> None:
        """Return to the game before the last new deal or restart. The one left is kept too."""
        with self.changing():
            if not self._shelf:
                return
            game, record = self._shelf.pop()
            if self.game.n_steps:
                self._shelf.appendleft((self.game, self.game.record()))
            if game is not self.game:
                self._switch_to(game)
            if game.record() != record:
                game.restart()
                game.play(record.moves)
                game.goto(record.step)
            self.pace = "jump"
            if not game.n_steps:
                self._announce(None)

    def close(self) -> None:
        with self.lock:
            self.on_update = lambda: None
            self._unsubscribe()

    def _announce(self, announcement: Localized | None) -> None:
        """Name the game on the table, and offer the way back if a played one has just left it."""
        offered = any(record.moves for _, record in list(self._shelf)[-2:])
        if announcement or offered:
            self.notice = Notice(announcement or title_of(self.game), offers_take_back=offered)

    def _switch_to(self, game: Game) -> None:
        self._unsubscribe()
        self.game = game
        self._unsubscribe = game.subscribe(self._game_changed)
        self.games_dealt += 1
        self._game_changed(Change(kept=0, added=0))

    def _game_changed(self, change: Change) -> None:
        with self.changing():
            self.revision += 1
            self._kept = min(self._kept, change.kept)
            self._automatic = {step for step in self._automatic if step < change.kept}
            self.pace = "brisk" if change.added else "jump"
            self.notice = self.search = self.outlook = None


def title_of(game: Game) -> Localized | str:
    if game.seed is None:
        return game.rules.title
    return say.DEAL_TITLE(game=game.rules.title, seed=game.seed)
