"""Each legal move's verdict and chance of winning."""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from ...core import Move, Position
from ...core.errors import needing
from ...core.narration import move_in_words
from ...core.position import require_position
from ...core.validation import as_language
from ...solver.engines import Engine, engine_for
from ...solver.fair.calibration import has_calibration
from ...solver.fair.chance import chance_of, in_percent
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

_PROVED: dict[float, Verdict] = {0: "unwinnable", 1: "winnable"}


class Rating(NamedTuple):
    """The `verdict` sees every card, and the `chance` does not. In plain Python that is NaN."""

    move: Move
    verdict: Verdict
    chance: float


@markup.shown_as_html
@dataclass(frozen=True, repr=False)
class Ratings(Sequence[Rating]):
    """In the order of `legal_moves`. A cell shows the best chance first, and equal moves once."""

    position: Position
    ratings: tuple[Rating, ...]

    def __getitem__(self, index: Any) -> Any:
        return self.ratings[index]

    def __len__(self) -> int:
        return len(self.ratings)

    def best_first(self) -> list[Rating]:
        return sorted(self, key=lambda each: -each.chance)

    def rows(self) -> list[Rating]:
        """As `best_first`, with one move for all that lead to the same game."""
        stands_for = _first_equal_moves(self.position, [each.move for each in self])
        return [each for each in self.best_first() if stands_for[each.move] == each.move]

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
        rows = [say.RATING_COLUMNS, *map(self.in_words, self.rows())]
        moves = ["", *(each.move for each in self.rows())]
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
    stands_for = _first_equal_moves(position, moves)
    distinct = tuple(dict.fromkeys(stands_for.values()))
    # The proofs come first, since a proof from the known cards replaces an estimate.
    yield from judge_moves(engine, position, distinct, seconds)
    found: dict[Move, tuple[Verdict, float]] = {}
    for move in distinct:
        chance = yield from chance_of(engine, position.view().after(move))
        found[move] = _PROVED.get(chance) or verdicts.verdict(position.after(move)), chance
        yield None
    return Ratings(position, tuple(Rating(move, *found[stands_for[move]]) for move in moves))


def _first_equal_moves(position: Position, moves: Sequence[Move]) -> dict[Move, Move]:
    """For each move, the first that leads to the same game, such as one into another space."""
    firsts: dict[Hashable, Move] = {}
    view = position.view()
    return {
        move: firsts.setdefault((position.after(move).key(), view.after(move).key()), move)
        for move in moves
    }
