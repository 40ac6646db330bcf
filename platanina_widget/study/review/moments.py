"""The moves of a game that are worth a remark: its mistakes, and where it was lost."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal

from ...core import Card, Move, Position
from ...core.narration import move_in_words
from ...core.validation import as_language
from ...solver.engines import Engine
from ...solver.fair.chance import in_percent
from ...solver.fair.estimates import estimate_moves
from ...solver.fair.player import hinted_line
from ...solver.fair.reasons import reason_for
from ...solver.limits import Slices
from ...solver.verdicts import Line
from ...text import Localized, Phrase, Series, in_both_languages
from ...text import review as say

Kind = Literal["mistake", "bad_luck", "last_winnable"]

MOST_MISTAKES = 5
LEAST_COST = 0.04  # The chance that a mistake gives away, at the least.
# Where the game was proved lost, this share of the chance is enough, however small it was.
_LEAST_SHARE = 0.3
_MOST_SUSPECTS, _SAMPLES = 15, 64
_SAME_OVERSIGHT = 2  # Mistakes this many moves apart mostly miss the same move, and count as one.


@dataclass(frozen=True)
class Moment:
    """`move` was played from `step`, where `line` was better. `cost` is the chance given away.

    `move` is `None` where the game stops, and `cost` where there is no estimate.
    """

    kind: Kind
    step: int
    move: Move | None
    card: Card | None
    cost: float | None
    line: tuple[Move, ...] = field(repr=False)
    remark: Phrase = field(repr=False)
    advice: Phrase = field(repr=False)  # Gives the better move away.

    @property
    def better(self) -> Move:
        return self.line[0]

    @property
    def sentence(self) -> str:
        return self.text()

    def text(self, lang: str | None = None) -> str:
        return Series([self.remark, self.advice], separator=" ").text(as_language(lang))


def find_mistakes(engine: Engine, line: Line) -> Slices[list[Moment]]:
    """The network alone picks the suspects, and rollouts confirm them.

    Once every card is known a proof is the better judge, so those moves are left to one.
    """
    suspects = []
    for step, (position, move) in enumerate(zip(line.positions, line.moves, strict=False)):
        view = position.view()
        if view.unknown_count and len(view.legal_moves()) > 1:
            played, best = yield from estimate_moves(engine, view, [move, None], samples=0)
            suspects.append((best.chance - played.chance, step))
            yield None
    found: list[Moment] = []
    for cost, step in sorted(suspects, reverse=True)[:_MOST_SUSPECTS]:
        is_new = all(abs(step - each.step) > _SAME_OVERSIGHT for each in found)
        is_wanted = is_new and cost >= LEAST_COST / 2 and len(found) < MOST_MISTAKES
        if is_wanted and (mistake := (yield from _mistake_at(engine, line, step))):
            found.append(mistake)
    return found


def last_winnable(line: Line, step: int, win: tuple[Move, ...]) -> Moment:
    """Says nothing against the move that was played: the game may have been winnable after it."""
    remark = (
        say.STILL_WINNABLE if step == len(line.moves) else say.WINNABLE_BEFORE(**_told(line, step))
    )
    return _moment("last_winnable", line, step, win, remark, _solver_says(line, step, win))


def judge_losing_move(
    engine: Engine, line: Line, step: int, win: tuple[Move, ...]
) -> Slices[Moment]:
    """For a move that is proved to have lost the game: could the player have known?"""
    told, advice = _told(line, step), _solver_says(line, step, win)
    # A lone unknown card is the one that is missing.
    if line.positions[step].view().unknown_count <= 1:
        return _moment("mistake", line, step, win, say.LOST_IN_THE_OPEN(**told), advice)
    if engine.obstacle:  # Only estimates can tell a mistake from bad luck.
        return _moment("last_winnable", line, step, win, say.LOST_BY(**told), advice)
    mistake = yield from _mistake_at(engine, line, step, _LEAST_SHARE)
    if mistake is None:
        return _moment("bad_luck", line, step, win, say.LOST_BY_LUCK(**told), advice)
    return replace(
        mistake,
        line=win if win[0] == mistake.better else mistake.line,
        remark=_joined(mistake.remark, say.AND_LOST),
        advice=_joined(mistake.advice, advice),
    )


def _mistake_at(
    engine: Engine, line: Line, step: int, least_share: float | None = None
) -> Slices[Moment | None]:
    view, move = line.positions[step].view(), line.moves[step]
    plan = yield from hinted_line(engine, view)
    yield None
    if not plan or plan[0] == move:
        return None
    played, best = yield from estimate_moves(engine, view, [move, plan[0]], _SAMPLES)
    cost = best.chance - played.chance
    least = min(LEAST_COST, least_share * best.chance) if least_share else LEAST_COST
    if cost <= max(least, best.margin):
        return None
    before, after = in_percent(best.chance), in_percent(played.chance)
    remark = (say.GAVE_AWAY if before.text() != after.text() else say.GAVE_AWAY_SOME)(
        **_told(line, step), before=before, after=after
    )
    advice = say.BETTER(reason=reason_for(view.sample(0), plan))
    return replace(_moment("mistake", line, step, plan, remark, advice), cost=cost)


def _moment(
    kind: Kind,
    line: Line,
    step: int,
    better: tuple[Move, ...],
    remark: Localized,
    advice: Localized,
) -> Moment:
    move = line.moves[step] if step < len(line.moves) else None
    card = line.positions[step].card(move) if move else None
    return Moment(kind, step, move, card, None, better, _joined(remark), _joined(advice))


def _solver_says(line: Line, step: int, win: tuple[Move, ...]) -> Localized:
    return say.SOLVER_WINS(move=_in_words(line.positions[step], win[0]), count=len(win))


def _told(line: Line, step: int) -> dict[str, object]:
    position, move = line.positions[step], line.moves[step]
    covers = move.kind == "draw" and position.waste
    words = say.DRAW_OVER(card=position.waste[-1]) if covers else _in_words(position, move)
    return {"number": step + 1, "move": words}


def _in_words(position: Position, move: Move) -> Localized:
    return move_in_words(position.view(), move)


def _joined(*sentences: Localized) -> Phrase:
    return in_both_languages(Series(sentences, separator=" "))
