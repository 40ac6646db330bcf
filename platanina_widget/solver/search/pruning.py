"""Moves that a search may force or skip and still miss no win. docs/pruning.md says why."""

from __future__ import annotations

from .board import (
    ACE_FOUNDATION,
    DECK_CARD,
    NO_MOVE,
    PLACES,
    STOCK,
    STOCK_FIRST,
    WASTE,
    Board,
    Game,
)
from .jit import compiled
from .moves import landing_cards, pile_tops, size, top_card

KEPT, EQUAL_TARGET, IDLE_SHUTTLE = range(3)


@compiled
def safe_move(game: Game, board: Board) -> int:
    """A move home that cannot spoil a win, or NO_MOVE."""
    if not board.safe or board.deals_left:
        return NO_MOVE
    waits = game.spaces >= DECK_CARD
    last_single_refills = game.refill_size == 1 and not board.passes_left
    # With one stack left to refill from, a refill only shows its top card early.
    may_empty = waits or (
        last_single_refills and (game.deck_place == STOCK or not size(board, STOCK))
    )
    for pile in range(game.pile_count):
        if board.safe >> top_card(board, pile) & 1 and (may_empty or size(board, pile) > 1):
            return int(pile * PLACES + ACE_FOUNDATION)
    deck_is_free = may_empty or (last_single_refills and game.spaces == STOCK_FIRST)
    if deck_is_free and board.safe >> top_card(board, game.deck_place) & 1:
        return int(game.deck_place * PLACES + ACE_FOUNDATION)
    return NO_MOVE


@compiled
def rule_against(game: Game, board: Board, move: int) -> int:
    """The rule by which a legal move may be skipped, or KEPT."""
    source, target = divmod(move, PLACES)
    if target >= WASTE or board.deals_left:
        return KEPT
    parent = top_card(board, target)
    if parent and not game.builds_one_suit:
        return KEPT
    if parent and source < WASTE and size(board, source) > 1:
        beneath = board.cards[board.start[source + 1] - 2]
        if beneath == parent:
            return KEPT if _shuttle_matters(game, board, source, parent) else IDLE_SHUTTLE
    for pile in range(target):
        if top_card(board, pile) == parent:
            return EQUAL_TARGET
    return KEPT


@compiled
def _shuttle_matters(game: Game, board: Board, source: int, parent: int) -> bool:
    """Whether the uncovered parent could move next, or the shuttled card be covered."""
    tops = pile_tops(game, board)
    playable = tops | 1 << top_card(board, game.deck_place)
    return bool(
        (board.wanted_up | board.wanted_down) >> parent & 1
        or landing_cards(game, parent, source) & tops
        or game.children[top_card(board, source)] & playable
    )
