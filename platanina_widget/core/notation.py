"""A position as text: our own form, and the boards of PySolFC and fc-solve.

Ours has one `label: content` line for each place. Piles, foundations and the waste run from
bottom to top, and the stock from its next card. Brackets enclose the cards that the player does
not know. Theirs has a line with no label for each pile, and says nothing of what is known.
"""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from itertools import groupby, islice
from typing import NamedTuple

from ..text import Localized, mistakes
from .arrangement import check_stacks, rounds_left
from .cards import RANKS, Card, read_cards
from .errors import NotationError, located
from .movegen import foundation_suit
from .rules import Rules, preset_of, settings_of
from .spelling import COMMENT, MAX_CARDS_LISTED, is_suit_first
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
)
from .validation import (
    bounded_text,
    digits_as_int,
    folded,
    quoted,
    split_words,
    suggestion,
    visible,
)
from .variants import variant

UNKNOWN_CARD = "??"

_SETTINGS = ("rules", "name", "passes_left", "deals_left")
# Only our own `stock:` says which of its cards are known.
_OTHER_STOCKS = ("talon", "talia")
_OTHER_NAMES = {"founds": "foundations", "fc": "freecells", folded("odkładka"): "waste"}
_LABELLED = re.compile(r"([^:]*):(.*)|\s*([0-9]+)[.)]\s(.*)")
_NUMBERED_PLACE = re.compile(r"(?:pile|kupka|(foundation|podstawowa)|)_?([0-9]+)")
_MOST_LINES = 500


class Parsed(NamedTuple):
    rules: Rules
    stacks: Stacks
    passes_left: int
    deals_left: int
    seen: Seen


class _TextLine(NamedTuple):
    number: int
    label: str | None
    content: str
    is_foreign_stock: bool = False

    @property
    def place(self) -> Localized:
        return mistakes.LINE(number=self.number)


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


def parse(text: str, given: Rules | None = None) -> Parsed:
    written = _split(text)
    is_board = not any(re.fullmatch(r"t\d+", line.label or "") for line in written)
    piles = [line for line in written if is_board and not line.label]
    lines = _by_label([line for line in written if line not in piles])
    rules = _read_rules(lines, given)
    labels = _labels(rules)
    if piles:
        lines = _labelled_board(rules, lines, _with_empty_piles(rules, text, written, piles))
    elif unlabelled := [line for line in written if not line.label]:
        _require_every_pile(rules, lines, unlabelled[0])
    stacks: list[tuple[Card, ...]] = [()] * len(labels)
    seen: list[tuple[Card | None, ...]] = [()] * len(labels)
    left = {"passes_left": rules.passes - 1, "deals_left": rules.deals - 1}
    suit_first = any(is_suit_first(lines[name].content) for name in lines.keys() & labels)
    for name, line in lines.items():
        with located(line.place):
            if name in labels:
                stack = labels[name]
                order = -1 if stack == STOCK else 1
                cards, known = _read_bracketed(line.content, suit_first)
                stacks[stack], seen[stack] = cards[::order], known[::order]
            elif name in left:
                left[name] = rounds_left(digits_as_int(visible(line.content)), name, left[name] + 1)
            elif name not in _SETTINGS:
                hint = suggestion(name, [*labels, *_SETTINGS])
                raise NotationError(mistakes.UNKNOWN_LABEL(value=quoted(name), suggestion=hint))
    if piles:
        seen = list(first_sight(rules, tuple(stacks)))
    elif any(line.is_foreign_stock for line in written):
        seen[STOCK] = first_sight(rules, tuple(stacks))[STOCK]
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


def _split(text: str) -> list[_TextLine]:
    numbered = (
        (number, line)
        for number, line in enumerate(bounded_text(text).splitlines(), 1)
        if (shown := visible(line)) and not shown.startswith(("#", "```"))
    )
    lines = [_read_line(*each) for each in islice(numbered, _MOST_LINES + 1)]
    if len(lines) > _MOST_LINES:
        raise NotationError(mistakes.TOO_MANY_LINES(limit=_MOST_LINES))
    return lines


def _read_line(number: int, line: str) -> _TextLine:
    # A name is the user's own text, and may hold a "#".
    line = line if folded(line[:60]).startswith("name") else COMMENT.sub("", line)
    match = _LABELLED.fullmatch(line)
    if match is None:
        return _TextLine(number, None, line.strip())
    typed, content = match.group(3, 4) if match[3] else match.group(1, 2)
    label = folded(typed[:60])
    if label in _OTHER_STOCKS:
        return _TextLine(number, "stock", content.strip(), is_foreign_stock=True)
    if numbered := _NUMBERED_PLACE.fullmatch(label):
        label = f"{'f' if numbered[1] else 't'}{numbered[2]}"
    return _TextLine(number, _OTHER_NAMES.get(label, label), content.strip())


def _by_label(written: Sequence[_TextLine]) -> dict[str, _TextLine]:
    """A line with no label continues the one before, as after word wrap."""
    lines: dict[str, _TextLine] = {}
    for line in written:
        with located(line.place):
            if line.label in lines:
                raise NotationError(mistakes.REPEATED_LABEL(value=quoted(line.label)))
            if line.label:
                lines[line.label] = line
            elif lines and line.label is None:
                label, last = lines.popitem()
                lines[label] = last._replace(content=f"{last.content} {line.content}")
            else:
                raise NotationError(mistakes.PILE_OR_WRAPPED)
    return lines


def _require_every_pile(rules: Rules, lines: dict[str, _TextLine], unlabelled: _TextLine) -> None:
    if any(f"t{pile_number(pile)}" not in lines for pile in piles_of(rules)):
        raise NotationError(mistakes.AT(place=unlabelled.place, reason=mistakes.PILE_OR_WRAPPED))


def _with_empty_piles(
    rules: Rules, text: str, written: Sequence[_TextLine], piles: Sequence[_TextLine]
) -> Sequence[_TextLine]:
    """PySolFC writes an empty pile as a blank line.

    Blank lines count as piles only if that gives the number of piles that the rules ask for.
    """
    start = max((line.number for line in written if line.number < piles[0].number), default=0)
    after = islice(enumerate(text.splitlines(), 1), start, start + _MOST_LINES)
    blanks = [_TextLine(number, "", "") for number, line in after if not visible(line)]
    missing = rules.pile_count - len(piles)
    if not sum(blank.number < piles[-1].number for blank in blanks) <= missing <= len(blanks):
        return piles
    return sorted([*piles, *blanks[:missing]])


def _labelled_board(
    rules: Rules, lines: dict[str, _TextLine], piles: Sequence[_TextLine]
) -> dict[str, _TextLine]:
    """Rewrite another program's board with our labels."""
    if len(piles) != rules.pile_count:
        raise NotationError(mistakes.PILE_LINES(found=len(piles), count=rules.pile_count))
    board = {
        name: line
        for name, line in lines.items()
        if name != "freecells" or line.content.strip("- ")
    }
    if tops := board.pop("foundations", None):
        with located(tops.place):
            board = _foundation_lines(rules, tops) | board
    return board | {f"t{number}": line for number, line in enumerate(piles, 1)}


def _foundation_lines(rules: Rules, tops: _TextLine) -> dict[str, _TextLine]:
    """Build the foundations from their top ranks, as in "H-A C-0".

    That is enough only for foundations that go up in suit from the ace.
    """
    is_plain = rules.foundation_build == "same_suit" and not rules.king_foundations
    lines: dict[str, _TextLine] = {}
    for top in split_words(tops.content.upper().replace("10", "T")):
        suit, _, rank = top.partition("-") if "-" in top else (top[-1], "", top[:-1])
        if rank == "0" or top == "-":
            continue
        free = [
            label
            for number, stack in enumerate(FOUNDATIONS, 1)
            if foundation_suit(stack) == suit and (label := f"f{number}") not in lines
        ]
        if not (is_plain and free and rank in set(RANKS)):
            raise NotationError(mistakes.NOT_FOUNDATION_TOPS(value=quoted(top)))
        cards = " ".join(each + suit for each in RANKS[: RANKS.index(rank) + 1])
        lines[free[0]] = tops._replace(content=cards)
    return lines


def _read_rules(lines: dict[str, _TextLine], given: Rules | None) -> Rules:
    if "rules" in lines:
        with located(lines["rules"].place):
            rules = variant(lines["rules"].content)
            if given not in (None, rules):
                raise NotationError(mistakes.OTHER_RULES(written=rules, given=given))
    elif given:
        rules = given
    else:
        raise NotationError(mistakes.NO_RULES_LINE)
    return variant(rules, name=_unquoted(lines["name"].content)) if "name" in lines else rules


def _unquoted(name: str) -> str:
    try:
        return str(json.loads(name)) if name.startswith('"') else name
    except json.JSONDecodeError:
        return name


def _read_bracketed(
    content: str, suit_first: bool
) -> tuple[tuple[Card, ...], tuple[Card | None, ...]]:
    brackets = "".join(re.findall(r"[\[\]]", content))
    if len(brackets) > MAX_CARDS_LISTED:
        raise NotationError(mistakes.TOO_MANY_ITEMS(limit=MAX_CARDS_LISTED))
    if brackets != "[]" * (len(brackets) // 2):
        raise NotationError(mistakes.UNBALANCED_BRACKETS)
    # After splitting at the brackets, every second part holds unknown cards.
    cards = read_cards(content, suit_first)
    runs = re.split(r"[\[\]]", content)
    known = [
        number % 2 == 0 for number, run in enumerate(runs) for _ in read_cards(run, suit_first)
    ]
    return cards, tuple(card if shown else None for card, shown in zip(cards, known, strict=True))
