"""Real wins, and the events of the relaxed game that they stand for."""

from platanina_widget.core.moves import read_moves
from platanina_widget.core.referee import transfers_of
from platanina_widget.core.stacks import FIRST_PILE, FOUNDATIONS, carried_out
from platanina_widget.solver.kernel.board import CARD_CODES
from platanina_widget.solver.proof.relaxation import (
    HOME,
    SHOWN,
    has_ordered_deck,
    has_relaxation,
    numbered_stacks,
    relax,
)
from tests.cases import rows, start_of


def known_wins():
    wins = [row for row in rows("full_deals") if row["verdict"] == "winnable"]
    games = [(start_of(row), read_moves(row["moves"])) for row in wins]
    return [(start, moves) for start, moves in games if has_relaxation(start)]


def events_to_come(position, moves):
    """What a real line does, as events of the relaxed game in their order."""
    stacks, events = numbered_stacks(position), {}
    done = relax(position, ignores_deck=not has_ordered_deck(position))["start"]["done"][0].tolist()
    for move in moves:
        transfers = transfers_of(position, move)
        if move.kind == "card":
            source, target = transfers[0]
            card = stacks[source][-1]
            if stacks[target] or target in FOUNDATIONS:
                events.setdefault(card)
                events.setdefault(SHOWN * CARD_CODES + card)
            if target in FOUNDATIONS:
                first = HOME * CARD_CODES + card % CARD_CODES
                is_second = any(card ^ CARD_CODES in stacks[stack] for stack in FOUNDATIONS)
                events.setdefault(first + CARD_CODES * is_second)
        position, stacks = position.after(move), carried_out(stacks, transfers)
        for pile in filter(None, stacks[FIRST_PILE:]):
            events.setdefault(SHOWN * CARD_CODES + pile[-1])
    return [event for event in events if not done[event >> 6] >> event % CARD_CODES & 1]
