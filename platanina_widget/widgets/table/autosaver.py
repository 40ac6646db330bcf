"""Keeps a table's plays and preferences in the player's folder, and brings them back."""

from __future__ import annotations

import glob
import os
import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ...autosave import games, preferences
from ...autosave.folder import is_in_memory, writer
from ...autosave.games import GameFile, KeptGame, Notes
from ...autosave.help import is_helped
from ...autosave.statistics import PlayResult, Statistics, Tally, log_outcome, outcome_of
from ...core import Game, PlataninaError, Position, SaveFileError, variant
from ...core.position import deck_of
from ...core.savefile import Record
from ...solver.autoplay import finishing_line
from ...text import Localized, Series, localize, results
from ...text import autosave as say
from .messages import Notice, Offer, title_of
from .model import Table
from .options import OPTIONS
from .protocol import Library

_MOST_LISTED = 30
_REMEMBERED_OPTIONS = {name for name, option in OPTIONS.items() if option.is_remembered}
_OPTIONS_OF_GAME = {name for name, option in OPTIONS.items() if option.follows_game}


@dataclass
class _Play:
    """A play on this table. `outcome` is what the log says, and `is_won` ends the logging."""

    id: str
    is_counted: bool
    outcome: PlayResult | None = None
    won_in: int | None = None
    is_won: bool = False
    has_files: bool = False


class Autosaver:
    """`call` is the key of the cell's call, and `given` names the options that the cell set.

    Trouble with the folder is told, and stops nothing.
    """

    def __init__(self, table: Table, folder: Path, call: str, given: Collection[str]) -> None:
        self._table, self._folder, self._call, self._given = table, folder, call, {*given}
        self._plays: dict[str, _Play] = {}
        self._play: _Play | None = None
        self._file: GameFile | None = None
        self._foreign: Game | None = None  # The latest game that came from elsewhere.
        self._continued: Path | None = None
        self._saved_line: object = None
        self._saved_state: object = None
        self._saved_window: object = None
        self._checked_start: Position | None = None
        self._log_trouble: Localized | None = None
        self._is_written, self._has_trouble, self._has_told_of_log = True, False, False
        if is_in_memory(folder):
            table.show(warning=Notice(say.NO_STORAGE))

    @property
    def is_saved(self) -> bool:
        return (
            self._table.history.is_by_hand and self._is_written and not is_in_memory(self._folder)
        )

    def apply_preferences(self) -> None:
        """Apply the options chosen on other tables, except those that the cell has set."""
        writer.before_reading()
        try:
            options, self._table.own_games = preferences.read_preferences(self._folder)
        except SaveFileError as error:
            self._warn_of_preferences(error)
            return
        for name in options.keys() & _REMEMBERED_OPTIONS - self._given:
            with suppress(PlataninaError):  # A later release may allow other values.
                self._table.set_option(name, options[name])
                self._given.add(name)

    def keep_option(self, name: str) -> None:
        """The player has just chosen this option on the table."""

        def write(value: object) -> None:
            try:
                preferences.keep_option(self._folder, name, value)
            except SaveFileError as error:
                self._warn_of_preferences(error)

        if name in _REMEMBERED_OPTIONS:
            self._given.add(name)
            writer.write_soon(name, partial(write, getattr(self._table.options, name)))

    def keep_game(self, name: str) -> None:
        named = preferences.keep_game(self._folder, self._table.game.rules, name)
        self._table.own_games = preferences.games_in(self._folder)
        self._table.history.rename(named)
        self._table.say(Notice(say.GAME_KEPT(game=named)))

    def remove_game(self) -> None:
        table = self._table
        removed = preferences.known_as(table.game.rules, table.own_games)
        preferences.remove_game(self._folder, removed)
        table.own_games = preferences.games_in(self._folder)
        table.history.rename(variant(removed, name="platanina"))
        table.say(Notice(say.GAME_REMOVED(game=removed)))

    def open_on(self, kept: KeptGame | None) -> None:
        """Start on this kept game, or on the new deal, and announce neither."""
        table = self._table
        with suppress(PlataninaError):  # If its moves are damaged, the new deal stays.
            if kept and kept.path.parent == self._folder:
                table.begin(kept.open(table.lock))  # Nobody has moved in it yet.
            elif kept:
                self.resume(kept.path.name)
        table.history.forget_earlier()
        table.say(None)

    def offer_last_game(self) -> None:
        """Offer the game that the same call last left, unless it was won or barely begun."""
        writer.flush()
        left = (it for it in self._read(f"{self._call}-*") if it.step or not it.is_barely_begun)
        if (last := next(left, None)) and last.notes.cards_left:
            title = self._title(last)
            notice = Notice(say.OFFER(title=title, count=last.step or len(last.moves)))
            self._table.show(offer=Offer(notice, last.path.name))

    def resume(self, name: str) -> None:
        table = self._table
        # Continuing a game renames its file, but keeps the end of the name.
        if not (found := self._read(f"*-{glob.escape(name.partition('-')[2])}")):
            table.show(offer=None)
            raise PlataninaError(say.NO_LONGER_KEPT)
        path, notes, moves = found[0].path, found[0].notes, found[0].moves
        table.history.end_side_line()
        if (notes.play_id, moves) == (table.game.play_id, table.game.moves[: len(moves)]):
            return  # It is on the table already.
        table.resume(found[0].open(table.lock), notes.automatic)
        self._continued = path
        if notes.helped:
            table.note_help()
        for option in notes.options.keys() & _OPTIONS_OF_GAME - self._given:
            table.set_option(option, notes.options[option])

    def follow_game(self) -> None:
        """Save and count the game, if a person is playing it and it has changed."""
        table, history, game = self._table, self._table.history, self._table.game
        if history.is_on_side_line or history.puzzle:
            return
        if game.play_id and game.play_id not in self._plays:
            self._plays[game.play_id] = self._recognize(game.play_id)
        play_id = game.play_id if history.is_by_hand else None
        if (play_id, history.lines_shown) != self._saved_line:
            self._saved_line = play_id, history.lines_shown
            self._turn_to(play_id)
        self._tell_of_help()
        if table.fills_window:
            self._save_window()
        state = self._saved_line, table.revision, table.options, table.playback, table.help_count
        if not (play_id and self._play and self._file) or state == self._saved_state:
            return
        self._saved_state, play = state, self._play
        # A line that the browser is still playing has not been reached, and may never be.
        step = table.playback.start if table.playback.pace == "watch" else game.step
        position = game.position_at(step)
        self._count(play, step)
        if position.is_won:
            figures = _figures(self._statistics()[game.rules]) if play.is_counted else say.FOREIGN
            table.show(statistics=figures)
        notes = self._notes(0 if play.won_in else position.cards_left)
        notes = notes._replace(won_in=play.won_in, is_counted=play.is_counted)
        record = game.record()._replace(step=step)
        writer.write_later(self._file, partial(self._write, self._file, record, notes))

    def close(self) -> None:
        self._turn_to(None)

    def library(self) -> Library:
        lang, statistics = self._table.options.lang, self._statistics()
        return {
            "games": [
                {
                    "name": kept.path.name,
                    "title": localize(self._title(kept), lang),
                    "standing": _standing(kept).text(lang),
                    "time": kept.notes.time,
                }
                for kept in self._read("*")[:_MOST_LISTED]
            ],
            "statistics": statistics.cells(lang),
            "note": statistics.note(lang),
        }

    def clear_statistics(self) -> Library:
        Statistics(self._folder).clear()
        self._table.show(statistics=None)
        return self.library()

    def _title(self, kept: KeptGame) -> Localized:
        return title_of(preferences.known_as(kept.rules, self._table.own_games), kept.seed)

    def _notes(self, cards_left: int) -> Notes:
        table = self._table
        automatic, options = sorted(table.history.automatic_steps), vars(table.options)
        play_id = table.game.play_id or ""
        return Notes(play_id, automatic, options, cards_left, time.time(), process=os.getpid())

    def _save_window(self) -> None:
        """A window has no cell to deal its game again, or to name its language."""
        table, game = self._table, self._table.game
        state = table.options.lang, None if table.history.is_by_hand else table.revision
        if state != self._saved_window:
            self._saved_window = state
            write = partial(games.write_window, self._folder, game.record())
            writer.write_later(self, partial(write, self._notes(game.position.cards_left)))

    def _tell_of_help(self) -> None:
        """Say that a win would count as helped when the cards are dealt, and not after the win."""
        table, game = self._table, self._table.game
        if game.start is self._checked_start:
            return
        self._checked_start = game.start
        is_helping = table.options.peek or table.options.show_winnable
        if not (is_helping or game.position.is_won) and is_helped(self._folder, game):
            table.add_to_notice(say.HELPED_BEFORE)

    def _warn_of_preferences(self, error: SaveFileError) -> None:
        self._table.show(warning=Notice(say.NO_PREFERENCES(folder=self._folder, reason=error)))

    def _turn_to(self, play_id: str | None) -> None:
        """The table shows another line: finish with the old one, and find the new play and file."""
        left, moves = self._play, self._table.game.moves
        if self._file:
            games.open_files.discard(self._file)
        self._play = self._file = None
        if play_id:
            self._play = self._plays[play_id]
            kept = self._read_play(play_id) if self._play.has_files else ()
            same_line = (each.path for each in kept if moves[: len(each.moves)] == each.moves)
            self._file = GameFile(
                self._folder, self._call, self._continued or next(same_line, None)
            )
            self._play.has_files = True
            games.open_files.add(self._file)
        self._continued = None
        if left and left is not self._play:
            self._settle(left)

    def _recognize(self, play_id: str) -> _Play:
        """A play is the player's own if it began here, or if the folder knows of it."""
        game = self._table.game
        if play_id in self._table.history.begun_here:
            # A game that came from elsewhere is not counted, even after a restart.
            return _Play(play_id, is_counted=game is not self._foreign)
        outcome, kept = outcome_of(self._folder, play_id), self._read_play(play_id)
        is_counted = outcome is not None or any(each.notes.is_counted for each in kept)
        play = _Play(play_id, is_counted, outcome, has_files=bool(kept))
        play.won_in = next(filter(None, (each.notes.won_in for each in kept)), None)
        self._settle(play)
        if not play.is_counted:
            self._foreign = game
        return play

    def _count(self, play: _Play, step: int) -> None:
        """A win is provisional while Finish is only offered."""
        if play.is_won:
            return
        game = self._table.game
        position = game.position_at(step)
        rest, play.is_won = finishing_line(position), position.is_won
        play.won_in = step + len(rest) if rest or play.is_won else None
        outcome = PlayResult(game.rules, "unfinished")
        if play.won_in and is_helped(self._folder, game):
            outcome = PlayResult(game.rules, "helped", None, play.is_won)
        elif play.won_in:
            # A win from a position in the middle of a game is no record for that game.
            moves = play.won_in if deck_of(game.start) else None
            outcome = PlayResult(game.rules, "won", moves, play.is_won)
        self._log(play, outcome)

    def _settle(self, play: _Play) -> None:
        """A play that was left at Finish, or at a win, is won for good."""
        if play.outcome and play.outcome.ending != "unfinished":
            self._log(play, play.outcome._replace(is_final=True))
            play.is_won = True
        play.is_won |= play.won_in is not None

    def _log(self, play: _Play, outcome: PlayResult) -> None:
        def append() -> None:
            try:
                log_outcome(self._folder, play.id, outcome)
                self._log_trouble = None
            except SaveFileError as error:
                play.outcome, play.is_won = None, False  # So the next change tries again.
                self._log_trouble = say.NOT_COUNTING(reason=error)

        if play.is_counted and outcome != play.outcome:
            play.outcome = outcome
            writer.write_soon(play.id, append)

    def _read(self, pattern: str) -> list[KeptGame]:
        kept, damaged = games.read_games(self._folder, pattern)
        if warning := games.damage_warning(damaged):
            self._table.show(warning=Notice(warning))
        return kept

    def _read_play(self, play_id: str) -> list[KeptGame]:
        return [each for each in self._read("*") if each.notes.play_id == play_id]

    def _statistics(self) -> Statistics:
        found = Statistics(self._folder)
        if found.trouble and not self._has_told_of_log:
            self._has_told_of_log = True
            self._table.show(warning=Notice(found.trouble))
        return found

    def _write(self, file: GameFile, record: Record, notes: Notes) -> None:
        """Runs in the background. Trouble is told when it begins, and taken back when it ends."""
        is_written, trouble = True, self._log_trouble
        try:
            file.write(record, notes)
        except SaveFileError as error:
            is_written, trouble = False, say.NOT_SAVING(reason=error)
        if (is_written, bool(trouble)) != (self._is_written, self._has_trouble):
            with self._table.transaction():
                self._is_written, self._has_trouble = is_written, bool(trouble)
                self._table.show(warning=Notice(trouble) if trouble else None)


def _standing(kept: KeptGame) -> Localized:
    if kept.notes.won_in:
        return say.WON(count=kept.notes.won_in)
    return say.UNFINISHED(moves=results.MOVES(count=kept.step), count=kept.notes.cards_left)


def _figures(tally: Tally) -> Localized | None:
    counts = {name: count for name, count in tally._asdict().items() if name != "rules" and count}
    figures = [say.FIGURE(name=say.COLUMNS[name], count=count) for name, count in counts.items()]
    return Series(figures, separator=" · ") if figures else None
