"""Proofs that use only the cards that the player knows, and so replace an estimate."""

from __future__ import annotations

from collections import deque

from ...core import View
from ...core.stuck import MAX_POSITIONS_SEARCHED, is_stuck
from ...text import losses
from ..engines import Engine
from ..limits import Slices
from ..losses import no_new_card
from ..result import Result
from ..verdicts import verdicts
from .orders import loses_in_every_order

# Once every card is known, nothing is left to guess, and asking the solver is fair.
ENDGAME_NODES = 50_000


def is_all_known(view: View) -> bool:
    """True if at most one card is unknown, since the player can work out which that is."""
    return view.unknown_count <= 1


def is_plainly_lost(engine: Engine, view: View) -> Slices[bool]:
    """True if the known cards are deadlocked, or no line turns up another card. It is quick."""
    return (yield from engine.is_deadlocked(view)) or _is_at_dead_end(view)


def is_known_lost(engine: Engine, view: View) -> Slices[bool]:
    """True if the view's chance is 0. It is quicker than working out the chance."""
    if (yield from is_plainly_lost(engine, view)):
        return True
    solved = yield from solve_if_known(engine, view)
    if is_all_known(view):
        return solved is not None and solved.verdict == "unwinnable"
    return (yield from loses_in_every_order(engine, view))


def known_loss(engine: Engine, view: View) -> Slices[Result]:
    """For a view whose chance is 0, the loss. Its reason names only cards that the player knows."""
    if (yield from engine.is_deadlocked(view)):
        return (yield from engine.explain_deadlock(view))
    if _is_at_dead_end(view):
        return no_new_card(view.sample(0))
    solved = yield from solve_if_known(engine, view)
    return solved or Result("unwinnable", reason=losses.EVERY_ORDER(count=view.unknown_count))


def solve_if_known(engine: Engine, view: View) -> Slices[Result | None]:
    """The win or the loss, if every card is known and it is remembered or soon found."""
    if not is_all_known(view):
        return None
    position = view.sample(0)
    if verdicts.verdict(position) == "unknown":
        verdicts.learn(position, (yield from engine.solve_quickly(position, ENDGAME_NODES)))
    return verdicts.result(position)


def _is_at_dead_end(view: View) -> bool:
    # A card that is yet to be turned up may allow any move.
    if not view.is_turned_up:
        return False
    return _turns_up_no_card(view) if view.unknown_count else is_stuck(view)


def _turns_up_no_card(view: View) -> bool:
    unknown, start = view.unknown_count, view.sample(0)
    reached, waiting = {start}, deque([start])
    while waiting:
        position = waiting.popleft()
        # Backwards, because a draw comes last and settles the matter at once.
        for following in map(position.after, reversed(position.legal_moves())):
            if following in reached:
                continue
            reached.add(following)
            waiting.append(following)
            if following.view().unknown_count != unknown or len(reached) > MAX_POSITIONS_SEARCHED:
                return False
    return True
