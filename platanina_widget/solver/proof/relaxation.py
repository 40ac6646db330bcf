"""A relaxation of the game: easier than the real one, and one in which no move ever does harm.

It forgets where a card goes. A card is shown, then leaves the place where it was dealt, and at
last goes home; counts of cards say when it may. In the real game a move does harm only by coming
before some other move, so here the harm is counted only for pairs of events whose order has been
settled. docs/pruning.md has the argument.

An event is `64 * kind + card`, and a set of events is a mask of cards for each kind. Every rule and
every order is about one suit, so an event can only become possible after another of its own suit.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import product
from typing import Any, TypeAlias

import numpy as np

from ...core import Card, Position
from ...core.rules import Scope
from ...core.stacks import FIRST_PILE, FOUNDATIONS, STOCK, WASTE
from ..kernel.board import CARD_CODES, MAX_CARDS, Array, card_codes
from ..kernel.intrinsics import lowest_bit
from ..kernel.jit import compiled, inlined, ir_inlined

Problem: TypeAlias = Any  # A record of the type PROBLEM.
State: TypeAlias = Any  # A record of the type RELAXED_STATE.

RELAXATION_SCOPE = Scope(
    "pile_count pile_size has_waste passes deals refill_size ranks",
    spaces=("waste_first", "deck_card"),
)

# Kinds come in pairs: one for each copy of a card, or for the first and second to go home.
LEAVES, HOME, SHOWN = 0, 2, 4
KINDS = 6
TWIN = CARD_CODES  # `event ^ TWIN` is the other event of its pair.
EVENTS = KINDS * CARD_CODES
DRAWS = 0  # No card has the code 0, so in a list of events it can stand for a draw.
MAX_VIOLATIONS = 18 * EVENTS

# Below the aces lie cards of rank 0, which have always been home.
_RANK_ZERO = 0x0001_0001_0001_0001
EVERY_SUIT = -1  # As a mask of cards.
NO_GOAL = -1

RELAXED_STATE = np.dtype(
    [
        ("done", np.int64, (KINDS,)),  # The events so far.
        ("spaces", np.int16),
        ("waste_top", np.int16),  # An index into `deck`; -1 if the waste is empty.
        # The beam search keeps its notes in the last three.
        ("new_fills", np.int16),
        ("last_fill", np.int32),
        ("place", np.int32),
    ],
    align=True,
)

PROBLEM = np.dtype(
    [
        ("start", RELAXED_STATE),
        ("all_cards", np.int64),
        ("in_deck", np.int64, (2,)),
        ("deck", np.int64, (MAX_CARDS,)),  # The waste from the bottom, then the stock.
        ("deck_size", np.int64),
        ("drawn_after", np.int64, (MAX_CARDS, 2)),  # The cards of `deck` beyond each index.
        ("fills_from_waste", np.bool_),  # Even while the stock lasts.
        ("refills_at_once", np.bool_),  # While the stock lasts, no space waits.
        ("last_cards", np.int64, (2,)),  # Those that leave a space behind.
        ("uncovers", np.int64, (2 * CARD_CODES,)),  # The card beneath, or 0 for a space.
        ("before", np.int64, (EVENTS, KINDS)),  # The events that are settled to come earlier.
        ("ordered", np.int64, (KINDS,)),  # The events that some order puts after another.
        ("waiting", np.int64, (KINDS,)),  # The events that `before` holds back just now.
        ("delayed", np.int64, (KINDS,)),  # Those that it held back when nothing more could happen.
        ("notes_violations", np.bool_),
        ("when_shown", np.int64, (2 * CARD_CODES, KINDS)),  # What had been done by then.
        ("event_count", np.int64),
        ("events", np.int64, (EVENTS + MAX_CARDS,)),  # In order, noted along with the violations.
        ("violation_count", np.int64),
        ("violations", np.int64, (MAX_VIOLATIONS,)),
    ],
    align=True,
)


def has_relaxation(position: Position) -> bool:
    return RELAXATION_SCOPE.covers(position.rules) and not position.deals_left


def has_ordered_deck(position: Position) -> bool:
    """Whether the relaxation can take the order of the stock and the waste into account."""
    return position.rules.refill_size == 1 and not position.passes_left


def numbered_stacks(position: Position) -> list[tuple[int, ...]]:
    """The stacks, with each card as the event in which it leaves. That tells the copies apart."""
    codes, copies = card_codes(position.rules), Counter[str]()

    def numbered(card: Card) -> int:
        copies[card] += 1
        return (copies[card] - 1) * CARD_CODES + codes[card]

    # The foundations come first, so that a copy that is home alone counts as the first.
    stacks = {stack: position.stacks[stack] for stack in FOUNDATIONS}
    stacks |= dict(enumerate(position.stacks))
    numbers = {stack: tuple(map(numbered, cards)) for stack, cards in stacks.items()}
    return [numbers[stack] for stack in sorted(numbers)]


def relax(
    position: Position, *, ignores_deck: bool, freed: Collection[tuple[int, int]] = ()
) -> Array:
    """An array of one problem. A freed card, named by pile and height, gets a pile of its own."""
    rules, stacks = position.rules, numbered_stacks(position)
    problems = np.zeros(1, PROBLEM)
    problem, start = problems[0], problems[0]["start"]
    left, home, shown = (start["done"][kind:] for kind in (LEAVES, HOME, SHOWN))

    def mark(cards: Iterable[int], *sets: Array) -> None:
        for card, masks in product(cards, sets):
            masks[card // CARD_CODES] |= 1 << card % CARD_CODES

    home[:2] = _RANK_ZERO
    for foundation in FOUNDATIONS:
        mark(stacks[foundation], left, home, shown)
    for number, pile in enumerate(stacks[FIRST_PILE:]):
        kept = [card for height, card in enumerate(pile) if (number, height) not in freed]
        problem["uncovers"][kept[1:]] = kept[:-1]
        mark(set(pile) - set(kept[:-1]), shown)
        mark(kept[:1], problem["last_cards"])
        start["spaces"] += not (kept or rules.refills_itself)

    waste, stock = stacks[WASTE], stacks[STOCK][::-1]
    if not rules.has_waste:
        waste, stock = stacks[STOCK], ()
    if ignores_deck:
        mark(waste + stock, shown)
        waste = stock = ()
    deck = waste + stock
    mark(deck, problem["in_deck"], problem["last_cards"])
    problem["deck"][: len(deck)], problem["deck_size"] = deck, len(deck)
    for index, card in enumerate(deck):
        problem["drawn_after"][:index, card // CARD_CODES] |= 1 << card % CARD_CODES
    start["waste_top"] = len(waste) - 1
    problem["fills_from_waste"] = rules.spaces != "stock_first"
    problem["all_cards"] = sum(1 << code for code in card_codes(rules).values())
    return problems


@ir_inlined
def propagate(problem: Problem, state: State, suits: int) -> None:
    """Let everything happen that can, and note what the orders hold back after that."""
    _play_on(problem, state, suits, NO_GOAL, problem.refills_at_once)
    _note_waiting(problem)


@compiled
def _play_on(problem: Problem, state: State, suits: int, goal: int, keeps_piles: bool) -> None:
    """Let things happen until none can, or the waste's card at index `goal` is gone.

    Only `suits` and the waste have changed meanwhile. With `keeps_piles`, no pile is emptied.
    """
    done = state.done
    for kind in range(KINDS):
        problem.waiting[kind] = 0
    while True:
        changed = 0
        has_a_place = done[HOME] << 1 | (done[SHOWN] | done[SHOWN + 1]) >> 1
        for kind in range(SHOWN if suits else 0):
            if kind < HOME:
                cards = done[SHOWN + kind] & has_a_place & ~done[kind] & suits
                cards &= ~problem.last_cards[kind] if keeps_piles else -1
            else:
                left = done[0] | done[1] if kind == HOME else done[0] & done[1] & done[HOME]
                cards = left & done[kind] << 1 & ~done[kind] & suits
            while cards:
                event = kind * CARD_CODES + lowest_bit(cards)
                cards &= cards - 1
                if _may_happen(problem, state, event):
                    changed |= _suit_of(event)
                    add(done, event)
                    if kind < HOME and problem.uncovers[event]:
                        changed |= _suit_of(problem.uncovers[event])
                        _show(problem, state, problem.uncovers[event])
                    elif kind < HOME:
                        state.spaces += 1
        while state.waste_top >= 0 and _may_happen(problem, state, problem.deck[state.waste_top]):
            card = _lift_waste_top(problem, state)
            changed |= _suit_of(card)
            add(done, card)
        if not changed or state.waste_top < goal:
            break
        suits = changed
        for kind in range(KINDS):
            problem.waiting[kind] &= ~changed


@ir_inlined
def draw_card(problem: Problem, state: State, index: int) -> None:
    state.waste_top = index
    if problem.notes_violations:
        _note_event(problem, DRAWS)
    if _has_a_place(state.done, problem.deck[index], problem.start.done):
        propagate(problem, state, 0)


@inlined
def may_fill(problem: Problem, state: State, drawn: int) -> bool:
    """Whether the waste's top card may go into a space, when `drawn` is the newest card."""
    is_allowed = problem.fills_from_waste or state.waste_top == drawn
    return bool(state.spaces and state.waste_top >= 0 and is_allowed)


@ir_inlined
def fill_space(problem: Problem, state: State) -> None:
    state.spaces -= 1
    propagate(problem, state, _suit_of(_lift_waste_top(problem, state)))


@inlined
def lone_cards(problem: Problem, state: State, copy: int) -> int:
    """The cards of this copy that are the last of a pile, and have somewhere to go."""
    done = state.done
    has_a_place = done[HOME] << 1 | (done[SHOWN] | done[SHOWN + 1]) >> 1
    return int(problem.last_cards[copy] & done[SHOWN + copy] & ~done[copy] & has_a_place)


@compiled
def refill(problem: Problem, state: State, card: int, index: int) -> bool:
    """Let a lone card leave, if it may, and the deck's card at `index` take its place."""
    if not _may_happen(problem, state, card):
        _note_waiting(problem)
        return False
    add(state.done, card)
    state.waste_top = index
    propagate(problem, state, _suit_of(card) | _suit_of(_lift_waste_top(problem, state)))
    return True


@compiled
def wins_with_stock_shown(problem: Problem, state: State, drawn: int, goal: int) -> bool:
    """Play to the end as if each card after index `drawn` went into a space, even a borrowed one.

    Under `stock_first`, no way of drawing those cards does better. With the stock gone, this is
    simply the end of the game, in which there is no reason to keep a space. It also counts as a win
    to get at the waste's card at index `goal`.
    """
    done = state.done
    for copy in range(2):
        done[SHOWN + copy] |= problem.drawn_after[drawn, copy]
    state.spaces -= problem.deck_size - 1 - drawn
    if goal >= 0 and _may_happen(problem, state, problem.deck[goal]):
        return True
    _play_on(problem, state, EVERY_SUIT, goal, False)
    while state.spaces > 0 and state.waste_top >= max(goal, 0):
        state.spaces -= 1
        _play_on(problem, state, _suit_of(_lift_waste_top(problem, state)), goal, False)
    if state.waste_top < goal or done[HOME + 1] & problem.all_cards == problem.all_cards:
        return True
    # No choice was made on the way, so only what is held back at the end explains the loss.
    _play_on(problem, state, EVERY_SUIT, NO_GOAL, False)
    _note_waiting(problem)
    return False


@inlined
def add(events: Array, event: int) -> None:
    events[event >> 6 & 7] |= 1 << (event & 63)


@inlined
def has(events: Array, event: int) -> int:
    return int(events[event >> 6 & 7] >> (event & 63) & 1)


@inlined
def _copies(events: Array, kind: int, card: int) -> int:
    return int((events[kind] >> (card & 63) & 1) + (events[kind + 1] >> (card & 63) & 1))


@inlined
def _suit_of(event: int) -> int:
    """All the cards of its suit, which take 16 bits of a mask."""
    return 0xFFFF << (event & 48)


@inlined
def _shown(card: int) -> int:
    return SHOWN * CARD_CODES + card


@inlined
def _show(problem: Problem, state: State, card: int) -> None:
    if problem.notes_violations:
        for kind in range(KINDS):
            problem.when_shown[card, kind] = state.done[kind]
        _note_event(problem, _shown(card))
    add(state.done, _shown(card))


@inlined
def _lift_waste_top(problem: Problem, state: State) -> int:
    card = problem.deck[state.waste_top]
    _show(problem, state, card)
    while state.waste_top >= 0 and has(state.done, _shown(problem.deck[state.waste_top])):
        state.waste_top -= 1
    return int(card)


@inlined
def _may_happen(problem: Problem, state: State, event: int) -> bool:
    done = state.done
    if not _has_a_place(done, event, problem.start.done):
        return False
    if has(problem.ordered, event) and _must_wait(problem, done, event):
        add(problem.waiting, event)
        return False
    if problem.notes_violations:
        _note_violations(problem, done, event)
        _note_event(problem, event)
    return True


@inlined
def _must_wait(problem: Problem, done: Array, event: int) -> bool:
    """Whether an earlier event is still to come, or is in the way."""
    before, missing = problem.before[event & 511], 0
    for kind in range(KINDS):
        missing |= before[kind] & ~done[kind]
    if missing or not (
        _is_uncovered(done, event, before)
        & _has_a_place(done, event, before)
        & _parents_have_places(done, event, before)
    ):
        return True
    twin_shown = _shown(event ^ TWIN)
    if event >> 6 >= HOME or _child_can_shuttle(done, event, before, problem.before[twin_shown]):
        return False
    add(problem.waiting, twin_shown)
    return True


# Each rule below must hold in the real game. What helps is counted among the events `done`, and
# what is in the way only among the `earlier` ones.


@inlined
def _is_uncovered(done: Array, event: int, earlier: Array) -> bool:
    """The card's children that have left are home, or have room on its twin."""
    card, kind = event & 63, event >> 6
    children = _copies(earlier, LEAVES, card - 1) - _copies(done, HOME, card - 1)
    if kind >= HOME:
        return children <= _copies(done, SHOWN, card) - (1 + kind - HOME)
    return children <= has(done, _shown(event ^ TWIN)) - _copies(earlier, HOME, card)


@inlined
def _has_a_place(done: Array, event: int, earlier: Array) -> bool:
    """The foundations and the parents in the piles have room for one more copy to leave."""
    card = event & 63
    places = _copies(done, HOME, card - 1) + _in_piles(done, card + 1, earlier)
    return (event >> 6 >= HOME) | (_copies(earlier, LEAVES, card) < places)


@inlined
def _parents_have_places(done: Array, event: int, earlier: Array) -> bool:
    """Each of the card's parents that has left, and is not home, has a parent of its own."""
    parent = (event & 63) + 1
    waiting = _copies(earlier, LEAVES, parent) - _copies(done, HOME, parent)
    return (event >> 6 >= HOME) | (waiting <= _in_piles(done, parent + 1, earlier))


@inlined
def _child_can_shuttle(done: Array, event: int, earlier: Array, before_twin: Array) -> bool:
    """A child that came before the card's twin was shown lies on the card, and must be free."""
    child = (event & 63) - 1
    children = min(_copies(earlier, LEAVES, child), _copies(before_twin, LEAVES, child))
    carried = _copies(before_twin, LEAVES, child - 1) - _copies(done, HOME, child - 1)
    return children <= _copies(done, HOME, child) or carried < _copies(done, SHOWN, child)


@inlined
def _in_piles(done: Array, card: int, earlier: Array) -> int:
    return _copies(done, SHOWN, card) - _copies(earlier, HOME, card)


@inlined
def _note_waiting(problem: Problem) -> None:
    for kind in range(KINDS):
        problem.delayed[kind] |= problem.waiting[kind]


@inlined
def _note_event(problem: Problem, event: int) -> None:
    problem.events[problem.event_count] = event
    problem.event_count += 1


@compiled
def _note_violations(problem: Problem, done: Array, event: int) -> None:
    """List the orders by which the events so far break a rule for this one."""
    card = event & 63
    if not _is_uncovered(done, event, done):
        _note_pair(problem, done, LEAVES, card - 1, event)
        _note_pair(problem, done, HOME, card, event)
    if not _has_a_place(done, event, done):
        _note_pair(problem, done, LEAVES, card, event)
        _note_pair(problem, done, HOME, card + 1, event)
    if not _parents_have_places(done, event, done):
        _note_pair(problem, done, LEAVES, card + 1, event)
        _note_pair(problem, done, HOME, card + 2, event)
    if event >> 6 < HOME and has(done, _shown(event ^ TWIN)):
        by_then = problem.when_shown[event ^ TWIN]
        if not _child_can_shuttle(done, event, done, by_then):
            _note_pair(problem, done, LEAVES, card - 1, event)
            _note_pair(problem, by_then, LEAVES, card - 1, _shown(event ^ TWIN))
            _note_pair(problem, by_then, LEAVES, card - 2, _shown(event ^ TWIN))


@inlined
def _note_pair(problem: Problem, earlier: Array, kind: int, card: int, event: int) -> None:
    for other in (kind * CARD_CODES + card, (kind + 1) * CARD_CODES + card):
        if has(earlier, other) and not has(problem.before[event], other):
            problem.violations[problem.violation_count] = other * EVENTS + event
            problem.violation_count += 1
