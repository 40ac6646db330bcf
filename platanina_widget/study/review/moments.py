"""The moves of a game that are worth a remark: its mistakes, and where it was lost."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal

from ...core import Card, Move, Position, View
from ...core.narration import move_in_words
from ...core.validation import as_language
from ...solver.engines import Engine
from ...solver.fair.chance import chance_of, in_percent
from ...solver.fair.orders import FEW_UNKNOWN, share_thrown_away, wins_in_some_order
from ...solver.fair.proofs import is_all_known
from ...solver.fair.reasons import reason_for
from ...solver.limits import Slices
from ...solver.verdicts import Line, verdicts
from ...text import Localized, Phrase, Series, in_both_languages
from ...text import review as say
from .chances import Choice

Kind = Literal["mistake", "bad_luck", "last_winnable"]

MOST_MISTAKES = 5
LEAST_COST = 0.04  # The chance that a mistake gives away, at the least.
# A move that is proved to lose is a mistake if it gave away this share of even a small chance.
_LEAST_SHARE = 0.3
_MOST_SUSPECTS, _SAMPLES = 15, 64
_LEAST_CONFIRMED = 0.3  # A second opinion must find at least this share of a mistake's cost.
_SAME_OVERSIGHT = 2  # Mistakes this many moves apart mostly miss the same move, and count as one.


@dataclass(frozen=True)
class Moment:
    """`move` was played from `step`, where `line` was better.

    `chance` is the move's, before any card that it turned up, and `cost` is how much higher the
    better move's was. Both are `None` where a proof judged the move, and so is `move` where the
    game stops.
    """

    kind: Kind
    step: int
    move: Move | None
    card: Card | None
    cost: float | None
    line: tuple[Move, ...] = field(repr=False)
    remark: Phrase = field(repr=False)
    advice: Phrase = field(repr=False)  # It names the better move, so it is shown only on request.
    chance: float | None = field(default=None, repr=False)

    @property
    def better(self) -> Move:
        return self.line[0]

    @property
    def sentence(self) -> str:
        return self.text()

    def text(self, lang: str | None = None) -> str:
        return Series([self.remark, self.advice], separator=" ").text(as_language(lang))


class Judge:
    """Picks a line's moments. It remembers its slow checks, since each new proof asks again."""

    def __init__(self, engine: Engine, line: Line) -> None:
        self._engine, self._line = engine, line
        self._is_confirmed: dict[int, bool] = {}
        self._was_luck: dict[int, bool] = {}

    def moments(
        self, choices: dict[int, Choice], won: int | None, lost: int | None
    ) -> Slices[tuple[Moment, ...]]:
        """`won` is the last step that is proved winnable, and `lost` the first proved lost."""
        found = yield from self._mistakes(choices)
        win = None if won is None else verdicts.result(self._line.positions[won])
        if won is not None and win and win.moves:
            if lost == won + 1:
                found = [each for each in found if each.step != won]
                found += yield from self._losing_move(won, win.moves, choices.get(won))
            else:
                found.insert(0, _last_winnable(self._line, won, win.moves))
        return tuple(sorted(found, key=lambda each: each.step))

    def _mistakes(self, choices: dict[int, Choice]) -> Slices[list[Moment]]:
        found: list[Moment] = []
        for step in sorted(choices, key=lambda step: -choices[step].cost)[:_MOST_SUSPECTS]:
            is_new = all(abs(step - each.step) > _SAME_OVERSIGHT for each in found)
            is_wanted = is_new and len(found) < MOST_MISTAKES
            if is_wanted and (mistake := (yield from self._mistake(step, choices[step]))):
                found.append(mistake)
        return found

    def _mistake(
        self, step: int, choice: Choice, least: float = LEAST_COST
    ) -> Slices[Moment | None]:
        """The mistake at this step, if it cost that much and a second opinion agrees."""
        line = self._line
        view, move = line.positions[step].view(), line.moves[step]
        if choice.cost < least or not choice.best:
            return None
        if step not in self._is_confirmed:
            self._is_confirmed[step] = yield from _is_really_worse(self._engine, view, move, choice)
        if not self._is_confirmed[step]:
            return None
        best, left = in_percent(choice.best), in_percent(choice.played)
        gave_away = say.GAVE_AWAY if best.text() != left.text() else say.GAVE_AWAY_SOME
        gave_away = gave_away if choice.played else say.GAVE_AWAY_ALL
        said: list[Localized] = [gave_away(**told_move(line, step), best=best, left=left)]
        then = in_percent((yield from chance_of(self._engine, line.positions[step + 1].view())))
        if then.text() != left.text():
            said.append(say.THEN_CAME(chance=then))
        if verdicts.verdict(line.positions[step]) == "unwinnable":
            said.append(say.LOST_ALREADY)
        advice = say.BETTER(reason=reason_for(view.sample(0), choice.line, declined=move))
        found = _moment("mistake", line, step, choice.line, _joined(*said), advice)
        return replace(found, cost=choice.cost, chance=choice.played)

    def _losing_move(
        self, step: int, win: tuple[Move, ...], choice: Choice | None
    ) -> Slices[list[Moment]]:
        """For a move that is proved to have lost the game: could the player have known?"""
        engine, line = self._engine, self._line
        view = line.positions[step].view()
        after = view.after(line.moves[step])

        def said(kind: Kind, remark: Phrase) -> list[Moment]:
            told = remark(**told_move(line, step))
            return [_moment(kind, line, step, win, told, _solver_says(line, step, win))]

        if is_all_known(view):
            return said("mistake", say.LOST_IN_THE_OPEN)
        if engine.obstacle:  # Only estimates can tell a mistake from bad luck.
            return said("last_winnable", say.LOST_BY)
        least = min(LEAST_COST, _LEAST_SHARE * choice.best) if choice else 0
        if choice and (mistake := (yield from self._mistake(step, choice, least))):
            mistake = replace(mistake, remark=_joined(mistake.remark, say.AND_LOST))
            if win[0] != mistake.better:  # A moment names one move, and shows that move's line.
                return [_last_winnable(line, step, win), mistake]
            advice = _joined(mistake.advice, _solver_says(line, step, win))
            return [replace(mistake, line=win, advice=advice)]
        if (yield from chance_of(engine, after)) == 0:
            return said("mistake", say.LOST_IN_SIGHT)
        # It was luck only if the same move would have won with other cards.
        if step not in self._was_luck:
            self._was_luck[step] = yield from wins_in_some_order(engine, after)
        if self._was_luck[step]:
            return said("bad_luck", say.LOST_BY_LUCK)
        return said("last_winnable", say.LOST_BLAMELESSLY)


def _is_really_worse(engine: Engine, view: View, move: Move, choice: Choice) -> Slices[bool]:
    """The second opinion. Of a game's many estimated costs, the largest are often just errors."""
    least = _LEAST_CONFIRMED * choice.cost
    # The network and its rollouts can both misjudge an endgame that the solver settles at once.
    if view.unknown_count <= FEW_UNKNOWN:
        return (yield from share_thrown_away(engine, view, choice.line[0], move)) > least
    gap = yield from engine.compare(view, choice.line[0], move, _SAMPLES)
    yield None
    return not choice.played or gap.size > max(2 * gap.error, least)


def _last_winnable(line: Line, step: int, win: tuple[Move, ...]) -> Moment:
    """The moment of the last proved win. It does not blame the move that was played there."""
    remark = (
        say.STILL_WINNABLE
        if step == len(line.moves)
        else say.WINNABLE_BEFORE(**told_move(line, step))
    )
    return _moment("last_winnable", line, step, win, remark, _solver_says(line, step, win))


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
