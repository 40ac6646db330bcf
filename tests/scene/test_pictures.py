from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

import platanina_widget as pw
from platanina_widget.scene.art import slot_mark
from platanina_widget.scene.scene import empty_mark
from platanina_widget.scene.wire import stacks_data, step_data
from tests.cases import sample_size, shown_svg
from tests.strategies import any_game, positions_of


def cards_in(svg):
    nodes = ElementTree.fromstring(svg).iter()
    return [node.attrib["data-card"] for node in nodes if "data-card" in node.attrib]


def test_a_fanned_game_shows_every_pile_card_and_a_squared_one_the_tops():
    piles = pw.deal("platanina", 1).piles
    assert cards_in(shown_svg(pw.Game("platanina", 1))) == [card for pile in piles for card in pile]
    assert cards_in(shown_svg(pw.deal("krakowski", 1))) == [pile[-1] for pile in piles]


@settings(max_examples=sample_size(40))
@given(any_game())
def test_a_picture_gives_no_unknown_card_away(game):
    view = game.position.view()
    assert game.position.to_svg() == view.sample(1).to_svg() == view.to_svg()


def test_a_name_stays_text():
    svg = pw.deal(pw.Rules(name="<script>&\x00"), 1).to_svg()
    assert ElementTree.fromstring(svg)[0].text == "<script>& : 104 cards left"


@pytest.mark.parametrize(
    ("name", "rank", "suits"),
    [("platanina", 1, "S"), ("nowomodny", 1, "CS"), ("cierpliwosc", 13, "")],
)
def test_an_empty_foundation_shows_only_what_it_requires(name, rank, suits):
    assert empty_mark(pw.variant(name), 9, "en") == slot_mark(rank, suits, "en")


@given(any_game())
def test_the_steps_rebuild_each_view(game):
    views = [position.view() for position in positions_of(game)]
    stacks = stacks_data(views[0])
    for before, move, after in zip(views, game.moves, views[1:], strict=False):
        _, _, transfers, revealed, *_ = step_data(before, move, after)
        for source, target in zip(transfers[::2], transfers[1::2], strict=True):
            stacks[target].append(stacks[source].pop())
        for stack, depth, card in revealed:
            stacks[stack][depth] = card
        assert stacks == stacks_data(after)
