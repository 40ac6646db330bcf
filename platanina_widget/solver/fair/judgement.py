"""Quick judgements of a board and of a move, as weighted sums."""

from __future__ import annotations

from ..search.board import END, PLACES, STOCK, WASTE, Board, Game
from ..search.jit import compiled, highest_bit, lowest_bit
from ..search.moves import size, top_card
from .unknown import UNKNOWN
from .weights import BASE, IN_SEQUENCE, IN_WASTE, OUT_OF_SEQUENCE, Weights

# By the number of cards that must go home first.
_URGENCY = tuple(2 / (2 + wait) for wait in range(10))
# By how far beneath a card another lies.
_NEARNESS = (1.0, 0.7, 0.5, 0.35, 0.25)


@compiled
def trouble(game: Game, weights: Weights, board: Board) -> float:
    """How badly the board stands."""
    total = weights.left * board.start[END] + weights.stocked * size(board, STOCK)
    for pile in range(game.pile_count):
        if not size(board, pile):
            total -= weights.space
    for place in range(STOCK):
        for index in range(board.start[place], board.start[place + 1]):
            total += _burden(game, weights, board, board.cards[index], place, index)
    return float(total)


@compiled
def appeal(game: Game, weights: Weights, board: Board, move: int, tops: int) -> float:
    """How good a card's move looks, next to a draw. `tops` is the set of the piles' top cards."""
    source, target = divmod(move, PLACES)
    card = top_card(board, source)
    deck_card = top_card(board, game.deck_place) if source < WASTE else 0
    total, freed = weights.stocked, 0
    if source != STOCK:
        index = board.start[source + 1] - 1
        total = _burden(game, weights, board, card, source, index)
        freed = board.cards[index - 1] if size(board, source) > 1 else 0
        total += weights.space * (freed == 0 and source < WASTE)
    total += weights.frees_home * ((board.wanted_up | board.wanted_down) >> freed & 1)
    total += weights.frees_move * (game.parents[freed] & tops != 0)
    total += weights.frees_place * (game.parents[deck_card] >> freed & 1)
    if target > WASTE:
        return float(total + weights.left + weights.strands * (game.children[card] & tops != 0))

    total += weights.builds - _burden(game, weights, board, card, target, board.start[target + 1])
    total -= weights.space * (size(board, target) == 0)
    total += weights.takes_freed * (game.children[card] >> freed & 1)
    if source >= WASTE:
        total += weights.takes_top * (game.children[card] & tops != 0)
    return float(total)


@compiled
def _burden(game: Game, weights: Weights, board: Board, card: int, place: int, index: int) -> float:
    """The harm that `card` does, or would do, at `index` of `board.cards`."""
    height = index - board.start[place]
    if place == WASTE:
        footing = IN_WASTE
    elif height:
        fits = game.parents[card] >> board.cards[index - 1] & 1
        footing = IN_SEQUENCE if fits else OUT_OF_SEQUENCE
    else:
        footing = BASE
    wait = _wait(board, card)
    total = weights.lying[footing] + weights.urgent[footing] * _URGENCY[wait]
    for depth in range(min(height, len(_NEARNESS))):
        covered = board.cards[index - 1 - depth]
        covered_wait = _wait(board, covered)
        harm = weights.height[footing] + weights.covering[footing] * _URGENCY[covered_wait]
        harm += weights.delaying[footing] * (covered_wait < wait)
        harm += weights.blocking[footing] * (game.lower[card] >> covered & 1)
        total += harm * _NEARNESS[depth]
    return float(total)


@compiled
def _wait(board: Board, card: int) -> int:
    """How many cards must go home before this one can, up to 9. An unknown card is middling."""
    if card == UNKNOWN:
        return 5
    up = card - highest_bit(board.wanted_up & (2 << card) - 1)
    return min(up, lowest_bit(board.wanted_down >> card), 9)
