"""Short examples of one rule at work.

Each field has a few sketches: a handful of cards, and moves to try on them. The rest of the deck
is laid around a sketch, and the first sketch on which that rule parts the games is the example.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from ...core import Card, Move, PlataninaError, Position, Rules, deal
from ...core.cards import card_of
from ...core.deck import shuffled_deck
from ...core.errors import located
from ...core.moves import read_moves
from ...core.stacks import STOCK
from ...text import side_by_side as say
from .divergence import LayOut, find_divergence

# Left out of the piles, so that there is something to draw and to refill with.
_RESERVE = 4
_IN_WASTE = 2


class Example(NamedTuple):
    """With no moves, the tables' pictures show the difference."""

    lay_out: LayOut
    moves: tuple[Move, ...]


@dataclass(frozen=True)
class _Sketch:
    moves: str
    tops: Sequence[Sequence[Card]] = ()  # What lies on top of the first piles.
    is_lone: bool = False  # The first pile has nothing else.
    is_cut: bool = False  # A pile has only as many of its top cards as the game deals to it.
    deck_card: Card | None = None  # The playable card of the waste or the stock.
    is_spent: bool = False  # The stock has been drawn to its end.
    passes_used: int = 0
    deals_used: int = 0


def example_of(field: str, games: Sequence[Rules], seed: int) -> Example:
    parting = []
    for example in _candidates(field, games, seed):
        try:
            starts = [example.lay_out(game) for game in games]
            found = find_divergence(starts, (), example.moves, example.lay_out)
        except PlataninaError:  # The sketch does not fit these games, or none takes its moves.
            continue
        if found:
            parting.append(example._replace(moves=example.moves[: found.step + 1]))
            if field in found.fields:
                return parting[-1]
    # Another rule may always part the games sooner, as `has_waste` does before `passes`.
    return parting[0] if parting and field in _SKETCHES else Example(partial(deal, seed=seed), ())


def under_rules(position: Position, rules: Rules) -> Position:
    """The same cards in another game, which has used as many of its passes and deals."""
    old = position.rules
    if rules == old:
        return replace(position, rules=rules)
    used = max((number for number, pile in enumerate(position.piles, 1) if pile), default=0)
    with located(say.CANNOT_HOLD(game=rules)):
        if old.ranks != rules.ranks:
            raise PlataninaError(say.OTHER_PACKS(size=old.deck_size, count=rules.deck_size))
        if used > rules.pile_count:
            raise PlataninaError(say.PILES_IN_USE(used=used, count=rules.pile_count))
        built = Position.build(
            rules,
            piles=position.piles[:used],
            waste=position.waste,
            foundations=position.foundations,
            stock=position.stock,
            passes_left=max(position.passes_left + rules.passes - old.passes, 0),
            deals_left=max(position.deals_left + rules.deals - old.deals, 0),
        )
    # What the player remembers of a stock that was turned over holds in any game.
    is_remembered = old.has_waste and rules.has_waste
    return replace(built, seen=(position.seen[STOCK], *built.seen[1:])) if is_remembered else built


def _candidates(field: str, games: Sequence[Rules], seed: int) -> Iterator[Example]:
    for sketch in _SKETCHES[field](games) if field in _SKETCHES else ():
        yield Example(partial(_laid_out, sketch, seed), read_moves(sketch.moves))


def _last_pile_sketches(games: Sequence[Rules]) -> Iterator[_Sketch]:
    """An ace on the first pile that one of the games lacks."""
    fewest = min(game.pile_count for game in games)
    yield _Sketch(f"t{fewest + 1}-f", [*[()] * fewest, [card_of(1, "H")]])


def _whole_pile_sketches(games: Sequence[Rules]) -> Iterator[_Sketch]:
    """The first pile goes home card by card, until the smallest has run out."""
    count = min(game.pile_size for game in games) + 1
    run = [card_of(rank, suit) for suit in "HSDC" for rank in range(1, games[0].ranks + 1)]
    yield _Sketch("t1-f " * count, [run[:count][::-1]], is_cut=True)
    yield _Sketch("draw")


def _tableau_sketches(games: Sequence[Rules]) -> Iterator[_Sketch]:
    rank = min(7, games[0].ranks - 1)
    card = card_of(rank, "H")
    for parent in (card_of(rank + 1, suit) for suit in "SDH"):
        yield _Sketch("t1-t2", [[card], [parent]])
    for parent in (card_of(rank + 1, suit) for suit in "SDH"):
        yield from (_Sketch(f"{source}-t1", [[parent]], deck_card=card) for source in "ws")


def _foundation_sketches(_: Sequence[Rules]) -> Iterator[_Sketch]:
    for suit in "DS":
        yield _Sketch("t1-f t1-f", [[card_of(2, suit), card_of(1, "H")]])


def _king_sketches(games: Sequence[Rules]) -> Iterator[_Sketch]:
    yield _Sketch("t1-k", [[card_of(games[0].ranks, "H")]])


def _king_suit_sketches(games: Sequence[Rules]) -> Iterator[_Sketch]:
    king = games[0].ranks
    yield _Sketch("t1-k t1-k", [[card_of(king - 1, "S"), card_of(king, "H")]])


def _space_sketches(_: Sequence[Rules]) -> Iterator[_Sketch]:
    for then in ("t2-t1", "w-t1", "s-t1"):
        yield _Sketch(f"t1-f {then}", [[card_of(1, "H")]], is_lone=True)


def _draw_sketches(_: Sequence[Rules]) -> Iterator[_Sketch]:
    yield _Sketch("draw")


def _recycle_sketches(games: Sequence[Rules]) -> Iterator[_Sketch]:
    for passes in sorted({game.passes for game in games}):
        yield _Sketch("recycle", is_spent=True, passes_used=passes - 1)


def _redeal_sketches(games: Sequence[Rules]) -> Iterator[_Sketch]:
    every_pass = max(game.passes for game in games)
    for deals in sorted({game.deals for game in games}):
        yield _Sketch("redeal", is_spent=True, passes_used=every_pass, deals_used=deals - 1)


_SKETCHES: dict[str, Callable[[Sequence[Rules]], Iterator[_Sketch]]] = {
    "pile_count": _last_pile_sketches,
    "pile_size": _whole_pile_sketches,
    "tableau_build": _tableau_sketches,
    "foundation_build": _foundation_sketches,
    "king_foundations": _king_sketches,
    "kings_in_suit": _king_suit_sketches,
    "has_waste": _draw_sketches,
    "passes": _recycle_sketches,
    "deals": _redeal_sketches,
    "spaces": _space_sketches,
    "refill_size": _space_sketches,
}


def _laid_out(sketch: _Sketch, seed: int, rules: Rules) -> Position:
    """The piles are filled from one end of the seed's deck, and the stock from the other."""
    deck_card = [sketch.deck_card] if sketch.deck_card else []
    spare = shuffled_deck(rules.ranks, seed)
    first = -rules.pile_size if sketch.is_cut else 0
    piles = [list(top[first:]) for top in sketch.tops[: rules.pile_count]]
    for card in (*deck_card, *(card for pile in piles for card in pile)):
        spare.remove(card)

    size = max(1, min(rules.pile_size, (len(spare) - _RESERVE) // rules.pile_count))
    piles += [[] for _ in range(rules.pile_count - len(piles))]
    for pile in piles[sketch.is_lone :]:
        pile[:0] = [spare.pop() for _ in range(size - len(pile))]

    drawn = len(spare) if sketch.is_spent else _IN_WASTE
    # Without a waste, its cards go under the stock, and the next card is the same in every game.
    waste, stock = spare[:drawn], spare[drawn:]
    return Position.build(
        rules,
        piles=piles,
        waste=[*waste, *deck_card] if rules.has_waste else (),
        stock=stock if rules.has_waste else [*deck_card, *stock, *waste],
        passes_left=max(rules.passes - 1 - sketch.passes_used, 0),
        deals_left=max(rules.deals - 1 - sketch.deals_used, 0),
    )
