"""What stands above the tables: the examples, the banner, the captions and the shared controls."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, TypedDict

import anywidget
import traitlets

from ...core import Move, Rules
from ...core.prose import has_part, in_brief, rule_of
from ...study.compare.divergence import Divergence
from ...text import Series
from ..base import ClosesLayout, bundle

Button = tuple[str, str]  # An action's name, and its label.


class Caption(TypedDict):
    title: str
    rule: str
    account: str
    tone: Literal["info", "taken", "refused"]


class Content(TypedDict):
    """js/src/side-by-side/index.ts declares and explains the same."""

    lang: str
    leader: str
    leaderRules: str
    heading: str
    examples: list[Button]
    dealing: list[Button]
    banner: str
    hasParted: bool
    crossing: Button | None
    captions: list[Caption]


class Panel(ClosesLayout, anywidget.AnyWidget):
    _esm = bundle("side-by-side.js")
    _css = bundle("side-by-side.css")
    content = traitlets.Any().tag(sync=True)

    def __init__(self, actions: Mapping[str, Callable[[], object]]) -> None:
        super().__init__()
        self._actions = actions
        self.on_msg(self._receive)

    def _receive(self, _: object, message: object, buffers: object) -> None:
        match message:
            case {"action": str(name)} if name in self._actions:
                self._actions[name]()
                self.send_state("content")  # In case the browser has missed the last one.


def captions(
    games: Sequence[Rules], fields: Sequence[str], parting: Divergence | None, lang: str
) -> list[Caption]:
    """Each table's form of the rules in question, and what the parting move did there."""

    def caption(index: int, game: Rules) -> Caption:
        rule = Series([rule_of(game, field) for field in fields], separator=" ").text(lang)
        if parting and len(games) > 2:  # There is no room for both in full.
            briefs = [in_brief(it, getattr(game, it)) for it in fields if has_part(game, it)]
            rule = f"{Series(briefs).text(lang).capitalize()}." if briefs else rule
        return {
            "title": game.text(lang),
            "rule": rule,
            "account": parting.accounts(lang)[index] if parting else "",
            "tone": "info" if parting is None else "refused" if parting.refused[index] else "taken",
        }

    return [caption(*each) for each in enumerate(games)] if fields else []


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
