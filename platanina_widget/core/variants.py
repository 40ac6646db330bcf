"""Finding a game by name, and changing it."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Mapping
from functools import lru_cache
from numbers import Integral
from types import MappingProxyType
from typing import Any

from ..text import Localized, mistakes
from .errors import RulesError
from .rules import FIELDS, PRESETS, RELATIVE_PRESETS, Rules, checked_field, label, preset_of
from .validation import digits_as_int, folded, quoted, suggestion, visible

VARIANTS: Mapping[str, Rules] = MappingProxyType(
    {name: Rules(name=name, **preset.changes) for name, preset in PRESETS.items()}
)

RELATIVES: Mapping[str, Rules] = MappingProxyType(
    {name: Rules(name=name, **preset.changes) for name, preset in RELATIVE_PRESETS.items()}
)

_GAMES = {**VARIANTS, **RELATIVES}
# Each game by its whole name without separators, and the eight by their first word: "jaskinia".
_ALIASES = {name.replace("_", ""): name for name in _GAMES} | {
    name.split("_")[0]: name for name in VARIANTS
}
_LABEL = re.compile(r"([^(]*)\((.*)\)", re.DOTALL)


def variant(name: str | Rules, /, **changes: Any) -> Rules:
    """A game's rules, with any fields changed: `variant("Kwadrat", passes=3)`.

    Case, accents, spaces and hyphens in the name do not matter. A generated name such as
    "kwadrat(passes=3)" is read back too, and `name=` among the changes sets a label of your own.
    """
    if isinstance(name, str) and (match := _LABEL.fullmatch(visible(name))):
        name, changes = match[1], {**_read_settings(match[2]), **changes}
    rules = name if isinstance(name, Rules) else _find(name)
    for field in changes:
        if field != "name" and field not in FIELDS:
            hint = suggestion(field, FIELDS)
            raise RulesError(mistakes.UNKNOWN_FIELD(value=quoted(field), suggestion=hint))
    changed = dataclasses.replace(rules, **changes) if changes else rules
    if changes and "name" not in changes and (preset := preset_of(rules)):
        return dataclasses.replace(changed, name=label(changed, preset))
    return changed


@lru_cache(maxsize=256)
def named_rules(settings: str, name: str) -> Rules:
    """Like `variant`, but cached, for files that repeat the same few rules on every line."""
    return variant(settings, name=name)


def miniature(rules: str | Rules, ranks: int = 4) -> Rules:
    """The same game with fewer ranks, and proportionally fewer piles."""
    rules = variant(rules)
    ranks = checked_field("ranks", ranks)
    in_proportion = round(rules.pile_count * ranks / rules.ranks)
    deck_size = 8 * ranks
    most = min(FIELDS["pile_count"].values[-1], deck_size // rules.pile_size)
    pile_count = max(1, min(in_proportion, most))
    pile_size = min(rules.pile_size, deck_size // pile_count)
    return variant(rules, ranks=ranks, pile_count=pile_count, pile_size=pile_size)


def _find(name: object) -> Rules:
    if isinstance(name, str) and (found := _ALIASES.get(folded(name).replace("_", ""))):
        return _GAMES[found]
    way: Localized = suggestion(name, _GAMES, otherwise=mistakes.CHOOSE_A_GAME)
    if isinstance(name, Integral):
        way = mistakes.SEED_COMES_SECOND(seed=quoted(name))
    elif hasattr(name, "rules"):
        way = mistakes.PASS_ITS(name="rules")
    raise RulesError(mistakes.UNKNOWN_GAME(value=quoted(name), suggestion=way))


def _read_settings(text: str) -> dict[str, object]:
    settings: dict[str, object] = {}
    for setting in filter(str.strip, text.split(",")):
        field, equals, typed = setting.partition("=")
        if not equals:
            raise RulesError(mistakes.NOT_A_SETTING(value=quoted(setting.strip())))
        value = typed.strip().strip("'\"").lower()
        settings[folded(field)] = {"true": True, "false": False}.get(value, digits_as_int(value))
    return settings
