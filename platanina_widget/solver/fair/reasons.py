"""Putting into one sentence what a line's first move is for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...core import Card, Move, Position, View
from ...core.position import replay
from ...core.referee import transfers_of
from ...core.stacks import FIRST_PILE, FOUNDATIONS, STOCK, WASTE, pile_number
from ...text import Localized
from ...text import hints as say


class _Step(NamedTuple):
    card: Card
    source: int
    target: int


def reason_for(position: Position, line: Sequence[Move]) -> Localized:
    """Names only cards that the player knows, provided that the line moves no others."""
    view, move = position.view(), line[0]
    positions = [position, *replay(position, line)]
    steps = [_step(*pair) for pair in zip(positions, line, strict=False) if pair[1].kind == "card"]
    action = _action(view, move, steps[0]) if move.kind == "card" else say.TURN[move.kind]
    purpose: Localized
    if positions[-1].is_won:
        purpose = say.WINS(count=len(line))
    elif move.kind == "card":
        purpose = _purpose(view, steps[0], steps[1:])
    else:
        purpose = say.ONLY_MOVE if len(view.legal_moves()) == 1 else say.OTHERS_CAN_WAIT
    return say.SENTENCE(action=action, purpose=purpose)


def _step(position: Position, move: Move) -> _Step:
    source, target = transfers_of(position, move)[0]
    return _Step(position.stacks[source][-1], source, target)


def _action(view: View, move: Move, step: _Step) -> Localized:
    if step.target in FOUNDATIONS:
        return (say.SEND_TO_KINGS if move.target == "k" else say.SEND_HOME)(card=step.card)
    if pile := view.stacks[step.target]:
        return say.BUILD(card=step.card, parent=pile[-1])
    return say.FILL_SPACE(card=step.card)


def _purpose(view: View, step: _Step, later: Sequence[_Step]) -> Localized:
    """The most telling of the things that the move achieves."""
    under = view.stacks[step.source][:-1]
    if step.source >= FIRST_PILE and not under:
        is_refilled = view.rules.refills_itself and (view.stock or view.waste)
        if is_refilled:
            return say.REFILLS(number=pile_number(step.source))
        if not view.rules.refills_itself:
            return say.MAKES_SPACE
    freed = under[-1] if under else None
    if under and freed is None:
        return say.NEXT_IN_STOCK if step.source == STOCK else say.TURNS_UP
    if freed and (use := _next_at(step.source, later)):
        if use.target == step.source:
            return say.FREES_TO_TAKE(card=freed, child=use.card)
        return (say.FREES_FOR_HOME if use.target in FOUNDATIONS else say.FREES_TO_MOVE)(card=freed)
    if (use := _next_at(step.target, later)) and use.target == step.target:
        return say.MAKES_WAY(card=use.card)
    if step.target in FOUNDATIONS:
        return say.BRINGS_HOME(count=view.cards_left - 1)
    if step.source == WASTE:
        return say.RESCUES
    return say.UNCOVERS(card=freed) if freed else say.JOINS


def _next_at(stack: int, steps: Sequence[_Step]) -> _Step | None:
    return next((step for step in steps if stack in (step.source, step.target)), None)
