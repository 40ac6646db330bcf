"""What a survey found."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ...core import PlataninaError, Rules, variant
from ...core.errors import needing
from ...core.files import FilePath
from ...core.rules import differing_fields
from ...core.validation import quoted, require_type
from ...solver.result import Verdict
from ...text import Localized, Series, words
from ...text import study as say
from ..batch.report import Report, Table
from . import report
from .file import read_results
from .intervals import DealOutcome, Difference, Rate, difference_of, rate_of
from .methods import Method
from .trials import GameAndSeed, Trial

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

_OUTCOMES: dict[str, DealOutcome] = {"winnable": True, "unwinnable": False, "unknown": None}


class Failure(NamedTuple):
    """A deal on which the solver raised an error, or claimed a win that was none."""

    variant: str
    seed: int
    error: str


class SurveyRow(NamedTuple):
    """One deal. `moves` is the length of the line, and `won` is false unless it wins.

    `cards_home` counts them at the end of the line. A file from before 0.3.0 does not have it.
    """

    variant: str
    seed: int
    verdict: Verdict
    won: bool
    nodes: int | None
    seconds: float | None
    moves: int | None
    error: str | None
    cards_home: int | None = None


class Survey(Report):
    """The finished deals of `survey`. It shows as a table, in a cell and in a terminal."""

    _columns: tuple[str, ...] = (*SurveyRow._fields[:-1], "reason_code", "cards_home")

    def __init__(
        self,
        rules: tuple[Rules, ...],
        method: Method,
        trials: Mapping[GameAndSeed, Trial],
        planned: int,
        stopped: Localized | None = None,
        lang: str | None = None,
        notes: Sequence[Localized] = (),
    ) -> None:
        self.rules = rules
        self._method, self._trials, self._planned = method, trials, planned
        self._stopped, self._lang, self._notes = stopped, lang, notes
        self._outcomes: dict[Rules, dict[int, DealOutcome]] = {game: {} for game in rules}
        for (game, seed), trial in trials.items():
            is_lost = method.role == "player" and trial.verdict != "winnable" and not trial.error
            self._outcomes[game][seed] = False if is_lost else _OUTCOMES[trial.verdict]

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Pickles from before 0.3.0 have one note apart, or none."""
        notes = [*state.get("_notes", ()), *filter(None, [state.pop("_doubt", None)])]
        vars(self).update(state, _notes=notes)

    @staticmethod
    def load(path: FilePath) -> Survey:
        """Everything in a results file, without solving anything."""
        method, trials, wanted = read_results(path)
        games = _told_apart(list(dict.fromkeys([*(game for game, _ in trials), *wanted])))
        planned = sum(run.stop - run.start for runs in wanted.values() for run in runs)
        unplanned = sum(not _holds(wanted.get(game, []), seed) for game, seed in trials)
        named = {(games[game], seed): trial for (game, seed), trial in trials.items()}
        return Survey(
            tuple(games.values()), method, named, planned + unplanned, notes=method.caveats
        )

    @property
    def is_complete(self) -> bool:
        """False if the survey was stopped before every deal had been tried."""
        return len(self) == self._planned and not self._waiting

    @property
    def _waiting(self) -> int:
        return sum(trial.is_to_retry(self._method.after) for trial in self._trials.values())

    @property
    def rows(self) -> tuple[SurveyRow, ...]:
        return tuple(
            SurveyRow(
                game.name, seed, it.verdict, it.verdict == "winnable", *it[1:5], it.cards_home
            )
            for (game, seed), it in self._trials.items()
        )

    @property
    def failures(self) -> list[Failure]:
        """They count as unknown deals."""
        return [
            Failure(game.name, seed, trial.error)
            for (game, seed), trial in self._trials.items()
            if trial.error
        ]

    def rate(self, rules: str | Rules | None = None) -> Rate:
        """A game's wins, with their 95% Wilson interval. The only game need not be named."""
        return rate_of(self._outcomes[self._find(rules)].values())

    def difference(self, first: str | Rules, second: str | Rules) -> Difference:
        """How much more often the first game is won than the second, deal by deal."""
        return _paired(self._outcomes[self._find(first)], self._outcomes[self._find(second)])

    def advantage(self, other: Survey, rules: str | Rules | None = None) -> Difference:
        """How much more often this survey wins a game than another survey does, deal by deal."""
        require_type(other, "other", Survey)
        game = self._find(rules)
        return _paired(self._outcomes[game], other._outcomes[other._find(game)])

    def to_pandas(self) -> pd.DataFrame:
        """The `rows` as a table, with each result's `reason_code`."""
        types = {"seed": "uint64", "won": "bool", "moves": "Int64", "cards_home": "Int64"}
        frame = self._frame(self.rows, SurveyRow._fields, **types)
        games = list(dict.fromkeys(game.name for game in self.rules))
        frame["variant"] = frame["variant"].astype("category").cat.set_categories(games)
        frame["reason_code"] = [trial.reason_code for trial in self._trials.values()]
        frame = frame[list(self._columns)]
        return frame.astype({"moves": "int64"}) if "moves" in frame else frame

    def plot(self, lang: str | None = None) -> Figure:
        """A bar for each game: won, unknown and lost, with the interval."""
        with needing("matplotlib", lang := self._language(lang)):
            from .chart import bar_chart

        return bar_chart(self._summary(), lang)

    def _table(self) -> Table:
        return self._summary().table()

    def _summary(self) -> report.Summary:
        notes: list[Localized] = []
        if len(self) < self._planned:
            why = self._stopped or say.NOT_ENDED
            notes.append(say.UNFINISHED(why=why, done=len(self), total=self._planned))
        elif self._stopped:
            notes.append(self._stopped)
        if after := dict.fromkeys(self._method.after):
            notes.append(
                say.TAKEN_UP(solvers=Series([*map(report.solver_in_words, after)], words.AND))
            )
        if waiting := self._waiting:
            notes.append(say.NOT_RETRIED(count=waiting))
        notes += self._notes
        if self._method.may_peek:
            notes.append(say.MAY_PEEK)
        claims = sum(trial.is_claim for trial in self._trials.values())
        if claims and self._method.role == "solver":
            notes.append(say.CLAIMS(count=claims))
        if failures := self.failures:
            name, seed, error = failures[0]
            notes.append(
                say.FAILURES(count=len(failures), game=self._find(name), seed=seed, error=error)
            )
        if causes := [trial.fallback for trial in self._trials.values() if trial.fallback]:
            notes.append(say.UNCOMPILED(cause=causes[0], done=len(causes), total=len(self)))
        rows = [
            report.GameSummary(
                game, self.rate(game), _paired(outcomes, self._outcomes[self.rules[0]])
            )
            for game, outcomes in self._outcomes.items()
        ]
        return report.Summary(self._method, rows, notes)

    def _find(self, wanted: str | Rules | None) -> Rules:
        titles = Series([game.name for game in self.rules], words.OR)
        if wanted is None:
            if len(self.rules) != 1:
                raise PlataninaError(say.WHICH_GAME(games=titles))
            return self.rules[0]
        game = next((game for game in self.rules if game.name == wanted), None) or variant(wanted)
        if game not in self._outcomes:
            raise PlataninaError(say.NOT_SURVEYED(value=quoted(game.name), games=titles))
        return game

    def __len__(self) -> int:
        return len(self._trials)


def _paired(first: Mapping[int, DealOutcome], second: Mapping[int, DealOutcome]) -> Difference:
    return difference_of((first[seed], second[seed]) for seed in first.keys() & second.keys())


def _holds(runs: Sequence[range], seed: int) -> bool:
    after = bisect(runs, seed, key=lambda run: run.start)
    return after > 0 and seed in runs[after - 1]


def _told_apart(games: Sequence[Rules]) -> dict[Rules, Rules]:
    """Games that share a name get the fields in which they differ added to it."""
    renamed = {}
    for game in games:
        fields = differing_fields([each for each in games if each.name == game.name])
        settings = ", ".join(f"{field}={getattr(game, field)}" for field in fields)
        renamed[game] = variant(game, name=f"{game.name} ({settings})") if fields else game
    return renamed
