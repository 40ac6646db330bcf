"""The files in a folder or a zip, listed alike and not yet read."""

from __future__ import annotations

import io
import os
import re
import unicodedata
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ...core.files import reading

CODE = (".py", ".ipynb")

_LITTER = ("__pycache__", "__MACOSX", "desktop.ini", "Thumbs.db", "site-packages")
# What a virtual environment puts into its folder, which may be the student's own. Code is kept.
_ENVIRONMENT = ("pyvenv.cfg", "bin", "Scripts", "include", "Include", "lib64", "share", "etc")
_UTF_8_NAMES = 0x800  # A flag of a zip's member.


class File(NamedTuple):
    """It is read only once its student's files are known to be small enough."""

    size: int
    read: Callable[[], bytes]


Files = dict[PurePosixPath, File]

_NOTHING = File(0, bytes)
_FOLDER_MARK = "\0"  # Stands as a file in each folder, so that an empty one is listed too.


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


def listed(folder: Path) -> Files:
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
                    files[inside / _normalized(Path(name))] = file_at(Path(parent, name))
    return _without_environments(files)


def file_at(path: Path) -> File:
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
    homes = [path.parent for path in files if path.name == "pyvenv.cfg"]
    theirs = {home / name for home in homes for name in _ENVIRONMENT}
    return {
        path: file
        for path, file in files.items()
        if path.suffix in CODE or not theirs or theirs.isdisjoint([path, *path.parents])
    }


def by_first_part(files: Files) -> dict[str, Files]:
    """What lies in each folder. A file stands alone under its own name, with an empty path."""
    tops: dict[str, Files] = {}
    for path, file in files.items():
        if path.parts and path.parts[0] != _FOLDER_MARK:
            tops.setdefault(path.parts[0], {})[PurePosixPath(*path.parts[1:])] = file
    return tops
