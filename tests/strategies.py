"""Random rules, and random games under them."""

import random
from contextlib import suppress

from hypothesis import strategies as st

import platanina_widget as pw
from platanina_widget.core.rules import FIELDS


def some_values(field, numbers=(1, 2, 9)):
    """Every value of a switch or a choice, or a few numbers."""
    values = FIELDS[field].values
    return numbers if isinstance(values, range) else values


def allowed_values(rules, field):
    """The values that the field can take while the other fields stay as they are."""
    allowed = []
    for value in FIELDS[field].values:
        with suppress(pw.RulesError):
            pw.variant(rules, **{field: value})
            allowed.append(value)
    return allowed


@st.composite
def any_rules(draw):
    """Each declared field gets a value that suits those drawn before it."""
    rules = pw.Rules(pile_count=1, pile_size=1)
    for field in sorted(FIELDS, key=lambda field: field != "ranks"):
        values = allowed_values(rules, field)
        if isinstance(FIELDS[field].values, range) and field != "pile_count":
            # Mostly small numbers, which make games short enough to reach their ends.
            values = values[: draw(st.sampled_from([3, 3, 9, len(values)]))]
        rules = pw.variant(rules, **{field: draw(st.sampled_from(values))})
    return rules


@st.composite
def any_game(draw, longest=120):
    """A game played at random, with the cursor at its end."""
    game = pw.Game(draw(any_rules()), draw(st.integers(0, 2**64 - 1)))
    rng = random.Random(draw(st.integers(0, 999)))
    for _ in range(draw(st.sampled_from([0, longest // 10, longest // 2, longest, longest]))):
        if legal := game.position.legal_moves():
            # Turning the stock often is what reaches recycles and redeals.
            game.play(legal[-1] if rng.random() < 0.5 else rng.choice(legal))
    return game


def positions_of(game):
    return [game.position_at(step) for step in range(game.n_steps + 1)]
