"""A results file as JSON lines: a heading, then a row a line, appended as each is finished."""

from __future__ import annotations

import hashlib
import io
import json
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ...core import SaveFileError
from ...core.files import (
    FilePath,
    append_to,
    as_path,
    reading,
    require_writable,
    write_atomically,
    writing,
)
from ...text import Phrase
from ...text import study as say
from .workers import HAS_PROCESSES

T = TypeVar("T")
Heading = dict[str, Any]

_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


def digest_of(value: object) -> str:
    content = value if isinstance(value, bytes) else ascii(value).encode()
    return hashlib.sha256(content).hexdigest()[:16]


def release() -> str:
    return str(sys.modules["platanina_widget"].__version__)


class Journal(NamedTuple):
    """Any number of processes may write to one at once."""

    path: FilePath
    format: str
    version: int
    not_this: Phrase

    @property
    def is_new(self) -> bool:
        with reading(self.path):
            return not as_path(self.path).exists() or not as_path(self.path).stat().st_size

    def heading(self, read: Callable[[Heading], T]) -> T:
        with self._lines() as lines:
            line = next(lines, "")
        try:
            heading = json.loads(line)
            is_newer = heading["format"] == self.format and heading["version"] > self.version
            if heading["format"] == self.format and not is_newer:
                return read(heading)
        except _MALFORMED:
            is_newer = False
        if is_newer:
            raise SaveFileError(say.NEWER_RESULTS(path=self.path, version=heading["version"]))
        raise SaveFileError(self.not_this(path=self.path))

    def rows(self, read: Callable[[Any], T]) -> Iterator[T]:
        with self._lines() as lines:
            for number, line in enumerate(lines, 1):
                try:
                    if number > 1 and line.strip():
                        yield read(json.loads(line))
                except _MALFORMED:
                    # A last line without its end was cut off by a crash, and is simply done again.
                    if line.endswith("\n"):
                        raise SaveFileError(
                            say.DAMAGED_ROW(path=self.path, number=number)
                        ) from None

    def begin(self, amend: Callable[[], Heading], *added: object) -> None:
        """Write the file afresh, ready for rows. While `amend` reads it, nobody else writes."""
        with lock_of(self.path):
            require_writable(self.path)
            heading = {"format": self.format, "version": self.version, **amend()}
            rows = []
            if not self.is_new:
                with self._lines() as lines:
                    rows = [line.rstrip() for line in list(lines)[1:] if _is_whole(line)]
            text = "\n".join(
                [json.dumps(heading), *filter(None, rows), *map(json.dumps, added), ""]
            )
            file = as_path(self.path)
            if hasattr(os, "geteuid") and file.exists() and file.stat().st_uid != os.geteuid():
                # Replacing another user's file would change its owner or fail, so write in place.
                with writing(self.path), file.open("r+b") as opened:
                    opened.truncate(opened.write(text.encode(errors="backslashreplace")))
            else:
                write_atomically(self.path, text)

    def add(self, row: object) -> None:
        with lock_of(self.path), writing(self.path):
            as_path(self.path).stat()  # Raises if the file has gone, with its heading.
            append_to(self.path, json.dumps(row).encode() + b"\n")

    @contextmanager
    def _lines(self) -> Iterator[Iterator[str]]:
        with reading(self.path), as_path(self.path).open("rb") as file:
            yield io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), "replace")


def lock_of(path: FilePath) -> AbstractContextManager[object]:
    """A lock for changing the file, which every process on this machine respects."""
    if not HAS_PROCESSES:
        return nullcontext()
    from filelock import FileLock

    # The lock's file stays behind, and the next to need it may be another user.
    name = f"platanina-results-{digest_of(str(as_path(path).resolve()))}.lock"
    return FileLock(Path(tempfile.gettempdir(), name), mode=0o666)


def _is_whole(line: str) -> bool:
    try:
        return bool(line.endswith("\n") or json.loads(line))
    except ValueError:
        return False
