"""The one owner of a table's state."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import Final, Literal, NamedTuple

from ...autosave.games import Attempt
from ...core import Game, Move, Position, View
from ...core.game import Change
from ...solver.autoplay import finishing_line, safe_foundation_move
from ...solver.result import Result, is_claim
from ...solver.verdicts import verdicts
from ...study.review.ratings import Ratings
from ...study.review.results import Review
from ...text import Localized
from ...text import table as say
from .history import History
from .messages import Messages, Notice, Offer, Outlook, nothing_to_play, title_of
from .options import Options

Pace = Literal["jump", "brisk", "watch"]


class Playback(NamedTuple):
    """How the browser should reach the cursor: at once, briskly, or slowly from `start`."""

    pace: Pace = "jump"
    start: int = 0


class Tile(NamedTuple):
    """A table's place among several on one deck.

    `try_elsewhere` is offered a move that this table refuses, and says whether another took it.
    """

    id: str
    others: Sequence[Table]
    try_elsewhere: Callable[[Move], bool]
    shows_cave: bool
    shares_controls: bool


class Table:
    """Holds the history, the options and the messages. They change through its methods alone.

    Every game that it is given must have its `lock`, so that a cell, a gesture and a search
    never interleave.
    """

    def __init__(self, game: Game, options: Options, *, compact: bool) -> None:
        self.lock: Final = game.lock
        self.compact: Final = compact
        self._history = History(game, self._game_changed)
        self._options = options
        self._messages = Messages()
        self._playback = Playback()
        self._review: Review | None = None
        self._review_progress: Localized | None = None
        self._tile: Tile | None = None
        self._revision = 0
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
        return self._history.game

    @property
    def games_shown(self) -> int:
        return self._history.games_shown

    @property
    def can_take_back(self) -> bool:
        return self._history.can_take_back

    @property
    def attempt(self) -> Attempt:
        return self._history.attempt

    @property
    def options(self) -> Options:
        return self._options

    @property
    def messages(self) -> Messages:
        return self._messages

    @property
    def offers_take_back(self) -> bool:
        return self._messages.notice is not None and self._messages.notice.offers_take_back

    @property
    def review(self) -> Review | None:
        return self._review if self.is_under_review else None

    @property
    def review_progress(self) -> Localized | None:
        return self._review_progress

    @property
    def is_under_review(self) -> bool:
        return self._history.is_under_review

    @property
    def is_on_side_line(self) -> bool:
        return self._history.is_on_side_line

    @property
    def tile(self) -> Tile | None:
        return self._tile

    @property
    def playback(self) -> Playback:
        return self._playback

    @property
    def revision(self) -> int:
        """Grows with each change to the game, and with each switch to another."""
        return self._revision

    def view_of(self, position: Position) -> View:
        """What the table may show of a position: the player's view or, when peeking, everything."""
        if not self._options.peek:
            return position.view()
        fanned = replace(position.rules, fanned=True)
        return View(fanned, position.stacks, position.passes_left, position.deals_left)

    def set_option(self, name: str, value: object) -> None:
        with self.transaction():
            self._options = self._options.changed(name, value)

    def set_tile(self, tile: Tile) -> None:
        with self.transaction():
            self._tile = tile

    def say(self, notice: Notice | None) -> None:
        with self.transaction():
            self._messages = self._messages._replace(notice=notice)

    def show_progress(self, progress: Localized | None) -> None:
        with self.transaction():
            self._messages = self._messages._replace(progress=progress)

    def show_outlook(self, outlook: Outlook | None, loss: Notice | None = None) -> None:
        with self.transaction():
            self._messages = self._messages._replace(outlook=outlook, loss=loss)

    def show_ratings(self, ratings: Ratings) -> None:
        with self.transaction():
            self._messages = self._messages._replace(ratings=ratings)
            self._note_look_at_hidden_cards()

    def begin_review(self) -> None:
        with self.transaction():
            self._review = self.review
            self._note_look_at_hidden_cards()
            self._history.begin_review()

    def show_review(self, review: Review | None, progress: Localized | None = None) -> None:
        with self.transaction():
            self._review, self._review_progress = review, progress

    def end_review(self) -> None:
        with self.transaction():
            self._history.end_review()

    def begin_side_line(self, step: int) -> None:
        with self.transaction():
            self._history.begin_side_line(step)

    def end_side_line(self) -> None:
        with self.transaction():
            self._history.end_side_line()
            self.end_playback()

    def offer(self, offer: Offer | None) -> None:
        with self.transaction():
            self._messages = self._messages._replace(offer=offer)

    def warn(self, warning: Localized | None) -> None:
        with self.transaction():
            self._messages = self._messages._replace(warning=Notice(warning) if warning else None)

    def show_statistics(self, figures: Localized | None) -> None:
        with self.transaction():
            self._messages = self._messages._replace(statistics=figures)

    def note_player(self) -> None:
        """A person is playing this game, and so has passed over any other that was offered."""
        with self.transaction():
            self._history.note_player()
            self.offer(None)

    def note_help(self) -> None:
        """The player has had the use of the hidden cards."""
        with self.transaction():
            self._history.note_help()

    def play(self, moves: Sequence[Move], pace: Pace = "brisk") -> None:
        """Play a line. If it replaces many undone moves, they can be taken back."""
        with self._moving_at(pace):
            if replaced := self._history.play(moves):
                self.say(Notice(say.REPLACED(count=replaced), offers_take_back=True))

    def play_by_hand(self, move: Move) -> None:
        with self.transaction():
            tile = self._tile
            if tile and move not in self.game.position.legal_moves() and tile.try_elsewhere(move):
                return
            self.play([move])
            self.note_player()
            notice = self._messages.notice
            while self._options.auto_play and (
                safe := safe_foundation_move(self.game.position.view())
            ):
                self._history.play_automatic(safe)
            self.say(notice)

    def finish(self) -> None:
        with self.transaction():
            if line := finishing_line(self.game.position):
                self.play(line)
                self.note_player()

    def play_result(self, result: Result) -> None:
        """Play a checked result's line from the current position, or say why there is none."""
        position = self.game.position
        verdicts.learn(position, result)
        if result.moves:
            self.play(result.moves, "watch")
        if not result.moves or is_claim(result, position):
            self.say(nothing_to_play(position, result))

    def goto(self, step: int, pace: Pace) -> None:
        with self._moving_at(pace):
            self.game.goto(step)

    def end_playback(self) -> None:
        """From now on, a view that opens starts at the cursor."""
        self.set_playback(Playback())

    def set_playback(self, playback: Playback) -> None:
        with self.transaction():
            self._playback = playback

    def begin(self, game: Game, announcement: Localized | None = None) -> None:
        """Put a new game on the table. The old one can be taken back."""
        assert game.lock is self.lock
        with self.transaction():
            self._history.begin(game, Attempt())
            self._announce(announcement)

    def replace_game(self, game: Game) -> None:
        """The same with no way back, for a table whose games are chosen for it."""
        with self.transaction():
            self._history.begin(game, Attempt())
            self._history.forget_earlier()

    def resume(self, game: Game, attempt: Attempt, options: Options) -> None:
        """Put a kept game on the table as it was left."""
        assert game.lock is self.lock
        with self.transaction():
            was_played = self.game.n_steps > 0
            self._history.begin(game, attempt)
            self._options = options
            self.offer(None)
            self.say(Notice(title_of(game.rules, game.seed), offers_take_back=was_played))

    def restart(self) -> None:
        with self.transaction():
            if self.game.n_steps:
                self._history.restart()
                self.say(Notice(say.RESTARTED, offers_take_back=True))

    def take_back(self, *, skips_unplayed: bool = False) -> None:
        """Return to the game before the last new deal or restart, or to the last one with moves."""
        with self.transaction():
            if self.can_take_back:
                self._history.take_back(skips_unplayed=skips_unplayed)
                self.end_playback()
                if not self.game.n_steps:
                    self._announce(None)

    def close(self) -> None:
        with self.lock:
            self.on_commit()
            self._history.close()

    @contextmanager
    def _moving_at(self, pace: Pace) -> Iterator[None]:
        """The tables that follow this one's moves keep its pace."""
        tables = [self, *(self._tile.others if self._tile else ())]
        with ExitStack() as stack:
            for table in tables:
                stack.enter_context(table.transaction())
            starts = [(table.revision, table.game.step) for table in tables]
            yield
            for table, (revision, step) in zip(tables, starts, strict=True):
                if table is self or table.revision != revision:
                    table.set_playback(Playback(pace, step))

    def _note_look_at_hidden_cards(self) -> None:
        """A look after the win has not helped."""
        if not self.game.position_at(self.game.n_steps).is_won:
            self._history.note_help()

    def _prepare_commit(self) -> None:
        if self._options.peek or self._options.show_winnable:
            self._history.note_help()
        self._before_commit()

    def _announce(self, announcement: Localized | None) -> None:
        """Name the game on the table, and offer the way back if a played one has left it."""
        offered = self._history.has_left_moves
        if announcement or offered:
            self.say(
                Notice(
                    announcement or title_of(self.game.rules, self.game.seed),
                    offers_take_back=offered,
                )
            )

    def _game_changed(self, change: Change) -> None:
        with self.transaction():
            self._revision += 1
            self._playback = Playback("brisk" if change.added else "jump")
            self._messages = Messages(offer=self._messages.offer, warning=self._messages.warning)
