"""Choosing a plan from what the player knows."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

import numpy as np

from ...core import Move, View, deal
from ..autoplay import natural_moves
from ..evaluation.network import family_of, load_network
from ..kernel.board import Array, cards_left_in, encode_position
from ..kernel.movegen import NO_MOVE, decode_move, encode_move
from ..kernel.rules import encode_rules
from ..players import Gap, Plan
from .plans import NO_PLAN, WON, Planner, list_plans, moves_to, new_planner
from .rollouts import VISIT, roll_out

# How many boards one choice may look at, at an effort of 1.
_PLANNING, _ROLLOUTS = 400, 5000
_ONE_PASS_ROLLOUTS = 10_000  # With one pass, a card left in the waste costs more.
_MOST_PLANNING = 1600
_GLANCE = 120  # The budget when only a value is wanted, and no move.

# Values are logs of odds. Boards this much worse than the best plan are not followed up.
_MARGIN = 1.0

_QUICK_BUDGET, _QUICK_MARGIN = 60, 0.15  # For the plans within a rollout.
_PRIOR_SAMPLES = 3  # The network's own opinion of a plan counts as this many samples.
_STANDARD_ERRORS = 2
_LEAST_GAIN = 0.0015

# A natural move is put off only if waiting gains this much, and more than a standard error.
_GAIN_TO_KEEP_FROM_HOME, _GAIN_TO_LEAVE_UNBUILT = 0.004, 0.002
# Above this value the game is nearly always won, so the gain must be several times as large.
_NEARLY_WON, _WHEN_NEARLY_WON = 2.0, 4
_NATURAL_SAMPLES = 64
_NETWORK_ERROR = 0.004  # Stands for a standard error where there are no rollouts to measure one.


class _Race(NamedTuple):
    """How the best plans are compared. The defaults serve every effort up to 1."""

    rivals: int = 5
    margin: float = 0.4  # Plans this much worse than the best are no rivals.
    samples: int = 8  # In each round.
    depth: int = 4  # In layers. With so few samples, more would add more luck than insight.
    visits: int = 0  # The size of the table through which rollouts share rewards; 0 for none.


_USUAL_RACE = _Race()
# At an effort of 10, these powers give twice the rivals and the samples, and 25 layers.
_WIDTH_POWER, _DEPTH_POWER = 0.3, 0.8
_TO_THE_END = 10_000  # More layers than any game has.
_VISITS = 4096


def _race_for(view: View, effort: float) -> _Race:
    """The race for this effort. It grows in depth, as more short rollouts only echo the network."""
    if effort <= 1:
        return _USUAL_RACE
    usual, wider = _USUAL_RACE, effort**_WIDTH_POWER
    depth = round(usual.depth * effort**_DEPTH_POWER)
    # The network often misjudges an endgame, and playing one out costs little.
    if len(view.stock) <= depth and not (view.passes_left or view.deals_left):
        depth = _TO_THE_END
    rivals, samples = round(usual.rivals * wider), round(usual.samples * wider)
    return _Race(rivals, usual.margin * wider, samples, depth, _VISITS)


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
        race = _race_for(view, effort)
        # With no card hidden there is nothing to sample.
        ends = _best_ends(nodes, race.margin)[: race.rivals if view.unknown_count else 1]
        lines = [moves_to(nodes, end) for end in ends["stop"]]
        work = effort * (_ONE_PASS_ROLLOUTS if family_of(view.rules) == "one_pass" else _ROLLOUTS)
        line = lines[_winner(planner, race, lines, ends["value"], work) if lines[1:] else 0]
    moves = tuple(map(decode_move, line))
    # Natural moves are judged by short rollouts, which must not overrule a higher effort's race.
    if effort <= 1:
        moves = _with_natural_moves(planner, view, moves, effort, budget)
    return Plan(moves, int(planner.state["work"]))


def _with_natural_moves(
    planner: Planner, start: View, line: tuple[Move, ...], effort: float, budget: int
) -> tuple[Move, ...]:
    """If the line ends by turning the stock, first play each natural move that is no worse."""
    samples = int(_NATURAL_SAMPLES * effort) if start.unknown_count else 0
    while line and line[-1].kind != "card":
        view = reduce(View.after, line[:-1], start)
        for move in natural_moves(view):
            plans = [_plan_from(planner, view, first, budget) for first in (line[-1], move)]
            least = _GAIN_TO_KEEP_FROM_HOME if move.target in ("f", "k") else _GAIN_TO_LEAVE_UNBUILT
            least *= _WHEN_NEARLY_WON if plans[0][1] > _NEARLY_WON else 1
            if all(size <= max(least, error) for size, error in _gaps(planner, plans, samples)):
                line = (*line[:-1], *map(decode_move, plans[1][0]))
                break
        else:
            break
    return line


def value_of(view: View) -> float:
    """See `Engine.estimate`."""
    planner = _planner_for(view, _GLANCE)
    return _value(planner, list_plans(planner))


def gap_between(view: View, better: Move, worse: Move, samples: int) -> Gap:
    """See `Engine.compare`."""
    planner = _planner_for(view, _PLANNING)
    plans = [_plan_from(planner, view, first, _PLANNING) for first in (better, worse)]
    *_, gap = _gaps(planner, plans, samples)
    return gap


def _plan_from(planner: Planner, view: View, first: Move, budget: int) -> tuple[list[int], float]:
    """The best plan that starts with this move, and its value."""
    state, nodes = planner.state, planner.nodes
    state["budget"], state["margin"], state["first_move"] = budget, _MARGIN, encode_move(first)
    state["only_lasting"], nodes["board"][:1] = False, encode_position(view)
    best = list_plans(planner)
    return moves_to(nodes, nodes["stop"][best]) or [encode_move(first)], _value(planner, best)


def _gaps(planner: Planner, plans: list[tuple[list[int], float]], samples: int) -> Iterator[Gap]:
    """How much better the first of two plans is: by the network, then after each round."""
    lines, prior = _as_rows([line for line, _ in plans]), _prior(np.array([v for _, v in plans]))
    yield Gap(float(prior[0] - prior[1]) / _PRIOR_SAMPLES, _NETWORK_ERROR)
    start, gaps = _start_rollouts(planner), np.empty(0)
    for _ in range(samples // _USUAL_RACE.samples):
        rewards = _round(planner, _USUAL_RACE, start, lines)
        gaps = np.append(gaps, rewards[:, 0] - rewards[:, 1])
        mean = (gaps.sum() + prior[0] - prior[1]) / (len(gaps) + _PRIOR_SAMPLES)
        yield Gap(float(mean), float(gaps.std()) / math.sqrt(len(gaps)))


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
    _winner(planner, _USUAL_RACE, [line, line], np.zeros(2), 1)


def _best_ends(nodes: Array, margin: float) -> Array:
    """The best end of each plan that is worth a closer look, best first."""
    ends = nodes[nodes["is_end"]]
    ends = ends[np.argsort(-ends["value"], kind="stable")]
    ends = ends[np.sort(np.unique(ends["stop"], return_index=True)[1])]
    return np.compress(ends["value"] > ends["value"][0] - margin, ends)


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


def _round(planner: Planner, race: _Race, start: Array, plans: Array) -> Array:
    """Each plan's reward, on each of one round's samples."""
    rewards = np.empty((race.samples, len(plans)))
    roll_out(planner, start, plans, race.depth, np.zeros(race.visits, VISIT), rewards)
    return rewards


def _winner(
    planner: Planner, race: _Race, lines: list[list[int]], values: Array, work: float
) -> int:
    """The best line's number. A line drops out once it is unlikely to beat the leader."""
    state, start, plans = planner.state, _start_rollouts(planner), _as_rows(lines)
    until = state["work"] + work
    runners, totals = np.arange(len(lines)), _prior(values)
    rewards = np.empty((0, len(lines)))
    while len(runners) > 1 and state["work"] < until:
        more = _round(planner, race, start, plans[runners])
        rewards, totals = np.concatenate([rewards, more]), totals + more.sum(axis=0)
        leader = totals.argmax()
        doubt = (rewards - rewards[:, [leader]]).std(axis=0) * math.sqrt(len(rewards))
        to_beat = totals[leader] + _LEAST_GAIN * (_PRIOR_SAMPLES + len(rewards))
        stays = totals + _STANDARD_ERRORS * doubt > to_beat
        stays[leader] = True
        runners, totals, rewards = runners[stays], totals[stays], rewards[:, stays]
    return int(runners[totals.argmax()])
