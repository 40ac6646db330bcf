import re
from base64 import b64decode
from itertools import combinations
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


def drawn(svg, attribute):
    nodes = ElementTree.fromstring(svg).iter()
    return [node.get(attribute) for node in nodes if attribute in node.attrib]


def test_a_spread_picture_shows_the_waste_and_only_a_peek_shows_hidden_cards():
    game = pw.Game("krakowski", 1)
    game.play(["draw"] * 30)
    position, tops = game.position, [pile[-1] for pile in game.position.piles]
    spread = position.to_svg(spread=True, marks=[position.waste[3], *position.stock])
    assert cards_in(spread) == [position.waste[-1], *tops, *position.waste[::-1]]
    peeked = cards_in(position.to_svg(spread=True, peek=True))
    assert peeked[-68:] == [*position.waste[::-1], *position.stock]
    marked = {position.waste[3], *position.stock}
    assert len(drawn(spread, "data-mark")) == 2 * sum(it in marked for it in cards_in(spread))


def test_moves_are_drawn_as_arrows_and_an_illegal_one_is_refused():
    start = pw.deal("platanina", 1)
    assert drawn(start.to_svg(arrows="t4-f draw"), "data-move") == ["t4-f", "draw"]
    with pytest.raises(pw.IllegalMoveError):
        start.to_svg(arrows="t1-t1")


def test_repeated_moves_do_not_hide_each_others_numbers():
    picture = pw.deal("platanina", 1).to_svg(arrows="t3-t5 t3-f draw draw")
    discs = re.findall(r'translate\((\d+) (\d+)\)"><circle r="10"', picture)
    points = [complex(int(x), int(y)) for x, y in discs]
    assert len(points) == 4
    assert all(abs(one - other) >= 20 for one, other in combinations(points, 2))


def test_a_proved_loss_shows_its_cards_in_a_cell_and_a_claim_does_not():
    loss = pw.solve(pw.deal("platanina", 17))
    picture = b64decode(re.search('base64,([^"]*)', loss._repr_html_())[1])
    assert len(drawn(picture, "data-mark")) == 2 * len(loss.blamed) > 0
    assert pw.Result("unwinnable")._repr_html_() is None
