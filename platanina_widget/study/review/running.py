"""Reviewing a game: first the estimates, which are quick, and then the proofs."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace

from ...core import Game
from ...core.validation import as_language, require_type
from ...solver.engines import Engine, engine_for
from ...solver.fair.chance import estimate_chance
from ...solver.limits import Slices, passing_interrupts, read_seconds
from ...solver.verdicts import Line, verdicts
from ...text import in_both_languages
from ...text import review as say
from ..progress import progress_bar
from .moments import Moment, find_mistakes, judge_losing_move, last_winnable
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
    chances = []
    for position in line.positions:
        chances.append((yield from estimate_chance(engine, position.view())))
        yield None
    if engine.obstacle:
        return Review(line, tuple(chances), obstacle=in_both_languages(engine.obstacle))
    found = Review(line, tuple(chances), *bounds_of(line))
    on_update(found)
    mistakes = yield from find_mistakes(engine, line)
    found = replace(found, moments=_in_order(mistakes), has_judged_moves=True)
    on_update(found)
    return found


def _with_proofs(engine: Engine, estimated: Review, bounds: Bounds) -> Slices[Review]:
    line, (won, lost) = estimated.line, bounds
    win = verdicts.result(line.positions[won]) if won is not None else None
    loss = verdicts.result(line.positions[lost]) if lost is not None else None
    moments = {each.step: each for each in estimated.moments}
    if won is not None and win and win.moves:
        if lost == won + 1:
            moments[won] = yield from judge_losing_move(engine, line, won, win.moves)
        else:
            moments.setdefault(won, last_winnable(line, won, win.moves))
    return replace(
        estimated,
        last_winnable=won,
        first_lost=lost,
        better=win.moves if win else (),
        moments=_in_order(list(moments.values())),
        loss=in_both_languages(loss.message) if loss and loss.reason_code else None,
    )


def _in_order(moments: list[Moment]) -> tuple[Moment, ...]:
    return tuple(sorted(moments, key=lambda each: each.step))
