"""The chance of winning. Every chance that a learner is shown comes from `chance_of`."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from ...core import PlataninaError, Position, View
from ...core.position import KEY_SCOPE, require_position
from ...core.stacks import FIRST_PILE
from ...core.validation import as_language
from ...text import Localized
from ...text import hints as say
from ..engines import Engine, engine_for
from ..limits import Slices
from ..verdicts import verdicts
from .calibration import Evidence, calibrated, evidence_from, has_calibration
from .orders import FEW_UNKNOWN, SAMPLE, has_few_orders, try_orders, turned_up
from .proofs import is_all_known, is_plainly_lost, solve_if_known

_LEAST_CHANCE = 1e-6  # No estimate comes nearer to 0 or 1, which are kept for proofs.
_MOST_REMEMBERED = 20_000

_remembered: dict[tuple[Engine, View], float] = {}


class Chance(NamedTuple):
    """From 0 to 1. Under other rules than the eight games', an estimate is a rough guess."""

    value: float
    is_calibrated: bool

    @property
    def is_proved(self) -> bool:
        """True for 0 and 1, which only a proof from the known cards gives."""
        return self.value in (0, 1)

    def text(self, lang: str | None = None) -> str:
        if self.is_proved:
            return (say.PROVED_WIN if self.value else say.PROVED_LOSS).text(as_language(lang))
        sentence = say.CHANCE if self.is_calibrated else say.ROUGH_CHANCE
        return sentence(share=in_percent(self.value)).text(as_language(lang))

    def __str__(self) -> str:
        return self.text()


def in_percent(chance: float) -> Localized:
    """The chance as text. An estimate is never rounded to 0% or 100%."""
    percent = round(100 * chance)
    if chance in (0, 1):
        return say.EXACTLY(percent=percent)
    return {0: say.UNDER_ONE, 100: say.OVER_99}.get(percent) or say.ABOUT(percent=percent)


def chance_of_winning(position: Position | View) -> Chance:
    """How likely the fair player is to win from here, judged by what a player knows.

    It is an estimate, unless the known cards prove that the game is lost or can be won.
    """
    if not isinstance(position, View):
        require_position(position)
    view = position if isinstance(position, View) else position.view()
    engine = engine_for(view.rules)
    chance = engine.run(chance_of(engine, view))
    if math.isnan(chance):
        raise PlataninaError(say.NO_CHANCE(cause=engine.obstacle))
    return Chance(chance, has_calibration(view.rules))


def chance_of(engine: Engine, view: View) -> Slices[float]:
    """The view's chance, or NaN if the engine cannot estimate.

    A move's chance is that of `view.after(move)`. If that view has a face-up card that is not known
    yet, its chance is the mean over the cards that it may be.
    """
    key = engine, _with_piles_sorted(view)
    if not view.is_turned_up:
        return (yield from _mean_chance(*key))
    # A longer search may have settled the position since its estimate was remembered.
    verdict = verdicts.verdict(view.sample(0)) if is_all_known(view) else "unknown"
    if verdict != "unknown" and not engine.obstacle:
        return float(verdict == "winnable")
    if (chance := _remembered.get(key)) is not None:
        return chance
    found = yield from evidence_for(engine, view)
    if isinstance(found, Evidence):
        found = _as_estimate(calibrated(view.rules, found))
    elif is_all_known(view):
        return found  # `verdicts` keeps a proof together with its line or its reason.
    if len(_remembered) > _MOST_REMEMBERED:
        _remembered.clear()
    _remembered[key] = found
    return found


def learn_lost(engine: Engine, views: Iterable[View]) -> None:
    """Note views that follow one whose chance is 0. A short search might not prove each again."""
    _remembered.update({(engine, _with_piles_sorted(view)): 0.0 for view in views})


def evidence_for(engine: Engine, view: View) -> Slices[Evidence | float]:
    """What the estimate of a view rests on, or else its chance: a proved 0 or 1, or NaN."""
    in_order = _with_piles_sorted(view)
    value = yield from engine.estimate(in_order)
    if math.isnan(value):
        return value
    if (yield from is_plainly_lost(engine, in_order)):
        return 0.0
    if result := (yield from solve_if_known(engine, view)):
        return float(result.verdict == "winnable")
    evidence = evidence_from(view, value, None)
    if is_all_known(view) or view.unknown_count > FEW_UNKNOWN:
        return evidence
    if not has_few_orders(view) and calibrated(view.rules, evidence) < 0.5 / SAMPLE:
        return evidence  # It is below any bound that a sample can give.
    orders = yield from try_orders(engine, in_order)
    return 0.0 if orders.are_all_lost else evidence_from(view, value, orders)


def _mean_chance(engine: Engine, view: View) -> Slices[float]:
    if (yield from is_plainly_lost(engine, view)):
        return 0.0
    (views, is_exact), total = turned_up(view), 0.0
    for each, count in views.items():
        total += count * (yield from chance_of(engine, each))
        yield None
    mean = total / views.total()
    return mean if math.isnan(mean) or (is_exact and mean in (0, 1)) else _as_estimate(mean)


def _with_piles_sorted(view: View) -> View:
    """Where the order of the piles cannot matter, it must not change a chance either."""
    if view.deals_left or not KEY_SCOPE.covers(view.rules):
        return view
    piles = sorted(view.stacks[FIRST_PILE:], key=lambda pile: "".join(it or "?" for it in pile))
    return replace(view, stacks=(*view.stacks[:FIRST_PILE], *piles))


def _as_estimate(chance: float) -> float:
    chance = min(max(chance, _LEAST_CHANCE), 1 - _LEAST_CHANCE)
    # The last digits of `exp` and `log` differ between machines, so they are dropped.
    return float(f"{chance:.9g}")
