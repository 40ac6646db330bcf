"""Reading the games, seeds, positions and solvers that a study is given."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any, SupportsIndex

from ..core import PlataninaError, Position, Rules, variant
from ..core.deck import MAX_SEED
from ..core.errors import located
from ..core.position import require_position
from ..core.validation import bounded_list, quoted, whole_number
from ..text import study as say

Games = str | Rules | Iterable[str | Rules]
Seeds = SupportsIndex | Iterable[SupportsIndex]
Positions = Position | Iterable[Position] | Mapping[str, Position] | Mapping[int, Position]

MAX_GAMES = 200
MAX_SEEDS = 10_000_000
MAX_POSITIONS = 200_000


def read_games(
    *sources: Games, find: Callable[[str | Rules], Rules] = variant
) -> tuple[Rules, ...]:
    """Games given one by one, in lists, or in a mapping such as `VARIANTS`."""
    games: list[Rules] = []
    for source in sources:
        if isinstance(source, Mapping):
            source = source.values()
        is_several = isinstance(source, Iterable) and not isinstance(source, str | bytes)
        games += map(find, bounded_list(source if is_several else [source], MAX_GAMES))
    return tuple(games)


def read_seeds(seeds: object) -> Sequence[int]:
    """Checked seeds, each once. A number `n` stands for 1 to `n`."""
    if isinstance(seeds, Integral):
        return range(1, whole_number(seeds, "seeds", 1, MAX_SEEDS) + 1)
    if not isinstance(seeds, Iterable) or isinstance(seeds, str | bytes):
        raise PlataninaError(say.NOT_SEEDS(value=quoted(seeds)))
    listed = bounded_list(seeds, MAX_SEEDS)
    if not listed:
        raise PlataninaError(say.NO_SEEDS)
    return list(dict.fromkeys(whole_number(seed, "seed", 0, MAX_SEED) for seed in listed))


def read_labeled(items: object, name: str) -> dict[int | str, Any]:
    """Each by its number from 0, or by its key in a mapping."""
    labeled: dict[int | str, Any]
    if isinstance(items, Mapping):
        keys = [int(key) if isinstance(key, Integral) else str(key) for key in items]
        labeled = dict(zip(keys, items.values(), strict=True))
    else:
        is_several = isinstance(items, Iterable) and not isinstance(items, str | bytes)
        labeled = dict(enumerate(bounded_list(items if is_several else [items], MAX_POSITIONS)))
    if not labeled:
        raise PlataninaError(say.NO_POSITIONS(name=name))
    return labeled


def read_positions(positions: object, name: str) -> dict[int | str, Position]:
    labeled = read_labeled(positions, name)
    for label, position in labeled.items():
        with located(say.ITEM(name=name, label=quoted(label))):
            require_position(position)
    return labeled


def require_solver(solver: object, name: str) -> None:
    if not callable(solver):
        raise PlataninaError(say.NOT_A_SOLVER(name=name, value=quoted(solver)))
