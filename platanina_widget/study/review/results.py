"""What a review found, in words, as a picture and as a table."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...core import Move
from ...core.errors import needing
from ...core.narration import move_in_words
from ...core.validation import as_language
from ...solver.fair.chance import has_calibration, in_percent
from ...solver.result import Result, Verdict
from ...solver.verdicts import Line
from ...text import Localized, Phrase, Series, localize
from ...text import review as say
from .. import markup
from .graph import graph
from .moments import LEAST_COST, Moment, told_move
from .proofs import Bounds

if TYPE_CHECKING:
    import pandas as pd


@markup.shown_as_html
@dataclass(frozen=True, repr=False, eq=False)
class Review:
    """Where a game was lost, what was better, and whether it was luck.

    `last_winnable` and `first_lost` are steps, both proved, and `better` wins from the first.
    `chances` has an estimate for each step from what the player knew, or NaN in plain Python.
    It is 0 or 1 only where the known cards prove the outcome.
    """

    line: Line
    chances: tuple[float, ...]
    last_winnable: int | None = None
    first_lost: int | None = None
    better: tuple[Move, ...] = ()
    moments: tuple[Moment, ...] = ()
    loss: Phrase | None = None  # Why the position at `first_lost` is lost.
    obstacle: Phrase | None = None  # Why there are no estimates.
    has_judged_moves: bool = False
    proof: Result | None = None  # The loss at `first_lost`, with its cards and its furthest line.

    @property
    def mistakes(self) -> tuple[Moment, ...]:
        """The few moves that gave away the most, on what could be seen, in the order played."""
        return tuple(each for each in self.moments if each.kind == "mistake")

    @property
    def bad_luck(self) -> Moment | None:
        """The move that is proved to have lost the game, if no other looked clearly better."""
        return next((each for each in self.moments if each.kind == "bad_luck"), None)

    @property
    def known_lost(self) -> int | None:
        """The first step at which the cards that the player knew prove the game lost."""
        return self.chances.index(0) if 0 in self.chances else None

    @property
    def is_estimated(self) -> bool:
        """Whether the estimates are all in, or there can be none."""
        return self.has_judged_moves or self.obstacle is not None

    @property
    def is_settled(self) -> bool:
        """Whether more time could add nothing."""
        verdicts = map(self.verdict_at, range(len(self.chances)))
        return self.is_estimated and "unknown" not in verdicts

    def verdict_at(self, step: int) -> Verdict:
        if self.last_winnable is not None and step <= self.last_winnable:
            return "winnable"
        return "unknown" if self.first_lost is None or step < self.first_lost else "unwinnable"

    def summary(self) -> Localized:
        sentences = [*self._largest_fall(), *self._proved()]
        if (known := self.known_lost) is not None:
            sentences.append(say.KNOWN_LOST(number=known) if known else say.KNOWN_FROM_START)
        if self.has_judged_moves and not self.mistakes:
            sentences.append(say.NO_MISTAKES)
        return Series(sentences, separator=" ")

    def why_lost(self) -> Localized | None:
        if self.loss is None:
            return None
        why = say.WHY_LOST if self.first_lost else say.WHY_LOST_AT_START
        return why(number=self.first_lost, reason=self.loss)

    def method(self) -> Localized:
        """What is proved and what is estimated."""
        if self.obstacle:
            return say.ONLY_PROOFS(cause=self.obstacle)
        is_calibrated = has_calibration(self.line.positions[0].rules)
        return Series([say.METHOD, *([] if is_calibrated else [say.ROUGH])], separator=" ")

    def text(self, lang: str | None = None) -> str:
        lines = [self.summary(), *self.moments, *filter(None, [self.why_lost()]), self.method()]
        return Series(lines, separator="\n").text(as_language(lang))

    def to_svg(self, lang: str | None = None) -> str:
        bounds = Bounds(self.last_winnable, self.first_lost)
        return graph(self.chances, bounds, self.moments, as_language(lang))

    def to_html(self, lang: str | None = None) -> str:
        lang = as_language(lang)
        moments = "".join(markup.tag("li", each.text(lang)) for each in self.moments)
        parts = [
            markup.picture(self.to_svg(lang)),
            markup.tag("p", self.summary().text(lang)),
            f"<ul>{moments}</ul>",
            markup.tag("p", localize(self.why_lost() or "", lang)),
            markup.tag("p", self.method().text(lang), markup.MUTED),
        ]
        return markup.block(parts, lang, "max-width:50em")

    def to_pandas(self) -> pd.DataFrame:
        """A row a step, with the move that was played from it."""
        with needing("pandas", as_language(None)):
            import pandas as pd

        moments = {each.step: each for each in self.moments}
        rows = []
        for step, move in enumerate([*self.line.moves, None]):
            words = move and move_in_words(self.line.positions[step].view(), move)
            row = [step, self.chances[step], self.verdict_at(step), move, words and words.text()]
            each = moments.get(step)
            rows.append(row + ([each.kind, each.cost, each.better] if each else [None] * 3))
        columns = ["step", "chance", "verdict", "move", "cards", "remark", "cost", "better"]
        return pd.DataFrame(rows, columns=columns).astype({"cost": "float64"})

    def _largest_fall(self) -> list[Localized]:
        """The move at which the estimate falls most, for when the losing move is not proved."""
        won, chances = self.last_winnable, self.chances
        if won is None or self.first_lost in (None, won + 1):
            return []
        mistaken = {each.step for each in self.mistakes}
        # A fall to 0 mostly shows where a proof begins, and not what the move did.
        steps = [s for s in range(won, self.first_lost or 0) if chances[s + 1] or s in mistaken]
        fall, step = max(((chances[s] - chances[s + 1], s) for s in steps), default=(0, 0))
        if not fall >= LEAST_COST / 2:
            return []
        before, after = in_percent(chances[step]), in_percent(chances[step + 1])
        return [say.LARGEST_FALL(**told_move(self.line, step), before=before, after=after)]

    def _proved(self) -> list[Localized]:
        won, lost = self.last_winnable, self.first_lost
        if self.line.positions[-1].is_won:
            return [say.WON]
        if lost == 0:
            return [say.LOST_FROM_START]
        if won == len(self.line.moves):
            return [say.NOT_LOST]
        if won is None:
            return [say.NOTHING_PROVED] if lost is None else [say.MAYBE_NEVER(lost=lost)]
        if lost is None:
            return [say.WINNABLE_UNTIL(won=won)]
        return [(say.LOST_AT if lost == won + 1 else say.LOST_BETWEEN)(first=won + 1, lost=lost)]

    def __repr__(self) -> str:
        return self.text()
