"""Telling what went wrong in somebody's solver, and in which of its lines."""

from __future__ import annotations

import re
import traceback
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import PureWindowsPath
from typing import NamedTuple

from ...core import PlataninaError
from ...text import Localized, Phrase
from ...text import study as say
from ..markup import printable
from .imports import is_library

CELL = "<cell>"

_LONGEST_MESSAGE = 500
_DUMPED_FRAME = re.compile(r'File "(.*)", line (\d+) in (.*)')
# How `faulthandler` writes a character outside ASCII.
_ESCAPE = re.compile(r"\\(x[89a-f][0-9a-f]|u[0-9a-f]{4}|U000[0-9a-f]{5})")
_CELL_FILE = re.compile(r"^<|(ipykernel|xpython)_\d+[\\/]|ipython-input-|__marimo__cell")


class Frame(NamedTuple):
    file: str
    line: int
    function: str


def described(error: BaseException, lang: str | None = None) -> str:
    """Such as "KeyError: 3 (line 7, in my_solver)"."""
    return with_line(in_brief(error, lang), frames_of(error), lang)


def in_brief(error: BaseException, lang: str | None = None) -> str:
    """Such as "KeyError: 3"."""
    message = ""
    with suppress(Exception):
        message = error.text(lang) if isinstance(error, PlataninaError) else str(error)
    if len(message) > _LONGEST_MESSAGE:
        message = f"{message[:_LONGEST_MESSAGE]}…"
    return printable(f"{type(error).__name__}: {message}".removesuffix(": "))


def in_each_language(write: Callable[[str], str]) -> Phrase:
    return Phrase(en=write("en"), pl=write("pl"))


def located(cause: Localized, frames: Sequence[Frame]) -> Phrase:
    return in_each_language(lambda lang: with_line(cause.text(lang), frames, lang))


def frames_of(error: BaseException) -> list[Frame]:
    """Innermost first."""
    return [
        Frame(frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
    ][::-1]


def dumped_frames(dump: str) -> list[Frame]:
    """The main thread's, from what `faulthandler` wrote. That thread comes last."""
    dump = dump.partition("C stack trace")[0]  # Python 3.14 adds this part to the dump.
    found = _DUMPED_FRAME.findall(dump.rpartition("(most recent call first)")[2])
    # The outermost is the worker's own script.
    return [Frame(_unescaped(file), int(line), _unescaped(name)) for file, line, name in found[:-1]]


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda code: chr(int(code[1][1:], 16)), text)


def with_line(message: str, frames: Iterable[Frame], lang: str | None) -> str:
    """Add the innermost line that is the user's own, if there is one."""
    if frame := next((frame for frame in frames if not is_library(frame.file)), None):
        # Windows paths accept either kind of slash, so that class can parse any system's paths.
        file = "" if is_cell(frame.file) else f"{PureWindowsPath(frame.file).name}, "
        message += f" ({file}{say.LINE(line=frame.line, function=frame.function).text(lang)})"
    return printable(message)


def is_cell(file: str) -> bool:
    return bool(_CELL_FILE.search(file))
