"""A node's moves, told by their cards."""

from __future__ import annotations

from ...core import Move, Position
from ...core.stacks import stack_at
from ...text import Localized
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
    more = [f"… +{len(moves) - _MOST_MOVES}"] * (len(moves) > _MOST_MOVES)
    return ", ".join([*told, *more])


def _told(position: Position, move: Move, lang: str) -> str:
    card = position.card(move)
    if card is None or move.target is None:
        return say.TURNS[move.kind](card=card).text(lang)
    # A place is named only where another move would read the same.
    alike = [
        each
        for each in position.legal_moves()
        if each.target
        and (position.card(each), _onto(position, each)) == (card, _onto(position, move))
    ]
    source = f" {move.source}" if any(each.source != move.source for each in alike) else ""
    target = f" {move.target}" if any(each.target != move.target for each in alike) else ""
    return f"{card.text(lang)}{source}→{_onto(position, move).text(lang)}{target}"


def _onto(position: Position, move: Move) -> Localized:
    if move.target is None or move.target in ("f", "k"):
        return say.HOME
    pile = position.stacks[stack_at(move.target)]
    return pile[-1] if pile else say.SPACE
