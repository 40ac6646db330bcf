"""Finding out on which parent each card lies, which the relaxed game forgets.

Cards are built in suit, so each suit is placed on its own. If all four can be, the relaxed win is a
real one. If one cannot, a few orders of its events are to blame, and no real game follows those.
docs/pruning.md has the argument.

Within a suit an event is `16 * kind + rank`, so a set of events that move a card (the first four
kinds) is one number. So is a placement: bit `32 * copy + 16 * parent + rank` says that this copy
lies on that copy of its parent. With both its bits a card is home; with neither it has not left.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from typing import Any

import numpy as np

from ...core import Move, Position
from ...core.moves import DRAW
from ...core.referee import transfers_of
from ...core.stacks import FOUNDATIONS, STOCK, WASTE, carried_out, piles_of, place_of
from ..kernel.board import CARD_CODES, SUIT_CODES, Array
from ..kernel.hashing import insert, mix
from ..kernel.intrinsics import lowest_bit
from ..kernel.jit import compiled, entry_point, inlined
from .relaxation import DRAWS, EVENTS, HOME, KINDS, LEAVES, SHOWN, Problem, numbered_stacks

_RANKS = 0x7FFF  # From 0 to 14. A rank that is not in the deck counts as home.
# A card's place is its two bits, shifted down.
_NOT_LEFT, _ON_FIRST, _ON_SECOND, _AT_HOME = 0, 1, 0x1_0000, 0x1_0001
_END = 16 * KINDS  # An event that waits for all the others.
_MOST_PLACEMENTS = 2**15
_STATES_A_PLACEMENT = 3  # What a placement costs, counted in states of the relaxed game.
_IMPOSSIBLE, _TOO_MANY = -1, -2

# A card's move to a new place, with the placement and the events that it leads to.
STEP = np.dtype(
    [
        *[(name, np.int64) for name in ("placement", "done")],
        *[(name, np.int32) for name in ("previous", "which_copy", "rank", "place")],
    ]
)


class Placer:
    """Places the wins of one relaxed problem, and remembers why some could not be placed."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self.nogoods: list[list[int]] = []
        self._steps = np.empty(_MOST_PLACEMENTS, STEP)
        self._seen = np.empty(2 * _MOST_PLACEMENTS, np.int64)

    def broken_nogoods(self) -> list[list[int]]:
        """Those learnt so far whose orders the latest win follows."""
        time = {event: index for index, event in enumerate(self._events())}
        return [
            nogood
            for nogood in self.nogoods
            if all(time[order // EVENTS] < time[order % EVENTS] for order in nogood)
        ]

    def learn(self) -> Iterator[int]:
        """Learn a nogood from each suit that cannot be placed. Yields the cost of each step."""
        for suit in range(SUIT_CODES):
            before = self._sequence(suit)
            end, count = self._search(suit, before)
            yield count * _STATES_A_PLACEMENT
            if end != _IMPOSSIBLE:
                continue
            for kept in _ways_to_forget(before):
                if np.any(before & ~kept):
                    end, count = self._search(suit, before & kept)
                    if end == _IMPOSSIBLE:
                        before &= kept
                    yield count * _STATES_A_PLACEMENT
            orders = ((_in_deal(suit, a), _in_deal(suit, b)) for a, b in _orders_of(before))
            self.nogoods.append([EVENTS * earlier + later for earlier, later in orders])

    def winning_line(self, position: Position) -> list[Move] | None:
        """The latest win as real moves.

        There are none if a suit has too many placements to search, or under `waste_first`, whose
        refills the relaxed game does not follow.
        """
        paths = [self._path(suit) for suit in range(SUIT_CODES)]
        if not all(paths) or position.rules.spaces == "waste_first":
            return None
        line = _NumberedGame(position)
        for event in self._events():
            kind, card, path = event // CARD_CODES, event % (2 * CARD_CODES), paths[_suit(event)]
            if event == DRAWS:
                line.play(DRAW)
            elif kind >= SHOWN:
                line.bring_to_the_piles(card)
            else:
                while not path[0]["done"] >> 16 * kind + event % 16 & 1:
                    path.popleft()
                    line.take_step(_suit(event), path[0])
        return line.moves

    def _events(self) -> list[int]:
        return list(self._problem["events"][: self._problem["event_count"]].tolist())

    def _sequence(self, suit: int) -> Array:
        """For each event of the suit, the moves that came before it in the latest win."""
        before, so_far = np.zeros(_END + 1, np.int64), 0
        for event in self._events():
            kind, rank = event // CARD_CODES, event % 16
            if event == DRAWS or _suit(event) != suit:
                continue
            before[16 * kind + rank] = so_far
            if kind < SHOWN:
                so_far |= 1 << 16 * kind + rank
        before[_END] = so_far
        return before

    def _search(self, suit: int, before: Array) -> tuple[int, int]:
        """Start with the cards that are home already, and those that the deck lacks, at home."""
        start, cards = self._problem["start"], self._problem["all_cards"]
        done = start["done"]
        first, second = (int((done[LEAVES + n] | ~cards) >> 16 * suit) & _RANKS for n in (0, 1))
        return search_placements((first | second << 32) * _AT_HOME, before, self._steps, self._seen)

    def _path(self, suit: int) -> deque[Any]:
        """The suit's steps from the start to the win, or none if they were not found."""
        path, (index, _) = deque[Any](), self._search(suit, self._sequence(suit))
        while index >= 0:
            path.appendleft(self._steps[index].copy())
            index = path[0]["previous"]
        return path


class _NumberedGame:
    """A real game in which the two copies of a card are told apart."""

    def __init__(self, position: Position) -> None:
        self.moves: list[Move] = []
        self._position, self._stacks = position, tuple(numbered_stacks(position))

    def play(self, move: Move) -> None:
        self._stacks = carried_out(self._stacks, transfers_of(self._position, move))
        self._position = self._position.after(move)
        self.moves.append(move)

    def take_step(self, suit: int, step: Any) -> None:
        code, place = 16 * suit + step["rank"], step["place"]
        parent = code + 1 + CARD_CODES * (place == _ON_SECOND)
        target = FOUNDATIONS[0] if place == _AT_HOME else self._stack_of(parent)
        self._move(self._stack_of(code + CARD_CODES * step["which_copy"]), target)

    def bring_to_the_piles(self, card: int) -> None:
        """Put a card into a space, unless it has left the deck already."""
        if self._stack_of(card) in (STOCK, WASTE):
            spaces = (pile for pile in piles_of(self._position.rules) if not self._stacks[pile])
            self._move(self._stack_of(card), next(spaces))

    def _stack_of(self, card: int) -> int:
        return next(stack for stack, cards in enumerate(self._stacks) if card in cards)

    def _move(self, source: int, target: int) -> None:
        rules = self._position.rules
        self.play(Move(f"{place_of(rules, source)}-{place_of(rules, target)}"))


def _suit(event: int) -> int:
    return event % CARD_CODES // 16


def _in_deal(suit: int, event: int) -> int:
    """An event of a suit, numbered as the relaxed game does."""
    return CARD_CODES * (event // 16) + 16 * suit + event % 16


def _orders_of(before: Array) -> list[tuple[int, int]]:
    """Each pair of an earlier and a later event, with the pairs that lie closest first."""
    events = sorted(range(_END), key=lambda event: int(before[event]).bit_count())
    return [(a, b) for b in events for a in reversed(events) if int(before[b]) >> a & 1]


def _ways_to_forget(before: Array) -> Iterator[Array]:
    """Masks for `before` that leave out a rank, then an event, and at last a single order."""
    latest_first = np.argsort([-int(mask).bit_count() for mask in before], kind="stable").tolist()
    ranks = [list(range(rank, _END, 16)) for rank in range(15)]
    for events in [[_END], *ranks, *([event] for event in latest_first if event % 16 < 15)]:
        moves = sum(1 << event for event in events if event < 16 * SHOWN)
        kept = np.full_like(before, ~moves)
        kept[events] = 0
        yield kept
    for earlier, later in _orders_of(before):
        kept = np.full_like(before, -1)
        kept[later] = ~(1 << earlier)
        yield kept


@entry_point
def search_placements(start: int, before: Array, steps: Array, seen: Array) -> tuple[int, int]:
    """Search breadth first for a way to make all the moves that some event waits for.

    Returns the index of the last step, or why there is none, and how many steps were made.
    """
    awaited = ordered_ranks = 0
    for event in range(len(before)):
        awaited |= before[event]
        ordered_ranks |= (before[event] != 0) << event % 16
    for kind in range(SHOWN):
        ordered_ranks |= awaited >> 16 * kind & _RANKS
    # The ranks below the lowest that an order names are no obstacle, so they go home at once.
    free_ranks = (ordered_ranks & -ordered_ranks) - 1 & _RANKS
    for slot in range(len(seen)):
        seen[slot] = 0
    start |= free_ranks * (_AT_HOME << 32 | _AT_HOME)
    steps[0].placement, steps[0].done, steps[0].previous = start, _done_at(start, before, 0), -1
    index, count = 0, 1
    while index < count:
        placement, done = steps[index].placement, steps[index].done
        if not awaited & ~done:
            return index, count
        for card in range(2, 28):  # Both copies of the ranks 1 to 13.
            rank, copy = divmod(card, 2)
            for place in (_ON_FIRST, _ON_SECOND, _AT_HOME):
                # A card that no event waits for does best to stay where it is until it goes home.
                is_needed = place == _AT_HOME or awaited >> 16 * copy + rank & 1
                if not (is_needed and _may_move(placement, done, before, copy, rank, place)):
                    continue
                shift = 32 * copy + rank
                moved = placement & ~(_AT_HOME << shift) | place << shift
                if count == len(steps):
                    return _TOO_MANY, count
                if insert(seen, mix(moved)):
                    step, count = steps[count], count + 1
                    step.placement, step.done = moved, _done_at(moved, before, done)
                    step.previous, step.which_copy, step.rank, step.place = index, copy, rank, place
        index += 1
    return _IMPOSSIBLE, count


@inlined
def _may_move(placement: int, done: int, before: Array, copy: int, rank: int, place: int) -> bool:
    here, twin = _place_of(placement, copy, rank), _place_of(placement, 1 - copy, rank)
    on_this = _ON_SECOND if copy else _ON_FIRST
    is_covered = on_this in (_place_of(placement, 0, rank - 1), _place_of(placement, 1, rank - 1))
    if here in (place, _AT_HOME) or is_covered:
        return False
    # A card of the waste is shown by leaving, so it does not wait for that one event.
    leaves, shown = 16 * (LEAVES + copy) + rank, 16 * (SHOWN + copy) + rank
    if (before[leaves] | before[shown]) & ~done & ~(1 << leaves):
        return False
    if place == _AT_HOME:
        # A card may go straight home early. That is a legal move too, and saves needless nogoods.
        event = 16 * (HOME + (twin == _AT_HOME)) + rank
        return bool(done >> event - 1 & 1) and (here == _NOT_LEFT or not before[event] & ~done)
    parent = int(place == _ON_SECOND)
    is_shown = not before[16 * (SHOWN + parent) + rank + 1] & ~done
    return is_shown and twin != place and _place_of(placement, parent, rank + 1) != _AT_HOME


@compiled
def _done_at(placement: int, before: Array, done: int) -> int:
    """All that is done now. A card that went home early counts only once its turn has come."""
    first, second = placement & placement >> 16 & _RANKS, placement >> 32 & placement >> 48
    at_home = (first | second) << 16 * HOME | (first & second) << 16 * (HOME + 1)
    for copy in range(2):
        done |= ((placement >> 32 * copy | placement >> 32 * copy + 16) & _RANKS) << 16 * copy
    waiting = at_home & ~done
    while waiting:
        event = lowest_bit(waiting)
        waiting &= waiting - 1
        if not before[event] & ~done:
            done |= 1 << event
            waiting = at_home & ~done
    return done


@inlined
def _place_of(placement: int, copy: int, rank: int) -> int:
    return placement >> 32 * copy + rank & _AT_HOME
