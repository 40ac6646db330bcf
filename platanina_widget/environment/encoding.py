"""What a policy sees and answers: observations, actions and their masks."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import compress, count
from operator import is_not
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ..core import Card, Move, PlataninaError, Rules, View, variant
from ..core.cards import ALL_CARDS
from ..core.movegen import deck_source, foundation_takes, may_fill_space, parents, stock_move
from ..core.stacks import FIRST_PILE, FOUNDATIONS, piles_of, place_of
from ..core.validation import require_type, whole_number
from ..solver.limits import require_callable
from ..solver.players import Player
from ..text import mistakes

Observation = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Policy = Callable[[Observation, Mask], SupportsIndex]

UNKNOWN = 53
_NO_CARD = 0
_CODES = {card: code for code, card in enumerate([*ALL_CARDS, None], 1)}
_CODE_COUNT = UNKNOWN + 1


def actions_of(rules: str | Rules) -> tuple[Move, ...]:
    """The move that each action stands for."""
    return tuple(_action_numbers(variant(rules)))


def encode(view: View) -> Observation:
    """The view as a flat array: each stack from its top card down, then the passes and deals left.

    A card is 4 × (rank − 1) + 1, 2, 3 or 4 for ♣, ♦, ♥ or ♠. An unknown card is `UNKNOWN`, and
    zeros fill each stack up to the most cards that it can hold.
    """
    require_type(view, "view", View)
    return np.frombuffer(bytearray().join(_encode_parts(view)), np.uint8)


def as_player(policy: Policy, rules: str | Rules) -> Player:
    """Turn `policy(observation, action_mask)`, which gives an action, into a player."""
    require_callable(policy, "policy")
    player = partial(_ask_policy, policy, variant(rules))
    vars(player)["__name__"] = f"as_player({getattr(policy, '__name__', type(policy).__name__)})"
    return player


def _ask_policy(policy: Policy, rules: Rules, view: View) -> Move | None:
    require_type(view, "view", View)  # A position would show the policy its hidden cards.
    if view.rules != rules:
        raise PlataninaError(mistakes.OTHER_GAME(found=view.rules, expected=rules))
    actions, encoder = actions_of(rules), Encoder(view)
    if not encoder.mask.any():
        return None
    action = policy(encoder.observation.copy(), encoder.mask)
    return actions[whole_number(action, "action", 0, len(actions) - 1)]


class Encoder:
    """A view's observation and mask. A move changes few stacks, so only those are encoded again."""

    def __init__(self, view: View) -> None:
        self.view, self._parts = view, _encode_parts(view)
        self._legal_actions = _legal_actions(view.rules)
        self.update(view)

    def update(self, view: View) -> None:
        """If a pile has outgrown its room, this raises and changes nothing."""
        parts = self._parts.copy()
        for stack in compress(count(), map(is_not, self.view.stacks, view.stacks)):
            parts[stack] = _encode_stack(view.stacks[stack], len(parts[stack]))
        parts[-1] = bytes((view.passes_left, view.deals_left))
        self.view, self._parts, self.encoded = view, parts, b"".join(parts)
        self.observation: Observation = np.frombuffer(self.encoded, np.uint8)  # Read-only.
        self.mask = self._legal_actions.mask(self.observation, stock_move(view))


class _LegalActions:
    """Looks all actions up at once, which takes half as long as listing the legal moves.

    Whether a card may move depends only on it and on the target's top card. So `_fits` is made of
    blocks, which those two codes index. Each target has its own row of blocks. The first column of
    blocks is for a pile's card, and the second for the waste's or the stock's.
    """

    def __init__(self, rules: Rules) -> None:
        self._numbers = numbers = _action_numbers(rules)
        piles, deck = piles_of(rules), deck_source(rules)
        sources, targets = [*piles, deck], [*FOUNDATIONS, *piles]
        self._fits = np.block(
            [[_block(rules, source, target) for source in (FIRST_PILE, deck)] for target in targets]
        )
        self._tops = np.cumsum([0, *_capacities(rules)])[targets + sources]
        blocks = [*range(len(targets)), *[0] * len(piles), 1]
        self._offsets = np.array(blocks) * _CODE_COUNT
        self._target_count = len(targets)
        # No card fits on itself, so the 0 of a move to its own pile is never read.
        names = {stack: place_of(rules, stack) for stack in sources + targets}
        moves = [[Move(f"{names[source]}-{names[to]}") for source in sources] for to in targets]
        self._actions = np.array([[numbers.get(move, 0) for move in row] for row in moves])

    def mask(self, observation: Observation, turn: Move | None) -> Mask:
        """`turn` is the stock's own legal move."""
        tops = self._offsets + observation[self._tops]
        rows, columns = tops[: self._target_count], tops[self._target_count :]
        mask = np.zeros(len(self._numbers), np.bool_)
        mask[self._actions[self._fits.take(rows, 0).take(columns, 1)]] = True
        if turn:
            mask[self._numbers[turn]] = True
        return mask


_legal_actions = lru_cache(maxsize=16)(_LegalActions)


def _block(rules: Rules, source: int, target: int) -> NDArray[np.bool_]:
    """Whether the move is legal, by the codes of the target's top card and of the source's."""
    fits = np.zeros((_CODE_COUNT, _CODE_COUNT), np.bool_)
    if target in FOUNDATIONS:
        tops = [_NO_CARD]
        for size in range(rules.ranks):
            cards = [_CODES[card] for card in foundation_takes(rules, target, size)]
            fits[np.ix_(tops, cards)], tops = True, cards
    else:
        for card, takers in parents(rules.tableau_build).items():
            fits[[_CODES[top] for top in takers], _CODES[card]] = True
            fits[_NO_CARD, _CODES[card]] = may_fill_space(rules, source)
    return fits


@lru_cache(maxsize=16)
def _action_numbers(rules: Rules) -> dict[Move, int]:
    piles = [place_of(rules, pile) for pile in piles_of(rules)]
    targets = ["f", *"k" * rules.king_foundations, *piles]
    sources = [*piles, place_of(rules, deck_source(rules))]
    moves = [f"{source}-{target}" for source in sources for target in targets if source != target]
    return {Move(each): number for number, each in enumerate([*moves, "draw", "recycle", "redeal"])}


def _encode_parts(view: View) -> list[bytes]:
    stacks = map(_encode_stack, view.stacks, _capacities(view.rules))
    return [*stacks, bytes((view.passes_left, view.deals_left))]


@lru_cache(maxsize=16)
def _capacities(rules: Rules) -> list[int]:
    longest_pile = max(rules.pile_size, rules.refill_size) + rules.ranks - 1
    return (
        [rules.deck_size] * 2 + [rules.ranks] * len(FOUNDATIONS) + [longest_pile] * rules.pile_count
    )


@lru_cache(maxsize=4096)  # Most stacks recur from one view to the next.
def _encode_stack(cards: tuple[Card | None, ...], capacity: int) -> bytes:
    if len(cards) > capacity:
        raise PlataninaError(mistakes.PILE_TOO_LONG(count=len(cards), limit=capacity))
    return bytes(map(_CODES.__getitem__, reversed(cards))).ljust(capacity, b"\0")
