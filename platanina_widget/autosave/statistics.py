"""How a player's games have ended: a log of starts and wins, summed up for each game."""

from __future__ import annotations

import json
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, get_args

from ..core import Rules, SaveFileError
from ..core.errors import needing
from ..core.files import append_to, reading, writing
from ..core.moves import MAX_MOVES
from ..core.rules import settings_of
from ..core.validation import as_language, one_of, whole_number
from ..core.variants import named_rules
from ..study import markup
from ..text import Localized, Series
from ..text import autosave as say
from .folder import data_folder, writer
from .preferences import game_named, games_in, known_as

if TYPE_CHECKING:
    import pandas as pd

_LOGS = ("results.old.jsonl", "results.jsonl")  # Only folders from before 0.3.0 have the first.

_OUTCOME_ENTRIES = itemgetter("rules", "name", "ending", "moves")

Ending = Literal["unfinished", "helped", "won"]


class PlayResult(NamedTuple):
    """How a play stands. `moves` is the length of a win from a full deal.

    A later outcome of the same play takes its place, unless it `is_final`.
    """

    rules: Rules
    ending: Ending
    moves: int | None = None
    is_final: bool = False


class Tally(NamedTuple):
    """One game's figures. Helped wins count in `played` and `helped`, and nowhere else."""

    rules: Rules
    played: int
    won: int
    helped: int
    streak: int
    longest_streak: int
    shortest_win: int | None


def statistics(*, lang: str | None = None) -> Statistics:
    """For each game that was played by hand on a table: its wins, streaks and shortest win."""
    found = Statistics(data_folder(), None if lang is None else as_language(lang))
    if found.trouble:
        warnings.warn(found.trouble.text(as_language(lang)), stacklevel=2)
    return found


@markup.shown_as_html
class Statistics:
    """The figures as they were when it was made. It shows as a table.

    `trouble` says which results could not be read, if any.
    """

    trouble: Localized | None = None

    def __init__(self, folder: Path | None, lang: str | None = None) -> None:
        writer.before_reading()
        self._folder = folder
        self._lang = lang
        troubles: dict[Path, Localized] = {}
        rows = _tallies(_read_outcomes(folder, troubles).values()) if folder else ()
        games, played = games_in(folder), [row.rules for row in rows]
        self.rows = tuple(row._replace(rules=known_as(row.rules, games, played)) for row in rows)
        self.trouble = Series([*troubles.values()], separator=" ") if troubles else None

    def __getitem__(self, rules: str | Rules) -> Tally:
        game = game_named(rules)
        unplayed = Tally(game, 0, 0, 0, 0, 0, None)
        return next((row for row in self.rows if row.rules == game), unplayed)

    def __iter__(self) -> Iterator[Tally]:
        return iter(self.rows)

    def clear(self) -> None:
        """Forget every figure. The saved games stay."""
        for path in (self._folder / name for name in _LOGS) if self._folder else ():
            with writing(path):
                path.unlink(missing_ok=True)
        self.rows, self.trouble = (), None

    def to_pandas(self) -> pd.DataFrame:
        """A row a game."""
        with needing("pandas", self._language(None)):
            import pandas as pd

        types = {"variant": "object", **dict.fromkeys(Tally._fields[1:], "int64")}
        rows = [(rules.name, *figures) for rules, *figures in self.rows]
        return pd.DataFrame(rows, columns=list(types)).astype(types | {"shortest_win": "Int64"})

    def cells(self, lang: str | None = None) -> list[list[str]]:
        """The headings, and then a row a game."""
        lang = self._language(lang)
        headings = [say.COLUMNS[name].text(lang) for name in Tally._fields]
        rows = (
            [row.rules.text(lang), *("–" if n is None else str(n) for n in row[1:])] for row in self
        )
        return [headings, *rows]

    def text(self, lang: str | None = None) -> str:
        lang = self._language(lang)
        table = markup.aligned(self.cells(lang)) if self.rows else []
        return "\n".join([*table, *filter(None, [self.note(lang)])])

    def to_html(self, lang: str | None = None) -> str:
        lang = self._language(lang)
        table = [markup.grid(self.cells(lang))] if self.rows else []
        note = [markup.tag("p", text)] if (text := self.note(lang)) else []
        return markup.block([*table, *note], lang)

    def note(self, lang: str) -> str | None:
        """Why results are missing, or else that there are none."""
        note = self.trouble or (None if self.rows else say.NO_GAMES)
        return note.text(lang) if note else None

    def _language(self, lang: str | None) -> str:
        return as_language(self._lang if lang is None else lang)

    def __repr__(self) -> str:
        return self.text()


def log_outcome(folder: Path, play_id: str, outcome: PlayResult) -> None:
    rules, path = outcome.rules, folder / _LOGS[-1]
    row = {"version": 2, **outcome._asdict(), "rules": settings_of(rules), "name": rules.name}
    with writing(path):
        folder.mkdir(parents=True, exist_ok=True)
    # The leading line break ends any row that a crash cut off.
    append_to(path, f"\n{json.dumps({**row, 'attempt': play_id})}".encode())


def outcome_of(folder: Path, play_id: str) -> PlayResult | None:
    writer.before_reading()
    return _read_outcomes(folder, {}, containing=json.dumps(play_id)).get(play_id)


def _read_outcomes(
    folder: Path, troubles: dict[Path, Localized], containing: str = ""
) -> dict[str, PlayResult]:
    """Each play's outcome, in the order in which the plays got their endings."""
    outcomes: dict[str, PlayResult] = {}
    for version, play_id, outcome in _read_log(folder, troubles, containing):
        if known := outcomes.get(play_id):
            # Version 1 counted the shortest of a play's wins.
            is_shorter = version == 1 and 0 < (outcome.moves or 0) < (known.moves or 0)
            if known.is_final and not is_shorter:
                continue
            if known.ending != outcome.ending:
                del outcomes[play_id]
        outcomes[play_id] = outcome
    return outcomes


def _read_log(
    folder: Path, troubles: dict[Path, Localized], containing: str
) -> Iterator[tuple[int, str, PlayResult]]:
    """Each line's version, play and outcome. A damaged line costs that line alone."""
    for path in (folder / name for name in _LOGS):
        lines = []
        try:
            with reading(path), suppress(FileNotFoundError, NotADirectoryError):
                lines = path.read_text("utf-8-sig", "replace").split("\n")
        except SaveFileError as error:
            troubles[path] = say.UNREADABLE_LOG(reason=error)
        for line in (each for each in lines if containing in each and each.strip()):
            try:
                row = json.loads(line)
                outcome = _outcome(*_OUTCOME_ENTRIES(row), row.get("is_final"))
                yield row["version"], str(row["attempt"]), outcome
            except (ValueError, KeyError, TypeError, RecursionError):
                troubles[path] = say.DAMAGED_LOG(path=path)


# A long log repeats few outcomes, and checking each line anew would take most of the time.
@lru_cache(maxsize=8192, typed=True)
def _outcome(rules: str, name: str, ending: Any, moves: Any, is_final: object) -> PlayResult:
    ending = one_of(ending, "ending", get_args(Ending))
    moves = whole_number(moves, "moves", 1, MAX_MOVES) if moves else None
    is_final = ending != "unfinished" if is_final is None else bool(is_final)
    return PlayResult(named_rules(rules, name), ending, moves, is_final)


def _tallies(outcomes: Iterable[PlayResult]) -> tuple[Tally, ...]:
    by_game: dict[Rules, list[PlayResult]] = defaultdict(list)
    for outcome in outcomes:
        by_game[outcome.rules].append(outcome)
    return tuple(_tally(rules, outcomes) for rules, outcomes in by_game.items())


def _tally(rules: Rules, outcomes: Sequence[PlayResult]) -> Tally:
    endings = [outcome.ending for outcome in outcomes]
    # The latest game may yet be won, so it ends no streak.
    settled = endings[:-1] if endings[-1] == "unfinished" else endings
    wins = (ending == "won" for ending in settled if ending != "helped")
    streaks = [sum(run) for _, run in groupby(wins)] or [0]
    lengths = [each.moves for each in outcomes if each.ending == "won" and each.moves]
    return Tally(
        rules,
        played=len(endings),
        won=endings.count("won"),
        helped=endings.count("helped"),
        streak=streaks[-1],
        longest_streak=max(streaks),
        shortest_win=min(lengths, default=None),
    )
