"""Where the cards lie: what a `Position` and a `View` have in common."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Generic, TypeVar

from .cards import Card
from .language import as_language
from .rules import Rules
from .stacks import FIRST_PILE, FOUNDATIONS, STOCK, WASTE

CardT_co = TypeVar("CardT_co", bound=Card | None, covariant=True)


@dataclass(frozen=True, repr=False)
class Table(Generic[CardT_co]):
    """`passes_left` counts the recycles that remain in this deal, `deals_left` the redeals."""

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

    def to_svg(self, lang: str | None = None) -> str:
        """A picture of what lies face up."""
        from ..scene.svg import picture

        return picture(self, as_language(lang))

    def _repr_svg_(self) -> str:
        return self.to_svg()


AnyTable = Table[Card | None]
