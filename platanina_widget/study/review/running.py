"""Reviewing a game: first the estimates, which are quick, and then the proofs."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from contextlib import closing

from ...core import Game
from ...core.validation import require_type
from ...solver.engines import Engine, engine_for
from ...solver.fair.orders import FEW_UNKNOWN
from ...solver.fair.proofs import is_all_known
from ...solver.limits import Slices, read_seconds
from ...solver.verdicts import Line, verdicts
from ...text import in_both_languages
from ...text import review as say
from ..progress import run_for
from .chances import Choice, beside, choices_along, curve, weigh
from .moments import Judge
from .proofs import bounds_of, narrow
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
    run_for(build_review(engine, line, seconds, found.append), seconds, say.REVIEWING, progress)
    return found[-1]


def build_review(
    engine: Engine, line: Line, seconds: float, on_update: Callable[[Review], object]
) -> Slices[None]:
    """Each update is true as it stands, so the work may be dropped after any slice."""
    yield from engine.warm_up()
    judge, choices = Judge(engine, line), dict[int, Choice]()
    due = time.monotonic() + _SECONDS_BETWEEN_UPDATES

    def is_due() -> bool:
        nonlocal due
        if time.monotonic() < due:
            return False
        due = time.monotonic() + _SECONDS_BETWEEN_UPDATES
        return True

    if not engine.obstacle:
        chances = yield from curve(
            engine, line, lambda so_far: is_due() and on_update(Review(line, tuple(so_far)))
        )
        on_update((yield from _as_it_stands(engine, line, judge, None)))
        choices = yield from _weigh_moves(engine, line, chances)
    on_update((yield from _as_it_stands(engine, line, judge, choices)))
    shown = bounds_of(line)
    with closing(narrow(engine, line, seconds)) as proving:
        for report in proving:
            if is_due() and (bounds := bounds_of(line)) != shown:
                shown = bounds
                on_update((yield from _as_it_stands(engine, line, judge, choices)))
            yield report
    on_update((yield from _as_it_stands(engine, line, judge, choices)))


def _weigh_moves(
    engine: Engine, line: Line, chances: tuple[float, ...]
) -> Slices[dict[int, Choice]]:
    """Once every card is known a proof is the better judge, so those moves are left to one."""
    choices = {}
    for step, move in enumerate(line.moves):
        view = line.positions[step].view()
        if is_all_known(view) or not chances[step]:
            break
        if choice := (yield from weigh(engine, view, move, is_fatal=not chances[step + 1])):
            choices[step] = choice
        yield None
    return choices


def _as_it_stands(
    engine: Engine, line: Line, judge: Judge, choices: dict[int, Choice] | None
) -> Slices[Review]:
    """The review, with all that is proved by now. `choices` is `None` until they are weighed."""
    verdicts.learn_along(line)
    chances = (math.nan,) * len(line.positions)
    if not engine.obstacle:
        chances = yield from curve(engine, line)
    won, lost = bounds_of(line)
    latest = dict(choices or {})
    for step, choice in latest.items():
        # Near the end, a new proof may have replaced an estimate.
        if (view := line.positions[step].view()).unknown_count <= FEW_UNKNOWN:
            latest[step] = yield from beside(engine, view, line.moves[step], choice.line)
    win = verdicts.result(line.positions[won]) if won is not None else None
    loss = verdicts.result(line.positions[lost]) if lost is not None else None
    loss = loss if loss and loss.reason_code else None
    is_weighed = choices is not None and not engine.obstacle
    return Review(
        line,
        chances,
        last_winnable=won,
        first_lost=lost,
        better=win.moves if win else (),
        moments=() if choices is None else (yield from judge.moments(latest, won, lost)),
        loss=in_both_languages(loss.message) if loss else None,
        obstacle=in_both_languages(engine.obstacle) if engine.obstacle else None,
        has_judged_moves=is_weighed,
        proof=loss,
        choices=choices_along(line, chances, latest) if is_weighed else (),
    )
