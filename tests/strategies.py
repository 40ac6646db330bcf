"""Random rules, and random games under them."""

import random

from hypothesis import strategies as st

import platanina_widget as pw
from platanina_widget.core.rules import CHOICES


@st.composite
def any_rules(draw):
    ranks = draw(st.sampled_from([3, 4, 5, 8, 13]))
    pile_count = draw(st.integers(1, 18))
    has_waste = draw(st.sampled_from([True, True, False]))
    spaces = draw(
        st.sampled_from([s for s in CHOICES["spaces"] if has_waste or s != "waste_first"])
    )
    rounds = st.integers(1, 3 if has_waste else 1)
    return pw.Rules(
        ranks=ranks,
        pile_count=pile_count,
        pile_size=draw(st.integers(1, min(9, 8 * ranks // pile_count))),
        has_waste=has_waste,
        spaces=spaces,
        passes=draw(rounds),
        deals=draw(rounds),
        refill_size=draw(st.integers(1, 9 if spaces.endswith("first") else 1)),
        fanned=draw(st.booleans()),
        king_foundations=draw(st.booleans()),
        **{
            name: draw(st.sampled_from(CHOICES[name]))
            for name in ("layout", "tableau_build", "foundation_build")
        },
    )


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
