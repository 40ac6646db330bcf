"""Cards and their notation."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import IO, Any, Literal, NoReturn, cast

from ..text import Message, mistakes, words
from .errors import NotationError, located
from .files import text_of
from .spelling import MAX_CARDS_LISTED, spelled_cards
from .spelling import RANKS as RANKS
from .spelling import SUIT_SIGNS as SUIT_SIGNS
from .spelling import SUITS as SUITS
from .validation import bounded_list, quoted, require_length

Color = Literal["red", "black"]
Cards = str | Iterable[str] | IO[bytes]

_BLANKS = ("nan", "<NA>", "None")


class Notation(str):
    """A value that is its own text, and cannot be changed."""

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(name)

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(name)

    def __reduce__(self) -> tuple[type[Notation], tuple[str]]:
        return type(self), (str(self),)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text(str(self))


class Card(Notation):
    """A card, equal to its notation: `Card("10♥") == "TH"`. The ace has rank 1."""

    rank: int
    suit: str
    color: Color

    def __new__(cls, text: str) -> Card:
        if isinstance(text, str):
            if text in _CARDS:
                return _CARDS[text]
            if len(cards := list(islice(spelled_cards(text), 2))) == 1:
                return _CARDS[cards[0]]
        raise NotationError(mistakes.NOT_A_CARD(value=quoted(text)))

    def text(self, lang: str | None = None) -> str:
        """The card as it is printed: "10♥"."""
        return words.RANK_SIGNS[self.rank - 1].text(lang) + SUIT_SIGNS[self.suit]

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        """A cell shows the card as it is printed, alone or in a list."""
        printer.text(self.text())

    # As plain strings, the ten would sort above the king.
    def __lt__(self, other: str) -> bool:
        return _ORDER[self] < _ORDER[Card(other)]

    def __le__(self, other: str) -> bool:
        return _ORDER[self] <= _ORDER[Card(other)]

    def __gt__(self, other: str) -> bool:
        return _ORDER[self] > _ORDER[Card(other)]

    def __ge__(self, other: str) -> bool:
        return _ORDER[self] >= _ORDER[Card(other)]


def color_of(suit: str) -> Color:
    return "red" if suit in "DH" else "black"


def _new_card(rank: int, suit: str) -> Card:
    card = str.__new__(Card, RANKS[rank - 1] + suit)
    vars(card).update(rank=rank, suit=suit, color=color_of(suit))
    return card


ALL_CARDS = tuple(_new_card(rank, suit) for rank in range(1, 14) for suit in SUITS)
_CARDS = {str(card): card for card in ALL_CARDS}
_ORDER = {card: order for order, card in enumerate(ALL_CARDS)}


def card_of(rank: int, suit: str) -> Card:
    return _CARDS[RANKS[rank - 1] + suit]


def spoken(card: Card) -> Message:
    """The card in words, for a screen reader: "ten of hearts"."""
    return words.CARD_NAME(rank=words.RANK_NAMES[card.rank - 1], suit=words.SUIT_NAMES[card.suit])


def cards_text(cards: Cards) -> str:
    """One string, an open file, or a list of strings or of a spreadsheet's rows, as one text."""
    if isinstance(cards, str) or hasattr(cards, "read"):
        return text_of(cards)
    if getattr(getattr(cards, "index", None), "name", None):
        cards = cast(Any, cards).reset_index()  # A pandas index that has a name was a column.
    # A pandas table would give the names of its columns.
    rows = cards.itertuples(index=False) if hasattr(cards, "itertuples") else cards
    items = bounded_list(rows, MAX_CARDS_LISTED)
    lines, length = [], 0
    for number, item in enumerate(items, 1):
        lines.append(_as_line(item, number))
        length += len(lines[-1])
        require_length(length)
    return "\n".join(lines)


def read_cards(cards: Cards, suit_first: bool = False, first: int = 1) -> tuple[Card, ...]:
    """An error names the card by its number, counting from `first`."""
    text = cards_text(cards)
    read: list[Card] = []
    try:
        read.extend(_CARDS[card] for card in spelled_cards(text, suit_first))
    except NotationError:
        with located(mistakes.CARD_NUMBER(number=first + len(read))):
            raise
    return tuple(read)


def _as_line(item: object, number: int) -> str:
    row = [*item.values()] if isinstance(item, dict) else item
    cells = row if isinstance(row, list | tuple) else [row]
    # pandas and csv fill a short row with NaN or None, but None alone stands for an unknown card.
    if item is not None:
        cells = ["" if not isinstance(it, str) and str(it) in _BLANKS else it for it in cells]
    if not any(isinstance(cell, str) for cell in cells) and cells:
        reason = mistakes.NOT_A_CARD(value=quoted(item))
        raise NotationError(mistakes.AT(place=mistakes.CARD_NUMBER(number=number), reason=reason))
    require_length(sum(len(cell) for cell in cells if isinstance(cell, str)))
    return "\t".join(map(str, cells))
