"""A moment of a game: every card as a `Position`, and what the player knows as a `View`."""

from __future__ import annotations

import random
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import IO, Any, Literal, Protocol, SupportsIndex, TypeVar

from ..text import Series, mistakes, refusals
from . import notation
from .arrangement import arrange, check_stacks, rounds_left
from .cards import Card, Cards
from .deck import as_seed, shuffled_deck, unnamed_cards
from .errors import IllegalMoveError, PlataninaError
from .files import text_of
from .movegen import legal_moves
from .moves import DRAW, RECYCLE, REDEAL, Move
from .referee import Referee, transfers_of
from .rules import Rules, Scope
from .stacks import (
    FIRST_PILE,
    STOCK,
    WASTE,
    AnyPlacement,
    Placement,
    Seen,
    carried_out,
    face_up,
    first_sight,
    looked_at,
)
from .stuck import is_stuck
from .tables import read_deck
from .validation import wrong_type
from .variants import variant

Status = Literal["playing", "won", "stuck"]

# `key` ignores the order of the piles and the suits on the foundations, which other rules may read.
KEY_SCOPE = Scope(
    "pile_count pile_size king_foundations kings_in_suit has_waste passes deals refill_size ranks",
    tableau_build=("alternate_color", "other_suit", "any_suit"),
    foundation_build=("same_color", "any_suit"),
    spaces=("waste_first", "deck_card", "any_card"),
)


class Shuffler(Protocol):
    """A `random.Random` or a NumPy generator."""

    def shuffle(self, items: Any, /) -> object: ...


@dataclass(frozen=True, repr=False)
class Position(Placement[Card]):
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
        check_stacks(rules, stacks, seen)
        passes = rounds_left(passes_left, "passes_left", rules.passes)
        return Position(
            rules, stacks, passes, rounds_left(deals_left, "deals_left", rules.deals), seen
        )

    @staticmethod
    def parse(text: str | IO[Any], rules: str | Rules | None = None) -> Position:
        """Read what `str(position)` wrote or, given its `rules`, a board of PySolFC or fc-solve."""
        return Position(*notation.parse(text_of(text), None if rules is None else variant(rules)))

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
        return Position(self.rules, stacks, *_rounds_after(self, move), seen)

    def card(self, move: str) -> Card | None:
        """The card that the move would take up; `None` for a recycle or a redeal."""
        return _card_of(self, Move(move))

    def key(self) -> Hashable:
        """Equal for positions of one game that play alike, for a solver's visited set.

        It ignores knowledge and, once no redeal can gather them, the order of the piles.
        """
        return _key(self, self.stacks)

    def view(self) -> View:
        return View(self.rules, self.seen, self.passes_left, self.deals_left)

    def __str__(self) -> str:
        return notation.write(self, self.seen)

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r})"


@dataclass(frozen=True, repr=False)
class View(Placement[Card | None]):
    """What a player knows of a position: the same attributes, with unknown cards as `None`."""

    @property
    def unknown_count(self) -> int:
        return sum(cards.count(None) for cards in self.stacks)

    @property
    def is_turned_up(self) -> bool:
        """Whether every card that lies face up is known. Only `after` can make this false."""
        return all(
            cards[-1] and (face == "top" or all(cards))
            for stack, cards in enumerate(self.stacks)
            if cards and (face := face_up(self.rules, stack)) != "none"
        )

    def legal_moves(self) -> tuple[Move, ...]:
        """Those that are legal whatever the unknown cards are."""
        return legal_moves(self)

    def key(self) -> Hashable:
        """Like `Position.key`, with all unknown cards alike."""
        return _key(self, [[card or "?" for card in cards] for cards in self.stacks])

    def after(self, move: str) -> View:
        """The view after the move, in which any card that the move would turn up stays unknown.

        A further move that takes such a card, or builds on it, raises `IllegalMoveError`.
        """
        move = Move(move)
        stacks = carried_out(self.stacks, transfers_of(self, move))
        return View(self.rules, stacks, *_rounds_after(self, move))

    def card(self, move: str) -> Card | None:
        """The card that the move would take up, if it has one and that is known."""
        return _card_of(self, Move(move))

    def sample(self, rng: Shuffler | SupportsIndex | None = None) -> Position:
        """A position that looks like this one, with the unknown cards dealt at random.

        `rng` is a `random.Random`, a NumPy generator or a seed.
        """
        unknown = unknown_cards(self)
        if hasattr(rng, "shuffle"):
            rng.shuffle(unknown)  # type: ignore[union-attr]
        else:
            random.Random(as_seed(rng)).shuffle(unknown)
        return dealt(self, unknown)

    def __str__(self) -> str:
        return notation.write(self, self.stacks)

    def __repr__(self) -> str:
        return f"<View of {self.rules.name}: {self.cards_home}/{self.rules.deck_size}>"


Known = TypeVar("Known", Position, View)


def peeked(table: AnyPlacement) -> View:
    """A view of every card, with the piles fanned so that a picture shows them all."""
    fanned = replace(table.rules, fanned=True)
    return View(fanned, table.stacks, table.passes_left, table.deals_left)


def unknown_cards(view: View) -> list[Card]:
    return unnamed_cards(view.rules, (card for cards in view.stacks for card in cards))


def dealt(view: View, order: Sequence[Card]) -> Position:
    """The position in which the view's unknown cards lie in this order."""
    unknown = list(order)
    stacks = tuple(tuple(card or unknown.pop() for card in cards) for cards in view.stacks)
    seen = looked_at(view.rules, stacks, view.stacks, range(len(stacks)))
    return Position(view.rules, stacks, view.passes_left, view.deals_left, seen)


def require_position(value: object) -> None:
    if isinstance(value, Position):
        return
    sentences = [wrong_type(value, "position", Position)]
    # A game or a table is often passed for its position.
    if isinstance(getattr(value, "position", None), Position):
        sentences.append(mistakes.PASS_ITS(name="position"))
    raise PlataninaError(Series(sentences, separator=". "))


def _key(table: AnyPlacement, stacks: Sequence[Sequence[str]]) -> Hashable:
    if not KEY_SCOPE.covers(table.rules):
        return table.stacks, table.passes_left, table.deals_left
    piles = list(map("".join, stacks[FIRST_PILE:]))
    if not table.deals_left:
        piles.sort()
    places = " ".join([*piles, "".join(stacks[WASTE]), "".join(stacks[STOCK])])
    return places, bytes(map(len, table.foundations)), table.passes_left, table.deals_left


def _rounds_after(table: AnyPlacement, move: Move) -> tuple[int, int]:
    """The passes and the deals that are left after the move."""
    if move == REDEAL:
        return table.rules.passes - 1, table.deals_left - 1
    return table.passes_left - (move == RECYCLE), table.deals_left


def view_to_play(source: Position | View) -> View:
    """The player's view of a position, or a view in which a move can be chosen."""
    if not isinstance(source, View):
        require_position(source)
        return source.view()
    if not source.is_turned_up:
        raise PlataninaError(mistakes.NOT_TURNED_UP)
    return source


def _card_of(table: AnyPlacement, move: Move) -> Card | None:
    referee = Referee(table, move)
    if move.source:
        return referee.check_source(move.source)[1]
    if move == DRAW:
        referee.check_stock_move()
        return table.stacks[STOCK][-1]
    return None


def deal(
    rules: str | Rules, seed: SupportsIndex | None = None, *, deck: Cards | None = None
) -> Position:
    """The starting position for a seed, or for your own order of the cards."""
    rules = variant(rules)
    if deck is None:
        return _laid_out(rules, shuffled_deck(rules.ranks, as_seed(seed)))
    if seed is not None:
        raise PlataninaError(mistakes.SEED_AND_DECK)
    return _laid_out(rules, read_deck(rules, deck))


def deck_of(start: Position) -> tuple[Card, ...] | None:
    """The order of cards that deals this very position, if one does."""
    rows = zip(*start.piles, strict=False)
    deck = (*(card for row in rows for card in row), *start.stock)
    return deck if _laid_out(start.rules, deck).stacks == start.stacks else None


def _laid_out(rules: Rules, deck: Sequence[Card]) -> Position:
    count = rules.pile_count * rules.pile_size
    piles = [tuple(deck[pile : count : rules.pile_count]) for pile in range(rules.pile_count)]
    stacks = (tuple(reversed(deck[count:])), *[()] * (FIRST_PILE - 1), *piles)
    return Position(rules, stacks, rules.passes - 1, rules.deals - 1, first_sight(rules, stacks))


def replay(start: Position, moves: Sequence[Move], *, numbered: bool = True) -> list[Position]:
    """The position after each move. A refusal names the move's number, if `numbered`."""
    positions = []
    position = start
    for index, move in enumerate(moves):
        positions.append(position := after_nth(position, move, index, numbered=numbered))
    return positions


def end_of(start: Position, moves: Sequence[Move]) -> Position:
    return replay(start, moves)[-1] if moves else start


def after_nth(position: Known, move: Move, index: int, *, numbered: bool = True) -> Known:
    """Like `after`, but an illegal move's error also gives its index in the line."""
    try:
        return position.after(move)
    except IllegalMoveError as error:
        reason = error.message
        if numbered:
            reason = refusals.NUMBERED(number=index + 1, move=move, reason=reason)
        raise IllegalMoveError(reason, code=error.code, move=move, index=index) from None


def status_of(position: Position) -> Status:
    if position.is_won:
        return "won"
    return "stuck" if is_stuck(position.view()) else "playing"
