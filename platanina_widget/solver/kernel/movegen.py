"""Listing moves and making them on a packed board. Tests check that it agrees with `core`."""

from __future__ import annotations

from functools import lru_cache

from ...core import Move
from .board import (
    ACE_FOUNDATION,
    KING_FOUNDATION,
    MAX_PILES,
    SLOTS,
    STOCK,
    UNKNOWN,
    WASTE,
    Array,
    Board,
    draw,
    is_won,
    move_to_pile,
    move_to_stock,
    remove_top,
    second_card,
    size,
    top_card,
    turn_waste_over,
)
from .jit import compiled, inlined
from .rules import ANY_CARD, DECK_CARD, STOCK_FIRST, PackedRules

# A move is `source * PLACES + target`.
PLACES = 32
DRAW = STOCK * PLACES + WASTE
RECYCLE = WASTE * PLACES + STOCK
REDEAL = STOCK * PLACES + STOCK
NO_MOVE = -1
MAX_LEGAL_MOVES = (MAX_PILES + 1) * (MAX_PILES + 2) + 1

_TURNS = {"draw": DRAW, "recycle": RECYCLE, "redeal": REDEAL}
_PLACE_NAMES = [*(f"t{pile + 1}" for pile in range(MAX_PILES)), "w", "s", "f", "k"]


@lru_cache(maxsize=PLACES * PLACES)
def decode_move(move: int) -> Move:
    turn = next((name for name, code in _TURNS.items() if code == move), None)
    return Move(turn or f"{_PLACE_NAMES[move // PLACES]}-{_PLACE_NAMES[move % PLACES]}")


@lru_cache(maxsize=PLACES * PLACES)
def encode_move(move: Move) -> int:
    if move.source is None or move.target is None:
        return _TURNS[move]
    return _PLACE_NAMES.index(move.source) * PLACES + _PLACE_NAMES.index(move.target)


@inlined
def pile_tops(rules: PackedRules, board: Board) -> int:
    """The set of the piles' top cards, where the card 0 stands for a space."""
    tops = 0
    for pile in range(rules.pile_count):
        tops |= 1 << top_card(board, pile)
    return tops


@inlined
def landing_cards(rules: PackedRules, card: int, source: int) -> int:
    """The set of top cards that take `card` from `source`."""
    fills_space = rules.spaces == ANY_CARD or (rules.spaces == DECK_CARD and source >= WASTE)
    return int(rules.parents[card] | fills_space)


@compiled
def list_moves(rules: PackedRules, board: Board, moves: Array) -> int:
    """Write the legal moves into `moves`, and return their number."""
    count = 0
    if size(board, STOCK):
        if rules.deck_place == WASTE:
            moves[0], count = DRAW, 1
    elif size(board, WASTE) and board.passes_left:
        moves[0], count = RECYCLE, 1
    elif board.deals_left and not is_won(board):
        moves[0], count = REDEAL, 1

    tops = pile_tops(rules, board)
    for index in range(rules.pile_count + 1):
        source = index if index < rules.pile_count else rules.deck_place
        card = top_card(board, source)
        if card in (0, UNKNOWN):
            continue
        landings = landing_cards(rules, card, source)
        if landings & tops:
            for pile in range(rules.pile_count):
                if landings >> top_card(board, pile) & 1:
                    moves[count], count = source * PLACES + pile, count + 1
        if board.wanted_up >> card & 1:
            moves[count], count = source * PLACES + ACE_FOUNDATION, count + 1
        if board.wanted_down >> card & 1:
            moves[count], count = source * PLACES + KING_FOUNDATION, count + 1
    return count


@compiled
def play(rules: PackedRules, board: Board, move: int) -> None:
    """Make a legal move, with any refill that follows it."""
    source, target = divmod(move, PLACES)
    if move == DRAW:
        draw(board)
    elif move == RECYCLE:
        turn_waste_over(board)
        board.passes_left -= 1
    elif move == REDEAL:
        _redeal(rules, board)
    else:
        if target < WASTE:
            move_to_pile(board, source, target)
        else:
            _send_home(rules, board, source, target)
        if source < WASTE and rules.refills_itself and not size(board, source):
            _refill(rules, board, source)


@compiled
def is_reversible(rules: PackedRules, board: Board, move: int) -> bool:
    """Whether the card could go straight back, so that the move alone achieves nothing."""
    source, target = divmod(move, PLACES)
    if source >= WASTE or target >= WASTE:
        return False
    if size(board, source) == 1:
        return bool(rules.spaces == ANY_CARD)
    return bool(rules.parents[top_card(board, source)] >> second_card(board, source) & 1)


@compiled
def update_masks(rules: PackedRules, board: Board) -> None:
    """Work out the masks that follow from the foundations' heights."""
    wanted_up = wanted_down = safe = 0
    for slot in range(rules.ace_slots):
        wanted_up |= rules.takes[slot, board.heights[slot]]
    for slot in range(rules.ace_slots, SLOTS):
        wanted_down |= rules.takes[slot, board.heights[slot]]
    if rules.has_safe_moves:
        for suit in range(4):
            highest_safe_rank = rules.ranks
            for slot in range(SLOTS):
                reach = board.heights[slot] + rules.lag[suit, slot]
                highest_safe_rank = min(highest_safe_rank, reach)
            safe |= ((2 << highest_safe_rank) - 1) << 16 * suit
    board.wanted_up, board.wanted_down, board.safe = wanted_up, wanted_down, safe & wanted_up


@compiled
def _send_home(rules: PackedRules, board: Board, source: int, target: int) -> None:
    card = top_card(board, source)
    slot = rules.ace_slots if target == KING_FOUNDATION else 0
    while not rules.takes[slot, board.heights[slot]] >> card & 1:
        slot += 1
    board.heights[slot] += 1
    update_masks(rules, board)
    remove_top(board, source)


@compiled
def _refill(rules: PackedRules, board: Board, pile: int) -> None:
    first, second = (STOCK, WASTE) if rules.spaces == STOCK_FIRST else (WASTE, STOCK)
    for _ in range(rules.refill_size):
        donor = first if size(board, first) else second
        if size(board, donor):
            move_to_pile(board, donor, pile)


@compiled
def _redeal(rules: PackedRules, board: Board) -> None:
    """Stack the cards on the stock in the order that deals them right, then deal."""
    for index in range(rules.pile_count + 1):
        place = index - 1 if index else WASTE
        while size(board, place):
            move_to_stock(board, place)
    for dealt in range(min(size(board, STOCK), rules.pile_count * rules.pile_size)):
        move_to_pile(board, STOCK, dealt % rules.pile_count)
    board.passes_left = rules.passes - 1
    board.deals_left -= 1
