"""The chance of winning: the player's network, calibrated against what the fair player wins."""

from __future__ import annotations

import json
import math
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from ...core import VARIANTS, PlataninaError, Position, Rules, View
from ...core.position import require_position
from ...core.validation import as_language
from ...text import Localized
from ...text import hints as say
from ..engines import Engine, engine_for
from ..limits import Slices
from .proofs import proved_chance

CALIBRATION_FILE = Path(__file__).with_name("calibration.json")

_FALLBACK_GAME = "platanina"
_WAYS = 16
_LEAST_CHANCE = 1e-6  # No estimate comes nearer to 0 or 1, which are kept for proofs.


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


class Evidence(NamedTuple):
    """What a chance is worked out from: the terms of a logistic regression, and which one."""

    phase: str
    terms: tuple[float, ...]


def chance_of_winning(position: Position | View) -> Chance:
    """How likely the fair player is to win from here, judged by what a player knows.

    It is an estimate, unless the known cards prove that the game is lost or can be won.
    """
    if not isinstance(position, View):
        require_position(position)
    view = position if isinstance(position, View) else position.view()
    engine = engine_for(view.rules)
    chance = engine.run(_chance(engine, view))
    if math.isnan(chance):
        raise PlataninaError(say.NO_CHANCE(cause=engine.obstacle))
    return Chance(chance, has_calibration(view.rules))


def _chance(engine: Engine, view: View) -> Slices[float]:
    # A face-up card is still unknown, so average over random deals of it.
    ways = [view] if view.is_turned_up else [view.sample(seed).view() for seed in range(_WAYS)]
    estimates = []
    for way in ways:
        estimates.append((yield from estimate_chance(engine, way)))
    estimate = estimates[0] if view.is_turned_up else _as_estimate(sum(estimates) / _WAYS)
    proved = None if math.isnan(estimate) else (yield from proved_chance(engine, view))
    return estimate if proved is None else proved


def estimate_chance(engine: Engine, view: View) -> Slices[float]:
    """The network's opinion alone, or NaN if the engine cannot estimate."""
    return chance_for(view, (yield from engine.estimate(view)))


def has_calibration(rules: Rules) -> bool:
    return _game_with(rules) is not None


def chance_for(view: View, value: float) -> float:
    """The chance that goes with the network's value of a plan for this view."""
    found = _evidence(view, value)
    if isinstance(found, bool):
        return 1.0 if found else _LEAST_CHANCE  # A plan that wins is a proof.
    weights = _calibration()[_game_with(view.rules) or _FALLBACK_GAME][found.phase]
    return _as_estimate(calibrated(found, weights))


def _as_estimate(chance: float) -> float:
    chance = min(max(chance, _LEAST_CHANCE), 1 - _LEAST_CHANCE)
    # The last digits of `exp` and `log` differ between machines, so they are dropped.
    return float(f"{chance:.9g}")


def evidence_of(view: View) -> Evidence | bool:
    """The evidence, or else True if the player sees a win, and False if it would give up."""
    engine = engine_for(view.rules)
    return _evidence(view, engine.run(engine.estimate(view)))


def _evidence(view: View, value: float) -> Evidence | bool:
    if math.isinf(value):
        return value > 0
    hidden = view.unknown_count / view.rules.deck_size
    # Beta calibration: the logs of the network's odds for and against have a weight each.
    terms = (1.0, -math.log1p(math.exp(-value)), math.log1p(math.exp(value)), hidden)
    return Evidence("hidden" if hidden else "open", terms)


def calibrated(evidence: Evidence, weights: list[float]) -> float:
    logit = sum(term * weight for term, weight in zip(evidence.terms, weights, strict=True))
    return 1 / (1 + math.exp(-logit))


@lru_cache(maxsize=64)
def _game_with(rules: Rules) -> str | None:
    """The game that plays by these rules, however it is laid out."""
    return next(
        (name for name, game in VARIANTS.items() if replace(rules, layout=game.layout) == game),
        None,
    )


@cache
def _calibration() -> dict[str, dict[str, list[float]]]:
    return dict(json.loads(CALIBRATION_FILE.read_text(encoding="utf-8")))
