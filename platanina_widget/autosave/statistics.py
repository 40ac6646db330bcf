"""How a player's games have ended: a log of starts and wins, summed up for each game."""

from __future__ import annotations

import json
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, get_args

from ..core import Rules, variant
from ..core.errors import needing
from ..core.files import append_to, writing
from ..core.moves import MAX_MOVES
from ..core.rules import settings_of
from ..core.validation import as_language, one_of, whole_number
from ..core.variants import named_rules
from ..study import markup
from ..text import autosave as say
from .folder import data_folder, writer
from .games import damage_warning
from .preferences import known_as, own_games

if TYPE_CHECKING:
    import pandas as pd

# When the log outgrows this, it takes the place of the older one, and a new one begins.
MAX_LOG_BYTES = 1_000_000
_LOGS = ("results.old.jsonl", "results.jsonl")

Ending = Literal["unfinished", "helped", "won"]


class PlayResult(NamedTuple):
    """How a play stands. `moves` is the length of a win from a full deal.

    A later outcome of the same play takes its place, unless it `is_final`.
    """

    play_id: str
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
    if warning := damage_warning(found.damaged, say.DAMAGED_LOG):
        warnings.warn(warning.text(as_language(lang)), stacklevel=2)
    return found


@markup.shown_as_html
class Statistics:
    """The figures as they were when it was made. It shows as a table."""

    def __init__(self, folder: Path | None, lang: str | None = None) -> None:
        writer.before_reading()
        self._folder = folder
        self._lang = lang
        self.damaged: list[Path] = []
        rows = _tallies(_read_outcomes(folder, self.damaged).values()) if folder else ()
        games = own_games(folder)
        self.rows = tuple(row._replace(rules=known_as(row.rules, games)) for row in rows)

    def __getitem__(self, rules: str | Rules) -> Tally:
        game = variant(rules)
        unplayed = Tally(game, 0, 0, 0, 0, 0, None)
        return next((row for row in self.rows if row.rules == game), unplayed)

    def __iter__(self) -> Iterator[Tally]:
        return iter(self.rows)

    def clear(self) -> None:
        """Forget every figure. The saved games stay."""
        for path in (self._folder / name for name in _LOGS) if self._folder else ():
            with writing(path):
                path.unlink(missing_ok=True)
        self.rows = ()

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
        return "\n".join(markup.aligned(self.cells(lang))) if self.rows else say.NO_GAMES.text(lang)

    def to_html(self, lang: str | None = None) -> str:
        lang = self._language(lang)
        content = markup.grid(self.cells(lang)) if self.rows else markup.tag("p", self.text(lang))
        return markup.block([content], lang)

    def _language(self, lang: str | None) -> str:
        return as_language(self._lang if lang is None else lang)

    def __repr__(self) -> str:
        return self.text()


def log_outcome(folder: Path, outcome: PlayResult) -> None:
    rules, (older, path) = outcome.rules, (folder / name for name in _LOGS)
    settings = settings_of(rules)
    row = {"version": 2, **outcome._asdict(), "rules": settings, "name": rules.name}
    row["attempt"] = row.pop("play_id")  # Released files call it "attempt".
    with writing(path):
        folder.mkdir(parents=True, exist_ok=True)
        # The leading line break ends any row that a crash cut off.
        if append_to(path, f"\n{json.dumps(row)}".encode()) > MAX_LOG_BYTES:
            path.replace(older)


def outcome_of(folder: Path, play_id: str) -> PlayResult | None:
    writer.before_reading()
    return _read_outcomes(folder, []).get(play_id)


def _read_outcomes(folder: Path, damaged: list[Path]) -> dict[str, PlayResult]:
    """Each play's outcome, in the order in which the plays got their endings."""
    outcomes: dict[str, PlayResult] = {}
    for version, outcome in _read_log(folder, damaged):
        known = outcomes.get(outcome.play_id)
        # Version 1 counted the shortest of a play's wins.
        is_shorter = version == 1 and known and 0 < (outcome.moves or 0) < (known.moves or 0)
        if known and known.is_final and not is_shorter:
            continue
        if known and known.ending != outcome.ending:
            del outcomes[outcome.play_id]
        outcomes[outcome.play_id] = outcome
    return outcomes


def _read_log(folder: Path, damaged: list[Path]) -> Iterator[tuple[int, PlayResult]]:
    """A damaged line costs that line alone, and its file is added to `damaged`."""
    for path in (folder / name for name in _LOGS):
        lines = []
        with suppress(OSError):
            lines = path.read_bytes().splitlines()
        for line in filter(bytes.strip, lines):
            try:
                row = json.loads(line)
                ending: Any = one_of(row["ending"], "ending", get_args(Ending))
                moves = row["moves"] and whole_number(row["moves"], "moves", 1, MAX_MOVES)
                rules = named_rules(row["rules"], row["name"])
                is_final = bool(row.get("is_final", ending != "unfinished"))
                yield (
                    row["version"],
                    PlayResult(str(row["attempt"]), rules, ending, moves or None, is_final),
                )
            except (ValueError, KeyError, TypeError, RecursionError):
                damaged.append(path)


def _tallies(outcomes: Iterable[PlayResult]) -> tuple[Tally, ...]:
    by_game: dict[Rules, list[PlayResult]] = {}
    for outcome in outcomes:
        by_game.setdefault(outcome.rules, []).append(outcome)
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
