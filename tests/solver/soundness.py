"""Each pruning rule against brute force, one position at a time. Each check says what it met."""

import numpy as np

from platanina_widget.solver.safe import safe_foundation_move
from platanina_widget.solver.search import best_first
from platanina_widget.solver.search.board import encode_position, encode_rules
from platanina_widget.solver.search.inquiry import Inquiry
from platanina_widget.solver.search.loose_game import encode_deal, has_ordered_deck
from platanina_widget.solver.search.loose_search import LOST
from platanina_widget.solver.search.pruning import EQUAL_TARGET, IDLE_SHUTTLE
from platanina_widget.solver.search.score import load_network
from platanina_widget.solver.search.store import new_search
from tests.solver.brute_force import brute_force, random_loose_position, random_position

CAPACITY = 20_000


def check_pruned_search(seed):
    position = random_position(seed)
    truth = brute_force(position)
    if truth == "unknown" or position.is_won:
        return set()
    game, start = encode_rules(position.rules), encode_position(position)
    search = new_search(game, load_network("one_pass"), start, CAPACITY, events=CAPACITY)
    status = best_first.advance(search, 2**62, 2**62)
    if status == best_first.FULL:
        return set()
    assert (status == best_first.WON) == (truth == "winnable"), position

    events = search.events[: search.state.events]
    _, steps = best_first.spell(search, events["parent"][:200], events["move"][:200])
    used = {
        "safe move": np.any(steps > 1),
        "equal target": np.any(events["fate"] == EQUAL_TARGET),
        "idle shuttle": np.any(events["fate"] == IDLE_SHUTTLE),
    }
    return {truth, *(f"{truth}, {rule}" for rule in used if used[rule])}


def check_auto_play(seed):
    position = random_position(seed)
    move = safe_foundation_move(position.view())
    if move is None:
        return set()
    verdicts = {brute_force(position), brute_force(position.after(move))}
    assert verdicts != {"winnable", "unwinnable"}, position
    return set() if "unknown" in verdicts else verdicts


def check_loose_game(seed):
    position = random_loose_position(seed)
    truth = brute_force(position)
    if truth == "unknown":
        return set()
    if proof := loose_proof(position):
        assert truth == "unwinnable", position
        return {truth, proof}
    return {truth}


def loose_proof(position, effort=1_000_000):
    """How the loose game shows the position to be lost, if it does."""
    for frees_deck in (True, False) if has_ordered_deck(position) else (True,):
        inquiry = Inquiry(encode_deal(position, frees_deck=frees_deck), width=256)
        if inquiry.run(effort) == LOST:
            kind = "deadlock" if frees_deck else "jam"
            return f"{kind}, by orders" if inquiry.orders.conflicts > 1 else kind
    return None
