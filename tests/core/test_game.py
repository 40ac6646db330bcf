import itertools
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import platanina_widget as pw
from platanina_widget.core import stuck
from platanina_widget.core.game import Change


def test_the_cursor_moves_along_one_line():
    game = pw.Game("platanina", 1)
    game.play("t4-f", "t3-t5 t3-f", ["draw"])
    game.goto(np.int64(1))
    game.redo()
    assert (game.step, game.moves) == (2, ("t4-f", "t3-t5", "t3-f", "draw"))
    game.play("draw")
    assert game.moves == ("t4-f", "t3-t5", "draw")
    game.redo()
    assert game.step == 3
    game.restart()
    game.undo()
    assert (game.step, game.moves, game.position) == (0, (), pw.deal("platanina", 1))


def test_a_picked_seed_gives_the_same_deal_again():
    game = pw.Game("barykada")
    assert game.start == pw.deal("barykada", game.seed)


def test_a_line_is_played_whole_or_not_at_all():
    game = pw.Game("platanina", 1)
    game.play("draw draw")
    game.undo()
    before = game.record(), game.revision
    with pytest.raises(pw.IllegalMoveError, match=r"Move 2 \(t1-t2\): 5♠ cannot go on 3♠") as error:
        game.play("draw", "t1-t2")
    assert (error.value.index, error.value.code) == (1, "wrong_rank")
    assert (game.record(), game.revision) == before


@pytest.mark.parametrize("step", [-1, 2, 0.5, "1", None])
def test_a_step_outside_the_line_is_refused(step):
    game = pw.Game("platanina", 1)
    game.play("draw")
    with pytest.raises(pw.PlataninaError, match="step must be a whole number from 0 to 1"):
        game.goto(step)


def test_an_endless_line_is_refused():
    with pytest.raises(pw.PlataninaError, match="limit of 100,000"):
        pw.Game("platanina", 1).play(itertools.repeat("draw"))


def test_every_listener_hears_of_a_change_even_if_one_raises():
    game, heard = pw.Game("platanina", 1), []
    stop = game.subscribe(lambda change: 1 / 0)
    game.subscribe(heard.append)
    with pytest.raises(ZeroDivisionError):
        game.play("draw draw")
    stop()
    game.undo()
    game.play("draw")
    assert heard == [Change(0, 2), Change(2, 0), Change(1, 1)]


def test_threads_lose_no_move():
    game = pw.Game("platanina", 1)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(game.play, ["draw"] * 60))
    assert game.position.waste == game.start.stock[:60]


def ending(piles, **changes):
    """A position with an empty stock, and a king over the rest of the cards in the waste."""
    rules = pw.Rules(pile_count=len(piles), **changes)
    rest = pw.Position.build(rules, piles=piles).stock
    return pw.Position.build(rules, piles=piles, waste=rest)


def status_of(position):
    return pw.Game.from_position(position).status


def test_a_card_that_can_only_shuttle_between_twins_is_stuck():
    position = ending(["5H 4H", "5H"])
    assert position.legal_moves() == ("t1-t2",)
    assert status_of(position) == "stuck"


def test_a_shuttle_that_opens_the_way_is_not_stuck():
    assert status_of(ending(["AC 5H 4H", "9C 5H", "2D 6H"])) == "playing"


def test_uncovering_an_unknown_card_is_progress():
    piles = ["9C 4H", "9D 5H"]
    assert status_of(ending(piles)) == "stuck"
    assert status_of(ending(piles, fanned=False)) == "playing"


@pytest.mark.parametrize("changes", [{"passes": 2}, {"deals": 2}])
def test_a_pass_or_a_deal_left_is_not_stuck(changes):
    assert status_of(ending(["5H 4H", "5H"], **changes)) == "playing"


def test_a_blocked_nowomodny_is_stuck_with_stock_left():
    rules = pw.variant("nowomodny", pile_count=2)
    assert status_of(pw.Position.build(rules, piles=["5H", "9C"], stock="KD")) == "stuck"
    assert status_of(pw.Position.build(rules, piles=["5H", "9C"], stock="8D")) == "playing"


def test_stuck_is_exact_up_to_the_limit_and_playing_beyond(monkeypatch):
    def shuttles(count):
        """2 ** count positions can be reached."""
        pairs = [
            (f"{high}{suit}", f"{low}{suit}") for high, low in ("43", "76", "T9") for suit in "CDH"
        ]
        return ending([pile for high, low in pairs[:count] for pile in (f"{high} {low}", high)])

    assert status_of(shuttles(8)) == "stuck"
    assert status_of(shuttles(9)) == "playing"
    monkeypatch.setattr(stuck, "MAX_POSITIONS_SEARCHED", 512)
    assert status_of(shuttles(9)) == "stuck"
