"""95% confidence intervals for a share of deals, and for the gap between two shares.

An outcome is `True` for a win, `False` for a loss and `None` where it is not known. An unknown
deal is always counted the way that makes the interval wider.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

from ...text import Localized
from ...text import study as say

DealOutcome = bool | None

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Rate:
    """The share of deals won lies between `low` and `high`, with 95% confidence."""

    wins: int
    losses: int
    unknown: int
    low: float
    high: float

    @property
    def deals(self) -> int:
        return self.wins + self.losses + self.unknown

    @property
    def share(self) -> float:
        """The wins' share of the deals: a lower bound, if any deal is unknown."""
        return self.wins / self.deals if self.deals else math.nan

    def phrase(self) -> Localized:
        return (say.AT_LEAST if self.unknown else say.SHARE)(share=self.share)

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text(say.RATE_IN_WORDS(**vars(self), deals=self.deals).text())


@dataclass(frozen=True)
class Difference:
    """How much more often the first side wins than the second, on the same deals.

    `only_first` counts the deals that it won and the second lost, `only_second` the reverse, and
    `unknown` those with an unknown outcome on either side. The true gap between the two shares
    lies between `low` and `high`, with 95% confidence.
    """

    deals: int
    only_first: int
    only_second: int
    unknown: int
    low: float
    high: float

    def phrase(self) -> Localized:
        # Adding zero turns -0.0 into 0.0.
        return say.GAP(low=round(100 * self.low, 1) + 0, high=round(100 * self.high, 1) + 0)

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text(say.DIFFERENCE_IN_WORDS(**vars(self), gap=self.phrase()).text())


def rate_of(outcomes: Iterable[DealOutcome]) -> Rate:
    counts = Counter(outcomes)
    wins, losses, unknown = counts[True], counts[False], counts[None]
    deals = counts.total()
    return Rate(wins, losses, unknown, _wilson_low(wins, deals), 1 - _wilson_low(losses, deals))


def difference_of(pairs: Iterable[tuple[DealOutcome, DealOutcome]]) -> Difference:
    counts = Counter(pairs)
    deals = counts.total()
    only_first, only_second = counts[True, False], counts[False, True]
    perhaps_first = only_first + counts[True, None] + counts[None, False] + counts[None, None]
    perhaps_second = only_second + counts[None, True] + counts[False, None] + counts[None, None]
    return Difference(
        deals,
        only_first,
        only_second,
        unknown=sum(count for pair, count in counts.items() if None in pair),
        low=_tango_low(only_first, perhaps_second, deals),
        high=-_tango_low(only_second, perhaps_first, deals),
    )


def _wilson_low(wins: int, deals: int) -> float:
    if not wins:
        return 0.0
    spread = _Z * math.sqrt(wins * (deals - wins) / deals + _Z**2 / 4)
    return (wins + _Z**2 / 2 - spread) / (deals + _Z**2)


def _tango_low(ahead: int, behind: int, deals: int) -> float:
    """The lower end of Tango's score interval: Wilson's idea, applied to paired deals."""

    def is_too_low(gap: float) -> bool:
        # The likeliest chance of being behind, given the gap, is the root of a quadratic.
        b = (2 * deals - ahead + behind) * gap - ahead - behind
        root = math.sqrt(max(b * b + 8 * deals * behind * gap * (1 - gap), 0))
        variance = deals * ((root - b) / (2 * deals) + gap * (1 - gap))
        return ahead - behind - deals * gap > _Z * math.sqrt(max(variance, 0))

    if not deals:
        return -1.0
    low, high = -1.0, (ahead - behind) / deals
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if is_too_low(middle) else (low, middle)
    return low
