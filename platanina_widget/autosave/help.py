"""The deals that the solver, a verdict or a peek has shown to the player."""

from __future__ import annotations

import hashlib
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

from ..core import Position, SaveFileError
from ..core.files import append_to
from ..core.position import deck_of
from .folder import writer

_FILE = "helped_deals.txt"

# What this process knows, by folder. It includes help on tables that write nothing.
_known: set[tuple[Path, str]] = set()


def note_help(folder: Path | None, start: Position, *, writes: bool) -> None:
    if folder is None:
        return
    key = _key(start)
    _known.add((folder, key))
    if writes:
        writer.write_soon(key, partial(_append, folder, key))


def is_helped(folder: Path, start: Position) -> bool:
    return (folder, _key(start)) in _known or _key(start) in _read(folder)


@lru_cache(maxsize=16)
def _key(start: Position) -> str:
    """One deck is one deal under any rules, since a line that wins one game may win another."""
    cards = deck_of(start) or [" ".join(map(str, stack)) for stack in start.stacks]
    return hashlib.sha256(",".join(map(str, cards)).encode()).hexdigest()[:16]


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
