"""Cards as people and other programs write them, turned into our notation."""

from __future__ import annotations

import html
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ..text import Message, Series, mistakes, words
from .errors import NotationError
from .validation import folded, quoted, visible

RANKS = "A23456789TJQK"
SUITS = "CDHS"
SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))
MAX_CARDS_LISTED = 1000

_RANKS = {
    folded(spelling): rank
    for rank, sign, name in zip(RANKS, words.RANK_SIGNS, words.RANK_NAMES, strict=True)
    for spelling in (rank, sign.en, sign.pl, name.en, name.pl)
} | {"deuce": "2", "knave": "J", "jopek": "J", "krolowa": "Q"}
_SUITS = {
    folded(spelling): suit
    for suit, name in words.SUIT_NAMES.items()
    for spelling in (suit, SUIT_SIGNS[suit], name.en, name.en.removesuffix("s"), name.pl)
} | {
    f"{name.pl.removesuffix('o')}{ending}": suit  # As in "dama pikowa".
    for suit, name in words.SUIT_NAMES.items()
    for ending in ("owa", "owy")
}
_SUITS |= {"serce": "H", "dzwonek": "D", "wino": "S", folded("żołądź"): "C"}
# Polish initials, which only ever follow the rank.
_POLISH_SUITS = {"p": "S", "t": "C", "k": "HD"}
_FILLERS = {"of", "the", "and", "i", "card", "cards", "deck", "rank", "value", "suit"}
_FILLERS |= {"karta", "karty", "talia", "figura", "wartosc", "kolor", "lp", "nr"}

_SIGNS = str.maketrans(
    dict(zip("♧♢♡♤❤💎", "♣♦♥♠♥♦", strict=True)) | {"🔟": "10", "\N{COMBINING ENCLOSING KEYCAP}": ""}
)
# Besides separators: the quotes and brackets of code, and the bullets and emphasis of chats.
_WORD = re.compile(r"""[^\s,;:.|/_'"`*•()\[\]{}<>\-\u2010-\u201f]+""")
_RUN = re.compile(r"(?:10|[2-9atjqkwd])[cdhs♣♦♥♠]|[♣♦♥♠](?:10|[2-9atjqkwd])", re.IGNORECASE)
_PICTURE = re.compile("[\U0001f0a1-\U0001f0de]")
# Not "#1", which may number a card, nor the "&#" of an HTML entity.
COMMENT = re.compile(r"(?<![^\s,;])#(?![0-9]).*")
# A chat's code fences, and the line by which Excel names its separator.
_NO_CARDS = re.compile(r"```\w*|sep=.")
_LINE_NUMBER = re.compile(r"\s*\"?([0-9]{1,4})\"?[.):,;\s]+(?=\S)")
_LONGEST_SPELLING = 30
_MOST_WORDS = 4 * MAX_CARDS_LISTED


class _Word(NamedTuple):
    typed: str
    plain: str


def spelled_cards(text: str, suit_first: bool = False) -> Iterator[str]:
    """Each card of the text in turn, until one cannot be read.

    `suit_first` tells that cards are written that way elsewhere in the same board or table.
    """
    found = _words(text)
    has_suit_first = suit_first or _has_suit_first([word.plain for word in found])
    at = 0
    while at < len(found):
        word, following = found[at], found[at + 1 : at + 2]
        # "as" is a whole card, unless it is the Polish ace and a suit follows.
        if pair := following and _card(word.plain, following[0].plain, has_suit_first):
            at += 2
            yield pair
        elif card := _whole(word.plain, has_suit_first):
            at += 1
            yield card
        else:
            raise NotationError(_why_not(word, *following))


def is_suit_first(text: str) -> bool:
    """Whether some card of a whole board or table clearly begins with its suit's letter."""
    found = islice(_WORD.finditer(COMMENT.sub("", text)), _MOST_WORDS)
    return _has_suit_first(
        [word[0][:_LONGEST_SPELLING].lower() for word in found if len(word[0]) > 1]
    )


def is_rank(word: str) -> bool:
    return folded(word[:_LONGEST_SPELLING]) in _RANKS


def is_suit(word: str) -> bool:
    return folded(word[:_LONGEST_SPELLING].translate(_SIGNS)) in _SUITS


def _words(text: str) -> list[_Word]:
    lines = [COMMENT.sub("", line) for line in visible(text).splitlines()]
    lines = [line for line in lines if _WORD.search(line) and not _NO_CARDS.fullmatch(line)]
    text = html.unescape(_without_line_numbers(lines)).translate(_SIGNS)
    text = _PICTURE.sub(_picture_in_words, text, _MOST_WORDS)
    parts = (part for word in _WORD.finditer(text) for part in _apart(word[0]))
    typed = list(islice(parts, _MOST_WORDS + 1))
    if len(typed) > _MOST_WORDS:
        raise NotationError(mistakes.TOO_MANY_ITEMS(limit=MAX_CARDS_LISTED))
    found = [_Word(each, folded(each[:_LONGEST_SPELLING])) for each in typed]
    return [word for word in found if word.plain not in _FILLERS] or found


def _without_line_numbers(lines: Sequence[str]) -> str:
    """Remove the numbers of a numbered list, or a spreadsheet's index column."""
    for skipped in (0, 1):
        matches = [_LINE_NUMBER.match(line) for line in lines[skipped : MAX_CARDS_LISTED + 2]]
        numbers = [int(match[1]) if match else None for match in matches]
        if len(numbers) > 1 and numbers in ([*range(len(numbers))], [*range(1, len(numbers) + 1)]):
            rest = (_LINE_NUMBER.sub("", line, 1) for line in lines[skipped:])
            return "\n".join([*lines[:skipped], *rest])
    return "\n".join(lines)


def _picture_in_words(picture: re.Match[str]) -> str:
    return f" {unicodedata.name(picture[0], picture[0]).removeprefix('PLAYING ')} "


def _apart(word: str) -> Sequence[str]:
    """Split a run such as "6♥7♥" into its cards. Any other word stays whole."""
    cards = _RUN.findall(word[: 3 * MAX_CARDS_LISTED])
    return cards if "".join(cards) == word else [word]


def _card(one: str, other: str, has_suit_first: bool) -> str | None:
    found = _readings(one, other, has_suit_first)
    return found[0] if len(found) == 1 else None


def _readings(one: str, other: str, has_suit_first: bool = False) -> list[str]:
    """The cards that a rank and a suit may mean, in either order. Our own order comes first."""
    if one in _RANKS and other in _SUITS:
        return [_RANKS[one] + _SUITS[other]]
    reversed_ = [_RANKS[other] + _SUITS[one]] if one in _SUITS and other in _RANKS else []
    polish = [_RANKS[one] + suit for suit in _POLISH_SUITS.get(other, "") if one in _RANKS]
    return reversed_ if has_suit_first and reversed_ else reversed_ + polish


def _whole(word: str, has_suit_first: bool) -> str | None:
    halves = ((word[:at], word[at:].removeprefix("of")) for at in range(1, len(word)))
    return next(filter(None, (_card(*each, has_suit_first) for each in halves)), None)


def _has_suit_first(plain: Sequence[str]) -> bool:
    """Whether any card clearly begins with its suit's letter. Only then is "DT" the 10♦."""
    pairs = map("".join, zip(plain[::2], plain[1::2], strict=False))
    return any(card[:1] in ("c", "h", "s") and card[1:] in _RANKS for card in (*plain, *pairs))


def _why_not(word: _Word, following: _Word | None = None) -> Message:
    typed, halves = word.typed, (word.plain[:-1], word.plain[-1:])
    if following and word.plain in _RANKS:
        typed, halves = f"{typed} {following.typed}", (word.plain, following.plain)
    if cards := [card[0].replace("T", "10") + SUIT_SIGNS[card[1]] for card in _readings(*halves)]:
        return mistakes.AMBIGUOUS_CARD(value=quoted(typed), cards=Series(cards, words.OR))
    if re.fullmatch(r"\D?(?:0|1|1[1-4])\D*", word.plain):
        return mistakes.NUMBERED_RANK(value=quoted(typed))
    return mistakes.NOT_A_CARD(value=quoted(typed))
