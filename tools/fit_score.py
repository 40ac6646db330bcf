"""Fit the solver's score by self-play, and write the weights into the package.

    python tools/fit_score.py one_pass --games 200000

The network plays freshly shuffled decks, always making the move that it likes best, and learns
by temporal differences, TD(lambda), how well each position tends to end. It sees no seeded deal.
"""

from __future__ import annotations

import argparse
from typing import Any

import numba
import numpy as np

import platanina_widget as pw
from platanina_widget.solver.evaluation.features import (
    FEATURE_LIST,
    FEATURES,
    STAGES,
    list_features,
    stage_of,
)
from platanina_widget.solver.evaluation.network import NETWORKS_FOLDER, UNITS, WEIGHT_SCALE
from platanina_widget.solver.kernel.board import (
    BOARD,
    MAX_CARDS,
    Array,
    Board,
    cards_left,
    encode_position,
    is_won,
)
from platanina_widget.solver.kernel.hashing import fingerprint, slot_of
from platanina_widget.solver.kernel.intrinsics import sum_rows
from platanina_widget.solver.kernel.movegen import MAX_LEGAL_MOVES, list_moves, update_masks
from platanina_widget.solver.kernel.pruning import KEPT, rule_against, safe_move
from platanina_widget.solver.kernel.rules import PackedRules, encode_rules
from platanina_widget.solver.search.best_first import play_with_safe_moves

# A family mixes easy games, where wins are common enough to learn from, with hard ones.
FAMILIES = {
    "one_pass": ["platanina", "czworobok", "platanina(pile_count=13)"],
    "many_passes": ["kwadrat", "kwadrat(pile_size=4)", "jaskinia"],
    "free_spaces": ["czworobok(spaces=any_card)", "czworobok(spaces=any_card, pile_count=10)"],
    "king_foundations": ["cierpliwosc(passes=2)", "cierpliwosc(foundation_build=same_suit)"],
    "open_stock": ["nowomodny", "nowomodny(pile_count=16)", "nowomodny(pile_count=14)"],
    "open_stock_in_suit": [
        "nowomodny(foundation_build=same_suit, tableau_build=any_suit, pile_size=1)",
        "nowomodny(foundation_build=same_suit, tableau_build=other_suit, pile_size=2)",
        "nowomodny(foundation_build=same_suit, tableau_build=any_suit)",
        "nowomodny(foundation_build=same_suit, tableau_build=other_suit)",
    ],
}

FIRST_RATE = 0.0007
LAMBDA = 0.9
WIN_SHARE = 0.5  # Of a game's reward; the rest is for the share of the cards home.
DISCOUNT = 0.9995  # For each move, so that dithering costs something.
JITTER = 0.02
MAX_STEPS = 400
BATCH = 20

STEP = np.dtype(
    [
        ("found", FEATURE_LIST),
        ("units", np.float32, (UNITS,)),
        ("count", np.int64),
        ("stage", np.int64),
        ("logit", np.float64),
    ],
    align=True,
)


@numba.njit(fastmath=True)
def evaluate(hidden: Array, output: Array, step: Any) -> float:
    sum_rows(hidden, step.found.features, step.count, step.units)
    logit = np.float32(0)
    for unit in range(UNITS):
        logit += max(step.units[unit], np.float32(0)) * output[step.stage, unit]
    return float(logit)


@numba.njit(fastmath=True)
def play_greedily(
    rules: PackedRules, boards: Array, hidden: Array, output: Array, steps: Array
) -> int:
    """Play `boards[0]` until it is won or has no new position to go to. Returns the steps."""
    board, child, trial = boards[0], boards[1], steps[MAX_STEPS]
    moves, visited = np.empty(MAX_LEGAL_MOVES, np.int64), np.zeros(4096, np.int64)
    update_masks(rules, board)
    play_with_safe_moves(rules, board, safe_move(rules, board))
    for count in range(MAX_STEPS):
        best, best_key = -1e9, 0
        for move in moves[: list_moves(rules, board, moves)]:
            if rule_against(rules, board, move) != KEPT:
                continue
            boards[1] = board
            play_with_safe_moves(rules, child, move)
            key = fingerprint(rules, child)
            if visited[slot_of(visited, key)] == key:
                continue
            trial.count, trial.stage = list_features(rules, child, trial.found), stage_of(child)
            trial.logit = evaluate(hidden, output, trial)
            noisy = trial.logit + JITTER * np.random.random()
            if noisy > best:
                best, best_key = noisy, key
                boards[2], steps[count] = child, trial
        if not best_key:
            return count
        boards[0], visited[slot_of(visited, best_key)] = boards[2], best_key
    return MAX_STEPS


@numba.njit(fastmath=True)
def learn(hidden: Array, output: Array, steps: Array, end: Board, rate: float) -> None:
    """Move each step's value towards its lambda-return, from the last step back."""
    target = WIN_SHARE * is_won(end) + (1 - WIN_SHARE) * (1 - cards_left(end) / MAX_CARDS)
    gradient = np.empty(UNITS, np.float32)
    for step in steps[::-1]:
        push = np.float32(rate * (target - 1 / (1 + np.exp(-evaluate(hidden, output, step)))))
        for unit in range(UNITS):
            gradient[unit] = push * output[step.stage, unit] * (step.units[unit] > 0)
            output[step.stage, unit] += 0.1 * push * max(step.units[unit], 0)
        for index in range(step.count):
            feature = np.uint16(step.found.features[index])
            for unit in range(UNITS):
                hidden[feature, unit] += gradient[unit]
        target = DISCOUNT * (LAMBDA * target + (1 - LAMBDA) / (1 + np.exp(-step.logit)))


@numba.njit
def practise(
    rules: PackedRules, start: Array, hidden: Array, output: Array, rate: float, seed: int
) -> int:
    """Play and learn from BATCH shuffles of a deal, and return how many were won."""
    np.random.seed(seed)
    boards, steps = np.empty(3, BOARD), np.empty(MAX_STEPS + 1, STEP)
    wins = 0
    for _ in range(BATCH):
        boards[0] = start[0]
        np.random.shuffle(boards[0].cards)
        count = play_greedily(rules, boards, hidden, output, steps)
        learn(hidden, output, steps[:count], boards[0], rate)
        wins += is_won(boards[0])
    return wins


def fit(family: str, games: int, hidden: Array, output: Array) -> None:
    positions = [pw.deal(name, seed=0) for name in FAMILIES[family]]
    deals = [(encode_rules(position.rules), encode_position(position)) for position in positions]
    batches = games // BATCH
    for tenth in np.array_split(np.arange(batches), 10):
        wins = 0
        for batch in tenth:
            rate = FIRST_RATE * (1.02 - batch / batches)
            wins += practise(*deals[batch % len(deals)], hidden, output, rate, batch)
        print(f"{family}: won {wins / (len(tenth) * BATCH):.1%} with no search", flush=True)


def first_weights(parent: str | None) -> tuple[Array, Array]:
    if parent:
        with np.load(NETWORKS_FOLDER / f"{parent}.npz") as weights:
            hidden, output = weights["hidden"] / WEIGHT_SCALE, weights["output"] / WEIGHT_SCALE
    else:
        rng = np.random.default_rng(0)
        hidden = rng.normal(0, 0.002, (FEATURES, UNITS))
        output = np.tile(rng.normal(0, 0.2, UNITS), (STAGES, 1))
    return hidden.astype(np.float32), output.astype(np.float32)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("family", choices=FAMILIES)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--start-from", choices=FAMILIES, help="weights, rather than random ones")
    options = parser.parse_args()

    hidden, output = first_weights(options.start_from)
    fit(options.family, options.games, hidden, output)
    np.savez_compressed(
        NETWORKS_FOLDER / options.family,
        hidden=np.round(hidden * WEIGHT_SCALE).astype(np.int16),
        output=np.round(output * WEIGHT_SCALE).astype(np.int16),
    )


if __name__ == "__main__":
    main()
