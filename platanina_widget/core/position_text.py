"""The text form of a position: one `label: content` line for each place.

Piles, foundations and the waste run from bottom to top, and the stock from its next card.
Brackets enclose the cards that the player does not know.
"""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from ..text import Localized, mistakes
from .arrangement import check_table, rounds_left
from .cards import Card, read_cards
from .errors import NotationError, located
from .knowledge import Seen, Stacks
from .reading import advice, bounded_text, digits_as_int, folded, quoted, split_words, visible
from .rules import Rules, label, preset_of
from .stacks import FOUNDATIONS, STOCK, WASTE, pile_number, piles_of
from .table import AnyTable
from .variants import variant

UNKNOWN_CARD = "??"

_SETTINGS = ("rules", "name", "passes_left", "deals_left")


class Parsed(NamedTuple):
    rules: Rules
    stacks: Stacks
    passes_left: int
    deals_left: int
    seen: Seen


class _Line(NamedTuple):
    place: Localized
    content: str


def write(table: AnyTable, seen: Seen) -> str:
    rules = table.rules
    preset = preset_of(rules)
    lines = [f"rules: {label(rules, preset or 'platanina')}"]
    if preset is None:
        lines.append(f"name: {json.dumps(rules.name)}")
    for name, stack in _labels(rules).items():
        order = -1 if stack == STOCK else 1
        lines.append(f"{name}: {_written(table.stacks[stack][::order], seen[stack][::order])}")
    lines += [f"passes left: {table.passes_left}", f"deals left: {table.deals_left}"]
    return "\n".join(line.rstrip() for line in lines)


def parse(text: str) -> Parsed:
    lines = _split(text)
    rules = _read_rules(lines)
    labels = _labels(rules)
    stacks: list[tuple[Card, ...]] = [()] * len(labels)
    seen: list[tuple[Card | None, ...]] = [()] * len(labels)
    left = {"passes_left": rules.passes - 1, "deals_left": rules.deals - 1}
    for name, line in lines.items():
        with located(line.place):
            if name in labels:
                stack = labels[name]
                order = -1 if stack == STOCK else 1
                cards, known = _read_cards(line.content)
                stacks[stack], seen[stack] = cards[::order], known[::order]
            elif name in left:
                left[name] = rounds_left(digits_as_int(visible(line.content)), name, left[name] + 1)
            elif name not in _SETTINGS:
                hint = advice(name, [*labels, *_SETTINGS])
                raise NotationError(mistakes.UNKNOWN_LABEL(value=quoted(name), advice=hint))
    check_table(rules, tuple(stacks), tuple(seen))
    return Parsed(rules, tuple(stacks), left["passes_left"], left["deals_left"], tuple(seen))


def _labels(rules: Rules) -> dict[str, int]:
    return {
        **{f"t{pile_number(pile)}": pile for pile in piles_of(rules)},
        **{f"f{number}": stack for number, stack in enumerate(FOUNDATIONS, 1)},
        "waste": WASTE,
        "stock": STOCK,
    }


def _written(cards: Sequence[Card | None], seen: Sequence[Card | None]) -> str:
    runs = []
    for known, pairs in groupby(zip(cards, seen, strict=True), lambda pair: pair[0] == pair[1]):
        run = " ".join(card or UNKNOWN_CARD for card, _ in pairs)
        runs.append(run if known else f"[{run}]")
    return " ".join(runs)


def _split(text: str) -> dict[str, _Line]:
    """The lines by label. One with no label continues the line before, as after word wrap."""
    lines: dict[str, _Line] = {}
    name = None
    for number, line in enumerate(bounded_text(text).splitlines(), 1):
        place = mistakes.LINE(number=number)
        if not visible(line) or visible(line).startswith(("#", "```")):
            continue
        typed, colon, content = line.partition(":")
        with located(place):
            if colon:
                name = folded(typed)
                if name in lines:
                    raise NotationError(mistakes.REPEATED_LABEL(value=quoted(name)))
                lines[name] = _Line(place, content.strip())
            elif name is None:
                raise NotationError(mistakes.NOT_A_POSITION_LINE(value=quoted(line)))
            else:
                lines[name] = _Line(lines[name].place, f"{lines[name].content} {line.strip()}")
    return lines


def _read_rules(lines: dict[str, _Line]) -> Rules:
    if "rules" not in lines:
        raise NotationError(mistakes.NO_RULES_LINE)
    with located(lines["rules"].place):
        rules = variant(lines["rules"].content)
    return variant(rules, name=_unquoted(lines["name"].content)) if "name" in lines else rules


def _unquoted(name: str) -> str:
    try:
        return str(json.loads(name)) if name.startswith('"') else name
    except json.JSONDecodeError:
        return name


def _read_cards(content: str) -> tuple[tuple[Card, ...], tuple[Card | None, ...]]:
    brackets = "".join(re.findall(r"[\[\]]", content))
    if brackets != "[]" * (len(brackets) // 2):
        raise NotationError(mistakes.UNBALANCED_BRACKETS)
    # Cut at the brackets, every second run is an unknown one.
    runs = [split_words(run) for run in re.split(r"[\[\]]", content)]
    cards = read_cards(word for run in runs for word in run)
    known = [number % 2 == 0 for number, run in enumerate(runs) for _ in run]
    return cards, tuple(card if shown else None for card, shown in zip(cards, known, strict=True))
