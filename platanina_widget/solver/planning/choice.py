"""Choosing a plan from what the player knows."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from ...core import Move, View, deal
from ..evaluation.network import family_of, load_network
from ..kernel.board import Array, cards_left_in, encode_position
from ..kernel.movegen import NO_MOVE, decode_move, encode_move
from ..kernel.rules import encode_rules
from ..players import Plan
from .plans import NO_PLAN, WON, Planner, list_plans, moves_to, new_planner
from .rollouts import roll_out

# How many boards one choice may look at, at an effort of 1.
_PLANNING, _ROLLOUTS = 400, 5000
_ONE_PASS_ROLLOUTS = 10_000  # With one pass, a card left in the waste costs more.
_MOST_PLANNING = 1600
_GLANCE = 120  # The budget when only a value is wanted, and no move.

# Values are logs of odds. Boards this much worse than the best plan are not followed up,
_MARGIN = 1.0
# and plans this much worse are not rolled out.
_RIVALS_MARGIN = 0.4
_PLANS = 5

_QUICK_BUDGET, _QUICK_MARGIN = 60, 0.15  # For the plans within a rollout.
_DEPTH = 4  # Deeper rollouts add more luck than insight.
_SAMPLES = 8  # In each round.
_PRIOR_SAMPLES = 3  # The network's own opinion of a plan counts as this many samples.
_STANDARD_ERRORS = 2
_LEAST_GAIN = 0.0015


def choose(view: View, effort: float, *, only_lasting: bool = False) -> Plan:
    """The best line up to the game's next step. It depends on the arguments alone."""
    budget = int(np.clip(_PLANNING * effort, _QUICK_BUDGET, _MOST_PLANNING))
    planner = _planner_for(view, budget)
    planner.state["only_lasting"] = only_lasting
    best = list_plans(planner)
    nodes = planner.nodes[: planner.state["count"]]
    if best == NO_PLAN:
        line = moves_to(nodes, int(cards_left_in(nodes["board"]).argmin()))
    else:
        # With no card hidden there is nothing to sample.
        ends = _best_ends(nodes)[: _PLANS if view.unknown_count else 1]
        lines = [moves_to(nodes, end) for end in ends["stop"]]
        work = effort * (_ONE_PASS_ROLLOUTS if family_of(view.rules) == "one_pass" else _ROLLOUTS)
        line = lines[_race(planner, lines, ends["value"], work) if lines[1:] else 0]
    return Plan(tuple(map(decode_move, line)), int(planner.state["work"]))


def value_of(view: View) -> float:
    """See `Engine.estimate`."""
    planner = _planner_for(view, _GLANCE)
    return _value(planner, list_plans(planner))


def values_of(view: View, firsts: Sequence[Move | None], samples: int) -> list[tuple[float, float]]:
    """See `Engine.estimate_moves`."""
    planner = _planner_for(view, _PLANNING)
    lines, values = [], []
    for first in firsts:
        planner.state["first_move"] = NO_MOVE if first is None else encode_move(first)
        best = list_plans(planner)
        lines.append(moves_to(planner.nodes, planner.nodes["stop"][best]))
        values.append(_value(planner, best))
    is_open = np.isfinite(values)
    if not (samples and view.unknown_count and is_open.any()):
        return [(value, value) for value in values]
    rewards = np.zeros((samples, len(lines)))
    roll_out(planner, _start_rollouts(planner), _as_rows(lines), _DEPTH, rewards)
    means = (rewards.sum(axis=0) + _prior(np.array(values))) / (samples + _PRIOR_SAMPLES)
    errors = _STANDARD_ERRORS * (rewards - rewards[:, :1]).std(axis=0) / math.sqrt(samples)
    shares = np.clip([means, means + errors], 1e-6, 1 - 1e-6)
    low, high = np.where(is_open, np.log(shares / (1 - shares)), values).tolist()
    return list(zip(low, high, strict=True))


def _value(planner: Planner, end: int) -> float:
    value = float(planner.nodes["value"][end])
    return -math.inf if end == NO_PLAN else math.inf if value == WON else value


def _planner_for(view: View, budget: int) -> Planner:
    network = load_network(family_of(view.rules), "player")
    planner = new_planner(encode_rules(view.rules), network, budget, _MARGIN)
    planner.nodes["board"][:1] = encode_position(view)
    return planner


def sample_choice() -> None:
    """Call every entry point once, so that Numba compiles them all."""
    planner = _planner_for(deal("platanina", 1).view(), _QUICK_BUDGET)
    line = moves_to(planner.nodes, list_plans(planner))
    _race(planner, [line, line], np.zeros(2), 1)


def _best_ends(nodes: Array) -> Array:
    """The best end of each plan that is worth a closer look, best first."""
    ends = nodes[nodes["is_end"]]
    ends = ends[np.argsort(-ends["value"], kind="stable")]
    ends = ends[np.sort(np.unique(ends["stop"], return_index=True)[1])]
    return np.compress(ends["value"] > ends["value"][0] - _RIVALS_MARGIN, ends)


def _as_rows(lines: list[list[int]]) -> Array:
    plans = np.full((len(lines), max(map(len, lines))), NO_MOVE, np.int64)
    for row, line in zip(plans, lines, strict=True):
        row[: len(line)] = line
    return plans


def _prior(values: Array) -> Array:
    """The network's own opinion of the plans, as a total of rewards."""
    return np.asarray(_PRIOR_SAMPLES / (1 + np.exp(-values)))


def _start_rollouts(planner: Planner) -> Array:
    """Set the planner to quick, free choices, and return a copy of its start."""
    state = planner.state
    state["budget"], state["margin"] = _QUICK_BUDGET, _QUICK_MARGIN
    state["only_lasting"], state["first_move"] = False, NO_MOVE
    return planner.nodes["board"][:1].copy()


def _race(planner: Planner, lines: list[list[int]], values: Array, work: float) -> int:
    """The best line's number. A line drops out once it is unlikely to beat the leader."""
    state, start, plans = planner.state, _start_rollouts(planner), _as_rows(lines)
    until = state["work"] + work
    runners, totals = np.arange(len(lines)), _prior(values)
    rewards = np.empty((0, len(lines)))
    while len(runners) > 1 and state["work"] < until:
        more = np.empty((_SAMPLES, len(runners)))
        roll_out(planner, start, plans[runners], _DEPTH, more)
        rewards, totals = np.concatenate([rewards, more]), totals + more.sum(axis=0)
        leader = totals.argmax()
        doubt = (rewards - rewards[:, [leader]]).std(axis=0) * math.sqrt(len(rewards))
        to_beat = totals[leader] + _LEAST_GAIN * (_PRIOR_SAMPLES + len(rewards))
        stays = totals + _STANDARD_ERRORS * doubt > to_beat
        stays[leader] = True
        runners, totals, rewards = runners[stays], totals[stays], rewards[:, stays]
    return int(runners[totals.argmax()])
