"""The record that describes a game."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, fields
from typing import Any, Literal, get_args

from ..text import Message, mistakes
from .errors import RulesError
from .language import as_language
from .presets import PRESETS
from .prose import describe
from .reading import advice, folded, quoted, whole_number

Layout = Literal["rows", "cave"]
TableauBuild = Literal["same_suit", "alternate_color", "other_suit", "any_suit"]
FoundationBuild = Literal["same_suit", "same_color", "any_suit"]
Spaces = Literal["stock_first", "waste_first", "deck_card", "any_card"]

CHOICES: dict[str, tuple[str, ...]] = {
    "layout": get_args(Layout),
    "tableau_build": get_args(TableauBuild),
    "foundation_build": get_args(FoundationBuild),
    "spaces": get_args(Spaces),
}
RANGES = {
    "pile_count": (1, 18),
    "pile_size": (1, 104),
    "passes": (1, 9),
    "deals": (1, 9),
    "refill_size": (1, 9),
    "ranks": (3, 13),
}
SWITCHES = ("fanned", "king_foundations", "has_waste")

_GENERATED_NAME = re.compile(r"(\w+)(?:\(\w+=\w+(?:, \w+=\w+)*\))?")


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The rules of one game; the defaults are Plątanina's. See docs/rules.md for each field."""

    name: str = field(default="platanina", compare=False)
    pile_count: int = 12
    pile_size: int = 3
    fanned: bool = True
    layout: Layout = "rows"
    tableau_build: TableauBuild = "same_suit"
    foundation_build: FoundationBuild = "same_suit"
    king_foundations: bool = False
    has_waste: bool = True
    passes: int = 1
    deals: int = 1
    spaces: Spaces = "stock_first"
    refill_size: int = 1
    ranks: int = 13

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            object.__setattr__(self, name, _checked(name, value))
        if conflict := _conflict(self):
            raise RulesError(conflict)
        # A generated name follows the fields, so that a changed copy never wears a stale one.
        if preset := preset_of(self):
            object.__setattr__(self, "name", label(self, preset))

    @property
    def title(self) -> str:
        """The name as people write it: "Plątanina", "Kwadrat (passes=3)"."""
        preset = preset_of(self)
        if preset is None:
            return self.name
        return f"{PRESETS[preset].title} {self.name.removeprefix(preset)}".strip()

    @property
    def deck_size(self) -> int:
        return 8 * self.ranks

    @property
    def refills_itself(self) -> bool:
        """Whether a space is refilled at once, rather than left to the player."""
        return self.spaces in ("stock_first", "waste_first")

    def describe(self, lang: str | None = None) -> str:
        """The rules in prose, made from the fields."""
        return describe(self, as_language(lang))


DEFAULTS: dict[str, Any] = {each.name: each.default for each in fields(Rules) if each.compare}


def preset_of(rules: Rules) -> str | None:
    """The game that the rules are named after, or `None` if the user chose the name."""
    match = _GENERATED_NAME.fullmatch(rules.name)
    return match[1] if match and match[1] in PRESETS else None


def label(rules: Rules, preset: str) -> str:
    """The rules as changes to a game, which `variant` reads back: "kwadrat(passes=3)"."""
    base = {**DEFAULTS, **PRESETS[preset].changes}
    changes = [
        f"{name}={getattr(rules, name)}" for name in base if getattr(rules, name) != base[name]
    ]
    return f"{preset}({', '.join(changes)})" if changes else preset


def _checked(name: str, value: object) -> object:
    if name in RANGES:
        return whole_number(value, name, *RANGES[name], error=RulesError)
    if name in CHOICES:
        if isinstance(value, str) and (choice := folded(value)) in CHOICES[name]:
            return choice
        hint = advice(value, CHOICES[name])
        raise RulesError(mistakes.UNKNOWN_CHOICE(name=name, value=quoted(value), advice=hint))
    expected = bool if name in SWITCHES else str
    if isinstance(value, expected):
        return value
    raise RulesError(
        mistakes.WRONG_TYPE(name=name, expected=expected.__name__, value=quoted(value))
    )


def _conflict(rules: Rules) -> Message | None:
    dealt = rules.pile_count * rules.pile_size
    if dealt > rules.deck_size:
        return mistakes.TOO_MANY_DEALT(
            count=rules.pile_count, size=rules.pile_size, needed=dealt, deck=rules.deck_size
        )
    if rules.refill_size > 1 and not rules.refills_itself:
        return mistakes.NEEDS_AUTOMATIC_REFILL(size=rules.refill_size, spaces=rules.spaces)
    needs_waste = {
        "passes": rules.passes > 1,
        "deals": rules.deals > 1,
        "spaces": rules.spaces == "waste_first",
    }
    for name, needs in needs_waste.items():
        if needs and not rules.has_waste:
            return mistakes.NEEDS_WASTE(setting=f"{name}={getattr(rules, name)}")
    return None
