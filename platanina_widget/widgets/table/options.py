"""A table's options. Each is declared once, here: its trait, its switch and its saving follow."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeVar

from ...core.validation import as_language, real_number, require_type
from ...text import Phrase
from ...text import controls as say

T = TypeVar("T")


class Option(NamedTuple):
    """An option that is `True` or `False` gets a switch under ☰. Any other has a `check`."""

    label: Phrase
    check: Callable[[Any], object] | None = None
    is_remembered: bool = True  # Whether the player's choice is the next table's default.
    is_shared: bool = True  # Whether tables that stand side by side have one value.
    follows_game: bool = False  # Whether a game that is continued brings its value back.


def option(default: T, label: Phrase, **properties: Any) -> T:
    return dataclasses.field(default=default, metadata={"option": Option(label, **properties)})


_as_speed = partial(real_number, name="speed", low=0.1, high=64)


@dataclass(frozen=True)
class Options:
    lang: str = option("en", say.LANGUAGE, check=as_language)
    speed: float = option(1.0, say.SPEED, check=_as_speed, follows_game=True)
    one_click: bool = option(False, say.ONE_CLICK)
    auto_play: bool = option(False, say.AUTO_PLAY, is_shared=False, follows_game=True)
    four_color: bool = option(False, say.FOUR_COLOR, follows_game=True)
    pile_labels: bool = option(True, say.PILE_LABELS)
    # These two are help, so the player must ask for them on each table.
    show_winnable: bool = option(False, say.SHOW_WINNABLE, is_remembered=False, is_shared=False)
    peek: bool = option(False, say.PEEK, is_remembered=False, is_shared=False)

    def changed(self, name: str, value: Any) -> Options:
        """A copy with one option set to a checked value."""
        if check := OPTIONS[name].check:
            value = check(value)
        else:
            require_type(value, name, bool)
        return dataclasses.replace(self, **{name: value})


OPTIONS: dict[str, Option] = {
    each.name: each.metadata["option"] for each in dataclasses.fields(Options)
}
LABELS = say.LABELS | {name: each.label for name, each in OPTIONS.items()}
"""Everything that the browser's controls say."""
