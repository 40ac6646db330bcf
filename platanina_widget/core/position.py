"""A moment of a game: the whole truth as a `Position`, the player's share of it as a `View`."""

from __future__ import annotations

import random
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any, Protocol, SupportsIndex

from . import position_text
from .arrangement import Cards, arrange, check_table, rounds_left, unnamed_cards
from .cards import Card
from .knowledge import Seen, first_sight, looked_at
from .legality import legal_moves
from .moves import DRAW, RECYCLE, REDEAL, Move
from .reading import require_type
from .referee import Referee
from .rules import Rules
from .seeds import as_seed
from .stacks import STOCK, WASTE
from .table import AnyTable, Table
from .transfers import carried_out, transfers_of
from .variants import variant


class Shuffler(Protocol):
    """A `random.Random` or a NumPy generator."""

    def shuffle(self, items: Any, /) -> object: ...


@dataclass(frozen=True, repr=False)
class Position(Table[Card]):
    """Every card's place, and what the player knows of it. Immutable and hashable.

    Get one from `deal`, `Position.build`, `Position.parse` or `after`.
    """

    seen: Seen

    @staticmethod
    def build(
        rules: str | Rules,
        *,
        piles: Iterable[Cards] = (),
        waste: Cards = (),
        foundations: Iterable[Cards | int] = (),
        stock: Cards = (),
        passes_left: int | None = None,
        deals_left: int | None = None,
    ) -> Position:
        """Lay cards out by hand. Those not named go to the stock, under any named in `stock`.

        A foundation is its cards, or a number of cards in its slot's own suit.
        """
        rules = variant(rules)
        stacks = arrange(rules, piles, waste, foundations, stock)
        seen = first_sight(rules, stacks)
        check_table(rules, stacks, seen)
        passes = rounds_left(passes_left, "passes_left", rules.passes)
        return Position(
            rules, stacks, passes, rounds_left(deals_left, "deals_left", rules.deals), seen
        )

    @staticmethod
    def parse(text: str) -> Position:
        """Read back what `str(position)` wrote."""
        require_type(text, "text", str)
        return Position(*position_text.parse(text))

    def legal_moves(self) -> tuple[Move, ...]:
        """Moves to the foundations, then to the piles, then draw, recycle or redeal."""
        return legal_moves(self)

    def after(self, move: str) -> Position:
        """The position that the move leads to. An illegal move raises `IllegalMoveError`."""
        move = Move(move)
        transfers = transfers_of(self, move)
        stacks = carried_out(self.stacks, transfers)
        changed = {stack for transfer in transfers for stack in transfer}
        seen = looked_at(self.rules, stacks, carried_out(self.seen, transfers), changed)
        if move == REDEAL:
            return Position(self.rules, stacks, self.rules.passes - 1, self.deals_left - 1, seen)
        passes_left = self.passes_left - 1 if move == RECYCLE else self.passes_left
        return Position(self.rules, stacks, passes_left, self.deals_left, seen)

    def card(self, move: str) -> Card | None:
        """The card that the move would take up; `None` for a recycle or a redeal."""
        return _card_of(self, Move(move))

    def key(self) -> Hashable:
        """Equal for positions of one game that play alike, for a solver's visited set.

        It ignores knowledge and, once no redeal can gather them, the order of the piles.
        """
        piles = list(map("".join, self.piles))
        if not self.deals_left:
            piles.sort()
        places = " ".join([*piles, "".join(self.stacks[WASTE]), "".join(self.stacks[STOCK])])
        return places, bytes(map(len, self.foundations)), self.passes_left, self.deals_left

    def view(self) -> View:
        return View(self.rules, self.seen, self.passes_left, self.deals_left)

    def __str__(self) -> str:
        return position_text.write(self, self.seen)

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r})"


@dataclass(frozen=True, repr=False)
class View(Table[Card | None]):
    """What a player knows of a position: the same attributes, with unknown cards as `None`."""

    def legal_moves(self) -> tuple[Move, ...]:
        return legal_moves(self)

    def card(self, move: str) -> Card | None:
        """The card that the move would take up, if it has one and that is known."""
        return _card_of(self, Move(move))

    def sample(self, rng: Shuffler | SupportsIndex | None = None) -> Position:
        """A position that looks like this one, with the unknown cards dealt at random.

        `rng` is a `random.Random`, a NumPy generator or a seed.
        """
        unknown = unnamed_cards(self.rules, (card for cards in self.stacks for card in cards))
        if hasattr(rng, "shuffle"):
            rng.shuffle(unknown)  # type: ignore[union-attr]
        else:
            random.Random(as_seed(rng)).shuffle(unknown)
        stacks = tuple(tuple(card or unknown.pop() for card in cards) for cards in self.stacks)
        return Position(self.rules, stacks, self.passes_left, self.deals_left, self.stacks)

    def __str__(self) -> str:
        return position_text.write(self, self.stacks)

    def __repr__(self) -> str:
        return f"<View of {self.rules.name}: {self.cards_home}/{self.rules.deck_size}>"


def _card_of(table: AnyTable, move: Move) -> Card | None:
    referee = Referee(table, move)
    if move.source:
        return referee.check_source(move.source)[1]
    if move == DRAW:
        referee.check_stock_move()
        return table.stacks[STOCK][-1]
    return None
