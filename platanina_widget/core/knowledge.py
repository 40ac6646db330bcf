"""What a player knows: a card that has once been face up stays known."""

from __future__ import annotations

from collections.abc import Iterable

from .cards import Card
from .rules import Rules
from .stacks import face_up

Stacks = tuple[tuple[Card, ...], ...]
Seen = tuple[tuple[Card | None, ...], ...]
"""The same stacks, with `None` for each card that the player does not know."""


def looked_at(rules: Rules, stacks: Stacks, seen: Seen, changed: Iterable[int]) -> Seen:
    """`seen`, with whatever now lies face up in the `changed` stacks filled in."""
    known = list(seen)
    for stack in changed:
        shown = face_up(rules, stack)
        if shown == "all":
            known[stack] = stacks[stack]
        elif shown == "top":
            known[stack] = known[stack][:-1] + stacks[stack][-1:]
    return tuple(known)


def first_sight(rules: Rules, stacks: Stacks) -> Seen:
    """What someone knows who walks up to the table."""
    nothing = tuple((None,) * len(cards) for cards in stacks)
    return looked_at(rules, stacks, nothing, range(len(stacks)))
