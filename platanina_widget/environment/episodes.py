"""The Gymnasium environment itself: its steps and rewards, and when an episode ends."""

from __future__ import annotations

import io
import operator
from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ..core import Game, Move, PlataninaError, Position, Rules, View, deal, variant
from ..core.deck import MAX_SEED
from ..core.errors import needing
from ..core.movegen import is_between_piles, is_reversible
from ..core.position import require_position
from ..core.savefile import Record
from ..core.stacks import FIRST_PILE
from ..core.stuck import is_stuck
from ..core.validation import as_language, one_of, require_type, whole_number, wrong_type
from ..scene.art import COLORS
from ..scene.scene import layouts_for
from ..solver.players import MOST_VISITS
from ..text import mistakes
from .encoding import UNKNOWN, Encoder, Mask, Observation, actions_of, encode

with needing("gymnasium", as_language(None)):
    import gymnasium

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

    def __init__(self, rules: str | Rules = "platanina", render_mode: str | None = None) -> None:
        self.rules = variant(rules)
        self.render_mode = render_mode and one_of(render_mode, "render_mode", _RENDER_MODES)
        self.actions = actions_of(self.rules)
        self.action_space = _Actions(len(self.actions))
        self._is_way_on = np.array([not is_between_piles(move) for move in self.actions])
        shape = encode(deal(self.rules, 0).view()).shape
        self.observation_space = gymnasium.spaces.Box(0, UNKNOWN, shape, np.uint8)
        self._begin(deal(self.rules, 0), 0)

    @property
    def view(self) -> View:
        """What the observation encodes."""
        return self._encoder.view

    @property
    def game(self) -> Game:
        """The episode so far, for a table or a review. Unlike `view`, it holds the hidden cards."""
        return Game.from_record(Record(self._start, self._seed, (*self._moves,), len(self._moves)))

    def action_masks(self) -> Mask:
        """True for each action that is legal now."""
        return self._encoder.mask.copy()

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal at random, or deal `options["deal"]`: a deal's number or a `Position`."""
        super().reset(seed=seed)
        require_type(options or {}, "options", Mapping)
        for name in options or ():
            one_of(name, "options", ["deal"])
        dealt = options["deal"] if options else int(self.np_random.integers(2**63))
        if isinstance(dealt, View | Game):
            require_position(dealt)
        if not isinstance(dealt, Position):
            number = whole_number(dealt, "deal", 0, MAX_SEED)
            self._begin(deal(self.rules, number), number)
        elif dealt.rules == self.rules:
            self._begin(dealt, None)
        else:
            raise PlataninaError(mistakes.OTHER_GAME(found=dealt.rules, expected=self.rules))
        return self._encoder.observation.copy(), self._info(is_legal=True)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        try:
            index = operator.index(action)
        except TypeError:
            raise PlataninaError(wrong_type(action, "action", int)) from None
        encoder, before, reward = self._encoder, self._encoder.view, 0.0
        if is_legal := 0 <= index < len(self.actions) and bool(encoder.mask[index]):
            self._play(move := self.actions[index])
            reward = float(move.target in ("f", "k"))
        if encoder.view.stacks[:FIRST_PILE] == before.stacks[:FIRST_PILE]:
            self._idle_views.append(encoder.encoded)
        else:
            self._idle_views.clear()
        is_circling = len(self._idle_views) >= MOST_VISITS and (
            len(self._idle_views) >= _MOST_IDLE_STEPS
            or self._idle_views.count(encoder.encoded) >= MOST_VISITS
        )
        is_truncated = is_circling and not self._is_over
        return encoder.observation.copy(), reward, self._is_over, is_truncated, self._info(is_legal)

    def render(self) -> Any:
        """The cards as text in the mode "ansi", or as pixels in the mode "rgb_array"."""
        if self.render_mode == "rgb_array":
            return _pixels(self._position, self._start)
        return str(self.view) if self.render_mode else None

    def _begin(self, start: Position, seed: int | None) -> None:
        self._encoder = Encoder(start.view())
        self._start, self._position, self._seed = start, start, seed
        self._moves: list[Move] = []
        # Each view since a card last went home, or left the stock or the waste.
        self._idle_views: list[bytes] = []
        self._is_over = self._has_only_moves_between_piles() and (
            start.is_won or is_stuck(self.view)
        )

    def _play(self, move: Move) -> None:
        before, position = self._encoder.view, self._position.after(move)
        self._encoder.update(view := position.view())
        self._position = position
        self._moves.append(move)
        # A move that can be taken back leaves every way on as open as it was.
        if self._has_only_moves_between_piles() and not is_reversible(before, move):
            self._is_over = is_stuck(view) or view.is_won

    def _has_only_moves_between_piles(self) -> bool:
        return not np.count_nonzero(self._encoder.mask & self._is_way_on)

    def _info(self, is_legal: bool) -> dict[str, Any]:
        is_won = self._is_over and self._position.is_won
        return {"action_mask": self.action_masks(), "is_legal": is_legal, "is_won": is_won}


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


gymnasium.register("Platanina-v0", entry_point=f"{__package__}:PatienceEnv")
