"""A class's folder or zip, as a course system gives it, sorted into each student's files."""

from __future__ import annotations

import io
import os
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ...core import PlataninaError
from ...core.files import reading
from ...text import contest as say
from ..batch.failures import in_brief
from ..markup import printable

CODE = (".py", ".ipynb")
ARCHIVES = (".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".bz2", ".xz")

_LITTER = ("__pycache__", "__MACOSX", "desktop.ini", "Thumbs.db", "site-packages")
# What a virtual environment puts into its folder, which may be the student's own folder too.
_ENVIRONMENT = ("pyvenv.cfg", "bin", "Scripts", "include", "Include", "lib64", "share", "etc")
_UTF_8_NAMES = 0x800  # A flag of a zip's member.

_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_CANVAS = re.compile(
    r"(?P<name>.+?)(_LATE|_late)?_(?P<id>\d+)_((?P<serial>\d+)_|(?=(text|link)\.html$))(?P<file>.+)"
)
_HANDED_IN_AGAIN = re.compile(r"-\d+(?=\.\w+$)")


class File(NamedTuple):
    """It is read only once its student's files are known to be small enough."""

    size: int
    read: Callable[[], bytes]


Files = dict[PurePosixPath, File]

_NOTHING = File(0, bytes)
_FOLDER_MARK = "\0"  # Stands as a file in each folder, so that an empty one is listed too.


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
    return path.is_dir() or (path.is_file() and path.suffix.lower() == ".zip")


def read_download(path: Path) -> tuple[dict[str, HandIn], list[str]]:
    """Each student's hand-in, by name; and the names of the files that are nobody's."""
    try:
        files = _listed(path) if path.is_dir() else unzipped(path)
    except (OSError, zipfile.BadZipFile) as error:
        raise PlataninaError(say.UNREADABLE(file=path, error=in_brief(error))) from error
    tops = _by_first_part(files)
    while len(tops) == 1 and _is_wrapper(*next(iter(tops.items())), is_zip=not path.is_dir()):
        tops = _by_first_part(*tops.values())
    students: dict[tuple[str, str], list[_Part]] = {}
    others = []
    for part in _parts(tops):
        top = PurePosixPath(part.name)
        if part.told:
            students.setdefault((part.told["name"], part.told["id"]), []).append(part)
        elif part.file and top.suffix.lower() not in (*CODE, *ARCHIVES):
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
        return _joined([_Part("", _listed(path))])
    return HandIn({PurePosixPath(path.name): _file_at(path)}, is_lone=True)


def unused(name: str, taken: Mapping[str, object]) -> str:
    """The name, with a number after it if it is taken."""
    names = (f"{name} ({number})" if number > 1 else name for number in range(1, len(taken) + 2))
    return next(each for each in names if each not in taken)


def unzipped(archive: Path | io.BytesIO) -> Files:
    """A zip's members. No path among them can lead out of the folder that it is joined to."""
    opened, files = zipfile.ZipFile(archive), Files()
    for member in opened.infolist():
        name = member.filename
        if not member.flag_bits & _UTF_8_NAMES:  # Then it is read as a name on disk would be.
            name = name.encode("cp437", "replace").decode(errors="surrogateescape")
        parts = [it for it in re.split(r"[/\\]", name.replace(":", "_")) if it not in ("", ".")]
        if parts and not any(map(_is_litter, parts)):
            path = _normalized(PurePosixPath(*parts))
            if name.endswith(("/", "\\")):
                files[path / _FOLDER_MARK] = _NOTHING
            else:
                files[path] = File(member.file_size, partial(opened.read, member))
    return _without_environments(files)


def without_folders(files: Files) -> Files:
    return {path: file for path, file in files.items() if path.name != _FOLDER_MARK}


def _listed(folder: Path) -> Files:
    files = Files()

    def note_failure(error: OSError) -> None:
        # Only the student whose folder it is will meet the error, when their files are read.
        place = Path(error.filename)
        if place == folder:
            raise error
        files[_normalized(place.relative_to(folder)) / "?"] = File(0, place.read_bytes)

    with reading(folder):
        for parent, folders, names in os.walk(folder, onerror=note_failure, followlinks=True):
            folders[:] = (name for name in folders if not _is_litter(name))
            inside = _normalized(Path(parent).relative_to(folder))
            files[inside / _FOLDER_MARK] = _NOTHING
            for name in names:
                if not _is_litter(name) and Path(parent, name).is_file():
                    files[inside / _normalized(Path(name))] = _file_at(Path(parent, name))
    return _without_environments(files)


def _file_at(path: Path) -> File:
    size = 0
    with suppress(OSError):
        size = path.stat().st_size
    return File(size, path.absolute().read_bytes)


def _normalized(path: Path | PurePosixPath) -> PurePosixPath:
    # macOS stores "ż" as two characters.
    return PurePosixPath(unicodedata.normalize("NFC", path.as_posix()))


def _is_litter(name: str) -> bool:
    """That includes "..", like every other name that starts with a dot."""
    return name.startswith(".") or name in _LITTER


def _without_environments(files: Files) -> Files:
    for home in [path.parent for path in files if path.name == "pyvenv.cfg"]:
        theirs = {home / name for name in _ENVIRONMENT}
        files = {
            path: file
            for path, file in files.items()
            if theirs.isdisjoint([path, *path.parents])
            and not (path.name == _FOLDER_MARK and path.is_relative_to(home))
        }
    return files


def _by_first_part(files: Files) -> dict[str, Files]:
    """What lies in each folder. A file stands alone under its own name, with an empty path."""
    tops: dict[str, Files] = {}
    for path, file in files.items():
        if path.parts and path.parts[0] != _FOLDER_MARK:
            tops.setdefault(path.parts[0], {})[PurePosixPath(*path.parts[1:])] = file
    return tops


def _parts(tops: dict[str, Files]) -> list[_Part]:
    parts = [_Part(name, inside, _told_by_system(name)) for name, inside in sorted(tops.items())]
    # Names such as "lab_1_2027_ola.py" only look like Canvas's, in which no serial number repeats.
    serials = Counter(part.serial for part in parts if part.serial)
    return [part._replace(told=None) if serials[part.serial] > 1 else part for part in parts]


def _told_by_system(name: str) -> re.Match[str] | None:
    return _MOODLE.fullmatch(name) or _CANVAS.fullmatch(name)


def version_of(folder: str) -> int | None:
    """The number of a folder that Teams calls "Version 2"."""
    found = re.fullmatch(r"(?:Version|Wersja) (\d{1,9})", folder, re.IGNORECASE)
    return int(found[1]) if found else None


def _is_wrapper(name: str, files: Files, *, is_zip: bool) -> bool:
    """Whether the one folder at the top holds the whole class, and not the work of one student."""
    if _told_by_system(name) or PurePosixPath() in files:
        return False
    # Teams has two folders above each version: the student's and the assignment's.
    depths = [at for it in files for at, part in enumerate(it.parts) if version_of(part)]
    if depths:
        return min(depths) >= 2
    inside = _by_first_part(files)
    return any(map(_told_by_system, inside)) or (is_zip and "solution.py" not in inside)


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
