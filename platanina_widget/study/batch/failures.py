"""Telling what went wrong in somebody's solver, and in which of its lines."""

from __future__ import annotations

import os
import re
import site
import sysconfig
import traceback
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ...core import PlataninaError
from ...text import study as say

_LONGEST_MESSAGE = 500
_DUMPED_FRAME = re.compile(r'File "(.*)", line (\d+) in (.*)')


class Frame(NamedTuple):
    file: str
    line: int
    function: str


def described(error: BaseException, lang: str | None = None) -> str:
    """Such as "KeyError: 3 (line 7, in my_solver)"."""
    message = ""
    with suppress(Exception):
        message = error.text(lang) if isinstance(error, PlataninaError) else str(error)
    if len(message) > _LONGEST_MESSAGE:
        message = f"{message[:_LONGEST_MESSAGE]}…"
    return with_line(
        f"{type(error).__name__}: {message}".removesuffix(": "), frames_of(error), lang
    )


def frames_of(error: BaseException) -> list[Frame]:
    """Innermost first."""
    return [
        Frame(frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
    ][::-1]


def dumped_frames(dump: str) -> list[Frame]:
    """The main thread's, from what `faulthandler` wrote. That thread comes last."""
    found = _DUMPED_FRAME.findall(dump.rpartition("(most recent call first)")[2])
    # The outermost is the worker's own script.
    return [Frame(_unescaped(file), int(line), _unescaped(name)) for file, line, name in found[:-1]]


def _unescaped(text: str) -> str:
    return re.sub(r"\\(?:x(\w{2})|u(\w{4}))", lambda code: chr(int(code[1] or code[2], 16)), text)


def with_line(message: str, frames: Iterable[Frame], lang: str | None) -> str:
    """Add the innermost line that is the user's own, if there is one."""
    frame = next((frame for frame in frames if not is_library(frame.file)), None)
    if frame is None:
        return message
    file = Path(frame.file)
    is_cell = file.stem.isdigit() or file.name.startswith("<")
    place = say.LINE(line=frame.line, function=frame.function).text(lang)
    return f"{message} ({place})" if is_cell else f"{message} ({file.name}, {place})"


def is_library(file: str) -> bool:
    """Whether the code is Python's, an installed package's or ours."""
    return file.startswith(("<frozen ", *_library_folders()))


@cache
def _library_folders() -> list[str]:
    folders = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    return [f"{folder}{os.sep}" for folder in (*folders, Path(__file__).parents[2])]
