"""Games kept as ordinary saved games, each with one more entry for what its table knew."""

from __future__ import annotations

import dataclasses
import hashlib
import re
import secrets
import time
import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..core import Game, Position, Rules, SaveFileError, savefile, variant
from ..core.deck import as_seed
from ..core.files import Document, read_limited, write_atomically, writing
from ..core.game import Lock
from ..core.rules import label
from ..core.validation import as_seconds, digits_as_int, require_type, whole_number
from ..text import Localized, Phrase
from ..text import autosave as say
from .folder import data_folder, writer

MAX_GAMES = 100

_NAME = re.compile(r"[0-9a-f]{12}-[0-9a-f]{16}\.json")
_STALE_DRAFT_SECONDS = 3600

_reported: set[Path] = set()


def _new_id() -> str:
    return secrets.token_hex(8)


@dataclass(frozen=True)
class Attempt:
    """One go at a deal. A restart begins another, and a continued game is the same one.

    Each table that continues it has its own `file_id`, so that two kernels never share a file.
    """

    id: str = dataclasses.field(default_factory=_new_id)
    file_id: str = dataclasses.field(default_factory=_new_id)
    is_by_hand: bool = False
    is_helped: bool = False
    automatic_steps: frozenset[int] = frozenset()  # Moves that undo with the one before them.


class Snapshot(NamedTuple):
    """A table at one moment. `cards_left` is at the cursor, or 0 after an unhelped win."""

    record: savefile.Record
    attempt: Attempt
    options: Mapping[str, object]
    cards_left: int
    time: float


class KeptGame(NamedTuple):
    """A file in the folder. Its moves are replayed only when it is opened."""

    path: Path
    content: bytes
    rules: Rules
    seed: int | None
    move_count: int
    step: int
    attempt: Attempt
    options: Mapping[str, object]
    cards_left: int
    time: float

    def open(self, lock: Lock | None = None) -> Game:
        return Game.from_record(savefile.decode(self.content), lock=lock)


def saved_games() -> list[Game]:
    """The games that were played by hand on a table, latest first."""
    writer.flush()
    kept, damaged = read_games(data_folder())
    games = []
    for each in kept:
        try:
            games.append(each.open())
        except SaveFileError:
            damaged.append(each.path)
    if warning := damage_warning(damaged):
        warnings.warn(warning.text(), stacklevel=2)
    return games


def call_key(start: Position | Rules) -> str:
    """Equal for cells that ask for the same position, or for a random deal of the same game."""
    asked = str(start) if isinstance(start, Position) else label(start, "platanina")
    return hashlib.sha256(asked.encode()).hexdigest()[:12]


def path_of(folder: Path, call: str, attempt: Attempt) -> Path:
    return folder / "games" / f"{call}-{attempt.file_id}.json"


def write_game(path: Path, snapshot: Snapshot, supersedes: KeptGame | None = None) -> None:
    """Write the game. Once that is done, a new file takes the place of the oldest."""
    attempt = snapshot.attempt
    table = {
        "attempt": attempt.id,
        "helped": attempt.is_helped,
        "automatic": sorted(attempt.automatic_steps),
        "options": snapshot.options,
        "cards_left": snapshot.cards_left,
        "time": snapshot.time,
    }
    with writing(path):
        is_new = not path.exists()
        path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, savefile.encode(snapshot.record, table=table))
    if is_new:
        # Another kernel may be tidying up too, and whatever is left goes the next time.
        with suppress(OSError):
            if supersedes and supersedes.path.read_bytes() == supersedes.content:
                supersedes.path.unlink()
        with suppress(OSError):
            _prune(path.parent)


def read_games(folder: Path | None, pattern: str = "*") -> tuple[list[KeptGame], list[Path]]:
    """The games whose file names match, latest first, and the files that cannot be read."""
    writer.before_reading()
    games, damaged = [], []
    for path in _game_files(folder / "games", pattern) if folder else ():
        try:
            games.append(_read(path))
        except SaveFileError as error:
            if not isinstance(error.__cause__, FileNotFoundError):
                damaged.append(path)
    return sorted(games, key=lambda game: game.time, reverse=True), damaged


def damage_warning(damaged: Iterable[Path], phrase: Phrase = say.DAMAGED) -> Localized | None:
    """Tells of each file once in a process."""
    new = sorted(set(damaged) - _reported)
    _reported.update(new)
    return phrase(count=len(new), path=new[0]) if new else None


def _read(path: Path) -> KeptGame:
    content = read_limited(path, savefile.MAX_BYTES)
    document = Document(content, savefile.FORMAT)
    with document.entry("rules", dict) as value:
        rules = variant("platanina", **value)
    with document.entry("seed") as value:
        seed = None if value is None else as_seed(digits_as_int(str(value)))
    with document.entry("moves", str) as value:
        move_count = len(value.split())
    with document.entry("step") as value:
        step = whole_number(value, "step", 0, move_count)
    with document.entry("table", dict) as table:
        for name, kind in {
            "attempt": str,
            "helped": bool,
            "automatic": list,
            "options": dict,
        }.items():
            require_type(table.get(name), name, kind)
        steps = (whole_number(each, "automatic", 1, move_count - 1) for each in table["automatic"])
        attempt = Attempt(table["attempt"], _new_id(), True, table["helped"], frozenset(steps))
        cards_left = whole_number(table.get("cards_left"), "cards_left", 0, rules.deck_size)
        saved_at = as_seconds(table.get("time"), "time")
    return KeptGame(
        path,
        content,
        rules,
        seed,
        move_count,
        step,
        attempt,
        table["options"],
        cards_left,
        saved_at,
    )


def _game_files(folder: Path, pattern: str = "*") -> list[Path]:
    """Only our own files: others in the folder are never read or deleted."""
    try:
        return [path for path in folder.glob(pattern) if _NAME.fullmatch(path.name)]
    except OSError:
        return []


def _prune(folder: Path) -> None:
    newest_first = sorted(_game_files(folder), key=lambda path: -path.stat().st_mtime)
    # A kill in mid-write leaves its draft behind.
    stale = time.time() - _STALE_DRAFT_SECONDS
    drafts = [path for path in folder.glob(".*.part") if path.stat().st_mtime < stale]
    for path in (*newest_first[MAX_GAMES:], *drafts):
        path.unlink(missing_ok=True)
