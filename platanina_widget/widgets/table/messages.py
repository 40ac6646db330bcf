"""What a table says: its notices with the cards that they point at, its progress, its outlook."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Literal, NamedTuple, TypedDict

from ...autosave.puzzles import Standing
from ...core import Card, Position, Rules
from ...core.referee import transfers_of
from ...core.stacks import STOCK, AnyPlacement, places_of, stack_name
from ...solver.fair.hints import Hint
from ...solver.losses import end_of_furthest, on_table
from ...solver.result import Explanation, Result, Verdict, is_claim
from ...study.puzzles.puzzle import Puzzle
from ...study.review.ratings import Ratings
from ...text import Localized, Series, results
from ...text import table as say

Outlook = Verdict | Literal["compiling", "checking"]
Glow = Literal["pointed", "target", "blamed"]
Tone = Literal["info", "good", "refusal"]

logger = logging.getLogger("platanina_widget")

_numbers = count(1)


class Mark(NamedTuple):
    """A card to light up; a `depth` of `None` stands for the whole stack.

    `card` is for a tag that names it, where other cards hide it.
    """

    stack: int
    depth: int | None
    glow: Glow
    card: str | None = None  # Not a `Card`, which some hosts cannot serialize.


@dataclass(frozen=True)
class Notice:
    text: Localized | str
    tone: Tone = "info"
    marks: Sequence[Mark] = ()
    offers_take_back: bool = False
    offers_furthest: bool = False
    points_at_redeal: bool = False
    retry_step: int | None = None  # In a puzzle, the step before the move that lost.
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


class PuzzleGroup(NamedTuple):
    """Some of the puzzles that ☰ lists, each with its title and how the player has fared."""

    heading: Localized
    entries: Sequence[tuple[Puzzle, Localized, Standing]]


class Messages(NamedTuple):
    """Everything that the table is saying. A change to the game clears all but the last two."""

    notice: Notice | None = None
    progress: Localized | None = None  # How far a search that the player asked for has got.
    outlook: Outlook | None = None  # Whether the game can still be won.
    loss: Notice | None = None  # The reason for the loss, if the outlook is "unwinnable".
    ratings: Ratings | None = None
    puzzles: Sequence[PuzzleGroup] | None = None
    shared: str | None = None  # The game or the puzzle as one line, once ☰ has asked for it.
    statistics: Localized | None = None  # For a game that the player has won.
    offer: Offer | None = None
    warning: Notice | None = None  # Tells of trouble with the player's folder or the engine.


def whereabouts(placement: AnyPlacement, card: Card) -> Notice:
    """Where the two copies of a card lie, as far as `placement` shows."""
    marks = [Mark(*place, "pointed", str(card)) for place in places_of(placement, [card])]
    places: list[Localized] = []
    for stack, depth in places_of(placement, [card]):
        above = len(placement.stacks[stack]) - 1 - depth
        places.append((say.COVERED if above else say.ON_TOP)(place=stack_name(stack), count=above))
    if len(places) < 2:
        places.append(say.NOT_SEEN[2 - len(places)])
    return Notice(say.FOUND(card=card, places=Series(places, separator="; ")), marks=marks)


def hint_notice(
    position: Position, hint: Hint | None, loss: Result | None, *, is_guess: bool = False
) -> Notice:
    if hint is None:
        return Notice(say.NO_GUESS if is_guess else say.NO_HINT)
    text = (say.GUESS if is_guess else say.HINT)(reason=hint.reason)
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
    own = on_table(position, result).text
    quoted = results.ITS_REASON(reason=own) if own and is_claim(result, position) else own
    reasons = filter(None, [default_reason(position, result), quoted])
    return result_notice(position, result, Series([*reasons], separator=" "))


def result_notice(position: Position, result: Result, text: Localized | str) -> Notice:
    """`text` must hold the reason that `on_table` gives, since its cards are lit."""
    offers_furthest = bool(result.furthest) and not is_claim(result, position)
    marks = blamed(position, on_table(position, result))
    return Notice(text, marks=marks, offers_furthest=offers_furthest)


def furthest_notice(end: Position, loss: Result) -> Notice:
    """For a table that has played the loss's `furthest` line."""
    said = end_of_furthest(end, loss)
    return Notice(said.text, marks=blamed(end, said))


def blamed(position: Position, said: Explanation) -> list[Mark]:
    cards = {(at, n): it for at, lying in enumerate(position.stacks) for n, it in enumerate(lying)}
    # A user's own result may blame a place that this position does not have.
    return [Mark(*place, "blamed", str(cards[place])) for place in said.places if place in cards]


def default_reason(position: Position, result: Result) -> Localized:
    if position.is_won:
        return results.ALREADY_WON
    return results.CLAIMED_LOST if is_claim(result, position) else results.NO_MOVES[result.verdict]
