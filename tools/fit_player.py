"""Fit the fair player's weights anew: python tools/fit_player.py

It starts from the weights on file and overwrites them. Its deals are far from any published one.
"""

from __future__ import annotations

import json
from collections.abc import Iterator

import numba
import numpy as np

from platanina_widget.core import Rules, deal, variant
from platanina_widget.solver.evaluation.linear import (
    WEIGHTS,
    WEIGHTS_FILE,
    Weights,
    board_cost,
    load_weights,
    weights_family,
)
from platanina_widget.solver.fair.choice import encode_view
from platanina_widget.solver.fair.plans import list_plans
from platanina_widget.solver.fair.rollouts import roll_out
from platanina_widget.solver.kernel.board import BOARD, UNKNOWN, Array, Board
from platanina_widget.solver.kernel.movegen import NO_MOVE, decode_move, play
from platanina_widget.solver.kernel.rules import PackedRules, encode_rules

_FIRST_SEED = 10**9
_NO_PLAN = np.full((1, 1), NO_MOVE, np.int16)


def fit_policy(rules: Rules, rng: np.random.Generator, steps: int = 50) -> Array:
    """An evolution strategy: step towards the random changes that did better on the same deals."""
    packed = encode_rules(rules)
    board, unseen = encode_view(deal(rules, 0).view())
    deck = np.concatenate([unseen, board["cards"][board["cards"] != UNKNOWN]])
    board["cards"][:] = UNKNOWN

    def success(numbers: Array, rng_state: int) -> float:
        policy = _as_weights(numbers)
        totals, games, _ = roll_out(
            packed, policy, board, deck.copy(), _NO_PLAN, 200_000, rng_state
        )
        return float(totals[0] / games)

    best = _as_numbers(load_weights(weights_family(rules), "rollout"))
    for step in range(steps):
        rng_state, changes = int(rng.integers(1, 2**31 - 1)), rng.normal(0, 0.6, (14, len(best)))
        gains = np.array(
            [success(best + c, rng_state) - success(best - c, rng_state) for c in changes]
        )
        best = best + 0.7 * (1.1 - step / steps) * gains @ changes / np.linalg.norm(gains)
    return best


def fit_planning(rules: Rules, rng: np.random.Generator, games: int = 100) -> Array:
    """A ridge regression: the plan with the lower cost should have the better rollouts."""
    terms, losses = [], []
    for number in range(games):
        for its_terms, rewards in _choices(rules, _FIRST_SEED + number, rng):
            terms.append(its_terms - its_terms.mean(axis=0))
            # Scaled, so that a choice counts the same in a good game as in a poor one.
            losses.append(3 * (rewards.mean() - rewards) / (rewards.std() + 0.03))
    x, y = np.concatenate(terms), np.concatenate(losses)
    return np.asarray(np.linalg.solve(x.T @ x + 50 * np.eye(x.shape[1]), x.T @ y))


def _choices(rules: Rules, seed: int, rng: np.random.Generator) -> Iterator[tuple[Array, Array]]:
    """Play a game. At each choice, give some plans' terms of cost and their mean rewards."""
    packed, position = encode_rules(rules), deal(rules, seed)
    planning = load_weights(weights_family(rules), "planning")
    policy = load_weights(weights_family(rules), "rollout")
    each_term = np.eye(len(_as_numbers(planning))).view(WEIGHTS)[:, 0]
    while position.stock:
        board, unseen = encode_view(position.view())
        plans, _, _ = list_plans(packed, planning, board, 40, 400, 4000, False)
        if not plans.size:
            return
        plans = np.concatenate([plans[:4], rng.permutation(plans[4:])[:4]])
        work = 6000 * len(plans) if len(plans) > 1 else 1
        totals, samples, _ = roll_out(packed, policy, board, unseen, plans, work, seed)
        yield _costs(packed, each_term, board, plans), totals / samples
        for move in plans[totals.argmax()]:
            if move != NO_MOVE:
                position = position.after(decode_move(int(move)))


@numba.njit
def _costs(rules: PackedRules, weightings: Array, start: Board, plans: Array) -> Array:
    boards = np.empty(1, BOARD)
    found = np.empty((len(plans), len(weightings)))
    for number in range(len(plans)):
        boards[0] = start
        for move in plans[number]:
            if move != NO_MOVE:
                play(rules, boards[0], int(move))
        for column in range(len(weightings)):
            found[number, column] = board_cost(rules, weightings[column], boards[0])
    return found


def _as_weights(numbers: Array) -> Weights:
    return numbers.view(WEIGHTS)[0]


def _as_numbers(weights: Weights) -> Array:
    return np.frombuffer(weights.tobytes(), np.float64)


def store(rules: Rules, purpose: str, numbers: Array) -> None:
    stored = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    weights = _as_weights(numbers.round(2))
    stored[weights_family(rules)][purpose] = {
        name: weights[name].tolist() for name in WEIGHTS.names or ()
    }
    WEIGHTS_FILE.write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8")
    load_weights.cache_clear()


def main() -> None:
    rng = np.random.default_rng(1)
    for rules in map(variant, ["platanina", "nowomodny(pile_count=16)"]):
        store(rules, "rollout", fit_policy(rules, rng))
        store(rules, "planning", fit_planning(rules, rng))


if __name__ == "__main__":
    main()
