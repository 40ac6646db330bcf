"""Keeps a table's games in the player's folder, and brings them back."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ...autosave import games
from ...autosave.folder import writer
from ...autosave.games import KeptGame, Snapshot
from ...autosave.statistics import Outcome, Statistics, Tally, log_outcome
from ...core import PlataninaError, SaveFileError
from ...core.position import deck_of
from ...text import Localized, Series, localize, results
from ...text import autosave as say
from .messages import Notice, Offer, title_of
from .model import Table
from .options import OPTION_NAMES
from .protocol import Library

_MOST_LISTED = 30


class Autosaver:
    """`call` is the key of the cell's call. Trouble with the folder is told, and stops nothing."""

    def __init__(self, table: Table, folder: Path, call: str) -> None:
        self._table = table
        self._folder = folder
        self._call = call
        self._saved_for: object = None
        self._logged: dict[str, Outcome] = {}  # By attempt.
        self._log_trouble: Localized | None = None
        self._continued: KeptGame | None = None
        self._is_written, self._has_trouble = True, False

    @property
    def is_saved(self) -> bool:
        return self._table.attempt.is_by_hand and self._is_written

    def offer_last_game(self) -> None:
        """Offer the game that the same call last left, unless that was won."""
        writer.flush()
        for last in self._read(f"{self._call}-*")[:1]:
            if last.cards_left:
                title = title_of(last.rules, last.seed)
                notice = Notice(say.OFFER(title=title, count=last.step))
                self._table.offer(Offer(notice, last.path.name))

    def resume(self, name: str) -> None:
        table, last = self._table, self._continued
        if last and last.path.name == name and last.attempt.file_id == table.attempt.file_id:
            return  # A second click.
        kept = next((each for each in self._read("*") if each.path.name == name), None)
        if kept is None:
            table.offer(None)
            raise PlataninaError(say.NO_LONGER_KEPT)
        game, options = kept.open(table.lock), table.options
        for option in kept.options.keys() & OPTION_NAMES:
            options = options.changed(option, kept.options[option])
        table.resume(game, kept.attempt, options)
        self._continued = kept
        self._logged[kept.attempt.id] = self._outcome()

    def follow_game(self) -> None:
        """Save the game, if a person is playing it and it has changed."""
        table, game, attempt = self._table, self._table.game, self._table.attempt
        state = (table.revision, attempt, table.options)
        if not attempt.is_by_hand or state == self._saved_for:
            return
        self._saved_for = state
        outcome = self._outcome()
        if self._logged.get(outcome.attempt) != outcome:
            writer.write_soon(outcome, partial(self._log, outcome))
        if game.status == "won":
            table.show_statistics(_figures(self._statistics()[game.rules]))
        # A solver's line that was paused is still there to be continued.
        cards_left = 0 if outcome.ending == "won" else game.position.cards_left
        snapshot = Snapshot(game.record(), attempt, vars(table.options), cards_left, time.time())
        path = games.path_of(self._folder, self._call, attempt)
        continued = self._continued
        supersedes = (
            continued if continued and continued.attempt.file_id == attempt.file_id else None
        )
        write = partial(games.write_game, path, snapshot, supersedes)
        writer.write_later(path, partial(self._write, write))

    def library(self) -> Library:
        lang = self._table.options.lang
        return {
            "games": [
                {
                    "name": kept.path.name,
                    "title": localize(title_of(kept.rules, kept.seed), lang),
                    "standing": _standing(kept).text(lang),
                    "time": kept.time,
                }
                for kept in self._read("*")[:_MOST_LISTED]
            ],
            "statistics": self._statistics().cells(lang),
        }

    def clear_statistics(self) -> Library:
        Statistics(self._folder).clear()
        self._table.show_statistics(None)
        return self.library()

    def _read(self, pattern: str) -> list[KeptGame]:
        kept, damaged = games.read_games(self._folder, pattern)
        if warning := games.damage_warning(damaged):
            self._table.warn(warning)
        return kept

    def _statistics(self) -> Statistics:
        found = Statistics(self._folder)
        if warning := games.damage_warning(found.damaged, say.DAMAGED_LOG):
            self._table.warn(warning)
        return found

    def _outcome(self) -> Outcome:
        game, attempt = self._table.game, self._table.attempt
        if not game.position_at(game.n_steps).is_won:
            return Outcome(attempt.id, game.rules, "unfinished")
        if attempt.is_helped:
            return Outcome(attempt.id, game.rules, "helped")
        # A win from a puzzle's position is no record for the game.
        return Outcome(attempt.id, game.rules, "won", game.n_steps if deck_of(game.start) else None)

    def _log(self, outcome: Outcome) -> None:
        try:
            log_outcome(self._folder, outcome)
            self._logged[outcome.attempt], self._log_trouble = outcome, None
        except SaveFileError as error:
            self._log_trouble = say.NOT_COUNTING(reason=error)

    def _write(self, write: Callable[[], None]) -> None:
        """Runs in the background. Trouble is told when it begins, and taken back when it ends."""
        is_written, trouble = True, self._log_trouble
        try:
            write()
        except SaveFileError as error:
            is_written, trouble = False, say.NOT_SAVING(reason=error)
        if (is_written, bool(trouble)) != (self._is_written, self._has_trouble):
            with self._table.transaction():
                self._is_written, self._has_trouble = is_written, bool(trouble)
                self._table.warn(trouble)


def _standing(kept: KeptGame) -> Localized:
    if not kept.cards_left:
        return say.WON(count=kept.move_count)
    return say.UNFINISHED(moves=results.MOVES(count=kept.step), count=kept.cards_left)


def _figures(tally: Tally) -> Localized | None:
    counts = {name: count for name, count in tally._asdict().items() if name != "rules" and count}
    figures = [say.FIGURE(name=say.COLUMNS[name], count=count) for name, count in counts.items()]
    return Series(figures, separator=" · ") if figures else None
