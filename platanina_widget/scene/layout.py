"""Where the stacks lie on a table of a given width. Lengths are CSS pixels at that width."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..core.stacks import AnyPlacement
from .art import CARD_HEIGHT, CARD_WIDTH, Shape

WIDE = 850
NARROW = 400
# A table is 650 px high with its controls. Only piles longer than the eight games' need more.
WIDE_HEIGHT = 570
MARGIN = 10
GAP = 8

MIN_STRIP = 14
_ROOMY_STRIP = 0.35  # of a card's width


class Slot(NamedTuple):
    """A stack's top left corner. Its cards fan downwards by at most `reach` in all."""

    x: float
    y: float
    reach: float = 0


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Sizes:
    """A card's size, and the room that the longest possible pile needs."""

    width: float
    covered: int

    @property
    def height(self) -> float:
        return self.width * CARD_HEIGHT / CARD_WIDTH

    @property
    def strip(self) -> float:
        return max(MIN_STRIP, self.width * _ROOMY_STRIP)

    def reach(self, available: float = 0) -> float:
        """How far a fan may extend: at most `available`, but always enough to read every card."""
        return max(self.covered * MIN_STRIP, min(available, self.covered * self.strip))


@dataclass(frozen=True)
class Layout:
    """`slots` has one entry for each stack, and `tools` is free for the stock's buttons."""

    width: float
    card: Sizes
    slots: Sequence[Slot]
    tools: Box
    backdrop: Sequence[Shape] = ()
    least_height: float = 0
    other_tools: Box | None = None  # For Redeal and Finish, if `tools` has no room for them.

    @property
    def height(self) -> float:
        lowest_card = max(slot.y + slot.reach for slot in self.slots) + self.card.height
        footer = MARGIN if self.card.covered else 2 * MARGIN  # A pile's label lies under it.
        return max(
            lowest_card + footer, self.tools.y + self.tools.height + footer, self.least_height
        )

    @property
    def readable(self) -> float:
        """How many covered cards can be read in a fan."""
        return self.slots[-1].reach / MIN_STRIP

    def strip(self, stack: int, count: int) -> float:
        """How much of each covered card shows in a stack of `count` cards."""
        return min(self.card.strip, self.slots[stack].reach / max(count - 1, 1))


def most_covered(start: AnyPlacement) -> int:
    """How many cards of one fanned pile can lie under its top card, in a game from `start`."""
    rules = start.rules
    if not rules.fanned:
        return 0
    longest = max(rules.pile_size, rules.refill_size) + rules.ranks - 1
    # A pile laid out by hand may outgrow a dealt one: down to the ace from any card in it.
    for pile in start.piles:
        for depth, card in enumerate(pile):
            longest = max(longest, depth + (card.rank if card else rules.ranks))
    return longest - 1


def grid(count: int, columns: int, origin: Slot, pitch_x: float, pitch_y: float = 0) -> list[Slot]:
    """Slots row by row from `origin`, with its reach; a short last row is centered."""
    slots = []
    for index in range(count):
        row, column = divmod(index, columns)
        missing = max(0, (row + 1) * columns - count)
        x = origin.x + (column + missing / 2) * pitch_x
        slots.append(Slot(x, origin.y + row * pitch_y, origin.reach))
    return slots


def fit_columns(width: float, count: int, covered: int, gap: float) -> tuple[Sizes, float]:
    """The card size and the pitch of `count` columns that fill the width."""
    pitch = (width - 2 * MARGIN + gap) / count
    return Sizes(pitch - gap, covered), pitch
