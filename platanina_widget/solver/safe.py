"""Which card can go home without a thought. The compiled search follows the same rule."""

from __future__ import annotations

from functools import lru_cache

from ..core import Move, Rules
from ..core.cards import SUITS, card_of
from ..core.movegen import deck_source, foundation_takes, parents
from ..core.stacks import FIRST_PILE, FOUNDATIONS, WASTE, AnyPlacement, piles_of, place_of

UNRELATED = 99


def safe_foundation_move(table: AnyPlacement) -> Move | None:
    """A move home that cannot spoil a win, judged by the face-up cards of a view or a position.

    docs/pruning.md gives the argument.
    """
    rules = table.rules
    if rules.king_foundations or table.deals_left:
        return None
    heights = [len(foundation) for foundation in table.foundations]
    for source in (*piles_of(rules), deck_source(rules)):
        card = table.stacks[source][-1] if table.stacks[source] else None
        if card and _keeps_refills(table, source):
            lags = foundation_lags(rules)[card.suit]
            if all(card.rank <= height + lag for height, lag in zip(heights, lags, strict=True)):
                return Move(f"{place_of(rules, source)}-f")
    return None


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
        return 2 if served & (carried({suit}) | carried(carried({suit}))) else UNRELATED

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
