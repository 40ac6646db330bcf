"""What a review found, in words, as a picture and as a table."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from ...core import Move
from ...core.errors import needing
from ...core.narration import move_in_words
from ...core.validation import as_language
from ...solver.fair.calibration import has_calibration
from ...solver.fair.chance import in_percent
from ...solver.losses import picture_of_loss
from ...solver.result import Result, Verdict
from ...solver.verdicts import Line
from ...text import Localized, Phrase, Series, localize
from ...text import review as say
from .. import markup
from ..puzzles.puzzle import Puzzle, puzzle_of_loss
from .graph import graph
from .moments import Moment, told_move
from .proofs import Bounds

if TYPE_CHECKING:
    import pandas as pd


@markup.shown_as_html
@dataclass(frozen=True, repr=False, eq=False)
class Review:
    """Where a game was lost, what was better, and whether it was luck.

    `last_winnable` and `first_lost` are steps, both proved, and `better` wins from the first.
    `chances` has an estimate for each step from what the player knew, or NaN in plain Python.
    It is 0 or 1 only where the known cards prove the outcome. Each move's change in it is the sum
    of that move's `choices` and `luck`.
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
    choices: tuple[float, ...] = ()  # Each move's chance, less that of the hint's move.

    @property
    def luck(self) -> tuple[float, ...]:
        """The rest of each move's change in the chance, which is mainly the card turned up."""
        chances = self.chances
        return tuple(chances[s + 1] - chances[s] - it for s, it in enumerate(self.choices))

    @property
    def mistakes(self) -> tuple[Moment, ...]:
        """The few moves that gave away the most, on what could be seen, in the order played."""
        return tuple(each for each in self.moments if each.kind == "mistake")

    @property
    def bad_luck(self) -> Moment | None:
        """The move that is proved to have lost the game, if only the hidden cards made it so."""
        return next((each for each in self.moments if each.kind == "bad_luck"), None)

    @cached_property
    def puzzle(self) -> Puzzle | None:
        """The position before the losing move, if it is proved which move that was."""
        return puzzle_of_loss(self.line, self.last_winnable, self.first_lost, self.better)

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
        sentences = [*self._likeliest_mistake(), *self._proved()]
        if (known := self.known_lost) is not None:
            sentences.append(say.KNOWN_LOST(number=known) if known else say.KNOWN_FROM_START)
        if self.has_judged_moves and not self.mistakes:
            sentences.append(say.NO_MISTAKES)
        return Series([*sentences, *self._sums()], separator=" ")

    def why_lost(self, reason: Localized | str | None = None) -> Localized | None:
        if self.loss is None:
            return None
        why = say.WHY_LOST if self.first_lost else say.WHY_LOST_AT_START
        return why(number=self.first_lost, reason=reason or self.loss)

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
        parts = [markup.picture(self.to_svg(lang)), markup.tag("p", self.summary().text(lang))]
        for each in self.moments:
            position = self.line.positions[each.step]
            picture = position.to_svg(lang, spread=True, arrows=[each.better])
            parts += [
                markup.tag("p", each.text(lang)),
                markup.folded(say.SHOW_MOVE.text(lang), picture),
            ]
        parts.append(markup.tag("p", localize(self.why_lost() or "", lang)))
        if self.proof and self.first_lost is not None:
            picture = picture_of_loss(self.line.positions[self.first_lost], self.proof, lang)
            parts.append(markup.folded(say.SHOW_LOSS.text(lang), picture))
        parts.append(markup.tag("p", self.method().text(lang), markup.MUTED))
        return markup.block(parts, lang, "max-width:50em")

    def to_pandas(self) -> pd.DataFrame:
        """A row a step, with the move that was played from it."""
        with needing("pandas", as_language(None)):
            import pandas as pd

        moments = {each.step: each for each in self.moments}
        parts = dict(enumerate(zip(self.choices, self.luck, strict=True)))
        rows = []
        for step, move in enumerate([*self.line.moves, None]):
            words = move and move_in_words(self.line.positions[step].view(), move)
            row = [step, self.chances[step], self.verdict_at(step), move, words and words.text()]
            each = moments.get(step)
            row += [each.kind, each.cost, each.better] if each else [None] * 3
            rows.append([*row, *parts.get(step, [None] * 2)])
        columns = ["step", "chance", "verdict", "move", "cards", "remark", "cost", "better"]
        frame = pd.DataFrame(rows, columns=[*columns, "choice", "luck"])
        return frame.astype(dict.fromkeys(["cost", "choice", "luck"], "float64"))

    def _likeliest_mistake(self) -> list[Localized]:
        """The costliest of the mistakes that may have lost the game, if which did is unknown."""
        won, lost = self.last_winnable, self.first_lost
        if won is None or lost is None or lost == won + 1:
            return []
        suspects = [each for each in self.mistakes if won <= each.step < lost]
        worst = max(suspects, key=lambda each: each.cost or 0, default=None)
        return [say.LOOK_FIRST(**told_move(self.line, worst.step))] if worst else []

    def _sums(self) -> list[Localized]:
        if not (self.choices and self.chances[0]):
            return []
        first, last = self.chances[0], self.chances[-1]
        choices = round(100 * sum(self.choices))
        luck = round(100 * last) - round(100 * first) - choices  # So that the figures add up.
        sums = {"choices": _signed(choices), "luck": _signed(luck)}
        return [say.SUMS(first=in_percent(first), last=in_percent(last), **sums)]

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


def _signed(points: int) -> str:
    return f"{points:+}".replace("-", "\N{MINUS SIGN}") if points else "0"
