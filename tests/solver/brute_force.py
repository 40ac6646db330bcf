"""The yardstick for every pruning rule: small random positions, and a search with none."""

import random

import numba
import numpy as np

import platanina_widget as pw
from platanina_widget.core.rules import FIELDS
from platanina_widget.solver.kernel.board import BOARD, encode_position, is_won
from platanina_widget.solver.kernel.hashing import fingerprint, insert
from platanina_widget.solver.kernel.movegen import MAX_LEGAL_MOVES, list_moves, play, update_masks
from platanina_widget.solver.kernel.rules import encode_rules
from tests.strategies import allowed_values

MOST_POSITIONS = 4000


def brute_force(position):
    """The verdict of trying every legal move, or "unknown" if there are too many positions."""
    stack = np.empty(MOST_POSITIONS + MAX_LEGAL_MOVES + 1, BOARD)
    stack[:1] = encode_position(position)
    seen, moves = np.zeros(2 * MOST_POSITIONS, np.int64), np.empty(MAX_LEGAL_MOVES, np.int64)
    outcome = _search(encode_rules(position.rules), stack, seen, moves)
    return ("unwinnable", "winnable", "unknown")[outcome]


@numba.njit
def _search(game, stack, seen, moves):
    update_masks(game, stack[0])
    height, count = 1, 0
    while height and count < MOST_POSITIONS:
        height -= 1
        stack[-1] = stack[height]
        if is_won(stack[-1]):
            return 1
        for move in moves[: list_moves(game, stack[-1], moves)]:
            stack[height] = stack[-1]
            play(game, stack[height], move)
            if insert(seen, fingerprint(game, stack[height])):
                height, count = height + 1, count + 1
    return 2 if height else 0


def random_position(seed, **fixed):
    """A miniature under random rules, some way into a random game. About half can be won."""
    rng = random.Random(seed)
    ranks, has_waste = rng.randint(3, 7), rng.random() < 0.8
    spaces = fixed.pop("spaces", None) or FIELDS["spaces"].values
    spaces = rng.choice([each for each in spaces if has_waste or each != "waste_first"])
    pile_count = rng.randint(2, 6)
    fields = {
        "ranks": ranks,
        "pile_count": pile_count,
        "pile_size": rng.randint(2, min(9, 8 * ranks // pile_count)),
        "has_waste": has_waste,
        "spaces": spaces,
        "passes": rng.choice([1, 1, 1, 2]) if has_waste else 1,
        "deals": rng.choice([1, 1, 1, 1, 2]) if has_waste else 1,
        "refill_size": rng.choice([1, 1, 1, 2, 3]) if spaces.endswith("first") else 1,
        "king_foundations": rng.random() < 0.1,
        "tableau_build": rng.choice([*FIELDS["tableau_build"].values, "same_suit"]),
        "foundation_build": rng.choice(
            [*FIELDS["foundation_build"].values, "same_suit", "same_suit"]
        ),
    }
    rules = pw.Rules(**fields | fixed)
    # The odds above are tuned for small, close games. Any other field varies evenly.
    for name, field in FIELDS.items():
        if field.affects_play and name not in fields | fixed:
            rules = pw.variant(rules, **{name: rng.choice(allowed_values(rules, name))})
    position = pw.deal(rules, seed)
    for _ in range(rng.choice([0, 0, 5, 15, 30])):
        if legal := position.legal_moves():
            position = position.after(rng.choice(legal))
    return position


def random_relaxable_position(seed):
    """The same, under rules that have a relaxed game."""
    return random_position(
        seed,
        spaces=("stock_first", "stock_first", "waste_first", "deck_card"),
        tableau_build="same_suit",
        foundation_build="same_suit",
        king_foundations=False,
        deals=1,
    )
