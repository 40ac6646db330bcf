"""The record that describes a game, with each of its fields declared once, and the named games."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeVar, get_args

from ..text import Series, mistakes
from .errors import RulesError
from .prose import describe, in_brief
from .validation import as_language, one_of, require_type, whole_number

Layout = Literal["rows", "cave"]
TableauBuild = Literal["same_suit", "alternate_color", "other_suit", "any_suit"]
FoundationBuild = Literal["same_suit", "same_color", "any_suit"]
Spaces = Literal["stock_first", "waste_first", "deck_card", "any_card"]

_GENERATED_NAME = re.compile(r"(\w+)(?:\(\w+=\w+(?:, \w+=\w+)*\))?")

T = TypeVar("T")


class Field(NamedTuple):
    """One rule. `values` is a range of numbers, `SWITCH`, or the names to choose from.

    A field `affects_play` if it changes which moves are legal, or what they do.
    """

    default: Any
    values: Sequence[Any]
    affects_play: bool


SWITCH = (True, False)


def rule(default: T, values: Sequence[T], *, affects_play: bool = True) -> T:
    """Declare a field of `Rules`. Its default must play as the games did before it was added."""
    declared = Field(default, values, affects_play)
    return dataclasses.field(default=default, metadata={"rule": declared})


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The rules of one game; the defaults are Plątanina's. See docs/rules.md for each field."""

    name: str = dataclasses.field(default="platanina", compare=False)
    # To add a field, see "Adding a rule" in docs/architecture.md.
    pile_count: int = rule(12, range(1, 19))
    pile_size: int = rule(3, range(1, 105))
    fanned: bool = rule(True, SWITCH, affects_play=False)
    layout: Layout = rule("rows", get_args(Layout), affects_play=False)
    tableau_build: TableauBuild = rule("same_suit", get_args(TableauBuild))
    foundation_build: FoundationBuild = rule("same_suit", get_args(FoundationBuild))
    king_foundations: bool = rule(False, SWITCH)
    kings_in_suit: bool = rule(False, SWITCH)
    has_waste: bool = rule(True, SWITCH)
    passes: int = rule(1, range(1, 10))
    deals: int = rule(1, range(1, 10))
    spaces: Spaces = rule("stock_first", get_args(Spaces))
    refill_size: int = rule(1, range(1, 10))
    ranks: int = rule(13, range(3, 14))

    def __post_init__(self) -> None:
        require_type(self.name, "name", str, RulesError)
        for name in FIELDS:
            object.__setattr__(self, name, checked_field(name, getattr(self, name)))
        _refuse_conflicts(self)
        # A generated name is made afresh, so that a changed copy never keeps an outdated name.
        if preset := preset_of(self):
            object.__setattr__(self, "name", label(self, preset))

    @property
    def title(self) -> str:
        """The name with its changes as code: "Plątanina", "Kwadrat (passes=3)"."""
        preset = preset_of(self)
        if preset is None:
            return self.name
        return f"{_ALL_PRESETS[preset].title} {self.name.removeprefix(preset)}".strip()

    def text(self, lang: str | None = None) -> str:
        """The name with its changes in words: "Kwadrat (3 passes)"."""
        preset = preset_of(self)
        if preset is None:
            return self.name
        changes = Series([in_brief(*each) for each in _changes(self, preset).items()])
        title = _ALL_PRESETS[preset].title
        return f"{title} ({changes.text(as_language(lang))})" if changes.items else title

    @property
    def deck_size(self) -> int:
        return 8 * self.ranks

    @property
    def refills_itself(self) -> bool:
        """Whether a space is refilled at once, rather than left to the player."""
        return self.spaces in ("stock_first", "waste_first")

    def foundation_rule(self, is_for_kings: bool) -> FoundationBuild:
        return "same_suit" if is_for_kings and self.kings_in_suit else self.foundation_build

    def describe(self, lang: str | None = None) -> str:
        """The rules in prose, made from the fields."""
        return describe(self, as_language(lang))


FIELDS: dict[str, Field] = {
    each.name: each.metadata["rule"] for each in dataclasses.fields(Rules) if each.name != "name"
}


class Scope:
    """The rules that a proof's argument covers. It must decline all others.

    The numbers and switches named in `free` may have any value. A choice is a keyword, with the
    values that it may have besides its default. Any other field that affects play must have its
    default, so a new rule or value is declined until the argument has been checked for it.
    """

    def __init__(self, free: str, **limited: Collection[object]) -> None:
        self._allowed = {name: FIELDS[name].values for name in free.split()} | limited
        # Asked for every position of a search.
        self.unknown_field = lru_cache(maxsize=64)(self._unknown_field)

    def covers(self, rules: Rules) -> bool:
        return self.unknown_field(rules) is None

    def _unknown_field(self, rules: Rules) -> str | None:
        for name, field in FIELDS.items():
            value = getattr(rules, name)
            if field.affects_play and value not in (field.default, *self._allowed.get(name, ())):
                return name
        return None


class Preset(NamedTuple):
    title: str
    changes: Mapping[str, Any]


_NOWOMODNY = {
    "pile_count": 18,
    "has_waste": False,
    "spaces": "deck_card",
    "tableau_build": "alternate_color",
    "foundation_build": "same_color",
}

# The eight games, each by what differs from Plątanina.
PRESETS = {
    "platanina": Preset("Plątanina", {}),
    "krakowski": Preset("Krakowski", {"fanned": False}),
    "kwadrat": Preset("Kwadrat", {"passes": 2}),
    "cierpliwosc": Preset(
        "Cierpliwość", {"king_foundations": True, "foundation_build": "any_suit", "passes": 3}
    ),
    "czworobok_napoleona": Preset("Czworobok Napoleona", {"pile_size": 4}),
    "jaskinia_salomona": Preset(
        "Jaskinia Salomona", {"layout": "cave", "refill_size": 3, "deals": 2}
    ),
    "nowomodny": Preset("Nowomodny", _NOWOMODNY),
    "barykada": Preset("Barykada", {**_NOWOMODNY, "pile_count": 12, "layout": "cave"}),
}


def _thieves(title: str, pile_count: int, pile_size: int, build: str = "same_suit") -> Preset:
    sizes = {"pile_count": pile_count, "pile_size": pile_size}
    return Preset(title, {**sizes, "tableau_build": build, "spaces": "any_card"})


# Games of the same family, as PySolFC's rules describe them.
RELATIVE_PRESETS = {
    "forty_thieves": _thieves("Forty Thieves", 10, 4),
    "limited": _thieves("Limited", 12, 3),
    "busy_aces": _thieves("Busy Aces", 12, 1),
    "waning_moon": _thieves("Waning Moon", 13, 4),
    "streets": _thieves("Streets", 10, 4, "alternate_color"),
    "maria": _thieves("Maria", 9, 4, "alternate_color"),
}
_ALL_PRESETS = PRESETS | RELATIVE_PRESETS


def preset_of(rules: Rules) -> str | None:
    """The game that the rules are named after, or `None` if the user chose the name."""
    match = _GENERATED_NAME.fullmatch(rules.name)
    if not match or match[1] not in _ALL_PRESETS:
        return None
    # A user's game may be called "maria", so a relative's name counts only if it fits the fields.
    return match[1] if match[1] in PRESETS or label(rules, match[1]) == rules.name else None


def label(rules: Rules, preset: str) -> str:
    """The rules as changes to a game, which `variant` reads back: "kwadrat(passes=3)"."""
    changes = [f"{name}={value}" for name, value in _changes(rules, preset).items()]
    return f"{preset}({', '.join(changes)})" if changes else preset


def _changes(rules: Rules, preset: str) -> dict[str, object]:
    base = {name: field.default for name, field in FIELDS.items()} | {
        **_ALL_PRESETS[preset].changes
    }
    return {name: getattr(rules, name) for name in base if getattr(rules, name) != base[name]}


def settings_of(rules: Rules) -> str:
    """The label for a file: changes to the game that the rules are named after, or to Plątanina."""
    return label(rules, preset_of(rules) or "platanina")


def checked_field(name: str, value: object) -> Any:
    values = FIELDS[name].values
    if isinstance(values, range):
        return whole_number(value, name, values[0], values[-1], RulesError)
    if values == SWITCH:
        require_type(value, name, bool, RulesError)
        return value
    return one_of(value, name, values, RulesError)


def differing_fields(games: Sequence[Rules], *, in_play: bool = False) -> tuple[str, ...]:
    """The fields in which the games differ; with `in_play`, only those that affect play."""
    return tuple(
        name
        for name, field in FIELDS.items()
        if len({getattr(rules, name) for rules in games}) > 1
        and (field.affects_play or not in_play)
    )


def _refuse_conflicts(rules: Rules) -> None:
    count, size, deck = rules.pile_count, rules.pile_size, rules.deck_size
    if count * size > deck:
        raise RulesError(
            mistakes.TOO_MANY_DEALT(count=count, size=size, needed=count * size, deck=deck)
        )
    has_no_waste = not rules.has_waste
    for name, is_unmet, need in [
        ("refill_size", rules.refill_size > 1 and not rules.refills_itself, mistakes.NEEDS_REFILL),
        ("kings_in_suit", rules.kings_in_suit and not rules.king_foundations, mistakes.NEEDS_KINGS),
        ("passes", rules.passes > 1 and has_no_waste, mistakes.NEEDS_WASTE),
        ("deals", rules.deals > 1 and has_no_waste, mistakes.NEEDS_WASTE),
        ("spaces", rules.spaces == "waste_first" and has_no_waste, mistakes.NEEDS_WASTE),
    ]:
        if is_unmet:
            value = getattr(rules, name)
            in_words = need(setting=mistakes.THE_RULE(rule=in_brief(name, value)))
            raise RulesError(need(setting=f"{name}={value}"), in_words=in_words)
