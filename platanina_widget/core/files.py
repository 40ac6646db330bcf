"""The user's files: written atomically, and read as versioned JSON."""

from __future__ import annotations

import errno
import json
import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..text import Phrase, mistakes
from .errors import NotationError, PlataninaError, SaveFileError, located
from .validation import MAX_TEXT_LENGTH, quoted, require_type, whole_number

FilePath = str | os.PathLike[str]

# JupyterLite empties a file that is being opened for writing just as its kernel is restarted.
_MAY_WRITE_IN_PLACE = sys.platform != "emscripten"


def read_limited(path: FilePath, limit: int) -> bytes:
    """The file's bytes, or its first `limit + 1` if it is larger."""
    with reading(path), as_path(path).open("rb") as file:
        return file.read(limit + 1)


@contextmanager
def reading(path: FilePath) -> Iterator[None]:
    """Turn the system's refusal to read into our own error."""
    try:
        yield
    except OSError as error:
        raise SaveFileError(mistakes.CANNOT_READ(path=path, reason=_cause(error))) from error


def write_atomically(path: FilePath, content: str | bytes) -> None:
    """Replace the file whole, so that a failed write leaves the old one as it was."""
    require_writable(path)  # `replace` ignores the file's own permissions, so check them first.
    target = as_path(path).resolve()
    draft = target.parent / f".{secrets.token_hex(8)}.part"
    try:
        with writing(path), draft.open("xb") as file:
            file.write(
                content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
            )
            file.flush()
            os.fsync(file.fileno())
        with writing(path):
            if target.is_file():
                shutil.copymode(target, draft)
            draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def append_to(path: FilePath, content: bytes) -> None:
    """Add to a file in one write, so that processes cannot interleave."""
    target = as_path(path)
    with writing(path):
        if _MAY_WRITE_IN_PLACE:
            with target.open("ab") as file:
                file.write(content)
            return
        whole = (target.read_bytes() if target.exists() else b"") + content
    write_atomically(path, whole)


def require_writable(path: FilePath) -> None:
    """Refuse a folder, and a file that is marked read-only."""
    with writing(path):
        if (target := as_path(path)).exists():
            if _MAY_WRITE_IN_PLACE or target.is_dir():
                target.open("r+b").close()
            # Check the mode too, since an administrator can open a read-only file.
            if not target.stat().st_mode & 0o222:
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))


@contextmanager
def writing(path: FilePath) -> Iterator[None]:
    """Turn the system's refusal to write into our own error."""
    try:
        yield
    except OSError as error:
        raise SaveFileError(mistakes.CANNOT_WRITE(path=path, reason=_cause(error))) from error


def _cause(error: OSError) -> object:
    return mistakes.SYSTEM_ERRORS.get(errno.errorcode.get(error.errno or 0, ""), error.strerror)


def as_path(path: object) -> Path:
    if isinstance(path, str | os.PathLike) and "\0" not in str(path):
        # `Path.expanduser` would refuse a name such as "~gra.json", for want of such a user.
        return Path(os.path.expanduser(path))  # noqa: PTH111
    raise SaveFileError(mistakes.WRONG_TYPE(name="path", expected="Path", value=quoted(path)))


@dataclass(frozen=True, kw_only=True)
class Format:
    """A kind of file: its name, its newest version, and its own words for what can be wrong."""

    name: str
    version: int
    not_this: Phrase
    newer: Phrase
    entry: Phrase


class Document:
    """A file that is of the given format, in a version that this release reads."""

    def __init__(self, content: bytes, kind: Format) -> None:
        self._kind = kind
        entries = _parsed(_decoded(content), kind)
        if not isinstance(entries, dict) or entries.get("format") != kind.name:
            raise SaveFileError(kind.not_this)
        self.entries: dict[str, Any] = entries
        with self.entry("version") as value:
            version = whole_number(value, "version", 1, 2**31)
        if version > kind.version:
            raise SaveFileError(kind.newer(version=version, known=kind.version))

    @contextmanager
    def entry(self, name: str, expected: type = object) -> Iterator[Any]:
        """Yield an entry's value; any error in the block names the entry."""
        with located(self._kind.entry(name=name), SaveFileError):
            if name not in self.entries:
                raise SaveFileError(mistakes.ENTRY_MISSING)
            require_type(self.entries[name], name, expected)
            yield self.entries[name]


def text_of(source: Any, error: type[PlataninaError] = NotationError) -> str:
    """A string as it is, or the text of some bytes or of an open file."""
    try:
        content = source.read(MAX_TEXT_LENGTH + 1) if hasattr(source, "read") else source
        if isinstance(content, bytes):
            return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as fault:
        raise error(mistakes.NOT_UNICODE(byte=fault.start + 1)) from None
    require_type(content, "text", str)
    return str(content)


def _decoded(content: bytes) -> str:
    text = text_of(content, SaveFileError).strip()
    if not text:
        raise SaveFileError(mistakes.FILE_EMPTY)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _parsed(text: str, kind: Format) -> object:
    try:
        # Not strict, so that a long string may have been wrapped over several lines.
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        if text.startswith("{") and text.count("{") > text.count("}"):
            raise SaveFileError(mistakes.FILE_TRUNCATED(line=text.count("\n") + 1)) from None
        raise SaveFileError(mistakes.NOT_JSON(line=error.lineno, column=error.colno)) from None
    except (ValueError, RecursionError):  # A number or a nesting too large for Python.
        raise SaveFileError(kind.not_this) from None
