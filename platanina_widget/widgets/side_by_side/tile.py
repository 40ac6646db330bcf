"""One table among several."""

from __future__ import annotations

from ...core import Game, Move
from ...core.stacks import stack_at
from ..table.messages import Mark, Notice
from ..table.model import Tile
from ..table.widget import EmbeddedTable


class TileTable(EmbeddedTable):
    """A table whose games `SideBySide` chooses."""

    def stand_as(self, tile: Tile) -> None:
        if tile != self.model.tile:
            with self.model.transaction():
                self.model.tile = tile

    def show_game(self, game: Game) -> None:
        """The game must have been made with this table's lock."""
        if game is not self.game:
            with self.model.transaction():
                self.model.history.begin(game)
                self.model.history.forget_earlier()

    def point_at(self, move: Move) -> None:
        """Light up what a move names, unless the table has something else to say."""
        places = [*(f"t{pile + 1}" for pile in range(self.rules.pile_count)), "s", "w"]
        is_redeal = move.kind == "redeal"
        named = () if is_redeal else (move.source or "s", move.target)
        marks = [Mark(stack_at(place), None, "pointed") for place in places if place in named]
        if self.model.messages.notice is None:
            self.model.say(Notice("", marks=marks, points_at_redeal=is_redeal))
