"""One web page that replays a game, offline and with no kernel."""

from __future__ import annotations

import json
from html import escape

from ...core import Game
from ...text import localize
from ..base import bundle
from .messages import title_of
from .model import Table
from .options import Options
from .sync import Sync

_PAGE = """<!doctype html>
<html lang="{lang}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{style} body {{ margin: 0; }}</style>
<body>
<noscript>{picture}</noscript>
<script id="game" type="application/json">{game}</script>
<script type="module">{script}</script>
</html>
"""


def replay_page(game: Game, options: Options) -> str:
    """The page opens at the start of the line."""
    copy = Game.from_record(game.record())
    copy.goto(copy.n_steps)
    ending = copy.status
    copy.goto(0)
    traits = {**Sync(Table(copy, options, compact=True)).traits(), "ending": ending}
    return _PAGE.format(
        lang=options.lang,
        title=escape(localize(title_of(game.rules, game.seed), options.lang)),
        style=bundle("replay.css"),
        picture=copy.start.to_svg(options.lang),
        # A name holding "</script>" must not end the element.
        game=json.dumps(traits).replace("<", "\\u003c"),
        script=bundle("replay.js"),
    )
