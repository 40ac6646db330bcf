"""Seeded games of players who are weaker than ours, as people are. Estimates are tried on them."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

import platanina_widget as pw
from platanina_widget.solver.engines import engine_for
from platanina_widget.solver.fair.player import LEAST_EFFORT

MOST_MOVES = 400

Planner = Callable[[pw.Position], Sequence[pw.Move]]


def _hasty_plan(position: pw.Position) -> Sequence[pw.Move]:
    engine = engine_for(position.rules)
    return engine.run(engine.plan(position.view(), LEAST_EFFORT)).moves


def _greedy_plan(position: pw.Position) -> Sequence[pw.Move]:
    return pw.solvers.greedy(position, node_limit=30).moves


def _moves(plan: Planner, slips: float, position: pw.Position, seed: int) -> Iterator[pw.Move]:
    """Follow the plans, but make that share of the moves at random."""
    rng = random.Random(seed)
    while line := plan(position):
        for planned in line:
            move = rng.choice(position.legal_moves()) if rng.random() < slips else planned
            position = position.after(move)
            yield move
            if move != planned:
                break


PLAYERS = {
    "greedy": partial(_moves, _greedy_plan, 0),
    "hasty": partial(_moves, _hasty_plan, 0.08),
    "random": partial(_moves, lambda position: position.legal_moves()[:1], 1),
    "careless": partial(_moves, _greedy_plan, 0.15),
    "quick": partial(_moves, _hasty_plan, 0),
}


def weak_game(rules: str | pw.Rules, seed: int, player: str | None = None) -> pw.Game:
    """The deal as that player plays it. Without one, the players take the seeds in turn."""
    game, moves_of = pw.Game(rules, seed), PLAYERS[player or [*PLAYERS][seed % len(PLAYERS)]]
    game.play(list(islice(moves_of(game.start, seed), MOST_MOVES)))
    return game
