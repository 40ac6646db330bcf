"""A deck as people save it: a plain list of cards, or a table with other rows and columns too."""

from __future__ import annotations

import csv
from collections.abc import Sequence
from contextlib import suppress

from ..text import Series, mistakes
from .cards import Card, Cards, cards_text, read_cards
from .deck import check_deck
from .errors import NotationError, located
from .rules import Rules
from .spelling import MAX_CARDS_LISTED, is_rank, is_suit, is_suit_first
from .validation import quoted, visible

_DELIMITERS = "\t;|,"
_LONGEST_TABLE = 200_000  # Characters.
_MOST_QUOTED = 3

Row = Sequence[str]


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
    """The cards, row by row, and the lines around them. `None` if no column holds cards."""
    lines = visible(text).splitlines()
    if len(text) > _LONGEST_TABLE or not 1 < len(lines) <= MAX_CARDS_LISTED:
        return None
    delimiter = max(_DELIMITERS, key=lambda each: sum(each in line for line in lines))
    try:
        rows = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return None
    suit_first = is_suit_first(text)
    cells = _card_cells(rows, suit_first, deck_size)
    filled = [at for at, row in enumerate(cells) if any(_cards_in(it, suit_first) for it in row)]
    if not filled:
        return None
    cards: list[Card] = []
    for at in range(filled[0], filled[-1] + 1):
        with located(mistakes.ROW(number=at + 1)):
            for cell in cells[at]:
                cards += read_cards(cell, suit_first, first=len(cards) + 1)
    around = [*cells[: filled[0]], *cells[filled[-1] + 1 :]]
    return tuple(cards), [cell.strip() for row in around for cell in row if cell.strip()]


def _card_cells(rows: Sequence[Row], suit_first: bool, deck_size: int) -> list[Row]:
    """Each row's cells in the columns of cards or, failing those, its rank and suit as one cell."""
    width = max(map(len, rows))
    columns = [[row[at] if at < len(row) else "" for row in rows] for at in range(width)]

    def fullest(counts: list[int]) -> list[Row]:
        """A note may look like a card now and then, but not in half of the rows."""
        return [it for it, n in zip(columns, counts, strict=True) if n and 2 * n >= max(counts)]

    read = [[_cards_in(cell, suit_first) for cell in column] for column in columns]
    ranks, suits = (fullest([sum(map(test, it)) for it in columns]) for test in (is_rank, is_suit))
    totals = [sum(map(len, column)) for column in read]
    if 2 * sum(totals) < deck_size and ranks and suits:
        if len(ranks) > 1 or len(suits) > 1:
            raise NotationError(mistakes.WHICH_COLUMNS)
        return [[f"{rank} {suit}"] for rank, suit in zip(ranks[0], suits[0], strict=True)]
    # Columns that each spell out the same whole deck, such as "QS" and "Q♠", count once.
    decks = {tuple(card for cell in column for card in cell) for column in read if any(column)}
    is_repeated = len(decks) == 1 and max(totals) == deck_size
    chosen = fullest([sum(map(bool, column)) for column in read])
    return [*zip(*chosen[: 1 if is_repeated else None], strict=True)]


def _cards_in(cell: str, suit_first: bool) -> tuple[Card, ...]:
    with suppress(NotationError):
        return read_cards(cell, suit_first)
    return ()
