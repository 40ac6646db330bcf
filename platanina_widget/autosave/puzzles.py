"""How a player has fared with each puzzle, and the puzzles from their own games."""

from __future__ import annotations

import json
from contextlib import suppress
from pathlib import Path
from typing import Literal

from ..core import Move, SaveFileError
from ..core.files import append_to, writing
from ..core.moves import read_moves
from ..study.puzzles.puzzle import Puzzle
from ..study.puzzles.sets import puzzle_entry, read_puzzle
from ..text import Localized
from ..text import puzzles as say
from .folder import writer

Standing = Literal["new", "solved", "first_try"]

_FILE = "puzzles.jsonl"


class PuzzleLog:
    """A line for each puzzle that was missed, solved or kept. With no folder, it is only in memory.

    `answers` has the moves that last solved each puzzle, by its id.
    """

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self.answers: dict[str, tuple[Move, ...]] = {}
        self.own: dict[str, Puzzle] = {}
        self.trouble: Localized | None = None
        self._is_first_try: dict[str, bool] = {}

    def read(self) -> None:
        """Take in what other tables have written. A damaged line costs that line alone."""
        writer.before_reading()
        with suppress(OSError):
            text = (self._folder / _FILE).read_text("utf-8-sig", "replace") if self._folder else ""
            for line in text.splitlines():
                with suppress(ValueError, KeyError, TypeError, RecursionError):
                    self._take(json.loads(line))

    def standing(self, puzzle: Puzzle) -> Standing:
        if puzzle.id not in self.answers:
            return "new"
        return "first_try" if self._is_first_try[puzzle.id] else "solved"

    def note_miss(self, puzzle: Puzzle) -> None:
        """The player made a losing move, or asked for a hint or the solution."""
        if puzzle.id not in self._is_first_try:
            self._add(puzzle, "missed")

    def note_solved(self, puzzle: Puzzle, moves: tuple[Move, ...]) -> None:
        self._add(puzzle, "solved", moves=" ".join(moves))

    def keep(self, puzzle: Puzzle) -> None:
        if puzzle.id not in self.own:
            self._add(puzzle, "kept", **puzzle_entry(puzzle), answer=" ".join(puzzle.answer))

    def _take(self, row: dict[str, str]) -> None:
        key, event = str(row["puzzle"]), row["event"]
        if event == "kept" and key not in self.own:
            puzzle = read_puzzle(row)
            win = read_moves(row["answer"])
            self.own[key] = Puzzle.unchecked(puzzle.position, puzzle.own_text, win)
        elif event in ("missed", "solved"):
            self._is_first_try.setdefault(key, event == "solved")
        if event == "solved":
            self.answers[key] = read_moves(row["moves"])

    def _add(self, puzzle: Puzzle, event: str, **entries: object) -> None:
        line = json.dumps({"version": 1, "puzzle": puzzle.id, "event": event, **entries})
        self._take(json.loads(line))

        def append(folder: Path) -> None:
            try:
                with writing(folder):
                    folder.mkdir(parents=True, exist_ok=True)
                append_to(folder / _FILE, f"\n{line}".encode())
            except SaveFileError as error:
                self.trouble = say.NOT_KEPT(reason=error)

        if folder := self._folder:
            writer.write_soon(line, lambda: append(folder))


def is_newcomer(folder: Path) -> bool:
    """True if the folder has no game and no puzzle on record."""
    writer.before_reading()
    with suppress(OSError):
        return not any((folder / name).exists() for name in ("games", "results.jsonl", _FILE))
    return False
