"""A table that fills the browser's window, for the command and for a course site's link."""

from __future__ import annotations

import math

from ...autosave.folder import data_folder
from ...autosave.games import read_games, read_window
from ...autosave.preferences import game_named
from ...text import LANGUAGES
from .autosaver import Autosaver
from .widget import Solitaire


class WindowTable(Solitaire):
    """Opens on the latest game, or the latest of this `game` and `seed`, if that is unfinished.

    A game or a language that was chosen after the time `since` comes first, so that reloading the
    page keeps it.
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
        rules = None if game is None else game_named(game)
        kept, _ = read_games(folder)
        if shown := read_window(folder):
            kept = sorted([*kept, shown], key=lambda each: each.notes.time, reverse=True)
            if shown.notes.time > since and shown.notes.options.get("lang") in LANGUAGES:
                lang = str(shown.notes.options["lang"])
        matching = (it for it in kept if rules in (None, it.rules) and seed in (None, it.seed))
        last = kept[0] if kept and kept[0].notes.time > since else next(matching, None)
        self._last = last if last and last.notes.cards_left else None
        super().__init__(rules or (last.rules if last else "platanina"), seed, lang=lang)

    def _open(self, autosaver: Autosaver) -> None:
        autosaver.open_on(self._last)
