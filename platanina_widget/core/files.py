"""Reading and writing the user's files."""

from __future__ import annotations

import errno
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from ..text import mistakes
from .errors import SaveFileError
from .reading import quoted

FilePath = str | os.PathLike[str]


def read_limited(path: FilePath, limit: int) -> bytes:
    """The file's bytes, or its first `limit + 1` if it is larger."""
    try:
        with as_path(path).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise SaveFileError(mistakes.CANNOT_READ(path=path, reason=_cause(error))) from error


def write_atomically(path: FilePath, content: str | bytes) -> None:
    """Replace the file whole, so that a failed write leaves the old one as it was."""
    target = as_path(path).resolve()
    draft = target.parent / f".{secrets.token_hex(8)}.part"
    try:
        with draft.open("xb") as file:
            file.write(
                content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
            )
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise SaveFileError(mistakes.CANNOT_WRITE(path=path, reason=_cause(error))) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _cause(error: OSError) -> object:
    return mistakes.SYSTEM_ERRORS.get(errno.errorcode.get(error.errno or 0, ""), error.strerror)


def as_path(path: object) -> Path:
    if isinstance(path, str | os.PathLike) and "\0" not in str(path):
        return Path(path).expanduser()
    raise SaveFileError(mistakes.WRONG_TYPE(name="path", expected="Path", value=quoted(path)))
