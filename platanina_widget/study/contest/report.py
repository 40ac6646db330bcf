"""A contest's leaderboard as a table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple, get_args

from ...text import Localized
from ...text import contest as say
from ..batch.report import Table
from .attempts import CaseOutcome
from .file import Lineup

COLORS = {
    "won": "#2f8f5b",
    "solved": "#2f8f5b",
    "unsolved": "#c9cdd3",
    "lost": "#3f7fc4",
    "unproved": "#b5d0ee",
    "beaten": "#c9cdd3",
    "unknown": "#c9cdd3",
    "timeout": "#e8b93c",
    "error": "#8d6bb8",
    "illegal": "#f0925a",
    "wrong": "#c7352b",
}


class Standing(NamedTuple):
    """An entry's totals. `solved` counts its wins and its proved losses.

    `nodes` is `None` if its process had to be ended on some case.
    """

    rank: int
    solver: str
    solved: int
    won: int
    lost: int
    unknown: int
    wrong: int
    illegal: int
    timeout: int
    error: int
    nodes: int | None
    seconds: float


class Summary(NamedTuple):
    """`scores` are the totals that decide the ranks."""

    lineup: Lineup
    standings: Sequence[Standing]
    scores: Mapping[str, int | None]
    caveats: Sequence[Localized]
    notes: Sequence[Localized]
    warnings: Sequence[Localized] = ()

    def score_of(self, standing: Standing) -> int | None:
        """Extra moves mean nothing for an entry that has no win."""
        has_none = self.lineup.rank_by == "shortest" and not standing.won
        return None if has_none else self.scores[standing.solver]

    @property
    def caption(self) -> Localized:
        terms, _, cases, rank_by, _, has_puzzles = self.lineup
        if has_puzzles:
            return say.PUZZLES(count=len(cases))
        caption = say.CAPTIONS[terms.fair](count=len(cases), seconds=terms.time_limit)
        return caption if rank_by == "solved" else say.RANKED_BY[rank_by](caption=caption)

    @property
    def columns(self) -> dict[str, list[int]]:
        """Each kind of outcome that occurs, with every entry's count of it."""
        rows = [counts_of(each, self.lineup) for each in self.standings]
        columns = {kind: [row[kind] for row in rows] for kind in kinds_of(self.lineup)}
        first = next(iter(columns))
        return {kind: counts for kind, counts in columns.items() if any(counts) or kind == first}

    def table(self) -> Table:
        kinds, entries = self.columns, self.standings
        columns: dict[object, Sequence[object]] = {
            "": [each.rank for each in entries],
            say.ENTRY: [each.solver for each in entries],
        }
        if self.scores:  # It comes first, where a narrow page cannot hide it.
            missing = "–" if self.lineup.rank_by == "shortest" else "?"
            columns[say.TOTALS[self.lineup.rank_by]] = [
                _count(self.score_of(it), missing) for it in entries
            ]
        colors = {place: COLORS[kind] for place, kind in enumerate(kinds, len(columns))}
        columns |= {say.KINDS[kind]: counts for kind, counts in kinds.items()}
        if not self.lineup.has_puzzles:
            columns.setdefault(say.TOTALS["nodes"], [_count(each.nodes) for each in entries])
            columns[say.TIME] = [say.SECONDS(seconds=each.seconds) for each in entries]
        meanings = [say.MEANINGS[kind] for kind in kinds if kind in say.MEANINGS]
        meanings += [say.UNCOUNTED] * (None in self.scores.values())
        return Table(
            self.caption,
            [list(columns), *zip(*columns.values(), strict=True)],
            [*self.caveats, *meanings, *self.notes],
            name_column=1,
            bars=[self._bar(each) for each in entries],
            colors=colors,
            warnings=self.warnings,
        )

    def _bar(self, standing: Standing) -> str:
        parts = (
            '<span style="display:inline-block;height:1em;'
            f'width:{9 * count / len(self.lineup.cases):.2f}em;background:{color}"></span>'
            for kind, color in COLORS.items()
            if (count := counts_of(standing, self.lineup).get(kind))
        )
        return f'<span style="white-space:nowrap">{"".join(parts)}</span>'


def kinds_of(lineup: Lineup) -> list[str]:
    """The kinds of `COLORS` that can occur."""
    if lineup.has_puzzles:
        return ["solved", "unsolved", "error", "illegal"]
    never = ("solved", "unsolved", *(("lost", "unproved") if lineup.terms.fair else ("beaten",)))
    return [kind for kind in COLORS if kind not in never]


def kind_of(outcome: str, is_proved: bool, lineup: Lineup) -> str:
    """A proved loss is told from any other, and a puzzle is solved rather than won."""
    if lineup.has_puzzles:
        return {"won": "solved", "unknown": "unsolved"}.get(outcome, outcome)
    is_unproved = outcome == "lost" and not is_proved
    return ("beaten" if lineup.terms.fair else "unproved") if is_unproved else outcome


def counts_of(standing: Standing, lineup: Lineup) -> Counter[str]:
    counts, proved_losses = Counter[str](), standing.solved - standing.won
    for outcome in get_args(CaseOutcome):
        proved = proved_losses if outcome == "lost" else 0
        counts[kind_of(outcome, True, lineup)] += proved
        counts[kind_of(outcome, False, lineup)] += getattr(standing, outcome) - proved
    return counts


def _count(count: int | None, missing: str = "?") -> object:
    return missing if count is None else say.COUNT(count=count)
