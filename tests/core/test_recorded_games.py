"""The engine against games that other implementations recorded."""

import pytest

import platanina_widget as pw
from tests.cases import rows, start_of


def summary(position):
    return {
        "piles": [" ".join(pile) for pile in position.piles],
        "stock": " ".join(position.stock),
        "waste": " ".join(position.waste),
        "foundation_sizes": [len(foundation) for foundation in position.foundations],
    }


def follow(row):
    position = start_of(row)
    for move, legal in row["steps"]:
        assert sorted(position.legal_moves()) == legal.split(), position
        position = position.after(move)
    return position


def test_playouts_agree_at_every_step():
    for row in rows("playouts"):
        assert summary(start_of(row)) == row["start"]
        end = follow(row)
        assert summary(end) == row["end"]
        assert end.is_won == row["won"]


def test_napoleons_square_agrees_at_every_step():
    for row in rows("napoleons_square"):
        follow(row)


@pytest.mark.parametrize("name", [name for name in pw.VARIANTS if name != "krakowski"])
def test_winning_lines_win(name):
    won = [row for row in rows("full_deals") if row["variant"] == name and row.get("moves")]
    assert won
    for row in won:
        game = pw.Game(name, row["seed"])
        game.play(row["moves"])
        assert game.status == "won"
