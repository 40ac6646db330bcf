"""Moves that need no thought: safe moves home, and playing out a game that is as good as won."""

from __future__ import annotations

from functools import lru_cache

from ..core import Card, Move, Position, Rules, View
from ..core.cards import SUITS, card_of
from ..core.movegen import deck_source, foundation_takes, is_reversible, parents
from ..core.rules import Scope
from ..core.stacks import FIRST_PILE, FOUNDATIONS, WASTE, AnyPlacement, piles_of, place_of
from ..text import Localized
from ..text import table as say

SAFE_MOVE_SCOPE = Scope(
    "pile_count pile_size has_waste passes deals refill_size ranks",
    tableau_build=("alternate_color", "other_suit", "any_suit"),
    foundation_build=("same_color", "any_suit"),
    spaces=("waste_first", "deck_card", "any_card"),
)

_UNRELATED = 99  # Stands for a foundation whose height does not matter to the card.


def safe_foundation_move(table: AnyPlacement) -> Move | None:
    """A move home that cannot spoil a win, judged by the face-up cards of a view or a position.

    docs/pruning.md gives the argument. The compiled search follows the same rule.
    """
    rules = table.rules
    if why_none_is_safe(table):
        return None
    for source in (*piles_of(rules), deck_source(rules)):
        card = table.stacks[source][-1] if table.stacks[source] else None
        if card and _keeps_refills(table, source) and is_needless(table, card):
            return Move(f"{place_of(rules, source)}-f")
    return None


def why_none_is_safe(table: AnyPlacement) -> Localized | None:
    """Why no move home is proved safe, whatever the cards are."""
    if table.rules.king_foundations:
        return say.IDLE_WITH_KINGS
    if not SAFE_MOVE_SCOPE.covers(table.rules):
        return say.IDLE_UNDER_RULES
    return say.IDLE_UNTIL_LAST_DEAL if table.deals_left else None


def foundation_move(view: View) -> Move | None:
    """A move home, safe or not.

    Cards of one rank may compete for a foundation, so it takes the one with the longest run home.
    """
    if not (moves := _moves_home(view)):
        return None
    ranks = [card and card.rank for card in map(view.card, moves)]
    rivals = [move for move, rank in zip(moves, ranks, strict=True) if rank == ranks[0]]
    return max(rivals, key=lambda move: _run_home(view.after(move))) if rivals[1:] else rivals[0]


def _moves_home(view: View) -> list[Move]:
    return [move for move in view.legal_moves() if move.target in ("f", "k")]


def _run_home(view: View) -> int:
    """How many known cards go home in a row, if the first move home is played each time."""
    count = 0
    while moves := _moves_home(view):
        view, count = view.after(moves[0]), count + 1
    return count


def natural_moves(view: View) -> list[Move]:
    """The lasting moves of cards, in the order that people try them: home, then from the waste."""
    moves = [m for m in view.legal_moves() if m.kind == "card" and not is_reversible(view, m)]
    return sorted(moves, key=lambda m: (m.target not in ("f", "k"), m.source != "w"))


def is_needless(table: AnyPlacement, card: Card) -> bool:
    """Whether every card that could be built on this one can go home instead."""
    lags = foundation_lags(table.rules)[card.suit]
    return SAFE_MOVE_SCOPE.covers(table.rules) and all(
        card.rank <= len(cards) + lag for cards, lag in zip(table.foundations, lags, strict=True)
    )


@lru_cache(maxsize=64)
def foundation_lags(rules: Rules) -> dict[str, list[int]]:
    """For a card of each suit, how many ranks each foundation may trail it if it is to be safe.

    1 for its own foundations, 2 for those of the cards that it could carry, and of theirs.
    """
    fits = parents(rules.tableau_build)

    def carried(suits: set[str]) -> set[str]:
        return {low for low in SUITS for high in suits if card_of(2, high) in fits[card_of(1, low)]}

    def lag(suit: str, stack: int) -> int:
        served = {card.suit for card in foundation_takes(rules, stack, 0)}
        if suit in served:
            return 1
        return 2 if served & (carried({suit}) | carried(carried({suit}))) else _UNRELATED

    return {suit: [lag(suit, stack) for stack in FOUNDATIONS] for suit in SUITS}


def _keeps_refills(table: AnyPlacement, source: int) -> bool:
    """Whether taking the top card now costs the player no choice of what refills a space."""
    rules = table.rules
    if not rules.refills_itself or (source >= FIRST_PILE and len(table.stacks[source]) > 1):
        return True
    if rules.refill_size > 1 or table.passes_left:
        return False
    has_one_donor = not rules.has_waste or not table.stock
    return has_one_donor or (source == WASTE and rules.spaces == "stock_first")


def finishing_line(position: Position) -> list[Move]:
    """Moves that win by only sending cards home and turning the stock; empty if there are none.

    None is offered while a card is unknown, since the offer itself would give something away.
    """
    if position.seen != position.stacks:
        return []
    line = []
    while not position.is_won:
        plain = (
            move
            for move in position.legal_moves()
            if move.target in ("f", "k") or move.kind in ("draw", "recycle")
        )
        if (move := next(plain, None)) is None:
            return []
        line.append(move)
        position = position.after(move)
    return line
