"""Putting into one sentence what a line's first move is for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from ...core import Card, Move, Position, View
from ...core.movegen import parents
from ...core.narration import move_in_words, told_apart
from ...core.position import replay
from ...core.referee import transfers_of
from ...core.stacks import FIRST_PILE, FOUNDATIONS, STOCK, WASTE, pile_number, stack_name
from ...text import Localized, Series, words
from ...text import hints as say
from ..autoplay import is_needless, natural_moves
from .chance import in_percent


class _Step(NamedTuple):
    card: Card
    source: int
    target: int


def reason_for(
    position: Position,
    line: Sequence[Move],
    declined: Move | None = None,
    chances: Sequence[float] = (),
) -> Localized:
    """Names only cards that the player knows, provided that the line moves no others.

    `declined` is a move that was found to be worse than the line's first, and `chances` are those
    of the two moves. No reason is given against any other move.
    """
    view, move = position.view(), line[0]
    positions = [position, *replay(position, line)]
    steps = [_step(*pair) for pair in zip(positions, line, strict=False) if pair[1].kind == "card"]
    action = _action(view, move, steps[0]) if move.kind == "card" else say.TURN[move.kind]
    purpose: Localized | None
    if positions[-1].is_won:
        purpose = say.WINS(count=len(line))
    elif move.kind == "card":
        purpose = _purpose(view, steps[0], steps[1:])
    elif declined:
        purpose = _cost(view, declined, chances)
    elif natural_moves(view):
        purpose = None
    elif shuttles := [each for each in view.legal_moves() if each != move]:
        purpose = say.SHUTTLE_CAN_WAIT(move=move_in_words(view, shuttles[0]))
    else:
        purpose = say.ONLY_MOVE
    return say.SENTENCE(action=action, purpose=purpose) if purpose else say.BARE(action=action)


def _cost(view: View, move: Move, chances: Sequence[float]) -> Localized:
    """What the declined move would use up, and what that is worth."""
    effect: Localized = say.DOES_WORSE
    if chances and chances[1] < chances[0]:
        kept, spent = map(in_percent, chances)
        if kept.text() != spent.text():
            effect = say.CUTS_CHANCE(kept=kept, spent=spent) if chances[1] else say.LOSES
    effects = Series([*filter(None, [_harm(view, move)]), effect], separator=say.AND_WOULD)
    return say.DECLINED(move=move_in_words(view, move), effects=effects)


def _harm(view: View, move: Move) -> Localized | None:
    source, target = transfers_of(view, move)[0]
    if source >= FIRST_PILE and len(view.stacks[source]) == 1 and view.rules.refills_itself:
        return say.SPENDS_REFILL(number=pile_number(source))
    if target not in FOUNDATIONS:
        return say.COVERS(card=view.stacks[target][-1]) if view.stacks[target] else say.USES_SPACE
    # At home, a card carries no other, and it has used a foundation that its twin could have.
    card, home = view.stacks[source][-1], Counter(chain(*view.foundations))
    fits = parents(view.rules.tableau_build) if source >= FIRST_PILE else {}
    losers: list[Localized] = [
        low for low, highs in fits.items() if card in highs and low.rank > 1 and home[low] < 2
    ]
    losers += [] if home[card] else [say.TWIN(card=card)]
    return say.TAKES_PLACE(cards=Series(losers, words.AND)) if losers else None


def _step(position: Position, move: Move) -> _Step:
    source, target = transfers_of(position, move)[0]
    return _Step(position.stacks[source][-1], source, target)


def _action(view: View, move: Move, step: _Step) -> Localized:
    card = told_apart(view, step.source)
    if step.target in FOUNDATIONS:
        return (say.SEND_TO_KINGS if move.target == "k" else say.SEND_HOME)(card=card)
    if view.stacks[step.target]:
        twin = view.stacks[step.source][-2:-1]
        return say.BUILD(card=card, parent=told_apart(view, step.target, others=twin))
    return say.FILL_SPACE(card=card)


def _purpose(view: View, step: _Step, later: Sequence[_Step]) -> Localized | None:
    """The most instructive thing that the move achieves, if there is any."""
    under = view.stacks[step.source][:-1]
    if step.source >= FIRST_PILE and not under:
        is_refilled = view.rules.refills_itself and (view.stock or view.waste)
        if is_refilled:
            return say.REFILLS(number=pile_number(step.source))
        if not view.rules.refills_itself:
            return say.MAKES_SPACE
    named = (
        [step.card, *view.stacks[step.target][-1:]] if step.target >= FIRST_PILE else [step.card]
    )
    freed = told_apart(view, step.source, -2, named) if under and under[-1] else None
    if under and freed is None:
        return say.NEXT_IN_STOCK if step.source == STOCK else say.TURNS_UP
    if freed and (use := _next_at(step.source, later)):
        if use.target == step.source:
            return say.FREES_TO_TAKE(card=freed, child=_follower(use, step))
        return (say.FREES_FOR_HOME if use.target in FOUNDATIONS else say.FREES_TO_MOVE)(card=freed)
    if (use := _next_at(step.target, later)) and use.target == step.target:
        return say.MAKES_WAY(card=_follower(use, step))
    is_home = step.target in FOUNDATIONS
    if is_home and step.card.rank == 1:
        return say.ACE_HOME
    if is_home and is_needless(view, step.card):
        return say.SAFE_HOME
    if step.source == WASTE:
        return say.RESCUES
    return say.UNCOVERS(card=freed) if freed else None if is_home else say.JOINS


def _follower(use: _Step, step: _Step) -> Localized:
    is_twin = use.card == step.card and use.source != step.target
    return words.CARD_IN(card=use.card, place=stack_name(use.source)) if is_twin else use.card


def _next_at(stack: int, steps: Sequence[_Step]) -> _Step | None:
    return next((step for step in steps if stack in (step.source, step.target)), None)
