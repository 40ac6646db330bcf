"""Each pruning rule against brute force, one position at a time. Each check says what it met."""

import numpy as np

from platanina_widget.core.position import replay
from platanina_widget.solver.autoplay import safe_foundation_move
from platanina_widget.solver.evaluation.network import load_network
from platanina_widget.solver.kernel.board import encode_position
from platanina_widget.solver.kernel.pruning import EQUAL_TARGET, IDLE_SHUTTLE
from platanina_widget.solver.kernel.rules import encode_rules
from platanina_widget.solver.proof.clause_learning import OrderSearch
from platanina_widget.solver.proof.placement import Placer
from platanina_widget.solver.proof.relaxation import has_ordered_deck, relax
from platanina_widget.solver.proof.relaxed_search import LOST, WON
from platanina_widget.solver.search import best_first
from platanina_widget.solver.search.memory import new_search
from tests.solver.brute_force import brute_force, random_position, random_relaxable_position

CAPACITY = 20_000


def check_pruned_search(seed):
    position = random_position(seed)
    truth = brute_force(position)
    if truth == "unknown" or position.is_won:
        return set()
    game, start = encode_rules(position.rules), encode_position(position)
    search = new_search(game, load_network("one_pass", "solver"), start, CAPACITY, events=CAPACITY)
    status = best_first.advance(search, 2**62, 2**62)
    if status == best_first.FULL:
        return set()
    assert (status == best_first.WON) == (truth == "winnable"), position

    events = search.events[: search.state["events"]]
    _, steps = best_first.with_safe_moves(search, events["parent"][:200], events["move"][:200])
    used = {
        "safe move": np.any(steps > 1),
        "equal target": np.any(events["outcome"] == EQUAL_TARGET),
        "idle shuttle": np.any(events["outcome"] == IDLE_SHUTTLE),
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


def check_relaxation(seed):
    position = random_relaxable_position(seed)
    truth = brute_force(position)
    if truth == "unknown":
        return set()
    is_narrow = seed % 2  # A narrow beam splits its layers, and may run out of effort.
    effort, width = (2_000_000, 2) if is_narrow else (10**9, 256)
    verdict, how = relaxed_verdict(position, effort, width, lets_wait=seed % 4 < 2)
    is_exact = has_ordered_deck(position) and position.rules.spaces != "waste_first"
    assert verdict == truth or (verdict == "unknown" and (is_narrow or not is_exact)), position
    return {truth, *how}


def relaxed_verdict(position, effort=2_000_000, width=256, lets_wait=True):
    """What the relaxed game shows of the position, and by which means."""
    search = OrderSearch(relax(position, ignores_deck=True), width)
    if search.run(effort) == LOST:
        return "unwinnable", {"deadlock, by orders" if search.orders.conflicts > 1 else "deadlock"}
    if not has_ordered_deck(position):
        return "unknown", set()
    problems = relax(position, ignores_deck=False)
    problems["refills_at_once"] = position.rules.spaces == "stock_first" and not lets_wait
    search = OrderSearch(problems, width, placer=Placer(problems[0]))
    outcome = search.run(effort)
    how = {"placement nogoods"} if search.placer.nogoods else set()
    if outcome == LOST:
        how |= {"jam, by exact refills"} if problems["refills_at_once"] else set()
        return "unwinnable", how | {"jam, by orders" if search.orders.conflicts > 1 else "jam"}
    line = search.placer.winning_line(position) if outcome == WON else None
    if line is None:
        return "unknown", how
    assert [position, *replay(position, line)][-1].is_won, position
    return "winnable", how | {"placed win"}
