"""The deals that the solver, a verdict or a peek has shown to the player."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from weakref import WeakSet

from ..core import Game, Position, SaveFileError
from ..core.files import append_to
from ..core.position import deck_of
from .folder import writer

_FILE = "helped_deals.txt"

# What this process knows, by folder. It includes help on tables that write nothing.
_known: set[tuple[Path, str]] = set()
_players_games: WeakSet[Game] = WeakSet()
# For a game that starts in the middle of others: the keys of their deals, by its own key.
_origins: dict[str, set[str]] = {}


def note_game(game: Game) -> None:
    """The player has this game, so help with any of its positions is help with its deal."""
    if game not in _players_games:
        _deals_of(game.start)
        _players_games.add(game)


def note_help(folder: Path | None, start: Position, *, writes: bool) -> None:
    if folder is None:
        return
    for key in _deals_of(start):
        _known.add((folder, key))
        if writes:
            writer.write_soon(key, partial(_append, folder, key))


def is_helped(folder: Path, game: Game) -> bool:
    """True if the player had help with the deal, or with a position on the game's line."""
    # Once the stock is used up, different deals may come to the same position.
    later = (_digest(_texts(each)) for each in game.positions[1:] if each.stock)
    stored = set(_read(folder))
    return any((folder, key) in _known or key in stored for key in [*_deals_of(game.start), *later])


def _deals_of(start: Position) -> set[str]:
    """The key of this start, and those of the games that it was taken from."""
    key = _key(start)
    if deck_of(start):
        return {key}
    deals = _origins.setdefault(key, {key})
    for game in list(_players_games):
        if any(each.stacks == start.stacks for each in game.positions):
            deals |= _origins.get(origin := _key(game.start), {origin})
    return set(deals)


@lru_cache(maxsize=16)
def _key(start: Position) -> str:
    """One deck is one deal under any rules, since a line that wins one game may win another."""
    return _digest(deck_of(start) or _texts(start))


def _texts(position: Position) -> list[str]:
    return [" ".join(stack) for stack in position.stacks]


def _digest(parts: Iterable[str]) -> str:
    return hashlib.sha256(",".join(parts).encode()).hexdigest()[:16]


def _read(folder: Path) -> list[str]:
    with suppress(OSError):
        return (folder / _FILE).read_text("ascii", "replace").split()
    return []


def _append(folder: Path, key: str) -> None:
    if key not in _read(folder):
        # The table already warns if the folder cannot be written.
        with suppress(OSError, SaveFileError):
            folder.mkdir(parents=True, exist_ok=True)
            append_to(folder / _FILE, f"\n{key}".encode())
