"""The rules of play, compiled. Tests hold them equal to the engine's."""

from __future__ import annotations

from .board import (
    ACE_FOUNDATION,
    ANY_CARD,
    CARD_CODES,
    DECK_CARD,
    DRAW,
    END,
    KING_FOUNDATION,
    PLACES,
    RECYCLE,
    REDEAL,
    SLOTS,
    STOCK,
    STOCK_FIRST,
    WASTE,
    Array,
    Board,
    Game,
)
from .jit import compiled, inlined, shift_bytes


@inlined
def size(board: Board, place: int) -> int:
    return int(board.start[place + 1] - board.start[place])


@inlined
def card_at(board: Board, index: int) -> int:
    # The masks show the compiler that no index is negative, which spares it Python's wrapping.
    return int(board.cards[index & 127] & CARD_CODES - 1)


@inlined
def top_card(board: Board, place: int) -> int:
    """0 if the place is empty."""
    return card_at(board, _top_index(board, place)) * (size(board, place) > 0)


@inlined
def is_won(board: Board) -> bool:
    return bool(board.start[END] == 0)


@inlined
def pile_tops(game: Game, board: Board) -> int:
    """The set of the piles' top cards, where the card 0 stands for a space."""
    tops = 0
    for pile in range(game.pile_count):
        tops |= 1 << top_card(board, pile)
    return tops


@inlined
def landing_cards(game: Game, card: int, source: int) -> int:
    """The set of top cards that take `card` from `source`."""
    fills_space = game.spaces == ANY_CARD or (game.spaces == DECK_CARD and source >= WASTE)
    return int(game.parents[card] | fills_space)


@compiled
def list_moves(game: Game, board: Board, moves: Array) -> int:
    """Write the legal moves into `moves`, and return their number."""
    count = 0
    if size(board, STOCK):
        if game.deck_place == WASTE:
            moves[0], count = DRAW, 1
    elif size(board, WASTE) and board.passes_left:
        moves[0], count = RECYCLE, 1
    elif board.deals_left and not is_won(board):
        moves[0], count = REDEAL, 1

    tops = pile_tops(game, board)
    for index in range(game.pile_count + 1):
        source = index if index < game.pile_count else game.deck_place
        card = top_card(board, source)
        if not card:
            continue
        landings = landing_cards(game, card, source)
        if landings & tops:
            for pile in range(game.pile_count):
                if landings >> top_card(board, pile) & 1:
                    moves[count], count = source * PLACES + pile, count + 1
        if board.wanted_up >> card & 1:
            moves[count], count = source * PLACES + ACE_FOUNDATION, count + 1
        if board.wanted_down >> card & 1:
            moves[count], count = source * PLACES + KING_FOUNDATION, count + 1
    return count


@compiled
def play(game: Game, board: Board, move: int) -> None:
    """Make a legal move, with any refill that follows it."""
    source, target = divmod(move, PLACES)
    if move == DRAW:
        board.start[STOCK] += 1
    elif move == RECYCLE:
        board.start[STOCK] = board.start[WASTE]
        board.passes_left -= 1
    elif move == REDEAL:
        _redeal(game, board)
    else:
        if target < WASTE:
            _transfer(board, source, target)
        else:
            _send_home(game, board, source, target)
        if source < WASTE and game.spaces < DECK_CARD and not size(board, source):
            _refill(game, board, source)


@compiled
def review_foundations(game: Game, board: Board) -> None:
    """Work out the masks that follow from the foundations' heights."""
    wanted_up = wanted_down = safe = 0
    for slot in range(game.ace_slots):
        wanted_up |= game.takes[slot, board.heights[slot]]
    for slot in range(game.ace_slots, SLOTS):
        wanted_down |= game.takes[slot, board.heights[slot]]
    if game.ace_slots == SLOTS:
        for suit in range(4):
            highest_safe_rank = game.ranks
            for slot in range(SLOTS):
                reach = board.heights[slot] + game.lag[suit, slot]
                highest_safe_rank = min(highest_safe_rank, reach)
            safe |= ((2 << highest_safe_rank) - 1) << 16 * suit
    board.wanted_up, board.wanted_down, board.safe = wanted_up, wanted_down, safe & wanted_up


@inlined
def _top_index(board: Board, place: int) -> int:
    return int(board.start[STOCK] if place == STOCK else board.start[place + 1] - 1)


@compiled
def _transfer(board: Board, source: int, pile: int) -> None:
    index = _top_index(board, source)
    card = board.cards[index]
    pile_end = board.start[pile + 1]
    if source < pile:
        shift_bytes(board.cards, index + 1, pile_end, -1)
        board.cards[pile_end - 1] = card
    else:
        shift_bytes(board.cards, pile_end, index, 1)
        board.cards[pile_end] = card
    for place in range(END + 1):
        board.start[place] += (place > pile) - (place > source)


@compiled
def _send_home(game: Game, board: Board, source: int, target: int) -> None:
    index = _top_index(board, source)
    slot = game.ace_slots if target == KING_FOUNDATION else 0
    while not game.takes[slot, board.heights[slot]] >> board.cards[index] & 1:
        slot += 1
    board.heights[slot] += 1
    review_foundations(game, board)
    shift_bytes(board.cards, index + 1, board.start[END], -1)
    for place in range(END + 1):
        board.start[place] -= place > source


@compiled
def _refill(game: Game, board: Board, pile: int) -> None:
    first, second = (STOCK, WASTE) if game.spaces == STOCK_FIRST else (WASTE, STOCK)
    for _ in range(game.refill_size):
        donor = first if size(board, first) else second
        if size(board, donor):
            _transfer(board, donor, pile)


@compiled
def _redeal(game: Game, board: Board) -> None:
    """Stack the cards on the stock in the order that deals them right, then deal."""
    for index in range(game.pile_count + 1):
        place = index - 1 if index else WASTE
        while size(board, place):
            top, stock_start = _top_index(board, place), board.start[STOCK]
            card = board.cards[top]
            shift_bytes(board.cards, top + 1, stock_start, -1)
            board.cards[stock_start - 1] = card
            for later in range(place + 1, END):
                board.start[later] -= 1
    for dealt in range(min(size(board, STOCK), game.pile_count * game.pile_size)):
        _transfer(board, STOCK, dealt % game.pile_count)
    board.passes_left = game.passes - 1
    board.deals_left -= 1
