"""A class's folder or zip, as a course system gives it, sorted into each student's files."""

from __future__ import annotations

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ...core import PlataninaError
from ...text import contest as say
from ..batch.failures import in_brief
from ..markup import printable
from .listing import CODE, File, Files, by_first_part, file_at, listed, unzipped, without_folders

ARCHIVES = (".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".bz2", ".xz")

Kinds = tuple[str, ...]  # The suffixes of the files that may be a student's work.

_SUBMITTED, _DRAFTS = "Submitted files", "Working files"  # As Teams names them.
_LARGEST_ZIP = 1_000_000_000
_DEEPEST_CLASS = 3

_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_CANVAS = re.compile(
    r"(?P<name>.+?)(_LATE|_late)?_(?P<id>\d+)_((?P<serial>\d+)_|(?=(text|link)\.html$))(?P<file>.+)"
)
_HANDED_IN_AGAIN = re.compile(r"-\d+(?=\.\w+$)")


@dataclass
class HandIn:
    """One student's files, by their paths in the student's own folder.

    The files and folders in `replaced` were handed in again later. A file that `is_lone` had no
    folder, and is named after its student.
    """

    files: Files = field(default_factory=dict)
    replaced: set[PurePosixPath] = field(default_factory=set)
    is_lone: bool = False


class _Part(NamedTuple):
    """A file or a folder at the top of a download. `told` is what a course system's name tells."""

    name: str
    inside: Files
    told: re.Match[str] | None = None

    @property
    def file(self) -> File | None:
        return self.inside.get(PurePosixPath())

    @property
    def serial(self) -> int:
        """Canvas numbers all files in the order of their arrival."""
        return int(self.told.groupdict().get("serial") or 0) if self.told else 0


def is_download(path: Path) -> bool:
    return path.is_dir() or (path.is_file() and _is_zip(path.name))


def read_download(path: Path, kinds: Kinds = CODE) -> tuple[dict[str, HandIn], list[str]]:
    """Each student's hand-in, by name; and the names of the files that are nobody's."""
    try:
        files = listed(path) if path.is_dir() else unzipped(path)
    except (OSError, zipfile.BadZipFile) as error:
        raise PlataninaError(say.UNREADABLE(file=path, error=in_brief(error))) from error
    tops, others = _unwrapped(files, kinds, is_zip=not path.is_dir())
    students: dict[tuple[str, str], list[_Part]] = {}
    for part in _parts(tops):
        top = PurePosixPath(part.name)
        if part.told:
            students.setdefault((part.told["name"], part.told["id"]), []).append(part)
        elif part.file and top.suffix.lower() not in (*kinds, *ARCHIVES):
            others.append(printable(part.name))
        else:
            name = top.stem.removesuffix(".tar") if part.file else part.name
            students.setdefault((name, ""), []).append(part)
    if not students:
        raise PlataninaError(say.NO_SUBMISSIONS(folder=path))
    hand_ins, namesakes = dict[str, HandIn](), Counter(name for name, _ in students)
    for (name, number), parts in students.items():
        shown = f"{name} ({number})" if number and namesakes[name] > 1 else name
        hand_ins[unused(printable(shown), hand_ins)] = _joined(parts)
    return hand_ins, others


def read_hand_in(path: Path) -> HandIn:
    """One student's file or folder."""
    if path.is_dir():
        return _joined([_Part("", listed(path))])
    return HandIn({PurePosixPath(path.name): file_at(path)}, is_lone=True)


def unused(name: str, taken: Mapping[str, object]) -> str:
    """The name, with a number after it if it is taken."""
    names = (f"{name} ({number})" if number > 1 else name for number in range(1, len(taken) + 2))
    return next(each for each in names if each not in taken)


def _parts(tops: dict[str, Files]) -> list[_Part]:
    parts = [_Part(name, inside, _told_by_system(name)) for name, inside in sorted(tops.items())]
    canvas = [part for part in parts if part.serial]
    ids = {part.told["id"] for part in canvas if part.told}
    # A class of "lab_3_412345_work.py" is not one student in Canvas. Its IDs are longer, and its
    # serial numbers never repeat.
    if len(ids) == 1 and (len(*ids) < 3 or len({part.serial for part in canvas}) < len(canvas)):
        return [part._replace(told=None) if part.serial else part for part in parts]
    return parts


def _told_by_system(name: str) -> re.Match[str] | None:
    return _MOODLE.fullmatch(name) or _CANVAS.fullmatch(name)


def version_of(folder: str) -> int | None:
    """The number of a folder that Teams calls "Version 2"."""
    found = re.fullmatch(r"(?:Version|Wersja) (\d{1,9})", folder, re.IGNORECASE)
    return int(found[1]) if found else None


def _unwrapped(files: Files, kinds: Kinds, *, is_zip: bool) -> tuple[dict[str, Files], list[str]]:
    """What lies at the top, once each folder or zip that holds a whole class has been opened.

    With that come the names of what is left out: a copy of the download, or Teams' drafts.
    """
    tops, others = by_first_part(files), list[str]()
    # Folders come first, so that a zip is known for a copy if it has been extracted.
    for part in sorted(_parts(tops), key=lambda part: bool(part.file)):
        inside = _members_of(part.file) if part.file and _is_zip(part.name) else part.inside
        is_alone = not any(_may_be_work(it, tops[it], kinds) for it in tops if it != part.name)
        # Nobody zips a class of one, but a folder may well hold one student.
        is_wrapper = is_zip and is_alone and not part.file and not _is_one_hand_in(inside)
        least = 1 if is_alone or part.name == _SUBMITTED else 2
        if not part.told and (is_wrapper or _holds_class(inside, kinds, least)):
            del tops[part.name]
            opened, left_out = _unwrapped(inside, kinds, is_zip=is_zip)
            if part.file and opened.keys() <= tops.keys():
                others.append(part.name)
            else:
                tops, others = _merged(tops, opened), others + left_out
    others += [_DRAFTS] if tops.pop(_DRAFTS, None) else []
    return tops, others


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _members_of(archive: File) -> Files:
    """Nothing if it cannot be read. That is then an error of the student whose it is."""
    with suppress(Exception):
        return unzipped(io.BytesIO(archive.read())) if archive.size < _LARGEST_ZIP else {}
    return {}


def _is_one_hand_in(files: Files) -> bool:
    return PurePosixPath("solution.py") in files or bool(_in_teams(files, 1))


def _merged(tops: dict[str, Files], more: dict[str, Files]) -> dict[str, Files]:
    """A name that both have is kept twice, since it may be two students'."""
    tops = dict(tops)
    for name, inside in more.items():
        while name in tops:
            name = f"{name} (2)" if PurePosixPath() not in inside else f"(2) {name}"
        tops[name] = inside
    return tops


def _may_be_work(name: str, inside: Files, kinds: Kinds) -> bool:
    return PurePosixPath() not in inside or name.lower().endswith((*kinds, *ARCHIVES))


def _in_teams(files: Files, depth: int) -> set[str]:
    """The top folders that have a version's folder this many levels below the top."""
    return {
        it.parts[0] for it in files if len(it.parts) > depth + 1 and version_of(it.parts[depth])
    }


def _holds_class(files: Files, kinds: Kinds, least: int, depth: int = 0) -> bool:
    """Whether at least this many of a course system's students are in it, or two further down."""
    parts = [it for it in _parts(by_first_part(files)) if _may_be_work(it.name, it.inside, kinds)]
    told = [(it.told["name"], it.told["id"]) for it in parts if it.told]
    # A few of a student's own files may be named like Canvas's by chance, but not most of them.
    students = {*told} if 2 * len(told) > len(parts) else _in_teams(files, 2)
    below = (_holds_class(it.inside, kinds, 2, depth + 1) for it in parts)
    return len(students) >= least or (depth < _DEEPEST_CLASS and any(below))


def _joined(parts: list[_Part]) -> HandIn:
    """One hand-in from all the files and folders that bear the student's name."""
    hand_in = HandIn(is_lone=len(parts) == 1 and bool(parts[0].file) and not parts[0].told)
    for path, file, is_replaced in _in_one_folder(parts):
        while path in hand_in.files:
            path = path.with_name(f"{path.stem} (2){path.suffix}")
        hand_in.files[path] = file
        hand_in.replaced |= {path} if is_replaced else set()
    return hand_in


def _in_one_folder(parts: list[_Part]) -> Iterator[tuple[PurePosixPath, File, bool]]:
    """Each file with its own name, and whether it has been replaced. The latest come first."""
    has_folder, seen = not all(part.file for part in parts), set()
    for part in sorted(parts, key=lambda part: -part.serial):
        if not part.file:
            yield from ((path, it, False) for path, it in without_folders(part.inside).items())
            continue
        name = (part.told and part.told["file"]) or part.name
        # Canvas numbers a file that is handed in again, but it is imported by its first name.
        first_name = _HANDED_IN_AGAIN.sub("", name) if part.serial else name
        if first_name in seen:
            yield PurePosixPath(name), part.file, True
            continue
        seen.add(first_name)
        is_unpacked = has_folder and not part.told and name.lower().endswith(ARCHIVES)
        yield PurePosixPath(first_name), part.file, is_unpacked
        if first_name != name and not name.lower().endswith((*CODE, *ARCHIVES)):
            yield PurePosixPath(name), part.file, False  # The number may belong to a data file.
