"""Where the cards lie, and which of them the player knows.

Every place on the table is a stack, listed bottom to top, with a fixed number. A card that has
once been face up stays known.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Generic, Literal, NamedTuple, TypeVar

from ..text import Localized, words
from .cards import Card, Cards, read_cards
from .moves import read_moves
from .rules import Rules
from .validation import as_language, require_type

STOCK = 0
WASTE = 1
FOUNDATIONS = range(2, 10)
KING_FOUNDATIONS = FOUNDATIONS[4:]
FIRST_PILE = FOUNDATIONS.stop

FaceUp = Literal["all", "top", "none"]
Stacks = tuple[tuple[Card, ...], ...]
Seen = tuple[tuple[Card | None, ...], ...]
"""The same stacks, with `None` for each card that the player does not know."""

T = TypeVar("T")
CardT_co = TypeVar("CardT_co", bound=Card | None, covariant=True)


class Transfer(NamedTuple):
    """The top card of one stack goes on top of another. Every move is a run of these."""

    source: int
    target: int


def carried_out(
    stacks: Sequence[tuple[T, ...]], transfers: Sequence[Transfer]
) -> tuple[tuple[T, ...], ...]:
    moved = list(stacks)
    for source, target in transfers:
        moved[target] += moved[source][-1:]
        moved[source] = moved[source][:-1]
    return tuple(moved)


def piles_of(rules: Rules) -> range:
    return range(FIRST_PILE, FIRST_PILE + rules.pile_count)


def pile_number(stack: int) -> int:
    return stack - FIRST_PILE + 1


@cache
def stack_at(place: str) -> int:
    """The stack that "s", "w" or "t3" stands for."""
    if place[0] == "t":
        return FIRST_PILE + int(place[1:]) - 1
    return {"s": STOCK, "w": WASTE}[place]


def place_of(rules: Rules, stack: int) -> str:
    """How a move names the stack: "s", "w", "f", "k" or "t3"."""
    if stack in FOUNDATIONS:
        return "k" if rules.king_foundations and stack in KING_FOUNDATIONS else "f"
    return {STOCK: "s", WASTE: "w"}.get(stack) or f"t{pile_number(stack)}"


def stack_name(stack: int) -> Localized:
    if stack in FOUNDATIONS:
        return words.FOUNDATION(number=FOUNDATIONS.index(stack) + 1)
    return {STOCK: words.STOCK, WASTE: words.WASTE}.get(stack) or words.PILE(
        number=pile_number(stack)
    )


def face_up(rules: Rules, stack: int) -> FaceUp:
    """Which of the stack's cards lie face up."""
    if stack == STOCK:
        return "none" if rules.has_waste else "top"
    return "top" if stack >= FIRST_PILE and not rules.fanned else "all"


def looked_at(rules: Rules, stacks: Stacks, seen: Seen, changed: Iterable[int]) -> Seen:
    """`seen`, with whatever now lies face up in the `changed` stacks filled in."""
    known = list(seen)
    for stack in changed:
        shown = face_up(rules, stack)
        if shown == "all":
            known[stack] = stacks[stack]
        elif shown == "top":
            known[stack] = known[stack][:-1] + stacks[stack][-1:]
    return tuple(known)


def first_sight(rules: Rules, stacks: Stacks) -> Seen:
    """What a player knows who has seen only the cards that lie face up now."""
    nothing = tuple((None,) * len(cards) for cards in stacks)
    return looked_at(rules, stacks, nothing, range(len(stacks)))


@dataclass(frozen=True, repr=False)
class Placement(Generic[CardT_co]):
    """What a `Position` and a `View` have in common.

    `passes_left` counts the recycles that remain in this deal, `deals_left` the redeals.
    """

    rules: Rules
    stacks: tuple[tuple[CardT_co, ...], ...]
    passes_left: int
    deals_left: int

    @property
    def piles(self) -> tuple[tuple[CardT_co, ...], ...]:
        """Each pile, bottom to top."""
        return self.stacks[FIRST_PILE:]

    @property
    def foundations(self) -> tuple[tuple[CardT_co, ...], ...]:
        """The eight foundations, bottom to top."""
        return self.stacks[FOUNDATIONS.start : FOUNDATIONS.stop]

    @property
    def waste(self) -> tuple[CardT_co, ...]:
        """The waste, top card last."""
        return self.stacks[WASTE]

    @property
    def stock(self) -> tuple[CardT_co, ...]:
        """The stock, next card first."""
        return self.stacks[STOCK][::-1]

    @property
    def cards_home(self) -> int:
        return sum(map(len, self.foundations))

    @property
    def cards_left(self) -> int:
        return self.rules.deck_size - self.cards_home

    @property
    def is_won(self) -> bool:
        return self.cards_left == 0

    def to_svg(
        self,
        lang: str | None = None,
        *,
        spread: bool = False,
        peek: bool = False,
        marks: Cards = (),
        arrows: str | Iterable[str] = (),
        paper: bool = False,
    ) -> str:
        """A picture of what lies face up or, with `peek`, of the hidden cards too.

        `spread` lays the waste and the stock out under the table, and `paper` leaves the felt
        white. `marks` are cards to frame. `arrows` are moves: choices from here, or else one line.
        """
        from ..scene.svg import annotated

        for name, value in {"spread": spread, "peek": peek, "paper": paper}.items():
            require_type(value, name, bool)
        places = places_of(self, read_cards(marks))
        return annotated(self, as_language(lang), places, read_moves(arrows), spread, peek, paper)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        from ..scene.svg import in_cell

        return in_cell(self.to_svg(), str(self))


AnyPlacement = Placement[Card | None]


def places_of(placement: AnyPlacement, cards: Collection[Card]) -> list[tuple[int, int]]:
    """The stack and the depth of each copy of these cards, as far as `placement` shows."""
    return [
        (stack, depth)
        for stack, lying in enumerate(placement.stacks)
        for depth, card in enumerate(lying)
        if card in cards
    ]
