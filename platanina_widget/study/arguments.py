"""Reading the games and the seeds that a study is given."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import SupportsIndex

from ..core import PlataninaError, Rules, variant
from ..core.deck import MAX_SEED
from ..core.validation import bounded_list, quoted, whole_number
from ..text import study as say

Games = str | Rules | Iterable[str | Rules]
Seeds = SupportsIndex | Iterable[SupportsIndex]

MAX_GAMES = 200
MAX_SEEDS = 10_000_000


def read_games(*sources: Games) -> tuple[Rules, ...]:
    """Games given one by one, in lists, or in a mapping such as `VARIANTS`."""
    games: list[Rules] = []
    for source in sources:
        if isinstance(source, Mapping):
            source = source.values()
        is_several = isinstance(source, Iterable) and not isinstance(source, str | bytes)
        games += map(variant, bounded_list(source if is_several else [source], MAX_GAMES))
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
