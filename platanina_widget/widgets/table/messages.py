"""What a table says: its notices with the cards that they point at, its progress, its outlook."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Literal, NamedTuple, TypedDict

from ...core import Card, Position, Rules
from ...core.referee import transfers_of
from ...core.stacks import FIRST_PILE, FOUNDATIONS, STOCK, AnyPlacement, stack_name
from ...solver.fair.hints import Hint
from ...solver.losses import awaited_cards, end_of_furthest
from ...solver.result import Result, Verdict, is_claim, proved
from ...study.review.ratings import Ratings
from ...text import Localized, Series, results
from ...text import table as say

Outlook = Verdict | Literal["compiling", "checking"]
Glow = Literal["pointed", "target", "blamed"]
Tone = Literal["info", "refusal"]

logger = logging.getLogger("platanina_widget")

_numbers = count(1)


class Mark(NamedTuple):
    """A card to light up; a `depth` of `None` stands for the whole stack."""

    stack: int
    depth: int | None
    glow: Glow


@dataclass(frozen=True)
class Notice:
    text: Localized | str
    tone: Tone = "info"
    marks: Sequence[Mark] = ()
    offers_take_back: bool = False
    offers_furthest: bool = False
    points_at_redeal: bool = False
    id: int = field(default_factory=_numbers.__next__)


class Caption(TypedDict):
    """A table's form of the rule in question, and what the move that parted the tables did."""

    rule: str
    account: str
    tone: Literal["info", "taken", "refused"]


class Offer(NamedTuple):
    """A kept game to continue, by its file's name."""

    notice: Notice
    name: str


class Messages(NamedTuple):
    """Everything that the table is saying. A change to the game clears all but the last two."""

    notice: Notice | None = None
    progress: Localized | None = None  # Of a search that the player asked for, and may cancel.
    outlook: Outlook | None = None  # Whether the game can still be won.
    loss: Notice | None = None  # Why not, if the outlook is a proved loss.
    ratings: Ratings | None = None
    statistics: Localized | None = None  # For a game that the player has won.
    offer: Offer | None = None
    warning: Notice | None = None  # Of trouble with the kept games or the compiled engine.


def whereabouts(placement: AnyPlacement, card: Card) -> Notice:
    """Where the two copies of a card lie, as far as `placement` shows."""
    marks = [Mark(stack, depth, "pointed") for stack, depth in _places(placement, [card])]
    places: list[Localized] = []
    for stack, depth in _places(placement, [card]):
        above = len(placement.stacks[stack]) - 1 - depth
        places.append((say.COVERED if above else say.ON_TOP)(place=stack_name(stack), count=above))
    if len(places) < 2:
        places.append(say.NOT_SEEN[2 - len(places)])
    return Notice(say.FOUND(card=card, places=Series(places, separator="; ")), marks=marks)


def hint_notice(position: Position, hint: Hint | None, loss: Result | None) -> Notice:
    if hint is None:
        return Notice(say.NO_HINT)
    text = say.HINT(reason=hint.reason)
    notice = result_notice(position, loss, text) if loss else Notice(text)
    if hint.move.kind == "redeal":
        return replace(notice, points_at_redeal=True)
    marks = [Mark(STOCK, None, "pointed")]
    if hint.move.kind == "card":
        source, target = transfers_of(position, hint.move)[0]
        marks = [Mark(source, None, "pointed"), Mark(target, None, "target")]
    return replace(notice, marks=[*notice.marks, *marks])


def unexpected(error: Exception) -> Notice:
    """An error from a handler or a thread, where no cell would show it."""
    logger.error("The table met an error", exc_info=error)
    return Notice(say.UNEXPECTED(error=repr(error)), "refusal")


def title_of(rules: Rules, seed: int | None) -> Localized:
    return rules if seed is None else say.DEAL_TITLE(game=rules, seed=seed)


def nothing_to_play(position: Position, result: Result) -> Notice:
    """Why a result has no moves."""
    own = result.message
    quoted = results.ITS_REASON(reason=own) if own and is_claim(result, position) else own
    reasons = filter(None, [default_reason(position, result), quoted])
    return result_notice(position, result, Series([*reasons], separator=" "))


def result_notice(position: Position, result: Result, text: Localized | str) -> Notice:
    offers_furthest = bool(result.furthest) and not is_claim(result, position)
    return Notice(text, marks=loss_marks(position, result), offers_furthest=offers_furthest)


def furthest_notice(end: Position, loss: Result) -> Notice:
    """For a table that has played the loss's `furthest` line."""
    here = proved(replace(loss, furthest=()), end)
    return Notice(end_of_furthest(end, loss), marks=loss_marks(end, here))


def loss_marks(position: Position, result: Result) -> list[Mark]:
    """The cards that a loss's reason names: by their places or, failing those, by their faces."""
    if result.blamed_at:
        places = [(FIRST_PILE + pile, height) for pile, height in result.blamed_at]
    elif result.blamed:
        places = _places(position.view(), result.blamed)
    else:
        awaited = [] if is_claim(result, position) else awaited_cards(position, result)
        # A copy that can go home now is not the one that the foundations end up waiting for.
        homeward = (move for move in position.legal_moves() if move.target in ("f", "k"))
        sources = (transfers_of(position, move)[0].source for move in homeward)
        playable = {(stack, len(position.stacks[stack]) - 1) for stack in sources}
        places = [place for place in _places(position.view(), awaited) if place not in playable]
    return [Mark(stack, depth, "blamed") for stack, depth in places if stack not in FOUNDATIONS]


def default_reason(position: Position, result: Result) -> Localized:
    if position.is_won:
        return results.ALREADY_WON
    return results.CLAIMED_LOST if is_claim(result, position) else results.NO_MOVES[result.verdict]


def _places(placement: AnyPlacement, cards: Iterable[Card]) -> list[tuple[int, int]]:
    sought = set(cards)
    return [
        (stack, depth)
        for stack, lying in enumerate(placement.stacks)
        for depth, card in enumerate(lying)
        if card in sought
    ]
