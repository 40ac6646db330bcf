"""What is said around the tables: the examples, the banner, and each one's title and caption."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TypedDict

import anywidget
import traitlets

from ...core import Move, Rules
from ...core.prose import has_part, in_brief, rule_of
from ...core.rules import differing_fields, preset_of
from ...study.compare.divergence import Divergence
from ...text import Series
from ..base import ClosesLayout, bundle
from ..table.messages import Caption

Button = tuple[str, str]  # An action's name, and its label.


class Content(TypedDict):
    lang: str
    leader: str  # The first table. The shared controls work on it, and the others follow.
    leaderRules: str
    heading: str
    examples: list[Button]
    dealing: list[Button]
    banner: str
    hasParted: bool
    crossing: Button | None  # Goes back to before the parting move, or plays it.


class Panel(ClosesLayout, anywidget.AnyWidget):
    _esm = bundle("side-by-side.js")
    _css = bundle("side-by-side.css")
    content = traitlets.Any().tag(sync=True)
    _still = traitlets.Unicode().tag(sync=True)  # That of the whole, which has no script.

    def __init__(self, actions: Mapping[str, Callable[[], object]]) -> None:
        super().__init__()
        self._actions = actions
        self.on_msg(self._receive)

    def _receive(self, _: object, message: object, buffers: object) -> None:
        match message:
            case {"action": str(name)} if name in self._actions:
                self._actions[name]()
                self.send_state("content")  # The browser may have missed the last update.


def titles(games: Sequence[Rules], lang: str) -> list[str]:
    """Readings of one game are told apart by what differs among them, and not by its name."""

    def title(game: Rules) -> str:
        family = [each for each in games if preset_of(each) == preset_of(game)]
        if preset_of(game) is None or len(family) < len(games):
            return game.text(lang)
        # A narrow title is cut short, so it leaves out what the game shares with the first.
        fields = differing_fields(family if game == games[0] else [games[0], game])
        return _in_brief(game, fields, lang) or game.text(lang)

    return list(map(title, games))


def _in_brief(game: Rules, fields: Sequence[str], lang: str) -> str:
    briefs = [in_brief(field, getattr(game, field)) for field in fields if has_part(game, field)]
    text = Series(briefs).text(lang)
    return text[:1].upper() + text[1:]


def captions(
    games: Sequence[Rules], fields: Sequence[str], parting: Divergence | None, lang: str
) -> list[Caption | None]:
    """Each table's form of the rules in question, and what the parting move did there."""

    def caption(index: int, game: Rules) -> Caption:
        rule = Series([rule_of(game, field) for field in fields], separator=" ").text(lang)
        if parting and len(games) > 2:  # Narrow tables have no room for the full rule.
            rule = f"{brief}." if (brief := _in_brief(game, fields, lang)) else rule
        return {
            "rule": rule,
            "account": parting.accounts(lang)[index] if parting else "",
            "tone": "info" if parting is None else "refused" if parting.refused[index] else "taken",
        }

    return [caption(*each) if fields else None for each in enumerate(games)]


def can_be_tried(move: Move, game: Rules) -> bool:
    """Whether the game's table has the places, or the button, that the move needs."""
    piles = [int(place[1:]) for place in (move.source, move.target) if place and place[0] == "t"]
    return (
        max(piles, default=0) <= game.pile_count
        and (move.target != "k" or game.king_foundations)
        and (move.source != "s" or not game.has_waste)
        and (game.has_waste or (move.kind == "card" and move.source != "w"))
        and (move.kind != "redeal" or game.deals > 1)
    )
