"""A contest's file: its terms, entries and cases, then an attempt a line."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple, get_args

from ...core import Position, SaveFileError
from ...core.files import FilePath
from ...core.moves import read_moves
from ...core.position import replay
from ...core.validation import one_of
from ...text import Phrase, in_both_languages
from ...text import contest as say
from ..batch.journal import Heading, Journal, digest_of
from .attempts import Attempt, CaseOutcome, Terms

Label = int | str
EntryAndCase = tuple[str | None, Position]
"""An entry's name, or one of the two below; and a case."""

CHECKER = None  # Our solver, which tries the cases that are claimed lost.
SHORTEST = ""  # Our A*, which looks for the shortest wins.

RANKINGS = ("solved", "shortest", "nodes", "cards_home")


class Origin(NamedTuple):
    """Whose file an entry is. An entry that does not bear its student's name is not ranked."""

    student: str
    file: str


class Lineup(NamedTuple):
    """`entries` gives each name the digest of its bytes.

    If it `has_puzzles`, the entries are files of answers, and nothing was run.
    """

    terms: Terms
    entries: Mapping[str, str]
    cases: Mapping[Label, Position]
    rank_by: str = "solved"
    origins: Mapping[str, Origin] = {}
    has_puzzles: bool = False

    def student_of(self, entry: str) -> str:
        return self.origins[entry].student if entry in self.origins else entry


def read_contest(path: FilePath) -> tuple[Lineup, dict[EntryAndCase, Attempt]]:
    lineup = _journal(path).heading(_read_lineup)
    return lineup, ContestFile(path, lineup).earlier


class ContestFile:
    """`earlier` holds its attempts at the lineup's cases, by the entries that are unchanged."""

    def __init__(self, path: FilePath, lineup: Lineup) -> None:
        self._journal, self._lineup = _journal(path), lineup
        self._cases = {_digest(case): case for case in lineup.cases.values()}
        self.earlier: dict[EntryAndCase, Attempt] = {}
        self.is_current = False
        if not self._journal.is_new:
            self.is_current = self._checked_lineup() == lineup
            self.earlier = dict(filter(None, self._journal.rows(self._read_row)))

    def begin(self) -> None:
        self._journal.begin(self._heading)

    def add(self, job: EntryAndCase, attempt: Attempt) -> None:
        name, case = job
        self._journal.add(
            {
                "solver": name,
                "fingerprint": name and self._lineup.entries[name],
                "case": _digest(case),
                **attempt._asdict(),
                "line": " ".join(attempt.line),
                "error": _write_text(attempt.error),
                "skipped": _write_text(attempt.skipped),
            }
        )

    def _checked_lineup(self) -> Lineup:
        found = self._journal.heading(_read_lineup)
        for name, old, new in zip(Terms._fields, found.terms, self._lineup.terms, strict=True):
            if old != new:
                path = self._journal.path
                raise SaveFileError(
                    say.OTHER_TERMS(path=path, name=name, old=f"{old}", new=f"{new}")
                )
        return found

    def _heading(self) -> Heading:
        if not self._journal.is_new:
            self._checked_lineup()
        terms, entries, cases, rank_by, origins, _ = self._lineup
        listed = [[label, str(case)] for label, case in cases.items()]
        listing = {"rank_by": rank_by, "solvers": entries, "files": origins, "cases": listed}
        return terms._asdict() | listing

    def _read_row(self, row: Any) -> tuple[EntryAndCase, Attempt] | None:
        name, case = row["solver"], self._cases.get(row["case"])
        if case is None or (name and self._lineup.entries.get(name) != row["fingerprint"]):
            return None
        line = read_moves(row["line"])
        is_won = [case, *replay(case, line)][-1].is_won
        if row["outcome"] not in get_args(CaseOutcome) or (row["outcome"] == "won" and not is_won):
            raise ValueError(row["outcome"])
        nodes = None if row["nodes"] is None else int(row["nodes"])
        seconds = None if row["seconds"] is None else float(row["seconds"])
        error, skipped = _read_text(row["error"]), _read_text(row.get("skipped"))
        added = row.get("called_ours"), row.get("is_reusable", True), skipped
        return (name, case), Attempt(row["outcome"], line, nodes, seconds, error, *added)


def _write_text(text: Phrase | str | None) -> object:
    return vars(text) if isinstance(text, Phrase) else text


def _read_text(saved: Any) -> Phrase | None:
    """Before version 3, an error was kept in one language."""
    if isinstance(saved, dict):
        return Phrase(en=str(saved["en"]), pl=str(saved["pl"]))
    return None if saved is None else in_both_languages(saved)


def _journal(path: FilePath) -> Journal:
    return Journal(path, "platanina-contest", 3, say.NOT_A_CONTEST)


def _digest(case: Position) -> str:
    return digest_of(str(case))


def _read_lineup(heading: Heading) -> Lineup:
    terms = Terms(float(heading["time_limit"]), int(heading["memory_limit"]), heading["fair"])
    cases = {label: Position.parse(text) for label, text in heading["cases"]}
    rank_by = one_of(heading.get("rank_by", "solved"), "rank_by", RANKINGS)
    origins = {name: Origin(*each) for name, each in heading.get("files", {}).items()}
    return Lineup(terms, dict(heading["solvers"]), cases, rank_by, origins)
