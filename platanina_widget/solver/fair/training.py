"""Fits the weights anew: `python -m platanina_widget.solver.fair.training`.

It starts from the weights on file and overwrites them. Its deals are far from any published one.
"""

from __future__ import annotations

import json
from collections.abc import Iterator

import numpy as np

from ...core import Rules, deal, variant
from ..search.board import BOARD, NO_MOVE, Array, Board, Game, decode_move, encode_rules
from ..search.moves import play
from .jit import cached
from .judgement import trouble
from .plans import list_plans
from .rehearsal import rehearse
from .unknown import UNKNOWN, encode_view
from .weights import FILE, WEIGHTS, Weights, family_of, load_weights

_FIRST_SEED = 10**9
_NO_PLAN = np.full((1, 1), NO_MOVE, np.int16)


def fit_habits(rules: Rules, rng: np.random.Generator, steps: int = 50) -> Array:
    """An evolution strategy: step towards the random changes that did better on the same deals."""
    game = encode_rules(rules)
    board, unseen = encode_view(deal(rules, 0).view())
    deck = np.concatenate([unseen, board["cards"][board["cards"] != UNKNOWN]])
    board["cards"][:] = UNKNOWN

    def success(numbers: Array, chance: int) -> float:
        habits = _as_weights(numbers)
        totals, games, _ = rehearse(game, habits, board, deck.copy(), _NO_PLAN, 200_000, chance)
        return float(totals[0] / games)

    best = _as_numbers(load_weights(family_of(rules), "rehearsing"))
    for step in range(steps):
        chance, changes = int(rng.integers(1, 2**31 - 1)), rng.normal(0, 0.6, (14, len(best)))
        gains = np.array([success(best + c, chance) - success(best - c, chance) for c in changes])
        best = best + 0.7 * (1.1 - step / steps) * gains @ changes / np.linalg.norm(gains)
    return best


def fit_planning(rules: Rules, rng: np.random.Generator, games: int = 100) -> Array:
    """A ridge regression: the plan with less trouble should be the one that rehearses better."""
    terms, losses = [], []
    for number in range(games):
        for its_terms, worths in _choices(rules, _FIRST_SEED + number, rng):
            terms.append(its_terms - its_terms.mean(axis=0))
            # Scaled, so that a choice counts the same in a good game as in a poor one.
            losses.append(3 * (worths.mean() - worths) / (worths.std() + 0.03))
    x, y = np.concatenate(terms), np.concatenate(losses)
    return np.asarray(np.linalg.solve(x.T @ x + 50 * np.eye(x.shape[1]), x.T @ y))


def _choices(rules: Rules, seed: int, rng: np.random.Generator) -> Iterator[tuple[Array, Array]]:
    """Play a game. At each choice, give some plans' terms of trouble and their rehearsed worths."""
    game, position = encode_rules(rules), deal(rules, seed)
    planning = load_weights(family_of(rules), "planning")
    habits = load_weights(family_of(rules), "rehearsing")
    each_term = np.eye(len(_as_numbers(planning))).view(WEIGHTS)[:, 0]
    while position.stock:
        board, unseen = encode_view(position.view())
        plans, _, _ = list_plans(game, planning, board, 40, 400, 4000, False)
        if not plans.size:
            return
        plans = np.concatenate([plans[:4], rng.permutation(plans[4:])[:4]])
        work = 6000 * len(plans) if len(plans) > 1 else 1
        totals, guesses, _ = rehearse(game, habits, board, unseen, plans, work, seed)
        yield _troubles(game, each_term, board, plans), totals / guesses
        for move in plans[totals.argmax()]:
            if move != NO_MOVE:
                position = position.after(decode_move(int(move)))


@cached
def _troubles(game: Game, weightings: Array, start: Board, plans: Array) -> Array:
    boards = np.empty(1, BOARD)
    found = np.empty((len(plans), len(weightings)))
    for number in range(len(plans)):
        boards[0] = start
        for move in plans[number]:
            if move != NO_MOVE:
                play(game, boards[0], int(move))
        for column in range(len(weightings)):
            found[number, column] = trouble(game, weightings[column], boards[0])
    return found


def _as_weights(numbers: Array) -> Weights:
    return numbers.view(WEIGHTS)[0]


def _as_numbers(weights: Weights) -> Array:
    return np.frombuffer(weights.tobytes(), np.float64)


def store(rules: Rules, purpose: str, numbers: Array) -> None:
    stored = json.loads(FILE.read_text(encoding="utf-8"))
    weights = _as_weights(numbers.round(2))
    stored[family_of(rules)][purpose] = {
        name: weights[name].tolist() for name in WEIGHTS.names or ()
    }
    FILE.write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8")
    load_weights.cache_clear()


def main() -> None:
    rng = np.random.default_rng(1)
    for rules in map(variant, ["platanina", "nowomodny(pile_count=16)"]):
        store(rules, "rehearsing", fit_habits(rules, rng))
        store(rules, "planning", fit_planning(rules, rng))


if __name__ == "__main__":
    main()
