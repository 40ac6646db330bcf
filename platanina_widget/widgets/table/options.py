"""The player's preferences."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass
from typing import Any

from ...core.validation import as_language, real_number, require_type

SLOWEST, FASTEST = 0.1, 64


@dataclass(frozen=True)
class Options:
    lang: str
    speed: float = 1.0
    auto_play: bool = False
    show_winnable: bool = False
    peek: bool = False
    four_color: bool = False
    one_click: bool = False
    pile_labels: bool = True

    def changed(self, name: str, value: Any) -> Options:
        """A copy with one option set to a checked value."""
        if name == "lang":
            value = as_language(value)
        elif name == "speed":
            value = real_number(value, name, SLOWEST, FASTEST)
        else:
            require_type(value, name, bool)
        return dataclasses.replace(self, **{name: value})


OPTION_NAMES = tuple(field.name for field in dataclasses.fields(Options))
