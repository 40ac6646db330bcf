"""Moves that a search may force or skip and still miss no win. docs/pruning.md says why."""

from __future__ import annotations

from .board import ACE_FOUNDATION, STOCK, WASTE, Board, second_card, size, top_card
from .jit import compiled
from .movegen import NO_MOVE, PLACES, landing_cards, pile_tops
from .rules import STOCK_FIRST, PackedRules

KEPT, EQUAL_TARGET, IDLE_SHUTTLE = range(3)


@compiled
def safe_move(rules: PackedRules, board: Board) -> int:
    """A move home that cannot spoil a win, or NO_MOVE."""
    if not board.safe or board.deals_left:
        return NO_MOVE
    last_single_refills = rules.refill_size == 1 and not board.passes_left
    # Emptying a pile is safe if only one stack can refill it: that just shows a card early.
    may_empty = not rules.refills_itself or (
        last_single_refills and (rules.deck_place == STOCK or not size(board, STOCK))
    )
    for pile in range(rules.pile_count):
        if board.safe >> top_card(board, pile) & 1 and (may_empty or size(board, pile) > 1):
            return int(pile * PLACES + ACE_FOUNDATION)
    deck_is_free = may_empty or (last_single_refills and rules.spaces == STOCK_FIRST)
    if deck_is_free and board.safe >> top_card(board, rules.deck_place) & 1:
        return int(rules.deck_place * PLACES + ACE_FOUNDATION)
    return NO_MOVE


@compiled
def rule_against(rules: PackedRules, board: Board, move: int) -> int:
    """The rule by which a legal move may be skipped, or KEPT."""
    source, target = divmod(move, PLACES)
    if target >= WASTE or board.deals_left or not rules.skips_twins:
        return KEPT
    parent = top_card(board, target)
    if parent and not rules.builds_one_suit:
        return KEPT
    if parent and source < WASTE and second_card(board, source) == parent:
        return KEPT if _shuttle_matters(rules, board, source, parent) else IDLE_SHUTTLE
    for pile in range(target):
        if top_card(board, pile) == parent:
            return EQUAL_TARGET
    return KEPT


@compiled
def _shuttle_matters(rules: PackedRules, board: Board, source: int, parent: int) -> bool:
    """Whether the uncovered parent could move next, or the shuttled card be covered."""
    tops = pile_tops(rules, board)
    playable = tops | 1 << top_card(board, rules.deck_place)
    return bool(
        (board.wanted_up | board.wanted_down) >> parent & 1
        or landing_cards(rules, parent, source) & tops
        or rules.children[top_card(board, source)] & playable
    )
