"""A table that fills the browser's window, for the command and for a course site's link."""

from __future__ import annotations

import math

from ...autosave.folder import data_folder
from ...autosave.games import read_games
from ...autosave.preferences import game_named, own_games
from .widget import Solitaire


class WindowTable(Solitaire):
    """Opens on the latest game, or the latest of this `game` and `seed`, if that is unfinished.

    A game that was played after the time `since` comes first, so that reloading the page keeps it.
    """

    _fills_window = True

    def __init__(
        self,
        game: str | None = None,
        seed: int | None = None,
        lang: str | None = None,
        since: float = math.inf,
    ) -> None:
        folder = data_folder()
        rules = None if game is None else game_named(game, own_games(folder))
        kept, _ = read_games(folder)
        matching = (it for it in kept if rules in (None, it.rules) and seed in (None, it.seed))
        last = kept[0] if kept and kept[0].notes.time > since else next(matching, None)
        super().__init__(rules or (last.rules if last else "platanina"), seed, lang=lang)
        if self._autosaver:
            self._autosaver.open_on(last if last and last.notes.cards_left else None)
