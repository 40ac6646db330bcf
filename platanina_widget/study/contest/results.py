"""What a contest found: each attempt judged against all the others, and the ranking."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

from ...core import Move, PlataninaError, Position
from ...core.errors import needing
from ...core.files import FilePath, as_path, write_atomically, writing
from ...core.position import replay
from ...core.validation import quoted, suggestion
from ...text import Localized, Series, localize, mistakes
from ...text import contest as say
from ..batch.report import Report, Table
from .attempts import Attempt, CaseOutcome
from .file import CHECKER, SHORTEST, EntryAndCase, Label, Lineup, read_contest
from .grades import Answer, FileResult, Grade, as_csv, as_page, page_names
from .report import Standing, Summary, kind_of
from .secrecy import find_small_seed

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Row(NamedTuple):
    """`proved` is true of a replayed win, and of a loss that our solver proved too."""

    solver: str
    case: Label
    outcome: CaseOutcome
    nodes: int | None
    seconds: float | None
    moves: int
    error: str | None
    proved: bool
    line: tuple[Move, ...]


def checks_left(lineup: Lineup, attempts: Mapping[EntryAndCase, Attempt]) -> list[EntryAndCase]:
    """What our solvers have yet to do: try each claimed loss, and look for each shortest win."""
    won = dict.fromkeys(case for (_, case), each in attempts.items() if each.outcome == "won")
    lost = dict.fromkeys(case for (_, case), each in attempts.items() if each.outcome == "lost")
    jobs: list[EntryAndCase] = [
        (CHECKER, case) for case in lost if case not in won and not lineup.terms.fair
    ]
    if lineup.rank_by == "shortest":
        jobs += ((SHORTEST, case) for name, case in attempts if name and case in won)
    return [job for job in dict.fromkeys(jobs) if job not in attempts]


class Contest(Report):
    """The finished rows of `contest`. It shows as a leaderboard, in a cell and in a terminal."""

    def __init__(
        self,
        lineup: Lineup,
        attempts: Mapping[EntryAndCase, Attempt],
        stopped: Localized | None = None,
        lang: str | None = None,
        had_processes: bool = True,
        notes: Sequence[Localized] = (),
    ) -> None:
        self.cases = dict(lineup.cases)
        self._lineup, self._attempts, self._notes = lineup, attempts, notes
        self._stopped, self._lang, self._had_processes = stopped, lang, had_processes
        self.rows = tuple(
            self._judge(name, label, case)
            for name in lineup.entries
            for label, case in lineup.cases.items()
            if (name, case) in attempts
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Pickles from before 0.3.0 have another name for the lineup, and may have no notes."""
        vars(self).update({"_lineup": state.pop("_plan", None), "_notes": (), **state})

    @staticmethod
    def load(path: FilePath) -> Contest:
        """The contest that was last held with this file, without running anything."""
        return Contest(*read_contest(path))

    @property
    def is_complete(self) -> bool:
        """False if it was stopped before every row was finished and every claim checked."""
        return len(self) == self._planned and not checks_left(self._lineup, self._attempts)

    @property
    def leaderboard(self) -> list[Standing]:
        """In the order of `rank_by`. An entry with a wrong claim comes after all that have none."""
        standings = [
            it for name, it in self._standings.items() if self._lineup.student_of(name) == name
        ]
        merits = {each.solver: self._merit(each) for each in standings}
        standings.sort(key=lambda each: (merits[each.solver], each.nodes is None, each.nodes))
        order = sorted(merits.values())
        return [each._replace(rank=order.index(merits[each.solver]) + 1) for each in standings]

    def line(self, solver: str, case: Label) -> tuple[Move, ...]:
        """A row's moves, as far as they were legal. They start from `cases[case]`."""
        choices = ("solver", solver, list(self._lineup.entries)), ("case", case, list(self.cases))
        for name, value, known in choices:
            if value not in known:
                way = suggestion(value, list(map(str, known))[:50])
                raise PlataninaError(
                    mistakes.UNKNOWN_CHOICE(name=name, value=quoted(value), suggestion=way)
                )
        if (solver, self.cases[case]) not in self._attempts:
            raise PlataninaError(say.NOT_FINISHED)
        return self._attempts[solver, self.cases[case]].line

    def to_pandas(self) -> pd.DataFrame:
        """The `rows`, with `cards_home`, `extra_moves`, `shortest_proved` and `called_ours`."""
        added = {
            "cards_home": (self._cards_home, "int64"),
            "extra_moves": (self._extra_moves, "Int64"),
            "shortest_proved": (self._is_shortest_proved, "bool"),
            "called_ours": (self._called_ours, "boolean"),
        }
        rows = ([*row, *(measure(row) for measure, _ in added.values())] for row in self.rows)
        types = {name: kind for name, (_, kind) in added.items()}
        frame = self._frame(rows, [*Row._fields, *added], moves="int64", proved="bool", **types)
        return frame.assign(case=frame["case"].infer_objects())

    def to_csv(self, path: FilePath, lang: str | None = None) -> None:
        """Write a heading and a row for each student, for Excel or any other spreadsheet."""
        write_atomically(path, as_csv(self._summary(), self._grades, self._language(lang)))

    def to_pages(self, folder: FilePath, lang: str | None = None) -> dict[str, Path]:
        """Write a page for each student, with their own results alone. Returns each one's file."""
        lang, caption = self._language(lang), self._summary().caption
        with writing(folder):
            as_path(folder).mkdir(parents=True, exist_ok=True)
        grades = {grade.pick.standing.solver: grade for grade in self._grades}
        paths = {name: as_path(folder) / file for name, file in page_names(sorted(grades)).items()}
        for name, path in paths.items():
            write_atomically(path, as_page(grades[name], caption, self.cases, lang))
        return paths

    def plot(self, lang: str | None = None) -> Figure:
        """A bar for each entry, divided by outcome."""
        with needing("matplotlib", lang := self._language(lang)):
            from .chart import bar_chart

        return bar_chart(self._summary(), lang)

    @property
    def _planned(self) -> int:
        return len(self._lineup.entries) * len(self.cases)

    @cached_property
    def _rows_by_entry(self) -> dict[str, list[Row]]:
        return {
            name: [it for it in self.rows if it.solver == name] for name in self._lineup.entries
        }

    @cached_property
    def _standings(self) -> dict[str, Standing]:
        return {name: _total(name, rows) for name, rows in self._rows_by_entry.items()}

    @cached_property
    def _grades(self) -> list[Grade]:
        """In the order of the leaderboard."""
        grades = []
        for pick in self.leaderboard:
            names = [
                it for it in self._lineup.entries if self._lineup.student_of(it) == pick.solver
            ]
            rivals = [self._standings[name] for name in names if name != pick.solver]
            is_finished = all(len(self._rows_by_entry[name]) == len(self.cases) for name in names)
            grades.append(
                Grade(
                    self._result_of(pick),
                    [*map(self._result_of, rivals)],
                    is_to_decide=any(self._may_be_better(rival, pick) for rival in rivals),
                    is_finished=is_finished and pick.solver not in self._unchecked_students,
                )
            )
        return grades

    @cached_property
    def _unchecked_students(self) -> set[str]:
        waiting = {case for _, case in checks_left(self._lineup, self._attempts)}
        rows = (row for row in self.rows if row.outcome in ("won", "lost"))
        return {self._lineup.student_of(it.solver) for it in rows if self.cases[it.case] in waiting}

    def _may_be_better(self, rival: Standing, pick: Standing) -> bool:
        # A file that could not be opened or imported may hold anything.
        if self._was_never_run(rival.solver):
            return pick.solved < len(self.cases)
        is_chosen = pick.solver in self._lineup.origins
        return not is_chosen or rival.solved > pick.solved or self._merit(rival) < self._merit(pick)

    def _was_never_run(self, name: str) -> bool:
        rows = self._rows_by_entry[name]
        return all(row.error and not (row.seconds or row.line) for row in rows)

    def _result_of(self, standing: Standing) -> FileResult:
        name, rank_by = standing.solver, self._lineup.rank_by
        score = say.SOLVED_OF(count=standing.solved, total=len(self.cases))
        if (
            rank_by != "solved"
            and (total := self._scores[name]) is not None
            and (total or standing.won)
        ):
            score = say.WITH_TOTAL(score=score, name=say.TOTALS[rank_by], total=total)
        answers, skipped = [], None
        for row in self._rows_by_entry[name]:
            attempt = self._attempts[name, self.cases[row.case]]
            kind = kind_of(row.outcome, row.proved, self._lineup)
            error = attempt.error if attempt.outcome == row.outcome else say.CAN_BE_WON
            answers.append(Answer(row.case, kind, row.seconds, error, row.line))
            skipped = skipped or attempt.skipped
        file = self._lineup.origins[name].file if name in self._lineup.origins else None
        told = say.NOT_RUN if self._was_never_run(name) else score
        return FileResult(file, standing, told, answers, skipped)

    @cached_property
    def _shortest_wins(self) -> dict[Position, tuple[int, str | None]]:
        """For each case that anybody won: the length of the shortest win, and whose it is."""
        names = [*self._lineup.entries, CHECKER, SHORTEST]
        wins: dict[Position, tuple[int, str | None]] = {}
        for name, case in ((name, case) for name in names for case in self.cases.values()):
            found = self._attempts.get((name, case))
            if found and found.outcome == "won" and len(found.line) < wins.get(case, [math.inf])[0]:
                wins[case] = len(found.line), name
        return wins

    def _judge(self, name: str, label: Label, case: Position) -> Row:
        outcome, line, nodes, seconds = self._attempts[name, case][:4]
        is_claim = outcome == "lost" and not self._lineup.terms.fair
        outcome = "wrong" if is_claim and case in self._shortest_wins else outcome
        error = localize(self._error_of(name, case) or "", self._lang) or None
        ours = self._attempts.get((CHECKER, case))
        is_proved = outcome == "won" or (is_claim and ours is not None and ours.outcome == outcome)
        return Row(name, label, outcome, nodes, seconds, len(line), error, is_proved, line)

    def _error_of(self, name: str, case: Position) -> Localized | str | None:
        attempt = self._attempts[name, case]
        if attempt.outcome != "lost" or self._lineup.terms.fair or case not in self._shortest_wins:
            return attempt.error
        count, winner = self._shortest_wins[case]
        winner = winner or ("pw.solve" if winner is CHECKER else "pw.solvers.a_star")
        return say.REFUTED(winner=winner, count=count)

    def _cards_home(self, row: Row) -> int:
        case = self.cases[row.case]
        return [case, *replay(case, row.line)][-1].cards_home

    def _extra_moves(self, row: Row) -> int | None:
        is_won = row.outcome == "won"
        return row.moves - self._shortest_wins[self.cases[row.case]][0] if is_won else None

    def _is_shortest_proved(self, row: Row) -> bool:
        """By our A*, or because every move of the case's shortest win sends a card home."""
        case = self.cases[row.case]
        ours, (length, _) = (
            self._attempts.get((SHORTEST, case)),
            self._shortest_wins.get(case, (-1, 0)),
        )
        return length == case.cards_left or (ours is not None and ours.outcome == "won")

    def _called_ours(self, row: Row) -> bool | None:
        return self._attempts[row.solver, self.cases[row.case]].called_ours

    @cached_property
    def _scores(self) -> dict[str, int | None]:
        """Each entry's total of what `rank_by` asks for. `None` stands for a missing count."""

        def score(rows: list[Row]) -> int | None:
            if self._lineup.rank_by == "nodes":
                # If it made no positions beyond its own line, it searched on a board that we cannot
                # count.
                moves = 0 if self._lineup.terms.fair else sum(row.moves for row in rows)
                nodes = _total("", rows).nodes
                return None if moves and (nodes or 0) <= moves else nodes
            measure = (
                self._cards_home if self._lineup.rank_by == "cards_home" else self._extra_moves
            )
            return sum(measure(row) or 0 for row in rows)

        return {name: score(rows) for name, rows in self._rows_by_entry.items()}

    def _merit(self, standing: Standing) -> tuple[float, ...]:
        """The key by which an entry is ranked: the lower, the better."""
        score = 0 if self._lineup.rank_by == "solved" else self._scores[standing.solver]
        if self._lineup.rank_by == "cards_home":
            return standing.wrong > 0, -(score or 0)
        # Otherwise an entry with a syntax error would rank above one that tried.
        if not standing.solved:
            score = 0
        return standing.wrong > 0, -standing.solved, math.inf if score is None else score

    @cached_property
    def _small_seed(self) -> int | None:
        return find_small_seed(self.cases.values()) if self._lineup.terms.fair else None

    def _summary(self) -> Summary:
        caveats: list[Localized] = []
        why = self._stopped or say.NOT_ENDED
        if len(self) < self._planned:
            caveats.append(say.UNFINISHED(done=len(self), total=self._planned, why=why))
        elif self._stopped or not self.is_complete:
            caveats.append(why if self.is_complete else say.UNCHECKED(why=why))
        if not self._had_processes:
            caveats.append(say.SOFT_LIMITS)
        if self._small_seed is not None:
            caveats.append(say.SMALL_SEEDS(seed=f"{self._small_seed}"))
        if self._lineup.rank_by == "shortest":
            won = {
                row.case: self._is_shortest_proved(row) for row in self.rows if row.outcome == "won"
            }
            caveats.append(say.SHORTEST_PROVED(count=sum(won.values()), total=len(won)))
        borrowers = list(dict.fromkeys(row.solver for row in self.rows if self._called_ours(row)))
        notes = [*[say.CALLED_OURS(names=Series(borrowers))] * bool(borrowers), *self._notes]
        warnings: list[Localized] = []
        for grade in self._grades:
            name = grade.pick.standing.solver
            if grade.rivals:
                told = warnings if grade.is_to_decide else notes
                told.append(say.FILES_OF(name=name, scores=grade.scores))
            if row := next((it for it in self._rows_by_entry[name] if it.error), None):
                error = self._error_of(name, self.cases[row.case])
                notes.append(say.FIRST_ERROR(name=name, case=f"{row.case}", error=error))
            for rival in grade.rivals:
                if rival.answers and self._was_never_run(entry := rival.standing.solver):
                    notes.append(say.FILES_OF(name=entry, scores=rival.answers[0].error))
            if grade.pick.skipped:
                notes.append(say.SKIPPED(name=name, skipped=grade.pick.skipped))
        warnings[:0] = [say.SOME_TO_DECIDE(count=len(warnings))] * bool(warnings)
        scores = {} if self._lineup.rank_by == "solved" else self._scores
        return Summary(self._lineup, self.leaderboard, scores, caveats, notes, warnings)

    def _table(self) -> Table:
        return self._summary().table()

    def __len__(self) -> int:
        return len(self.rows)


def _total(name: str, rows: Sequence[Row]) -> Standing:
    counts = Counter(row.outcome for row in rows)
    counted = [row.nodes for row in rows if row.nodes is not None]
    return Standing(
        0,
        name,
        sum(row.proved for row in rows),
        **{outcome: counts[outcome] for outcome in get_args(CaseOutcome)},
        nodes=sum(counted) if len(counted) == len(rows) else None,
        seconds=sum(row.seconds or 0 for row in rows),
    )
