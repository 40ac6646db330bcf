"""A node's moves, told by their cards."""

from __future__ import annotations

from ...core import Move, Position
from ...text import traces as say
from .log import Log
from .tree import Tree

_MOST_MOVES = 3


def caption(log: Log, tree: Tree, node: int, lang: str) -> str:
    """Such as "7♥→8♥". A search sees every card, and so does this."""
    if node == 0:
        return say.START.text(lang)
    tree.position(node)  # Names the node, should a loaded trace hold an illegal move.
    position, moves, told = tree.position(tree.parent(node)), log.moves_to(node), []
    for move in moves[:_MOST_MOVES]:
        told.append(_told(position, move, lang))
        position = position.after(move)
    return ", ".join([*told, *["…"] * (len(moves) > _MOST_MOVES)])


def _told(position: Position, move: Move, lang: str) -> str:
    card = position.card(move)
    if card is None or move.target is None:
        return say.TURNS[move.kind](card=card).text(lang)
    if move.target in ("f", "k"):
        return f"{card.text(lang)}→{say.HOME.text(lang)}"
    pile = position.piles[int(move.target[1:]) - 1]
    return f"{card.text(lang)}→{(pile[-1] if pile else say.SPACE).text(lang)}"
