"""The quick test for "stuck" is the definition in docs/rules.md."""

import random
from collections import Counter

from hypothesis import given

import platanina_widget as pw
from platanina_widget.core.stacks import FIRST_PILE
from platanina_widget.core.stuck import MAX_POSITIONS_SEARCHED, is_stuck
from tests.strategies import any_game, positions_of


def is_stuck_by_definition(start):
    reached, waiting = {start}, [start]
    while waiting and len(reached) <= MAX_POSITIONS_SEARCHED:
        position = waiting.pop()
        for move in position.legal_moves():
            following = position.after(move)
            is_new = following.view().unknown_count != start.view().unknown_count
            if move.kind != "card" or is_new:
                return False
            if following.stacks[:FIRST_PILE] != start.stacks[:FIRST_PILE]:
                return False
            if following not in reached:
                reached.add(following)
                waiting.append(following)
    return not start.is_won and len(reached) <= MAX_POSITIONS_SEARCHED


@given(any_game())
def test_under_any_rules(game):
    for position in positions_of(game)[-10:]:
        assert is_stuck(position.view()) == is_stuck_by_definition(position)


def test_where_only_moves_between_piles_are_left():
    games = [*pw.VARIANTS, *pw.RELATIVES, "nowomodny(spaces=stock_first)", "krakowski(passes=2)"]
    found = Counter()
    for seed in range(600):
        position, rng = (
            pw.deal(pw.miniature(games[seed % len(games)], 6), seed),
            random.Random(seed),
        )
        for _ in range(120):
            if not (moves := position.legal_moves()):
                break
            if all(move.startswith("t") and "-t" in move for move in moves):
                found[expected := is_stuck_by_definition(position)] += 1
                assert is_stuck(position.view()) == expected, position
                if expected:
                    break
            position = position.after(rng.choice(moves))
    assert min(found[True], found[False]) > 30
