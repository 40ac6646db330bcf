from itertools import combinations

import pytest
from hypothesis import given

import platanina_widget as pw
from platanina_widget.core.stacks import FIRST_PILE, FOUNDATIONS
from platanina_widget.scene.layout import Box
from platanina_widget.scene.scene import layouts_for, lower_layouts
from tests.strategies import any_game, any_rules, positions_of

SLACK = 1e-6


def boxes(layout):
    """All that each stack can ever cover, and the buttons."""
    card = layout.card
    return [
        *(Box(x, y, card.width, card.height + reach) for x, y, reach in layout.slots),
        *filter(None, [layout.tools, layout.other_tools]),
    ]


def overlap(one, other):
    across = min(one.x + one.width, other.x + other.width) - max(one.x, other.x)
    down = min(one.y + one.height, other.y + other.height) - max(one.y, other.y)
    return across > SLACK and down > SLACK


def check(rules):
    longest = max(rules.pile_size, rules.refill_size) + rules.ranks - 1
    for layout in layouts_for(pw.deal(rules, 1)):
        assert len(layout.slots) == FIRST_PILE + rules.pile_count
        assert [pair for pair in combinations(boxes(layout), 2) if overlap(*pair)] == []
        for box in boxes(layout):
            assert 0 <= box.x <= layout.width - box.width
            assert 0 <= box.y <= layout.height - box.height
        for pile in range(FIRST_PILE, len(layout.slots)):
            strip = layout.strip(pile, longest)
            assert strip >= 14 - SLACK if rules.fanned else strip == 0
            # The index ends 22 hundredths of a card's width below its top edge.
            assert strip >= 0.22 * layout.card.width or not rules.fanned


@pytest.mark.parametrize("rules", pw.VARIANTS.values(), ids=pw.VARIANTS)
def test_the_eight_games_fit_with_their_longest_piles(rules):
    check(rules)
    wide, narrow = layouts_for(pw.deal(rules, 1))
    assert (wide.width, narrow.width) == (850, 400)
    assert wide.height <= 570


@given(any_rules())
def test_nothing_overlaps_under_any_rules(rules):
    check(rules)


@given(any_rules())
def test_nothing_overlaps_in_a_low_window(rules):
    for layouts in lower_layouts(pw.deal(rules, 1)):
        for layout in layouts:
            assert [pair for pair in combinations(boxes(layout), 2) if overlap(*pair)] == []


@given(any_game())
def test_a_game_keeps_its_layout_from_any_position(game):
    assert all(layouts_for(each) == layouts_for(game.start) for each in positions_of(game)[::20])


def test_a_long_pile_laid_by_hand_gets_room():
    pile = pw.deal("platanina", 1).stock[:30]
    wide = layouts_for(pw.Position.build(pw.Rules(pile_count=1), piles=[pile])).wide
    assert wide.strip(FIRST_PILE, 30) >= 14


@pytest.mark.parametrize("name", ["jaskinia_salomona", "barykada"])
def test_the_cave_is_an_arch_with_the_foundations_inside(name):
    for layout in layouts_for(pw.deal(name, 1)):
        piles = layout.slots[FIRST_PILE:]
        tops = [round(pile.y) for pile in piles]
        assert tops == tops[::-1]
        assert tops[:6] == sorted(set(tops), reverse=True)
        for stack in FOUNDATIONS:
            assert piles[0].x < layout.slots[stack].x < piles[-1].x
            assert layout.slots[stack].y > piles[5].y + piles[5].reach
