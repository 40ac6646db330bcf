"""The games as a Gymnasium environment, registered as "Platanina-v0". See docs/players.md."""

from __future__ import annotations

import io
from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from .core import Card, Game, Move, PlataninaError, Position, Rules, View, deal, variant
from .core.cards import ALL_CARDS
from .core.deck import MAX_SEED
from .core.errors import needing
from .core.movegen import deck_source, is_between_piles, is_reversible
from .core.savefile import Record
from .core.stacks import FIRST_PILE, FOUNDATIONS, piles_of, place_of
from .core.stuck import is_stuck
from .core.validation import as_language, one_of, require_type, whole_number
from .scene.art import COLORS
from .scene.scene import layouts_for
from .solver.limits import require_callable
from .solver.players import MOST_VISITS, Player
from .text import mistakes

with needing("gymnasium", as_language(None)):
    import gymnasium

__all__ = ["UNKNOWN", "PatienceEnv", "actions_of", "as_player", "encode"]

Observation = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Policy = Callable[[Observation, Mask], SupportsIndex]

UNKNOWN = 53
_CODES = {card: code for code, card in enumerate([*ALL_CARDS, None], 1)}
_MOST_IDLE_STEPS = 200
_RENDER_MODES = ["ansi", "rgb_array"]


class _Actions(gymnasium.spaces.Discrete):
    """Gymnasium wants a mask of `int8`. Ours is boolean, since `~mask` of integers is no mask."""

    def sample(self, mask: Any = None, *others: Any, **named: Any) -> np.int64:
        is_boolean = isinstance(mask, np.ndarray) and mask.dtype == np.bool_
        return super().sample(mask.astype(np.int8) if is_boolean else mask, *others, **named)


class PatienceEnv(gymnasium.Env[Observation, Any]):
    """One game, played from what a player knows. Each card sent home is a reward of 1.

    An action is an index into `actions`. An illegal one changes nothing, earns nothing, and sets
    `info["is_legal"]` to False. An episode ends when the game is won or stuck, and is truncated
    when the agent goes in circles.
    """

    metadata = {"render_modes": _RENDER_MODES, "render_fps": 4}  # noqa: RUF012
    # Both count from when a card last went home, or left the stock or the waste.
    _idle_steps: int
    _idle_visits: Counter[object]

    def __init__(self, rules: str | Rules = "platanina", render_mode: str | None = None) -> None:
        self.rules = variant(rules)
        self.render_mode = render_mode and one_of(render_mode, "render_mode", _RENDER_MODES)
        self.actions = actions_of(self.rules)
        self.action_space = _Actions(len(self.actions))
        shape = encode(deal(self.rules, 0).view()).shape
        self.observation_space = gymnasium.spaces.Box(0, UNKNOWN, shape, np.uint8)
        self._begin(deal(self.rules, 0), 0)

    @property
    def view(self) -> View:
        """What the observation encodes."""
        return self._position.view()

    @property
    def game(self) -> Game:
        """The episode so far, for a table or a review. Unlike `view`, it holds the hidden cards."""
        return Game.from_record(Record(self._start, self._seed, (*self._moves,), len(self._moves)))

    def action_masks(self) -> Mask:
        """True for each action that is legal now."""
        return _mask(self.rules, self._legal)

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal at random, or deal `options["deal"]`: a deal's number or a `Position`."""
        super().reset(seed=seed)
        for name in options or ():
            one_of(name, "options", ["deal"])
        dealt = options["deal"] if options else int(self.np_random.integers(2**63))
        if not isinstance(dealt, Position):
            number = whole_number(dealt, "deal", 0, MAX_SEED)
            self._begin(deal(self.rules, number), number)
        elif dealt.rules == self.rules:
            self._begin(dealt, None)
        else:
            raise PlataninaError(mistakes.OTHER_GAME(found=dealt.rules, expected=self.rules))
        return encode(self.view), self._info(is_legal=True)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        before, index = self._position, int(action)
        move = self.actions[index] if 0 <= index < len(self.actions) else None
        is_legal = move in self._legal
        if move and is_legal:
            self._play(move)
        if self._position.seen[:FIRST_PILE] == before.seen[:FIRST_PILE]:
            self._idle_visits[self._position.seen] += 1
            self._idle_steps += 1
        else:
            self._idle_visits.clear()
            self._idle_steps = 0
        is_circling = self._idle_steps >= MOST_VISITS and (
            self._idle_steps >= _MOST_IDLE_STEPS
            or self._idle_visits[self._position.seen] >= MOST_VISITS
        )
        reward = float(bool(move and is_legal and move.target in ("f", "k")))
        is_truncated = is_circling and not self._is_over
        return encode(self.view), reward, self._is_over, is_truncated, self._info(is_legal)

    def render(self) -> Any:
        """The cards as text in the mode "ansi", or as pixels in the mode "rgb_array"."""
        if self.render_mode == "rgb_array":
            return _pixels(self._position, self._start)
        return str(self.view) if self.render_mode else None

    def _begin(self, start: Position, seed: int | None) -> None:
        self._start, self._position, self._seed = start, start, seed
        self._moves: list[Move] = []
        self._legal = start.legal_moves()
        self._is_over = start.is_won or (
            self._has_only_moves_between_piles() and is_stuck(self.view)
        )
        self._idle_steps, self._idle_visits = 0, Counter()

    def _play(self, move: Move) -> None:
        before, self._position = self._position, self._position.after(move)
        self._moves.append(move)
        self._legal = self._position.legal_moves()
        # A move that can be taken back leaves every way on as open as it was.
        if self._has_only_moves_between_piles() and not is_reversible(before.view(), move):
            self._is_over = not self._legal or is_stuck(self.view)

    def _has_only_moves_between_piles(self) -> bool:
        return all(map(is_between_piles, reversed(self._legal)))

    def _info(self, is_legal: bool) -> dict[str, Any]:
        is_won = self._is_over and self._position.is_won
        return {"action_mask": self.action_masks(), "is_legal": is_legal, "is_won": is_won}


def actions_of(rules: str | Rules) -> tuple[Move, ...]:
    """The move that each action stands for."""
    return tuple(_action_numbers(variant(rules)))


def encode(view: View) -> Observation:
    """The view as a flat array: each stack from its top card down, then the passes and deals left.

    A card is 4 × (rank − 1) + 1, 2, 3 or 4 for ♣, ♦, ♥ or ♠. An unknown card is `UNKNOWN`, and
    zeros fill each stack up to the most cards that it can hold.
    """
    require_type(view, "view", View)
    stacks = map(_encode_stack, view.stacks, _capacities(view.rules))
    return np.frombuffer(
        bytearray().join([*stacks, bytes((view.passes_left, view.deals_left))]), np.uint8
    )


def as_player(policy: Policy, rules: str | Rules) -> Player:
    """Turn `policy(observation, action_mask)`, which gives an action, into a player."""
    require_callable(policy, "policy")
    player = partial(_ask_policy, policy, variant(rules))
    vars(player)["__name__"] = f"as_player({getattr(policy, '__name__', type(policy).__name__)})"
    return player


def _ask_policy(policy: Policy, rules: Rules, view: View) -> Move | None:
    if view.rules != rules:
        raise PlataninaError(mistakes.OTHER_GAME(found=view.rules, expected=rules))
    actions, legal = actions_of(rules), view.legal_moves()
    if not legal:
        return None
    action = policy(encode(view), _mask(rules, legal))
    return actions[whole_number(action, "action", 0, len(actions) - 1)]


def _pixels(position: Position, start: Position) -> NDArray[np.uint8]:
    """The table's picture, at one size for a whole episode, as a video needs."""
    with needing("resvg_py", as_language(None)):
        import resvg_py
    with needing("pillow", as_language(None)):
        from PIL import Image
    layout = layouts_for(start).wide
    frame = Image.new("RGB", (int(layout.width), 2 * int(layout.height / 2 + 1)), COLORS["felt"])
    picture = Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg_string=position.to_svg())))
    frame.paste(picture, mask=picture)
    return np.array(frame)


@lru_cache(maxsize=16)
def _action_numbers(rules: Rules) -> dict[Move, int]:
    piles = [place_of(rules, pile) for pile in piles_of(rules)]
    targets = ["f", *"k" * rules.king_foundations, *piles]
    sources = [*piles, place_of(rules, deck_source(rules))]
    moves = [f"{source}-{target}" for source in sources for target in targets if source != target]
    return {Move(each): number for number, each in enumerate([*moves, "draw", "recycle", "redeal"])}


def _mask(rules: Rules, legal: tuple[Move, ...]) -> Mask:
    numbers = _action_numbers(rules)
    mask = np.zeros(len(numbers), np.bool_)
    for move in legal:
        mask[numbers[move]] = True
    return mask


@lru_cache(maxsize=16)
def _capacities(rules: Rules) -> list[int]:
    longest_pile = max(rules.pile_size, rules.refill_size) + rules.ranks - 1
    return (
        [rules.deck_size] * 2 + [rules.ranks] * len(FOUNDATIONS) + [longest_pile] * rules.pile_count
    )


@lru_cache(maxsize=4096)  # A move changes few of the stacks.
def _encode_stack(cards: tuple[Card | None, ...], capacity: int) -> bytes:
    if len(cards) > capacity:
        raise PlataninaError(mistakes.PILE_TOO_LONG(count=len(cards), limit=capacity))
    return bytes(map(_CODES.__getitem__, reversed(cards))).ljust(capacity, b"\0")


gymnasium.register("Platanina-v0", entry_point=f"{__name__}:PatienceEnv")
