"""Positions as people write them, in text or as lists of cards, and whether they can exist.

The text has one `label: content` line for each place. Piles, foundations and the waste run from
bottom to top, and the stock from its next card. Brackets enclose the cards that the player does
not know.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from numbers import Integral
from typing import Any, NamedTuple

from ..text import Localized, Series, mistakes, words
from .cards import Card, Cards, read_cards
from .deck import check_deck, unnamed_cards
from .errors import NotationError, located
from .movegen import foundation_suit, foundation_takes
from .rules import Rules, preset_of, settings_of
from .stacks import (
    FOUNDATIONS,
    STOCK,
    WASTE,
    AnyPlacement,
    Seen,
    Stacks,
    first_sight,
    pile_number,
    piles_of,
    stack_name,
)
from .validation import (
    bounded_list,
    bounded_text,
    digits_as_int,
    folded,
    quoted,
    split_words,
    suggestion,
    visible,
    whole_number,
)
from .variants import variant

UNKNOWN_CARD = "??"
_SETTINGS = ("rules", "name", "passes_left", "deals_left")
_MAX_LISTED = 100


class Parsed(NamedTuple):
    rules: Rules
    stacks: Stacks
    passes_left: int
    deals_left: int
    seen: Seen


class _Line(NamedTuple):
    place: Localized
    content: str


def write(table: AnyPlacement, seen: Seen) -> str:
    rules = table.rules
    lines = [f"rules: {settings_of(rules)}"]
    if preset_of(rules) is None:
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
                cards, known = _read_bracketed(line.content)
                stacks[stack], seen[stack] = cards[::order], known[::order]
            elif name in left:
                left[name] = rounds_left(digits_as_int(visible(line.content)), name, left[name] + 1)
            elif name not in _SETTINGS:
                hint = suggestion(name, [*labels, *_SETTINGS])
                raise NotationError(mistakes.UNKNOWN_LABEL(value=quoted(name), suggestion=hint))
    check_stacks(rules, tuple(stacks), tuple(seen))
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


def _read_bracketed(content: str) -> tuple[tuple[Card, ...], tuple[Card | None, ...]]:
    brackets = "".join(re.findall(r"[\[\]]", content))
    if brackets != "[]" * (len(brackets) // 2):
        raise NotationError(mistakes.UNBALANCED_BRACKETS)
    # Cut at the brackets, every second run is an unknown one.
    runs = [split_words(run) for run in re.split(r"[\[\]]", content)]
    cards = read_cards(word for run in runs for word in run)
    known = [number % 2 == 0 for number, run in enumerate(runs) for _ in run]
    return cards, tuple(card if shown else None for card, shown in zip(cards, known, strict=True))


def arrange(
    rules: Rules,
    piles: Iterable[Cards],
    waste: Cards,
    foundations: Iterable[Cards | int],
    stock: Cards,
) -> Stacks:
    """The stacks as named, with every card not named at the bottom of the stock."""
    given = [
        stock,
        waste,
        *_padded(foundations, "foundations", len(FOUNDATIONS)),
        *_padded(piles, "piles", rules.pile_count),
    ]
    stacks = [_read_stack(rules, stack, cards) for stack, cards in enumerate(given)]
    rest = unnamed_cards(rules, (card for cards in stacks for card in cards))
    stacks[STOCK] = (*stacks[STOCK], *rest)[::-1]
    return tuple(stacks)


def check_stacks(rules: Rules, stacks: Stacks, seen: Seen) -> None:
    """Refuse stacks that these rules could not have left."""
    check_deck(rules, [(_in(stack), card) for stack, cards in enumerate(stacks) for card in cards])
    if stacks[WASTE] and not rules.has_waste:
        raise NotationError(mistakes.WASTE_NOT_ALLOWED)
    for stack in FOUNDATIONS:
        with located(_in(stack)):
            _check_foundation(rules, stack, stacks[stack])
    for pile in piles_of(rules):
        if not stacks[pile] and rules.refills_itself and (stacks[STOCK] or stacks[WASTE]):
            raise NotationError(mistakes.UNFILLED_SPACE(number=pile_number(pile)))
    for stack, shown in enumerate(first_sight(rules, stacks)):
        for card, known in zip(shown, seen[stack], strict=True):
            if card and not known:
                reason = mistakes.FACE_UP_UNKNOWN(card=card)
                raise NotationError(mistakes.AT(place=_in(stack), reason=reason))


def rounds_left(value: object, name: str, allowed: int) -> int:
    """A checked `passes_left` or `deals_left`; `None` means that none has been used."""
    if value is None:
        return allowed - 1
    return whole_number(value, name, 0, allowed - 1, error=NotationError)


def _check_foundation(rules: Rules, stack: int, cards: Sequence[Card]) -> None:
    for size, card in enumerate(cards):
        takes = foundation_takes(rules, stack, size)
        if not takes:
            raise NotationError(mistakes.OVERFULL_FOUNDATION(count=rules.ranks))
        if card not in takes:
            fitting = Series(takes, words.OR)
            raise NotationError(
                mistakes.IMPOSSIBLE_FOUNDATION(card=card, number=size + 1, cards=fitting)
            )


def _padded(stacks: object, name: str, count: int) -> list[Any]:
    listed = [] if isinstance(stacks, str) else bounded_list(stacks, _MAX_LISTED)
    if isinstance(stacks, str) or len(listed) > count:
        value = len(listed) or quoted(stacks)
        raise NotationError(mistakes.TOO_MANY_STACKS(name=name, limit=count, value=value))
    return listed + [()] * (count - len(listed))


def _read_stack(rules: Rules, stack: int, cards: Any) -> tuple[Card, ...]:
    with located(_in(stack)):
        if stack not in FOUNDATIONS or not isinstance(cards, Integral):
            return read_cards(cards)
        size = whole_number(cards, "size", 0, rules.ranks, error=NotationError)
    fitting = (card for held in range(size) for card in foundation_takes(rules, stack, held))
    return tuple(card for card in fitting if card.suit == foundation_suit(stack))


def _in(stack: int) -> Localized:
    return mistakes.IN_PLACE(place=stack_name(stack))
