"""Grading a class's answers to puzzles. The files are only read, and nothing in them is run."""

from __future__ import annotations

import os
import warnings
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from ...core import PlataninaError, SaveFileError
from ...core.errors import located
from ...core.files import Document, as_path
from ...core.validation import quoted
from ...text import Localized, Series, in_both_languages
from ...text import contest as say
from ...text import puzzles as words
from ..markup import printable
from ..puzzles.puzzle import Puzzle
from ..puzzles.sets import ANSWERS
from .attempts import Attempt, Terms
from .download import HandIn, is_download, read_download, read_hand_in, unused
from .file import EntryAndCase, Label, Lineup, Origin
from .results import Contest
from .submissions import Work

_KINDS = (".json", ".txt")  # Notepad adds the second.

Answers = Mapping[str, object] | Localized  # Each puzzle's moves by its id, or why there are none.


def grade_answers(download: object, puzzles: Mapping[Label, Puzzle], lang: str | None) -> Contest:
    hand_ins, others = _read_class(download)
    entries: dict[str, Answers] = {}
    origins: dict[str, Origin] = {}
    for student, hand_in in hand_ins.items():
        with warnings.catch_warnings():
            warnings.simplefilter(
                "ignore"
            )  # Parsing may warn of code that lies beside the answers.
            pick, files = _answer_files(Work(hand_in, "", Path()), puzzles)
        entries[student] = files[pick] if isinstance(pick, PurePosixPath) else pick
        for path, answers in files.items():
            file = printable(str(path))
            name = student if path == pick else unused(f"{student} ({file})", hand_ins | entries)
            entries[name], origins[name] = answers, Origin(student, file)
    attempts: dict[EntryAndCase, Attempt] = {
        (name, puzzle.position): _attempt(puzzle, answers)
        for name, answers in entries.items()
        for puzzle in puzzles.values()
    }
    cases = {label: puzzle.position for label, puzzle in puzzles.items()}
    digests = dict.fromkeys(entries, "")
    lineup = Lineup(Terms(0, 0, False), digests, cases, origins=origins, has_puzzles=True)
    notes = [words.NOT_ANSWER_FILES(files=Series(others))] * bool(others)
    return Contest(lineup, attempts, lang=lang, notes=notes)


def _read_class(source: object) -> tuple[dict[str, HandIn], list[str]]:
    if isinstance(source, str | os.PathLike) and is_download(as_path(source)):
        return read_download(as_path(source), _KINDS)
    if not isinstance(source, Mapping) or not source:
        raise PlataninaError(say.NOT_ENTRIES(value=quoted(source)))
    for name, path in source.items():
        if callable(path):
            raise PlataninaError(words.NEEDS_FILES)
        if not as_path(path).exists():
            raise PlataninaError(say.NOT_AN_ENTRY(name=quoted(name), value=quoted(path)))
    return {str(name): read_hand_in(as_path(path)) for name, path in source.items()}, []


def _answer_files(
    work: Work, puzzles: Mapping[Label, Puzzle]
) -> tuple[PurePosixPath | Localized, dict[PurePosixPath, Answers]]:
    """The file that is graded or why none is, and every file that may hold the answers."""
    files: dict[PurePosixPath, Answers] = dict(work.unreadable)
    seen = set()
    for path in sorted(work.files, key=lambda path: not work.is_current(path)):
        content = work.files[path]
        if path.name.lower().endswith((".json", ".json.txt")) and content not in seen:
            seen.add(content)
            files[path] = _read(content, printable(str(path)), puzzles)
    current = [path for path in files if work.is_current(path)]
    readable = [path for path in current if isinstance(files[path], Mapping)] or current
    if len(readable) == 1:
        return readable[0], files
    return work.fault or (words.SEVERAL_ANSWER_FILES if readable else words.NO_ANSWER_FILE), files


def _read(content: bytes, file: str, puzzles: Mapping[Label, Puzzle]) -> Answers:
    try:
        with (
            located(words.FILE(file=file), SaveFileError),
            Document(content, ANSWERS).entry("answers", dict) as answers,
        ):
            is_ours = not answers or any(each.id in answers for each in puzzles.values())
            return dict(answers) if is_ours else words.OTHER_PUZZLES(file=file)
    except PlataninaError as error:
        return in_both_languages(error)


def _attempt(puzzle: Puzzle, answers: Answers) -> Attempt:
    if not isinstance(answers, Mapping):
        return Attempt("error", error=in_both_languages(answers))
    if not (moves := answers.get(puzzle.id)):
        return Attempt("unknown")
    try:
        check = puzzle.check(moves)  # type: ignore[arg-type]
    except PlataninaError as error:
        return Attempt("illegal", error=in_both_languages(error))
    if check.is_solved:
        return Attempt("won", check.moves)
    return Attempt("unknown" if check.is_legal else "illegal", check.moves, error=check.message)
