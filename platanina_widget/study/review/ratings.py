"""Each legal move's verdict and chance of winning."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from ...core import Move, Position
from ...core.errors import needing
from ...core.narration import move_in_words
from ...core.position import require_position
from ...core.validation import as_language
from ...solver.engines import Engine, engine_for
from ...solver.fair.chance import has_calibration, in_percent
from ...solver.fair.estimates import estimate_moves
from ...solver.fair.proofs import is_all_known
from ...solver.limits import Slices, read_seconds
from ...solver.result import Verdict
from ...solver.verdicts import verdicts
from ...text import Localized, Series, results
from ...text import review as say
from .. import markup
from .proofs import judge_moves

if TYPE_CHECKING:
    import pandas as pd

RATING_SECONDS = 10.0

_SAMPLES = 64


class Rating(NamedTuple):
    """The `verdict` sees every card, and the `chance` does not. In plain Python that is NaN."""

    move: Move
    verdict: Verdict
    chance: float


@markup.shown_as_html
@dataclass(frozen=True, repr=False)
class Ratings(Sequence[Rating]):
    """In the order of `legal_moves`. A cell shows the best chance first."""

    position: Position
    ratings: tuple[Rating, ...]

    def __getitem__(self, index: Any) -> Any:
        return self.ratings[index]

    def __len__(self) -> int:
        return len(self.ratings)

    def best_first(self) -> list[Rating]:
        return sorted(self, key=lambda each: -each.chance)

    def in_words(self, rating: Rating) -> tuple[Localized, Localized, Localized]:
        """Its move, its chance and its verdict."""
        chance = say.NO_ESTIMATE if math.isnan(rating.chance) else in_percent(rating.chance)
        move = move_in_words(self.position.view(), rating.move)
        return move, chance, results.VERDICTS[rating.verdict]

    def method(self) -> Localized:
        rough = [] if has_calibration(self.position.rules) else [say.ROUGH]
        return Series([say.RATING_METHOD, *rough], separator=" ")

    def to_pandas(self) -> pd.DataFrame:
        with needing("pandas", as_language(None)):
            import pandas as pd

        return pd.DataFrame(self.ratings, columns=Rating._fields)

    def _cells(self, lang: str) -> list[list[str]]:
        rows = [say.RATING_COLUMNS, *map(self.in_words, self.best_first())]
        moves = ["", *(each.move for each in self.best_first())]
        return [
            [*(each.text(lang) for each in row), move]
            for row, move in zip(rows, moves, strict=True)
        ]

    def __repr__(self) -> str:
        return "\n".join([*markup.aligned(self._cells(as_language(None))), self.method().text()])

    def to_html(self, lang: str | None = None) -> str:
        lang = as_language(lang)
        method = markup.tag("p", self.method().text(lang), markup.MUTED)
        return markup.block([markup.grid(self._cells(lang), code_column=3), method], lang)


def rate_moves(position: Position, *, time_limit: float | None = RATING_SECONDS) -> Ratings:
    """For each legal move, whether the game can be won after it, and how likely fair play is to.

    The moves share `time_limit`, and any that it does not decide are "unknown".
    """
    require_position(position)
    engine = engine_for(position.rules)
    return engine.run(rate(engine, position, position.legal_moves(), read_seconds(time_limit)))


def rate(
    engine: Engine, position: Position, moves: tuple[Move, ...], seconds: float
) -> Slices[Ratings]:
    chances = []
    for move in moves:
        # One at a time, to pause between them. Each meets the same deals of the unknown cards.
        (estimate,) = yield from estimate_moves(engine, position.view(), [move], _SAMPLES)
        chances.append(estimate.chance)
        yield None
    yield from judge_moves(engine, position, moves, seconds)
    return Ratings(position, tuple(map(partial(_rate_move, position), moves, chances)))


def _rate_move(position: Position, move: Move, chance: float) -> Rating:
    """A proof from the known cards settles both the verdict and the chance."""
    if chance in (0, 1):
        return Rating(move, "winnable" if chance else "unwinnable", chance)
    verdict = verdicts.verdict(position.after(move))
    is_proved = verdict != "unknown" and is_all_known(position.view()) and not math.isnan(chance)
    return Rating(move, verdict, float(verdict == "winnable") if is_proved else chance)
