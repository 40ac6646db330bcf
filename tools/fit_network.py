"""Fit a network by self-play, and write its weights into the package.

    python tools/fit_network.py player one_pass --games 200000

The network plays freshly shuffled decks, always following the plan that it likes best, and learns
by temporal differences, TD(lambda), how well each position tends to end. It sees no seeded deal.
The player's games hide what a player cannot see, and the solver's hide nothing.
"""

from __future__ import annotations

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, get_args

import numba
import numpy as np

import platanina_widget as pw
from platanina_widget.solver.evaluation.features import FEATURES, STAGES, TABLE, stage_of
from platanina_widget.solver.evaluation.network import (
    ACTIVATIONS,
    UNITS,
    Activations,
    Network,
    Role,
    as_network,
    evaluate,
    network_path,
    read_weights,
    write_weights,
)
from platanina_widget.solver.kernel.board import (
    BOARD,
    HIDDEN,
    SUIT_CODES,
    Array,
    Board,
    cards_left,
    encode_position,
    is_won,
)
from platanina_widget.solver.kernel.intrinsics import add_scaled
from platanina_widget.solver.kernel.rules import PACKED_RULES, encode_rules
from platanina_widget.solver.planning.plans import (
    NO_PLAN,
    WON,
    Planner,
    list_plans,
    new_planner,
    turn_up,
)
from platanina_widget.solver.planning.rollouts import reward, sigmoid

# A family mixes easy games, where wins are common enough to learn from, with hard ones.
FAMILIES = {
    "one_pass": ["platanina", "czworobok", "krakowski", "platanina"],
    "many_passes": ["kwadrat", "kwadrat(pile_size=4)", "jaskinia"],
    "free_spaces": ["czworobok(spaces=any_card)", "czworobok(spaces=any_card, pile_count=10)"],
    "king_foundations": ["cierpliwosc", "cierpliwosc(passes=2)"],
    "king_foundations_in_suit": [
        "cierpliwosc(foundation_build=same_suit, pile_count=18, pile_size=1)",
        "cierpliwosc(foundation_build=same_suit, pile_count=14, pile_size=2)",
        "cierpliwosc(foundation_build=same_suit)",
    ],
    "kings_in_suit": [
        "cierpliwosc(kings_in_suit=True, pile_count=16, pile_size=2)",
        "cierpliwosc(kings_in_suit=True)",
    ],
    "open_stock": ["nowomodny", "nowomodny(pile_count=16)", "nowomodny", "barykada"],
    "open_stock_in_suit": [
        "nowomodny(foundation_build=same_suit, tableau_build=any_suit)",
        "nowomodny(foundation_build=same_suit, tableau_build=other_suit)",
    ],
}

BUDGET, MARGIN = 80, 0.2  # For each plan.
LAMBDA = 0.8
GAMES_A_TURN = 10
# Batches are drawn from the latest few hundred games, since one game's positions share its luck.
KEPT_SAMPLES, BATCH, USES_OF_A_SAMPLE = 60_000, 256, 0.6
BATCHES_AVERAGED = 300

SAMPLE = np.dtype([("board", BOARD), ("game", np.int64), ("target", np.float64)], align=True)
SLOPES = np.dtype([(name, np.float32, (UNITS,)) for name in ("table", "joined", "suit")])


@numba.njit
def keep(samples: Array, count: int, board: Board) -> int:
    samples[count % len(samples)].board = board
    return count + 1


@numba.njit
def play_game(planner: Planner, game: int, samples: Array, count: int) -> int:
    """Play node 0 to its end, and keep its positions in the ring. Returns the count of samples."""
    rules, nodes, board = planner.rules, planner.nodes, planner.nodes[0].board
    steps = [(0, 0, 0.0) for _ in range(0)]  # Each one's samples, and the reward it expects.
    while not is_won(board):
        first = count
        turn_up(rules, board)
        count = keep(samples, count, board)
        end = list_plans(planner)
        if end == NO_PLAN:
            steps.append((first, count, reward(rules, board)))
            break
        node = nodes[end].stop
        while node:
            if nodes[node].value != WON:
                count = keep(samples, count, nodes[node].board)
            node = nodes[node].parent
        steps.append((first, count, sigmoid(nodes[end].value)))
        nodes[0].board = nodes[nodes[end].stop].board
    target = reward(rules, board)
    for first, last, expected in steps[::-1]:
        for index in range(first, last):
            sample = samples[index % len(samples)]
            sample.game, sample.target = game, target
        target = LAMBDA * target + (1 - LAMBDA) * expected
    return count


@numba.njit
def play_games(
    planner: Planner, deal: Array, hides: bool, game: int, samples: Array, count: int
) -> tuple[int, int]:
    """Play shuffles of a deal. Returns the count of samples, and the wins."""
    board, wins = planner.nodes[0].board, 0
    for _ in range(GAMES_A_TURN):
        planner.nodes[0].board = deal[0]
        np.random.shuffle(board.cards[: cards_left(board)])
        for index in range(cards_left(board)):
            board.cards[index] |= HIDDEN * hides
        count = play_game(planner, game, samples, count)
        wins += is_won(board)
    return count, wins


@numba.njit(fastmath=True)
def backpropagate(
    network: Network, gradient: Network, units: Activations, slopes: Any, stage: int, error: float
) -> None:
    found, zero, one = units.found, np.float32(0), np.float32(1)
    for unit in range(UNITS):
        gradient.output[stage, unit] += error * max(units.table[unit], zero)
        slopes.table[unit] = error * network.output[stage, unit] * (units.table[unit] > 0)
    for unit in range(UNITS):
        add_scaled(gradient.join[unit], slopes.table, units.joined[unit])
        slope = zero
        for other in range(UNITS):
            slope += network.join[unit, other] * slopes.table[other]
        slopes.joined[unit] = slope
    for index in range(found.counts[TABLE]):
        add_scaled(gradient.features[np.uint16(found.features[TABLE, index])], slopes.table, one)
    for suit in range(SUIT_CODES):
        for unit in range(UNITS):
            slopes.suit[unit] = slopes.joined[unit] * (units.suits[suit, unit] > 0)
        for index in range(found.counts[suit]):
            add_scaled(gradient.features[np.uint16(found.features[suit, index])], slopes.suit, one)


@numba.njit
def add_batch(games: Array, network: Network, gradient: Network, samples: Array) -> None:
    units, slopes = np.zeros(1, ACTIVATIONS)[0], np.zeros(1, SLOPES)[0]
    for index in np.random.randint(0, len(samples), BATCH):
        sample = samples[index]
        error = sample.target - sigmoid(evaluate(games[sample.game], network, sample.board, units))
        backpropagate(network, gradient, units, slopes, stage_of(sample.board), np.float32(error))


@numba.njit(fastmath=True, error_model="numpy")
def descend(weights: Array, gradient: Array, squares: Array, rate: float, averaged: int) -> None:
    """RMSprop, with one mean square for each row. Row 0 pads the lists, and so stays at zero."""
    for row in range(1, len(weights)):
        square = np.float32(0)
        for unit in range(UNITS):
            square += gradient[row, unit] ** 2
        squares[row] += (square / UNITS - squares[row]) / averaged
        if square:
            step = np.float32(rate / (np.sqrt(squares[row]) + 0.02))
            for unit in range(UNITS):
                weights[row, unit] += step * gradient[row, unit]
                gradient[row, unit] = 0


def rows_of(network: Network) -> Array:
    return np.frombuffer(network.base, np.float32).reshape(-1, UNITS)


def fit(
    network: Network, role: Role, rules: Sequence[str | pw.Rules], games: int, rate: float
) -> Iterator[Array]:
    """Change the network in place. After each tenth of the games, give the shares of wins."""
    deals = [pw.deal(each, seed=0) for each in rules]
    packed = np.array([encode_rules(deal.rules) for deal in deals], PACKED_RULES)
    planners = [new_planner(encode_rules(deal.rules), network, BUDGET, MARGIN) for deal in deals]
    starts = [encode_position(deal) for deal in deals]
    weights, gradient = rows_of(network), as_network(np.zeros_like(rows_of(network)))
    slopes, squares = rows_of(gradient), np.zeros(len(weights), np.float32)
    samples, count, batches = np.zeros(KEPT_SAMPLES, SAMPLE), 0, 0
    turns = games // GAMES_A_TURN
    for tenth in np.array_split(np.arange(turns), 10):
        wins, played = np.zeros((2, len(deals)))
        for turn in tenth:
            game = turn % len(deals)
            hides = role == "player"
            count, won = play_games(planners[game], starts[game], hides, game, samples, count)
            wins[game] += won
            played[game] += GAMES_A_TURN
            while batches * BATCH < count * USES_OF_A_SAMPLE:
                batches += 1
                add_batch(packed, network, gradient, samples[:count])
                falling_rate = rate * (1.02 - turn / turns)
                descend(weights, slopes, squares, falling_rate, min(batches, BATCHES_AVERAGED))
        yield wins / np.maximum(played, 1)


def random_weights() -> Array:
    rng = np.random.default_rng(0)
    features = rng.normal(0, 0.005, (FEATURES, UNITS))
    features[0] = 0
    output = np.tile(rng.normal(0, 0.2, UNITS), (STAGES, 1))
    return np.concatenate([features, rng.normal(0, 0.15, (UNITS, UNITS)), output])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("role", choices=get_args(Role))
    parser.add_argument("family", choices=FAMILIES)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--rate", type=float, default=0.0003, help="at first; it falls to nothing")
    parser.add_argument("--start-from", type=Path, help="a file of weights, or else random ones")
    options = parser.parse_args()

    network = as_network(
        read_weights(options.start_from) if options.start_from else random_weights()
    )
    for wins in fit(network, options.role, FAMILIES[options.family], options.games, options.rate):
        print(options.family, "won with no look-ahead:", *map("{:.1%}".format, wins), flush=True)
        write_weights(network_path(options.family, options.role), rows_of(network))


if __name__ == "__main__":
    main()
