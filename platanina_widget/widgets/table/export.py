"""One web page that replays a game, or several side by side, offline and with no kernel."""

from __future__ import annotations

import json
from collections.abc import Sequence

from ...core import Game
from ...scene.svg import pictures
from ...text import localize
from ..pages import offline_page
from .messages import title_of
from .model import Table
from .sync import Sync


def replay_page(shown: Table) -> str:
    """The page opens at the start of the line, and has its review if one was made."""
    game, lang = shown.game, shown.options.lang
    data = json.dumps({"tables": [_traits(shown)], "banner": ""})
    title = localize(title_of(game.rules, game.seed), lang)
    return offline_page("replay", data, title=title, picture=game.start.to_svg(lang), lang=lang)


def tables_page(tables: Sequence[Table], banner: str) -> str:
    """Tables that stand side by side, under one timeline."""
    lang = tables[0].options.lang
    data = json.dumps({"tables": [*map(_traits, tables)], "banner": banner})
    title = " · ".join(each.game.rules.text(lang) for each in tables)
    picture = pictures([each.game.start for each in tables], banner, lang)
    return offline_page("replay", data, title=title, picture=picture, lang=lang)


def _traits(shown: Table) -> dict[str, object]:
    copy = Game.from_record(shown.game.record())
    copy.goto(copy.n_steps)
    ending = copy.status
    copy.goto(0)
    table = Table(copy, shown.options, compact=True)
    table.tile = shown.tile
    if shown.history.review and not shown.history.is_on_side_line:
        table.history.begin_review().found = shown.history.review.found
    return {**Sync(table).traits(), "ending": ending}
