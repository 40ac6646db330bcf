"""Games kept as ordinary saved games, each with one more entry for what its table knew."""

from __future__ import annotations

import hashlib
import os
import re
import secrets
import time
import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple
from weakref import WeakSet

from ..core import Game, Position, Rules, SaveFileError, savefile, variant
from ..core.deck import as_seed
from ..core.files import Document, read_limited, write_atomically, writing
from ..core.game import Lock
from ..core.moves import MAX_MOVES
from ..core.rules import label
from ..core.validation import as_seconds, digits_as_int, require_type, whole_number
from ..solver.limits import IN_BROWSER
from ..text import Localized
from ..text import autosave as say
from .folder import data_folder, writer
from .help import note_game

# A table reads only this many of the latest files, so it opens as quickly in a folder of any size.
LATEST_GAMES = 100

_WINDOW_FILE = "window.json"
_NAME = re.compile(r"[0-9a-f]{12}-[0-9a-f]{16}\.json")
_STALE_DRAFT_SECONDS = 3600
_BARELY_BEGUN_MOVES = 5
_GAMES_TIDIED = 5

_reported: set[Path] = set()
open_files: WeakSet[GameFile] = WeakSet()
"""Those of the games that are on this process's tables."""


class Notes(NamedTuple):
    """The file's entry `table`. `won_in` is the length of the play's win.

    The moves at the `automatic` steps undo with the one before them. `cards_left` is at the cursor,
    or 0 after a win. Only version 1 of the folder has `helped`, and it lacks the fields after that.
    """

    play_id: str
    automatic: Sequence[int]
    options: Mapping[str, object]
    cards_left: int
    time: float
    helped: bool = False
    won_in: int | None = None
    is_counted: bool = True
    process: int | None = None


class KeptGame(NamedTuple):
    """A file in the folder. Its moves are replayed only when it is opened."""

    path: Path
    content: bytes
    rules: Rules
    seed: int | None
    moves: tuple[str, ...]
    step: int
    notes: Notes

    @property
    def is_barely_begun(self) -> bool:
        return len(self.moves) < _BARELY_BEGUN_MOVES and self.notes.cards_left > 0

    def open(self, lock: Lock | None = None) -> Game:
        return Game.from_saved(self.content, lock=lock)


class GameFile:
    """The file in which one table saves one line. `kept` is an existing file to go on with.

    If a write would overwrite moves that another table saved there, it goes to a new file instead.
    """

    def __init__(self, folder: Path, call: str, kept: Path | None = None) -> None:
        self._folder, self._call = folder / "games", call
        self.path = kept or self._new_path()
        self._written = b""
        self._inherited: tuple[str, ...] = ()

    def write(self, record: savefile.Record, notes: Notes) -> None:
        content = _encoded(record, notes)
        with writing(self.path):
            self._folder.mkdir(parents=True, exist_ok=True)
            is_new = not self.path.exists()
            if not is_new and self.path.read_bytes() != self._written:
                self._inherited = self._moves_to_keep()
        if (is_new and self._written) or record.moves[: len(self._inherited)] != self._inherited:
            self.path, self._inherited, is_new = self._new_path(), (), True
        # The name starts with the cell's key, so that the same cell can offer the game again.
        old, path = self.path, self._folder / f"{self._call}-{self.path.name.partition('-')[2]}"
        write_atomically(path, content)
        self.path, self._written = path, content
        with suppress(OSError):  # Another kernel may be tidying up too.
            if old != path:
                old.unlink()
            if is_new:
                _tidy(self._folder)

    def _moves_to_keep(self) -> tuple[str, ...]:
        """The moves that must not be lost from a file that another table wrote last."""
        games, _ = _read_all([self.path])
        if not games:
            return ("",)  # No real line starts with this, so a damaged file is never overwritten.
        return games[0].moves if self._written or _may_be_open(games[0], but=self) else ()

    def _new_path(self) -> Path:
        return self._folder / f"{self._call}-{secrets.token_hex(8)}.json"


def saved_games() -> list[Game]:
    """The games that were played by hand on a table, latest first."""
    writer.flush()
    kept, damaged = read_games(data_folder(), is_whole=True)
    games = []
    for each in kept:
        try:
            games.append(game := each.open())
            note_game(game)
        except SaveFileError:
            damaged.append(each.path)
    if warning := damage_warning(damaged):
        warnings.warn(warning.text(), stacklevel=2)
    return games


def call_key(start: Position | Rules) -> str:
    """Equal for cells that ask for the same position, or for a random deal of the same game."""
    asked = str(start) if isinstance(start, Position) else label(start, "platanina")
    return hashlib.sha256(asked.encode()).hexdigest()[:12]


def read_games(
    folder: Path | None, pattern: str = "*", *, is_whole: bool = False
) -> tuple[list[KeptGame], list[Path]]:
    """The latest games whose file names match, or all, and the files that cannot be read."""
    writer.before_reading()
    most = None if is_whole else LATEST_GAMES
    games, damaged = _read_all(_game_files(folder / "games", pattern, most) if folder else ())
    by_play = defaultdict(list)
    for game in games:
        by_play[game.notes.play_id].append(game)
    return [it for it in games if not _is_redundant(it, by_play[it.notes.play_id])], damaged


def read_window(folder: Path | None) -> KeptGame | None:
    """What a table that fills the window last showed, before anybody had moved on it."""
    return next(iter(_read_all([folder / _WINDOW_FILE] if folder else ())[0]), None)


def write_window(folder: Path, record: savefile.Record, notes: Notes) -> None:
    with suppress(OSError, SaveFileError):  # The first move will tell of the trouble.
        folder.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / _WINDOW_FILE, _encoded(record, notes))


def damage_warning(damaged: Iterable[Path]) -> Localized | None:
    """A warning that names the damaged files, each only once in a process."""
    new = sorted(set(damaged) - _reported)
    _reported.update(new)
    return say.DAMAGED(count=len(new), path=new[0]) if new else None


def _encoded(record: savefile.Record, notes: Notes) -> bytes:
    table = notes._asdict()
    table["attempt"] = table.pop("play_id")  # Released files call it "attempt".
    return savefile.encode(record, table=table).encode()


def _read_all(paths: Iterable[Path]) -> tuple[list[KeptGame], list[Path]]:
    games, damaged = [], []
    for path in paths:
        try:
            games.append(_read(path))
        except SaveFileError as error:
            if not isinstance(error.__cause__, FileNotFoundError):
                damaged.append(path)
    return sorted(games, key=lambda game: game.notes.time, reverse=True), damaged


def _read(path: Path) -> KeptGame:
    content = read_limited(path, savefile.MAX_BYTES)
    document = Document(content, savefile.FORMAT)
    with document.entry("rules", dict) as value:
        rules = variant("platanina", **value)
    with document.entry("seed") as value:
        seed = None if value is None else as_seed(digits_as_int(str(value)))
    with document.entry("moves", str) as value:
        moves = tuple(value.split())
    with document.entry("step") as value:
        step = whole_number(value, "step", 0, len(moves))
    with document.entry("table", dict) as table:
        for name, kind in {"attempt": str, "automatic": list, "options": dict}.items():
            require_type(table.get(name), name, kind)
        cards_left = whole_number(table.get("cards_left"), "cards_left", 0, rules.deck_size)
        won_in = None if cards_left else table.get("won_in") or len(moves)
        notes = Notes(
            table["attempt"],
            [whole_number(each, "automatic", 1, len(moves) - 1) for each in table["automatic"]],
            table["options"],
            cards_left,
            as_seconds(table.get("time"), "time"),
            bool(table.get("helped")),
            won_in and whole_number(won_in, "won_in", 1, 2 * MAX_MOVES),
            bool(table.get("is_counted", True)),
            whole_number(table.get("process") or 0, "process", 0, 2**31 - 1),
        )
    return KeptGame(path, content, rules, seed, moves, step, notes)


def _is_redundant(game: KeptGame, same_play: Iterable[KeptGame]) -> bool:
    """True if another file of the same play has all the moves of this one."""
    return any(
        other.moves[: len(game.moves)] == game.moves
        and (len(other.moves), other.notes.time, other.path)
        > (len(game.moves), game.notes.time, game.path)
        for other in same_play
    )


def _game_files(folder: Path, pattern: str, most: int | None) -> list[Path]:
    """Our own files, latest first. Others in the folder are never read or deleted."""
    times = {}
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if _NAME.fullmatch(entry.name) and fnmatchcase(entry.name, pattern):
                with suppress(OSError):  # Another kernel may have just renamed it.
                    times[entry.name] = entry.stat().st_mtime_ns
    return [folder / name for name in sorted(times, key=times.__getitem__, reverse=True)[:most]]


def _tidy(folder: Path) -> None:
    """Of the games that have just dropped out of the latest ones, delete the barely begun."""
    # A kill in mid-write leaves its draft behind.
    for draft in folder.glob(".*.part"):
        if draft.stat().st_mtime < time.time() - _STALE_DRAFT_SECONDS:
            draft.unlink()
    for game in _read_all(_game_files(folder, "*", LATEST_GAMES + _GAMES_TIDIED)[LATEST_GAMES:])[0]:
        if game.is_barely_begun and not _may_be_open(game):
            game.path.unlink()


def _may_be_open(game: KeptGame, but: GameFile | None = None) -> bool:
    """Any game that another running kernel has written may still be on its table."""
    if IN_BROWSER or game.notes.process in (0, None, os.getpid()):
        return any(each.path == game.path for each in list(open_files) if each is not but)
    import psutil

    return psutil.pid_exists(game.notes.process)
