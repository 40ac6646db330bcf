"""Reviewing a game: first the estimates, which are quick, and then the proofs."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial

from ...core import Game
from ...core.validation import as_language, require_type
from ...solver.engines import Engine, engine_for
from ...solver.fair.chance import estimate_chance, in_percent
from ...solver.fair.proofs import is_all_known, plain_loss
from ...solver.limits import Slices, passing_interrupts, read_seconds
from ...solver.result import proved
from ...solver.verdicts import Line, verdicts
from ...text import in_both_languages
from ...text import review as say
from ..progress import progress_bar
from .moments import Moment, find_mistakes, judge_losing_move, last_winnable, with_remark
from .proofs import Bounds, bounds_of, narrow
from .results import Review

REVIEW_SECONDS = 30.0

_SECONDS_BETWEEN_UPDATES = 0.3


def review(
    game: Game, *, time_limit: float | None = REVIEW_SECONDS, progress: bool = True
) -> Review:
    """Review the line up to the cursor, which stays where it is.

    `time_limit` is for the proofs, on two cores. A second call carries on from what the first
    has proved, and an interrupt returns what is known by then.
    """
    require_type(game, "game", Game)
    require_type(progress, "progress", bool)
    seconds = read_seconds(time_limit)
    with game.lock:
        line = Line.of(game, game.step)
    return review_line(engine_for(game.rules), line, seconds, progress)


def review_line(engine: Engine, line: Line, seconds: float, progress: bool) -> Review:
    engine.run(engine.warm_up())
    found = [Review(line, (math.nan,) * len(line.positions))]
    bar = progress_bar(say.REVIEWING, as_language(None), progress, 100, leave=False)
    work, began = build_review(engine, line, seconds, found.append), time.monotonic()
    with suppress(KeyboardInterrupt), passing_interrupts(), closing(work), bar as shown:
        for _ in work:
            spent = time.monotonic() - began
            shown.update((int(100 * spent / seconds) if spent < seconds else 100) - shown.n)
    return found[-1]


def build_review(
    engine: Engine, line: Line, seconds: float, on_update: Callable[[Review], object]
) -> Slices[None]:
    """Each update is true as it stands, so the work may be dropped after any slice."""
    estimated = yield from _estimate(engine, line, on_update)
    shown, due = None, 0.0
    with closing(narrow(engine, line, seconds)) as proving:
        for report in proving:
            if time.monotonic() >= due:
                if (bounds := bounds_of(line)) != shown:
                    on_update((yield from _with_proofs(engine, estimated, shown := bounds)))
                due = time.monotonic() + _SECONDS_BETWEEN_UPDATES
            yield report
    on_update((yield from _with_proofs(engine, estimated, bounds_of(line))))


def _estimate(engine: Engine, line: Line, on_update: Callable[[Review], object]) -> Slices[Review]:
    """The curve and the mistakes. Both end where the known cards first prove the game lost."""
    chances = [0.0] * len(line.positions)
    for step, position in enumerate(line.positions):
        if not engine.obstacle and (loss := (yield from plain_loss(engine, position.view()))):
            verdicts.learn(position, proved(loss, position))
            break
        chances[step] = yield from estimate_chance(engine, position.view())
        yield None
    if engine.obstacle:
        return Review(line, (math.nan,) * len(chances), obstacle=in_both_languages(engine.obstacle))
    found = Review(line, tuple(chances))
    on_update((yield from _with_proofs(engine, found, bounds_of(line))))
    mistakes = yield from find_mistakes(
        engine, Line(line.positions, line.moves[: found.known_lost])
    )
    found = replace(found, moments=tuple(mistakes), has_judged_moves=True)
    on_update((yield from _with_proofs(engine, found, bounds_of(line))))
    return found


def _with_proofs(engine: Engine, estimated: Review, bounds: Bounds) -> Slices[Review]:
    line, (won, lost) = estimated.line, bounds
    win = verdicts.result(line.positions[won]) if won is not None else None
    loss = verdicts.result(line.positions[lost]) if lost is not None else None
    loss = loss if loss and loss.reason_code else None
    moments = list(estimated.moments)
    if won is not None and win and win.moves:
        if lost == won + 1:
            moments = [each for each in moments if each.step != won]
            moments.append((yield from judge_losing_move(engine, line, won, win.moves)))
        else:
            moments.insert(0, last_winnable(line, won, win.moves))
    found = replace(
        estimated,
        last_winnable=won,
        first_lost=lost,
        better=win.moves if win else (),
        loss=in_both_languages(loss.message) if loss else None,
        proof=loss,
    )
    found = replace(
        found, chances=tuple(map(partial(_chance_at, found), range(len(found.chances))))
    )
    in_order = sorted(moments, key=lambda each: each.step)
    return replace(found, moments=tuple(_in_context(found, each) for each in in_order))


def _chance_at(found: Review, step: int) -> float:
    """Once every card is known, the player could have had the solver's verdict too."""
    verdict = found.verdict_at(step)
    is_known = not found.obstacle and is_all_known(found.line.positions[step].view())
    return (
        float(verdict == "winnable") if is_known and verdict != "unknown" else found.chances[step]
    )


def _in_context(found: Review, moment: Moment) -> Moment:
    """Add to a mistake's sentence whatever it needs to agree with the graph around it."""
    if moment.cost is None:
        return moment
    left, then = found.chances[moment.step] - moment.cost, found.chances[moment.step + 1]
    if in_percent(left).text() != in_percent(then).text():
        moment = with_remark(moment, say.THEN_CAME(chance=in_percent(then)))
    is_lost = found.verdict_at(moment.step) == "unwinnable"
    return with_remark(moment, say.LOST_UNSEEN) if is_lost else moment
