"""Each student's result, as a row of a spreadsheet and as a page of their own."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...core import Move, Position
from ...text import Localized, Series, localize
from ...text import contest as say
from .. import markup
from .file import Label
from .report import COLORS, Standing, Summary, counts_of, kinds_of


class Answer(NamedTuple):
    """What an entry did on one case, in words that name no other entry."""

    case: Label
    kind: str  # One of the leaderboard's kinds of outcome.
    seconds: float | None
    error: Localized | str | None
    line: tuple[Move, ...]


class FileResult(NamedTuple):
    """`file` is `None` for a function, or where no file could be chosen."""

    file: str | None
    standing: Standing
    score: Localized
    answers: Sequence[Answer]
    skipped: Localized | None


class Grade(NamedTuple):
    """A student's graded file, and the others that were run beside it."""

    pick: FileResult
    rivals: Sequence[FileResult]
    is_to_decide: bool
    is_finished: bool

    @property
    def scores(self) -> Localized:
        results = (self.pick, *self.rivals)
        return Series(
            [say.FILE_SCORE(file=it.file or say.NO_FILE, score=it.score) for it in results],
            separator="; ",
        )


def as_csv(summary: Summary, grades: Sequence[Grade], lang: str) -> bytes:
    """Excel needs the byte order mark to read UTF-8. In Poland it splits lines at semicolons."""
    kinds = [kind for kind in kinds_of(summary.lineup) if kind != "solved"]  # That has a column.
    total = [say.TOTALS[summary.lineup.rank_by]] if summary.scores else []
    rows: list[Sequence[object]] = [
        [*say.CSV_FIRST, *total, *(say.KINDS[kind] for kind in kinds), *say.CSV_LAST]
    ]
    for grade in grades:
        pick, standing = grade.pick, grade.pick.standing
        status = say.TO_DECIDE if grade.is_to_decide else say.GRADED
        counts = counts_of(standing, summary.lineup)
        rows.append(
            [
                standing.solver,
                status if grade.is_finished else say.NOT_GRADED,
                *(standing.rank, standing.solved, len(summary.lineup.cases)),
                *(summary.score_of(standing) for _ in total),
                *(counts[kind] for kind in kinds),
                pick.file,
                grade.scores if grade.rivals else None,
                next((each.error for each in pick.answers if each.error), None),
                pick.skipped,
            ]
        )
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if lang == "pl" else ",")
    writer.writerows([_as_cell(value, lang) for value in row] for row in rows)
    return markup.printable(text.getvalue()).encode("utf-8-sig")


def _as_cell(value: object, lang: str) -> str:
    """An apostrophe keeps a spreadsheet from reading text as a formula."""
    text = "" if value is None else localize(value, lang)
    return f"'{text}" if re.match(r"\s*[=+\-@]|[\t\r]", text) else text


def as_page(grade: Grade, caption: Localized, cases: Mapping[Label, Position], lang: str) -> str:
    """A whole HTML document, with nothing of any other student."""

    def tag(name: str, text: object, style: str = "") -> str:
        return markup.tag(name, localize(text, lang), style)

    name = grade.pick.standing.solver
    parts = [tag("h1", name), tag("p", caption, markup.MUTED)]
    if grade.is_to_decide or not grade.is_finished:
        parts.append(tag("p", say.PAGE_TO_DECIDE if grade.is_finished else say.NOT_ENDED))
    for result in (grade.pick, *grade.rivals):
        title = say.PAGE_GRADED if result is grade.pick else say.PAGE_RIVAL
        told = title(file=result.file, score=result.score) if result.file else result.score
        parts.append(tag("h2", told, "font-size:1.15em"))
        parts += [tag("p", say.PAGE_SKIPPED(skipped=result.skipped))] if result.skipped else []
        rows = [[tag("span", heading) for heading in say.PAGE_COLUMNS]]
        for case, kind, seconds, error, line in result.answers:
            outcome = f'<span style="color:{COLORS[kind]}">■</span>\xa0'
            moves = tag("code", " ".join(line), "white-space:pre-wrap")
            start = tag("pre", cases[case], "white-space:pre-wrap;overflow-wrap:anywhere")
            shown = tag("summary", say.PAGE_LINE(count=len(line)))
            rows.append(
                [
                    tag("span", case),
                    outcome + tag("span", say.KINDS[kind]),
                    tag("span", "" if seconds is None else say.SECONDS(seconds=seconds)),
                    f"{tag('div', error or '')}<details>{shown}{moves}{start}</details>",
                ]
            )
        parts.append(markup.html_grid(rows))
    return markup.page(name, parts, lang)


def page_names(students: Sequence[str]) -> dict[str, str]:
    """For each student, a file's name that any system allows, and that no other student has."""
    names: dict[str, str] = {}
    for student in students:
        stem = re.sub(r'[\0-\x1f<>:"/\\|?*]|^\.', "_", markup.printable(student))[:60]
        while f"{stem}.html".casefold() in map(str.casefold, names.values()):
            stem += "_"
        names[student] = f"{stem}.html"
    return names
