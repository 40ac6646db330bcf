"""Cards and their notation."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NoReturn

from ..text import Message, mistakes, words
from .errors import NotationError, located
from .validation import bounded_list, quoted, split_words, visible

RANKS = "A23456789TJQK"
SUITS = "CDHS"
SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))

Color = Literal["red", "black"]
Cards = str | Iterable[str]

_MAX_LISTED = 1000
# W and D are the Polish jack and queen.
_RANK_SPELLINGS = {**{rank: rank for rank in RANKS}, "10": "T", "W": "J", "D": "Q"}
_SUIT_SPELLINGS = dict(zip("CDHS♣♦♥♠♧♢♡♤", SUITS * 3, strict=True))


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


class Card(Notation):
    """A card, equal to its notation: `Card("10♥") == "TH"`. The ace has rank 1."""

    rank: int
    suit: str
    color: Color

    def __new__(cls, text: str) -> Card:
        if isinstance(text, str):
            if text in _CARDS:
                return _CARDS[text]
            typed = visible(text).upper()
            rank, suit = _RANK_SPELLINGS.get(typed[:-1].strip()), _SUIT_SPELLINGS.get(typed[-1:])
            if rank and suit:
                return _CARDS[rank + suit]
        raise NotationError(mistakes.NOT_A_CARD(value=quoted(text)))

    @staticmethod
    def parse(text: str) -> Card:
        return Card(text)

    def text(self, lang: str | None = None) -> str:
        """The card as it is printed: "10♥"."""
        return words.RANK_SIGNS[self.rank - 1].text(lang) + SUIT_SIGNS[self.suit]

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


def read_cards(cards: Cards) -> tuple[Card, ...]:
    """Cards from a list, or from one string."""
    listed = bounded_list(split_words(cards) if isinstance(cards, str) else cards, _MAX_LISTED)
    read = []
    for number, text in enumerate(listed, 1):
        with located(mistakes.CARD_NUMBER(number=number)):
            read.append(Card(text))
    return tuple(read)
