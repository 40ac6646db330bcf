"""One web page that replays a game, offline and with no kernel."""

from __future__ import annotations

import json

from ...core import Game
from ...text import localize
from ..pages import offline_page
from .messages import title_of
from .model import Table
from .sync import Sync


def replay_page(shown: Table) -> str:
    """The page opens at the start of the line, and has its review if one was made."""
    game, options = shown.game, shown.options
    copy = Game.from_record(game.record())
    copy.goto(copy.n_steps)
    ending = copy.status
    copy.goto(0)
    table = Table(copy, options, compact=True)
    if shown.history.review and not shown.history.is_on_side_line:
        table.history.begin_review().found = shown.history.review.found
    traits = {**Sync(table).traits(), "ending": ending}
    return offline_page(
        "replay",
        json.dumps(traits),
        title=localize(title_of(game.rules, game.seed), options.lang),
        picture=copy.start.to_svg(options.lang),
        lang=options.lang,
    )
