"""One web page that replays a game, offline and with no kernel."""

from __future__ import annotations

import json

from ...core import Game
from ...text import localize
from ..pages import offline_page
from .messages import title_of
from .model import Table
from .options import Options
from .sync import Sync


def replay_page(game: Game, options: Options) -> str:
    """The page opens at the start of the line."""
    copy = Game.from_record(game.record())
    copy.goto(copy.n_steps)
    ending = copy.status
    copy.goto(0)
    traits = {**Sync(Table(copy, options, compact=True)).traits(), "ending": ending}
    return offline_page(
        "replay",
        json.dumps(traits),
        title=localize(title_of(game.rules, game.seed), options.lang),
        picture=copy.start.to_svg(options.lang),
        lang=options.lang,
    )
