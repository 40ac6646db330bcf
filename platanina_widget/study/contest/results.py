"""What a contest found: each attempt judged against all the others, and the ranking."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

from ...core import Move, PlataninaError, Position
from ...core.errors import needing
from ...core.files import FilePath
from ...core.validation import as_language, quoted, suggestion
from ...text import Localized, mistakes
from ...text import contest as say
from . import report
from .attempts import Attempt, Outcome
from .file import Job, Label, Plan, read_contest
from .report import Standing

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Row(NamedTuple):
    """`proved` is true of a replayed win, and of a loss that our solver proved too."""

    solver: str
    case: Label
    outcome: Outcome
    nodes: int | None
    seconds: float | None
    moves: int
    error: str | None
    proved: bool
    line: tuple[Move, ...]


def unchecked_claims(plan: Plan, attempts: Mapping[Job, Attempt]) -> list[Position]:
    """The cases that some entry calls lost, that none wins, and that our solver has not tried."""
    if plan.terms.fair:
        return []
    won = {case for (_, case), each in attempts.items() if each.outcome == "won"}
    lost = dict.fromkeys(case for (_, case), each in attempts.items() if each.outcome == "lost")
    return [case for case in lost if case not in won and (None, case) not in attempts]


class Contest:
    """The finished rows of `contest`. It shows as a leaderboard, in a cell and in a terminal."""

    def __init__(
        self,
        plan: Plan,
        attempts: Mapping[Job, Attempt],
        stopped: Localized | None = None,
        lang: str | None = None,
        had_processes: bool = True,
    ) -> None:
        self.cases = dict(plan.cases)
        self._plan, self._attempts = plan, attempts
        self._stopped, self._lang, self._had_processes = stopped, lang, had_processes
        names: list[str | None] = [None, *reversed(list(plan.entries))]
        self._winners = {
            case: name
            for name in names
            for case in plan.cases.values()
            if (found := attempts.get((name, case))) and found.outcome == "won"
        }
        self.rows = tuple(
            self._judged(name, label, case)
            for name in plan.entries
            for label, case in plan.cases.items()
            if (name, case) in attempts
        )

    @staticmethod
    def load(path: FilePath) -> Contest:
        """The contest that was last held with this file, without running anything."""
        return Contest(*read_contest(path))

    @property
    def is_complete(self) -> bool:
        """False if it was stopped before every row was finished and every claim checked."""
        return len(self) == self._planned and not unchecked_claims(self._plan, self._attempts)

    @property
    def leaderboard(self) -> list[Standing]:
        """By the cases solved; but an entry with a wrong claim comes after all that have none."""
        standings = [
            _standing(name, [row for row in self.rows if row.solver == name])
            for name in self._plan.entries
        ]
        standings.sort(key=lambda each: (_merit(each), each.nodes is None, each.nodes))
        merits = list(map(_merit, standings))
        return [each._replace(rank=merits.index(_merit(each)) + 1) for each in standings]

    def line(self, solver: str, case: Label) -> tuple[Move, ...]:
        """A row's moves, as far as they were legal. They start from `cases[case]`."""
        for name, value, known in (
            ("solver", solver, self._plan.entries),
            ("case", case, self.cases),
        ):
            if value not in list(known):
                way = suggestion(value, list(map(str, known))[:50])
                raise PlataninaError(
                    mistakes.UNKNOWN_CHOICE(name=name, value=quoted(value), suggestion=way)
                )
        if (solver, self.cases[case]) not in self._attempts:
            raise PlataninaError(say.NOT_FINISHED)
        return self._attempts[solver, self.cases[case]].line

    def to_pandas(self) -> pd.DataFrame:
        """A row for each entry and case. `moves` is the length of its `line`."""
        with needing("pandas", self._language(None)):
            import pandas as pd

        types: dict[str, Any] = {
            "nodes": "Int64",
            "seconds": "float64",
            "moves": "int64",
            "proved": "bool",
        }
        frame = pd.DataFrame(self.rows, columns=Row._fields, dtype=object).astype(types)
        return frame.assign(case=frame["case"].infer_objects())

    def plot(self, lang: str | None = None) -> Figure:
        """A bar for each entry, divided by outcome."""
        lang = self._language(lang)
        with needing("matplotlib", lang):
            from .chart import bar_chart

        return bar_chart(self._summary(), lang)

    def text(self, lang: str | None = None) -> str:
        return report.as_text(self._summary(), self._language(lang))

    def to_html(self, lang: str | None = None) -> str:
        return report.as_html(self._summary(), self._language(lang))

    @property
    def _planned(self) -> int:
        return len(self._plan.entries) * len(self.cases)

    def _judged(self, name: str, label: Label, case: Position) -> Row:
        outcome, line, nodes, seconds, error = self._attempts[name, case]
        is_claim = outcome == "lost" and not self._plan.terms.fair
        if is_claim and case in self._winners:
            winner = self._winners[case]
            count = len(self._attempts[winner, case].line)
            refuted = say.REFUTED(winner=winner or "pw.solve", count=count)
            outcome, error = "wrong", refuted.text(self._lang)
        ours = self._attempts.get((None, case))
        is_proved = outcome == "won" or (is_claim and ours is not None and ours.outcome == outcome)
        return Row(name, label, outcome, nodes, seconds, len(line), error, is_proved, line)

    def _summary(self) -> report.Summary:
        caveats: list[Localized] = []
        if len(self) < self._planned:
            why = self._stopped or say.NOT_ENDED
            caveats.append(say.UNFINISHED(done=len(self), total=self._planned, why=why))
        elif not self.is_complete:
            caveats.append(say.UNCHECKED(why=self._stopped or say.NOT_ENDED))
        elif self._stopped:
            caveats.append(self._stopped)
        if not self._had_processes:
            caveats.append(say.SOFT_LIMITS)
        first = {row.solver: row for row in reversed(self.rows) if row.error}
        standings = self.leaderboard
        errors = [
            say.FIRST_ERROR(name=row.solver, case=f"{row.case}", error=row.error)
            for each in standings
            if (row := first.get(each.solver))
        ]
        return report.Summary(self._plan.terms, len(self.cases), standings, caveats, errors)

    def _language(self, lang: str | None) -> str:
        return as_language(self._lang if lang is None else lang)

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        return self.to_html()


def _standing(name: str, rows: Sequence[Row]) -> Standing:
    counts = Counter(row.outcome for row in rows)
    counted = [row.nodes for row in rows if row.nodes is not None]
    return Standing(
        0,
        name,
        sum(row.proved for row in rows),
        **{outcome: counts[outcome] for outcome in get_args(Outcome)},
        nodes=sum(counted) if len(counted) == len(rows) else None,
        seconds=sum(row.seconds or 0 for row in rows),
    )


def _merit(standing: Standing) -> tuple[bool, int]:
    return standing.wrong > 0, -standing.solved
