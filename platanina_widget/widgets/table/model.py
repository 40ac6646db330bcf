"""The one owner of a table's state."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import replace
from itertools import takewhile
from operator import eq
from typing import Any, Final, Literal, NamedTuple

from ...core import Game, Move, PlataninaError, Position, Rules, View
from ...core.game import Change
from ...core.position import peeked
from ...solver.autoplay import finishing_line, foundation_move, safe_foundation_move
from ...solver.result import Result, is_claim
from ...solver.verdicts import verdicts
from ...text import Localized, Series
from ...text import table as say
from .history import History
from .messages import Caption, Messages, Notice, furthest_notice, nothing_to_play, title_of
from .options import Options

Pace = Literal["jump", "brisk", "watch"]
FollowUp = Callable[[View], Move | None]


class Playback(NamedTuple):
    """How the browser should reach the cursor: at once, briskly, or slowly from `start`."""

    pace: Pace = "jump"
    start: int = 0
    ends_in_parting: bool = False  # One more move follows on arrival, and parts the tables.


class Tile(NamedTuple):
    """A table's place among several on one deck.

    `try_elsewhere` is offered a move that this table refuses, and says whether another took it.
    `caption` tells of the rule in question on this table.
    """

    id: str
    title: str
    caption: Caption | None
    others: Sequence[Table]
    try_elsewhere: Callable[[Move], bool]
    stop_before_parting: Callable[[Game], AbstractContextManager[None]]
    shows_cave: bool
    shares_controls: bool


class Table:
    """Holds the history, the options and the messages. They change only within a `transaction`.

    Every game that it is given must have its `lock`, so that a cell, a gesture and a search
    never interleave. `on_help` is told the start of each deal that the player has had help with.
    """

    def __init__(
        self,
        game: Game,
        options: Options,
        *,
        compact: bool,
        fills_window: bool = False,
        on_help: Callable[[Position], None] = lambda start: None,
    ) -> None:
        self.lock: Final = game.lock
        self.compact: Final = compact
        self.fills_window: Final = fills_window
        self.own_games: Sequence[Rules] = ()  # The games that the player has named and kept.
        self.history: Final = History(game, self._game_changed)
        self._options = options
        self.messages = Messages()
        self.playback = Playback()
        self.tile: Tile | None = None
        self.revision = 0  # Grows with each change to the game, and with each switch to another.
        self.help_count = 0
        self.offers_lessons = False
        self._on_help = on_help
        self._last_helped: Position | None = None
        self._is_in_transaction = False
        self.on_commit()

    def on_commit(
        self, before: Callable[[], None] = lambda: None, after: Callable[[], None] = lambda: None
    ) -> None:
        """Set what runs just before a transaction commits, and may add to it; and just after."""
        self._before_commit, self._after_commit = before, after

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Make everything in the block one update. Transactions may nest."""
        with self.lock:
            # A flag and not a count, so that an interrupt cannot leave a transaction open for good.
            was_open = self._is_in_transaction
            try:
                self._is_in_transaction = True
                yield
            finally:
                if not was_open:
                    try:
                        self._prepare_commit()
                    finally:
                        self._is_in_transaction = False
                    self._after_commit()

    @property
    def game(self) -> Game:
        return self.history.game

    @property
    def options(self) -> Options:
        """A puzzle shows every card, and never whether it is still winnable before a move."""
        if self.history.puzzle:
            return replace(self._options, peek=True, show_winnable=False)
        return self._options

    @property
    def offers_take_back(self) -> bool:
        return self.messages.notice is not None and self.messages.notice.offers_take_back

    @property
    def start_key(self) -> str:
        """Tells this game's deal from others, and reveals no hidden card."""
        seen = f"{self.game.seed} {self.game.start.view()}"
        return hashlib.sha256(seen.encode()).hexdigest()[:16]

    def view_of(self, position: Position) -> View:
        """What the table may show of a position: the player's view or, when peeking, everything."""
        return peeked(position) if self.options.peek else position.view()

    def set_option(self, name: str, value: object) -> None:
        with self.transaction():
            self._options = self._options.changed(name, value)

    def show(self, **messages: Any) -> None:
        """Set some fields of `messages`."""
        with self.transaction():
            self.messages = self.messages._replace(**messages)

    def say(self, notice: Notice | None) -> None:
        self.show(notice=notice)

    def add_to_notice(self, text: Localized) -> None:
        notice = self.messages.notice
        said = notice and replace(notice, text=Series([notice.text, text], separator="\n"))
        self.say(said or Notice(text))

    def note_player(self) -> None:
        """Note that a person is playing this game, and withdraw any offer of another."""
        with self.transaction():
            self.history.note_player()
            self.offers_lessons = False
            self.show(offer=None)

    def note_help(self) -> None:
        """The solver, a verdict or a peek has shown this deal to the player."""
        with self.transaction():
            if self._last_helped is not self.game.start:
                self._last_helped = self.game.start
                self._on_help(self.game.start)
                self.help_count += 1

    def play(self, moves: Sequence[Move], pace: Pace = "brisk") -> None:
        """Play a line. If it replaces many undone moves, they can be taken back."""
        with self._moving_at(pace):
            # A line that is about to be shown to the player must not be judged as their try.
            if pace == "watch" and not self.history.puzzle:
                self.history.exercise = None
            if replaced := self.history.play(moves):
                self.say(Notice(say.REPLACED(count=replaced), offers_take_back=True))

    def play_by_hand(self, move: Move, follow_up: FollowUp | None = None) -> None:
        """The moves that `follow_up` or auto-play finds after it undo together with it."""
        with self.transaction():
            tile = self.tile
            if tile and move not in self.game.position.legal_moves() and tile.try_elsewhere(move):
                return
            self.play([move])
            self.note_player()
            notice = self.messages.notice
            follow_up = follow_up or (safe_foundation_move if self.options.auto_play else None)
            while follow_up and (following := follow_up(self.game.position.view())):
                self.history.play_automatic(following)
            self.say(notice)

    def send_all_home(self) -> None:
        if first := foundation_move(self.game.position.view()):
            with self._moving_at("brisk"):
                self.play_by_hand(first, foundation_move)

    def restore(self, shown: Sequence[str], known: Sequence[str], waiting: int) -> None:
        """Make the moves that a page had `shown` when it closed, but that never came or were saved.

        `known` is the line as the page last heard of it. A game that has other moves has changed
        since, and then the page's `waiting` moves are dropped.
        """
        game, moves = self.game, list(self.game.moves)
        while len(moves) - 1 in self.history.automatic_steps:
            moves.pop()
        shared = sum(takewhile(bool, map(eq, game.moves, shown)))
        missing, made = shown[shared:], 0
        if moves not in (shown[: len(moves)], known[: len(moves)]):
            dropped = min(waiting, len(missing))
        else:
            with suppress(PlataninaError):
                for move in missing:
                    game.goto(shared + made)
                    self.play([Move(move)])
                    self.note_player()
                    made += 1
            dropped = len(missing) - made
        if made:
            self.add_to_notice(say.MOVES_RESTORED(count=made))
        if dropped:
            self.add_to_notice(say.MOVES_DROPPED(count=dropped))

    def finish(self) -> None:
        with self.transaction():
            if line := finishing_line(self.game.position):
                self.play(line)
                self.note_player()

    def play_result(self, result: Result) -> None:
        """Play a checked result's line from the current position, or say why there is none."""
        position = self.game.position
        verdicts.learn(position, result)
        if result.verdict == "unwinnable":
            self.note_help()
        if result.moves:
            self.play(result.moves, "watch")
        if not result.moves or is_claim(result, position):
            self.say(nothing_to_play(position, result))

    def play_furthest(self, loss: Result) -> None:
        """Play the line that gets as far as the reason for this position's loss says."""
        with self.transaction():
            if loss.furthest:
                self.play(loss.furthest, "watch")
                self.note_help()
                notice = furthest_notice(self.game.position, loss)
                self.say(replace(notice, offers_take_back=self.offers_take_back))

    def goto(self, step: int, pace: Pace) -> None:
        with self._moving_at(pace):
            self.game.goto(step)

    @contextmanager
    def keep_tables_together(self) -> Iterator[None]:
        """For a line that the browser is to play slowly on several tables at once.

        They stay together until the browser has reached the move that parts them, so that one
        timeline drives them all and nothing is told early. `arrive` then makes that move.
        """
        tile, start = self.tile, self.game.step
        if not (tile and tile.shares_controls):
            yield
            return
        with self._moving_at("watch"):
            with tile.stop_before_parting(self.game):
                yield
                goal, notice = self.game.step, self.messages.notice
            self.say(notice if self.game.step == goal else None)
        self.playback = self.playback._replace(ends_in_parting=self.game.step < goal)
        if self.game.step == start:
            self.arrive()

    def arrive(self) -> None:
        """The browser has played the line up to the cursor."""
        if self.playback.ends_in_parting:
            self.goto(self.game.step + 1, "brisk")
        else:
            self.end_playback()

    def end_playback(self) -> None:
        """From now on, a view that opens starts at the cursor."""
        with self.transaction():
            self.playback = Playback()

    def begin(self, game: Game, announcement: Localized | None = None) -> None:
        """Put a new game on the table. The old one can be taken back."""
        assert game.lock is self.lock
        with self.transaction():
            self.history.begin(game)
            self._announce(announcement)

    def resume(self, game: Game, automatic_steps: Iterable[int]) -> None:
        """Put a kept game on the table as it was left."""
        assert game.lock is self.lock
        with self.transaction():
            was_played = self.game.n_steps > 0
            self.history.begin(game, automatic_steps)
            self.note_player()
            self.say(Notice(title_of(game.rules, game.seed), offers_take_back=was_played))

    def restart(self) -> None:
        with self.transaction():
            if self.history.puzzle:
                self.game.restart()
            elif self.game.n_steps:
                self.history.restart()
                self.say(Notice(say.RESTARTED, offers_take_back=True))

    def take_back(self, *, skips_unplayed: bool = False) -> None:
        """Return to the game before the last new deal or restart, or to the last one with moves."""
        with self.transaction():
            if self.history.can_take_back:
                self.history.take_back(skips_unplayed=skips_unplayed)
                self.end_playback()
                if not self.game.n_steps:
                    self._announce(None)

    def close(self) -> None:
        with self.lock:
            self.on_commit()
            self.history.close()

    @contextmanager
    def _moving_at(self, pace: Pace) -> Iterator[None]:
        """Within the block, moves are shown at this pace, here and on the tables that follow."""
        tables = [self, *(self.tile.others if self.tile else ())]
        with ExitStack() as stack:
            for table in tables:
                stack.enter_context(table.transaction())
            starts = [(table.revision, table.game.step) for table in tables]
            yield
            for table, (revision, step) in zip(tables, starts, strict=True):
                if table is self or table.revision != revision:
                    table.playback = Playback(pace, step)

    def _prepare_commit(self) -> None:
        if self.options.peek or self.options.show_winnable:
            self.note_help()
        self.history.follow_own_line()
        self._before_commit()

    def _announce(self, announcement: Localized | None) -> None:
        """Name the game on the table, and offer the way back if a played one has left it."""
        offered = self.history.has_left_moves
        if announcement or offered:
            self.say(
                Notice(
                    announcement or title_of(self.game.rules, self.game.seed),
                    offers_take_back=offered,
                )
            )

    def _game_changed(self, change: Change) -> None:
        with self.transaction():
            self.revision += 1
            self.playback = Playback("brisk" if change.added else "jump")
            self.messages = Messages(offer=self.messages.offer, warning=self.messages.warning)
