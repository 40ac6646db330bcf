"""The moves of a game that are worth a remark: its mistakes, and where it was lost."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal

from ...core import Card, Move, Position, View
from ...core.narration import move_in_words
from ...core.validation import as_language
from ...solver.engines import Engine
from ...solver.fair.chance import estimate_chance, in_percent
from ...solver.fair.estimates import estimate_moves
from ...solver.fair.player import hinted_line
from ...solver.fair.proofs import ENDGAME_NODES, is_all_known, is_plainly_lost
from ...solver.fair.reasons import reason_for
from ...solver.limits import Slices
from ...solver.verdicts import Line
from ...text import Localized, Phrase, Series, in_both_languages
from ...text import review as say

Kind = Literal["mistake", "bad_luck", "last_winnable"]

MOST_MISTAKES = 5
LEAST_COST = 0.04  # The chance that a mistake gives away, at the least.
# A move that is proved to lose is a mistake if it gave away this share of even a small chance.
_LEAST_SHARE = 0.3
_MOST_SUSPECTS, _SAMPLES = 15, 64
_SAME_OVERSIGHT = 2  # Mistakes this many moves apart mostly miss the same move, and count as one.
_FEW_UNKNOWN, _ENDGAME_SAMPLES = 8, 16


@dataclass(frozen=True)
class Moment:
    """`move` was played from `step`, where `line` was better. `cost` is the chance given away.

    `move` is `None` where the game stops, and `cost` where there is no estimate. The chance that
    the move left, before any card that it turned up, is the review's at `step` less the `cost`.
    """

    kind: Kind
    step: int
    move: Move | None
    card: Card | None
    cost: float | None
    line: tuple[Move, ...] = field(repr=False)
    remark: Phrase = field(repr=False)
    advice: Phrase = field(repr=False)  # It names the better move, so it is shown only on request.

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
        if not is_all_known(view) and len(view.legal_moves()) > 1:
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
    """The moment of the last proved win. It does not blame the move that was played there."""
    remark = (
        say.STILL_WINNABLE
        if step == len(line.moves)
        else say.WINNABLE_BEFORE(**told_move(line, step))
    )
    return _moment("last_winnable", line, step, win, remark, _solver_says(line, step, win))


def judge_losing_move(
    engine: Engine, line: Line, step: int, win: tuple[Move, ...]
) -> Slices[Moment]:
    """For a move that is proved to have lost the game: could the player have known?"""
    told, advice = told_move(line, step), _solver_says(line, step, win)
    view = line.positions[step].view()
    if is_all_known(view):
        return _moment("mistake", line, step, win, say.LOST_IN_THE_OPEN(**told), advice)
    if engine.obstacle:  # Only estimates can tell a mistake from bad luck.
        return _moment("last_winnable", line, step, win, say.LOST_BY(**told), advice)
    mistake = yield from _mistake_at(engine, line, step, _LEAST_SHARE)
    is_plain = yield from is_plainly_lost(engine, view.after(line.moves[step]))
    if mistake is None and is_plain:
        return _moment("mistake", line, step, win, say.LOST_IN_SIGHT(**told), advice)
    if mistake is None:
        return _moment("bad_luck", line, step, win, say.LOST_BY_LUCK(**told), advice)
    return replace(
        mistake,
        line=win if win[0] == mistake.better else mistake.line,
        remark=_joined(mistake.remark, say.AND_LOST if is_plain else say.AND_LOST_UNSEEN),
        advice=_joined(mistake.advice, advice),
    )


def with_remark(moment: Moment, sentence: Localized) -> Moment:
    return replace(moment, remark=_joined(moment.remark, sentence))


def _mistake_at(
    engine: Engine, line: Line, step: int, least_share: float | None = None
) -> Slices[Moment | None]:
    """The mistake at this step, if the review's curve falls and rollouts confirm that."""
    view, move = line.positions[step].view(), line.moves[step]
    before = yield from estimate_chance(engine, view)
    after = yield from _chance_left(engine, view, move)
    least = min(LEAST_COST, least_share * before) if least_share else LEAST_COST
    if before - after < least:
        return None
    plan = yield from hinted_line(engine, view)
    yield None
    if not plan or plan[0] == move:
        return None
    played, best = yield from estimate_moves(engine, view, [move, plan[0]], _SAMPLES)
    if best.chance - played.chance <= max(least, best.margin if after else 0):
        return None
    if (yield from _changes_no_verdict(engine, view, move)):
        return None
    had, left = in_percent(before), in_percent(after)
    gave_away = say.GAVE_AWAY if had.text() != left.text() else say.GAVE_AWAY_SOME
    remark = (gave_away if after else say.GAVE_AWAY_ALL)(
        **told_move(line, step), before=had, after=left
    )
    advice = say.BETTER(reason=reason_for(view.sample(0), plan))
    return replace(_moment("mistake", line, step, plan, remark, advice), cost=before - after)


def _changes_no_verdict(engine: Engine, view: View, move: Move) -> Slices[bool]:
    """True if few cards are unknown, and in no deal of them does the move throw away a win.

    The network and its rollouts can both misjudge an endgame that the solver settles at once.
    """
    if view.unknown_count > _FEW_UNKNOWN:
        return False
    for position in dict.fromkeys(map(view.sample, range(_ENDGAME_SAMPLES))):
        after = yield from engine.solve_quickly(position.after(move), ENDGAME_NODES)
        if after.verdict != "winnable":
            before = yield from engine.solve_quickly(position, ENDGAME_NODES)
            if before.verdict != "unwinnable":
                return False
    return True


def _chance_left(engine: Engine, view: View, move: Move) -> Slices[float]:
    """The curve's next point or, if the move turns up a card, the chance before that is seen."""
    following = view.after(move)
    if following.is_turned_up and not (yield from is_plainly_lost(engine, following)):
        return (yield from estimate_chance(engine, following))
    (estimate,) = yield from estimate_moves(engine, view, [move], samples=0)
    return estimate.chance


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


def told_move(line: Line, step: int) -> dict[str, object]:
    """The number and the words of the move that was played from `step`."""
    position, move = line.positions[step], line.moves[step]
    covers = move.kind == "draw" and position.waste
    words = say.DRAW_OVER(card=position.waste[-1]) if covers else _in_words(position, move)
    return {"number": step + 1, "move": words}


def _in_words(position: Position, move: Move) -> Localized:
    return move_in_words(position.view(), move)


def _joined(*sentences: Localized) -> Phrase:
    return in_both_languages(Series(sentences, separator=" "))
