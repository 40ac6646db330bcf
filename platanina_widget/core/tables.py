"""A deck as people save it: a plain list of cards, or a table with other rows and columns too."""

from __future__ import annotations

import csv
import re
from contextlib import suppress
from itertools import chain, pairwise, product, zip_longest

from ..text import Series, mistakes
from .cards import Card, Cards, cards_text, read_cards
from .deck import check_deck
from .errors import NotationError, located
from .rules import Rules
from .spelling import MAX_CARDS_LISTED, is_rank, is_suit, is_suit_first
from .validation import quoted, visible

_DELIMITERS = "\t;|,"
_LONGEST_TABLE = 200_000  # Characters.
_MOST_COLUMNS = 250
_MOST_QUOTED = 3
_MOST_LABELS = 18  # More different numbers than this are not ranks or piles.
_NUMBER_IN_LIST = re.compile(r"(?<!\S)([0-9]{1,4})[.):] ")

Columns = dict[int, list[str]]
Cell = tuple[int, int]  # A row and a column.


def read_deck(rules: Rules, deck: Cards) -> tuple[Card, ...]:
    """The cards of a whole deck, in order.

    Only a whole deck may come with other text, because a card skipped by mistake is then noticed.
    """
    text, passed_over = cards_text(deck), list[str]()
    try:
        cards = read_cards(text)
    except NotationError:
        if not (found := _read_table(text, rules.deck_size)):
            raise
        cards, passed_over = found
    try:
        check_deck(
            rules, [(mistakes.CARD_NUMBER(number=n), card) for n, card in enumerate(cards, 1)]
        )
    except NotationError as error:
        if not passed_over:
            raise
        rows = Series([*map(quoted, passed_over[:_MOST_QUOTED])])
        raise NotationError(mistakes.PASSED_OVER(reason=error.message, rows=rows)) from None
    return cards


def _read_table(text: str, deck_size: int) -> tuple[tuple[Card, ...], list[str]] | None:
    """The cards, in order, and the lines around them. `None` if no column holds cards."""
    # Excel may write thousands of empty columns.
    lines = [line.rstrip(",;\t ") for line in visible(text).splitlines()]
    if sum(map(len, lines)) > _LONGEST_TABLE or not 1 < len(lines) <= MAX_CARDS_LISTED:
        return None
    if not set(text) & set(_DELIMITERS):
        lines = [_NUMBER_IN_LIST.sub(r"\t\1\t", line) for line in lines]
    delimiter = max(_DELIMITERS, key=lambda each: sum(each in line for line in lines))
    try:
        rows = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return None
    suit_first = is_suit_first(text)
    if any(len({*map(_number_in, row)}) > _MOST_LABELS + 1 for row in rows):  # It lies sideways.
        rows = [list(column) for column in zip_longest(*rows, fillvalue="")]
    used = sorted({at for row in rows for at, cell in enumerate(row) if cell.strip()})
    if len(used) > _MOST_COLUMNS:
        return None
    columns = {at: [row[at].strip() if at < len(row) else "" for row in rows] for at in used}
    chosen = _card_columns(columns, suit_first, deck_size)
    cells = [*zip(*chosen.values(), strict=True)]
    filled = [at for at, row in enumerate(cells) if any(_cards_in(it, suit_first) for it in row)]
    if not filled:
        return None
    read: dict[Cell, tuple[Card, ...]] = {}
    count = 0
    for row in range(filled[0], filled[-1] + 1):
        with located(mistakes.ROW(number=row + 1)):
            for at, column in chosen.items():
                read[row, at] = read_cards(column[row], suit_first, first=count + 1)
                count += len(read[row, at])
    others = {at: column for at, column in columns.items() if at not in chosen}
    order = _by_numbers([cell for cell in read if read[cell]], others)
    around = [*cells[: filled[0]], *cells[filled[-1] + 1 :]]
    cards = tuple(card for cell in order for card in read[cell])
    # A shuffled table keeps the numbers that its cards had in a new pack, as pandas' index does.
    if _is_sorted(cards) and not _is_sorted(by_rows := tuple(chain(*read.values()))):
        cards = by_rows
    return cards, [cell.strip() for row in around for cell in row if cell.strip()]


def _card_columns(columns: Columns, suit_first: bool, deck_size: int) -> Columns:
    """The columns of cards or, failing those, the ranks and the suits joined into one column."""

    def fullest(counts: dict[int, int]) -> Columns:
        """A note may look like a card now and then, but not in half of the rows."""
        return {at: columns[at] for at, n in counts.items() if n and 2 * n >= max(counts.values())}

    read = {at: [_cards_in(cell, suit_first) for cell in it] for at, it in columns.items()}
    ranks, suits = (
        fullest({at: sum(map(test, it)) for at, it in columns.items()})
        for test in (is_rank, is_suit)
    )
    totals = [sum(map(len, column)) for column in read.values()]
    if 2 * sum(totals) < deck_size and ranks and suits:
        if len(ranks) > 1 or len(suits) > 1:
            raise NotationError(mistakes.WHICH_COLUMNS)
        ((at, rank_column),), (suit_column,) = ranks.items(), suits.values()
        return {at: [f"{rank} {suit}" for rank, suit in zip(rank_column, suit_column, strict=True)]}
    # Columns that each spell out the same whole deck, such as "QS" and "Q♠", count once.
    decks = {tuple(card for cell in it for card in cell) for it in read.values() if any(it)}
    is_repeated = len(decks) == 1 and max(totals) == deck_size
    chosen = fullest({at: sum(map(bool, column)) for at, column in read.items()})
    return dict([*chosen.items()][: 1 if is_repeated else None])


def _by_numbers(cells: list[Cell], others: Columns) -> list[Cell]:
    """The cells of cards in the order of their numbers or, if they have none, row by row.

    A numbering is the first, the second or a later column of numbers on one side of each cell.
    """
    rows = {row for row, _ in cells}
    numbered = [
        at
        for at, column in others.items()
        if 4 * sum(_number_in(column[row]) is not None for row in rows) > len(rows)
    ]
    orders = set()
    for side, distance in product((-1, 1), range(len(numbered))):
        beside = {
            at: sorted((it for it in numbered if side * (it - at) > 0), key=lambda it: side * it)
            for _, at in cells
        }
        if all(len(found) > distance for found in beside.values()):
            places = {(row, at): (row, beside[at][distance]) for row, at in cells}
            numbers = {(row, at): _number_in(others[at][row]) for row, at in places.values()}
            if _is_numbering(numbers):
                orders.add(tuple(sorted(cells, key=lambda it: numbers[places[it]] or 0)))
    if len(orders) > 1:
        raise NotationError(mistakes.WHICH_NUMBERS)
    return list(orders.pop()) if orders else cells


def _is_numbering(numbers: dict[Cell, int | None]) -> bool:
    """False for numbers that mostly repeat, such as ranks or piles. A few repeats are an error."""
    rows_by_number: dict[int | None, list[int]] = {}
    for (row, _), number in numbers.items():
        rows_by_number.setdefault(number, []).append(row + 1)
    if len(rows_by_number) <= _MOST_LABELS + 1 and 4 * len(rows_by_number) < 3 * len(numbers):
        return False
    if unnumbered := rows_by_number.get(None):
        raise NotationError(mistakes.NO_NUMBER(row=unnumbered[0]))
    for number, rows in rows_by_number.items():
        if len(rows) > 1:
            raise NotationError(mistakes.SAME_NUMBER(number=number, one=rows[0], other=rows[1]))
    return True


def _is_sorted(cards: tuple[Card, ...]) -> bool:
    """True if most cards follow one of their rank, or their neighbor in a suit."""
    steps = [(abs(a.rank - b.rank), a.suit == b.suit) for a, b in pairwise(cards)]
    return 4 * sum(ranks == 0 or (ranks == 1 and same) for ranks, same in steps) > 3 * len(steps)


def _number_in(cell: str) -> int | None:
    """Such as "7", "7.", "(7)", "nr 7", or "7.0" as pandas writes it."""
    found = re.fullmatch(r"[^\W\d]*[.#( ]*([0-9]{1,6})(?:[.):]|[.,]0+)?", cell.strip())
    return int(found[1]) if found else None


def _cards_in(cell: str, suit_first: bool) -> tuple[Card, ...]:
    with suppress(NotationError):
        return read_cards(cell, suit_first)
    return ()
