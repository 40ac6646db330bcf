"""Playing the relaxed game: what may happen under the settled orders, and which rules that breaks.

Every rule and every order is about one suit, so an event can only become possible after another of
its own suit.
"""

from __future__ import annotations

from ..kernel.board import CARD_CODES, Array
from ..kernel.intrinsics import lowest_bit
from ..kernel.jit import compiled, inlined, ir_inlined
from .relaxation import DRAWS, EVENTS, HOME, KINDS, LEAVES, SHOWN, TWIN, Problem, State

_EVERY_SUIT = -1  # A bit mask of cards with every bit set.
NO_GOAL = -1


@ir_inlined
def begin(problem: Problem, states: Array) -> State:
    """Put the problem's start into `states[0]`, and play on to the first choice."""
    states[0] = problem.start
    _propagate(problem, states[0], _EVERY_SUIT)
    return states[0]


@ir_inlined
def _propagate(problem: Problem, state: State, suits: int) -> None:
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
        wanted = _wanted_cards(done)
        for kind in range(SHOWN if suits else 0):
            if kind < HOME:
                cards = done[SHOWN + kind] & wanted & ~done[kind] & suits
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
        _propagate(problem, state, 0)


@inlined
def may_fill(problem: Problem, state: State, drawn: int) -> bool:
    """Whether the waste's top card may go into a space, when `drawn` is the newest card."""
    is_allowed = problem.fills_from_waste or state.waste_top == drawn
    return bool(state.spaces and state.waste_top >= 0 and is_allowed)


@ir_inlined
def fill_space(problem: Problem, state: State) -> None:
    state.spaces -= 1
    _propagate(problem, state, _suit_of(_lift_waste_top(problem, state)))


@inlined
def lone_cards(problem: Problem, state: State, copy: int) -> int:
    """The cards of this copy that are the last of a pile, and have somewhere to go."""
    done = state.done
    return int(problem.last_cards[copy] & done[SHOWN + copy] & ~done[copy] & _wanted_cards(done))


@compiled
def refill(problem: Problem, state: State, card: int, index: int) -> bool:
    """Let a lone card leave, if it may, and the deck's card at `index` take its place."""
    if not _may_happen(problem, state, card):
        _note_waiting(problem)
        return False
    add(state.done, card)
    state.waste_top = index
    _propagate(problem, state, _suit_of(card) | _suit_of(_lift_waste_top(problem, state)))
    return True


@ir_inlined  # Compiled on its own, it would double the time that the prover takes to compile.
def wins_endgame(problem: Problem, state: State) -> bool:
    """Play to the end once the stock is gone, when there is no reason to keep a space."""
    return wins_with_stock_shown(problem, state, problem.deck_size - 1, NO_GOAL)


@compiled
def wins_with_stock_shown(problem: Problem, state: State, drawn: int, goal: int) -> bool:
    """Play to the end as if each card after index `drawn` went into a space, even a borrowed one.

    Under `stock_first`, no way of drawing those cards does better. It also counts as a win to get
    at the waste's card at index `goal`.
    """
    done = state.done
    for copy in range(2):
        done[SHOWN + copy] |= problem.drawn_after[drawn, copy]
    state.spaces -= problem.deck_size - 1 - drawn
    if goal >= 0 and _may_happen(problem, state, problem.deck[goal]):
        return True
    _play_on(problem, state, _EVERY_SUIT, goal, False)
    while state.spaces > 0 and state.waste_top >= max(goal, 0):
        state.spaces -= 1
        _play_on(problem, state, _suit_of(_lift_waste_top(problem, state)), goal, False)
    if state.waste_top < goal or done[HOME + 1] & problem.all_cards == problem.all_cards:
        return True
    # No choice was made on the way, so only what is held back at the end explains the loss.
    _play_on(problem, state, _EVERY_SUIT, NO_GOAL, False)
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
def _wanted_cards(done: Array) -> int:
    """A quick first test for a place: the rank below is home, or a parent is shown."""
    return int(done[HOME] << 1 | (done[SHOWN] | done[SHOWN + 1]) >> 1)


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
    """True if an event that must come earlier is missing, or a rule holds this one back."""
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


# Each rule below must hold in the real game. To stay a relaxation, a rule counts helpful events
# among all that are `done`, but obstacles only among those that are ordered `earlier`.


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
