"""The surveys that come with the package. tools/publish_figures.py makes them."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from ...core import VARIANTS, Rules, variant
from ...core.validation import require_type
from ...solver.result import Verdict
from ...text import Localized
from ...text import study as say
from ..arguments import Games, read_games
from .methods import Method, Role
from .results import Survey, SurveyRow
from .trials import GameAndSeed, Trial

PUBLISHED_FILE = Path(__file__).with_name("published.json")
FIRST_POSITIONS = 2_000_000  # The budget of each deal's first search.
MARKS: dict[Verdict, str] = {"winnable": "+", "unwinnable": "-", "unknown": "?"}
# For the deals that the first search left unknown, and a larger one took up.
LATER_MARKS: dict[Verdict, str] = {"winnable": "W", "unwinnable": "L", "unknown": "?"}
_VERDICTS = {mark: verdict for marks in (MARKS, LATER_MARKS) for verdict, mark in marks.items()}


class PublishedSurvey(Survey):
    """It keeps each deal's verdict, and nothing of the search."""

    _columns = ("variant", "seed", "verdict", "won")

    def __init__(
        self,
        rules: tuple[Rules, ...],
        method: Method,
        trials: Mapping[GameAndSeed, Trial],
        later: Mapping[Rules, int],
    ) -> None:
        """`later` holds the larger budgets with which some games' unknown deals were searched."""
        notes = [say.SEARCHED_AGAIN(game=it, count=later[it]) for it in rules if it in later]
        super().__init__(rules, method, trials, len(trials), notes=notes)
        self._later = later

    @property
    def rows(self) -> tuple[SurveyRow, ...]:
        return tuple(row._replace(moves=None) for row in super().rows)

    def of(self, games: tuple[Rules, ...]) -> PublishedSurvey:
        chosen = tuple(dict.fromkeys(map(self._find, games)))
        trials = {job: trial for job, trial in self._trials.items() if job[0] in chosen}
        return PublishedSurvey(chosen, self._method, trials, self._later)


def published_survey(*rules: Games, fair: bool = False) -> Survey:
    """Our own survey of these games, or of all eight: the solver's, or else the fair player's."""
    require_type(fair, "fair", bool)
    games = read_games(*rules) or tuple(VARIANTS.values())
    return published("player" if fair else "solver").of(games)


@cache
def published(role: Role) -> PublishedSurvey:
    saved, deals = _saved(role), _marks(role)
    by_mark = {mark: Trial(verdict) for mark, verdict in _VERDICTS.items()}
    trials = {
        (game, seed): by_mark[mark]
        for game, marks in deals.items()
        for seed, mark in enumerate(marks, 1)
    }
    method = Method(role, saved["name"], release=saved["release"])
    return PublishedSurvey(tuple(deals), method, trials, _later_positions(role))


def fate_of_unknown_deals(rules: Rules) -> Localized | None:
    """What a longer search made of the published deals that a short one left unknown.

    It names both budgets, since the player's own search may have been longer than either.
    """
    if not (later := _later_positions("solver").get(rules)):
        return None
    won, lost, unknown = map(_marks("solver")[rules].count, LATER_MARKS.values())
    count = won + lost + unknown
    return say.FATE_OF_UNKNOWN(
        count=count, first=FIRST_POSITIONS, later=later, won=won, lost=lost, unknown=unknown
    )


@cache
def _marks(role: Role) -> dict[Rules, str]:
    """For each game, a mark for each seed from 1 on."""
    return {variant(settings): marks for settings, marks in _saved(role)["deals"].items()}


def _later_positions(role: Role) -> dict[Rules, int]:
    return {variant(game): most for game, most in _saved(role).get("later_positions", {}).items()}


@cache
def _saved(role: Role) -> Any:
    return json.loads(PUBLISHED_FILE.read_text(encoding="utf-8"))[role]
