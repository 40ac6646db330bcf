"""The player's preferences."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass
from numbers import Real
from typing import Any

from ...core import PlataninaError
from ...core.language import as_language
from ...core.reading import quoted, require_type
from ...text import table

SLOWEST, FASTEST = 0.1, 64


@dataclass(frozen=True)
class Options:
    lang: str
    speed: float = 1.0
    auto_play: bool = False
    show_winnable: bool = False
    peek: bool = False
    four_color: bool = False

    def changed(self, name: str, value: Any) -> Options:
        """A copy with one option set to a checked value."""
        if name == "lang":
            value = as_language(value)
        elif name == "speed":
            value = _as_speed(value)
        else:
            require_type(value, name, bool)
        return dataclasses.replace(self, **{name: value})


OPTION_NAMES = tuple(field.name for field in dataclasses.fields(Options))


def _as_speed(value: Any) -> float:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if is_number and SLOWEST <= value <= FASTEST:
        return float(value)
    raise PlataninaError(table.BAD_SPEED(low=SLOWEST, high=FASTEST, value=quoted(value)))
