"""A desk as the traits that the browser reads; js/src/table/protocol.ts declares their shapes."""

from __future__ import annotations

import dataclasses
import json
from functools import cache

from ...core import VARIANTS, Position, View
from ...core.cards import ALL_CARDS, spoken
from ...core.referee import transfers_of
from ...core.stacks import STOCK
from ...scene.wire import Data, art_data, scene_data, stacks_data, step_data
from ...solver.finish import finishing_line
from ...text import localize, solver
from ...text import table as say
from ...text.controls import LABELS
from .desk import Desk
from .sheet import rules_sheet

# The line is sent whole only when this many steps have piled up since it last was, so a move
# costs the same however long the game is, and yet a reloaded page finds all of it in the traits.
_LONGEST_TAIL = 50


class Feed:
    """Gives the same object again for a trait that has not changed, so it is not sent again."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._setup: Data = {"edition": 0}
        self._setup_for: object = None
        self._line: Data = {"edition": 0}
        self._steps: list[str] = []
        self._keep = 0

    def traits(self, answer: Data | None = None) -> Data:
        self._follow_game()
        return {
            "_wording": _wording(self._desk.options.lang),
            "_setup": self._setup,
            "_line": self._line,
            "_state": {**self._cursor(), **self._surroundings(), "answer": answer},
        }

    def _follow_game(self) -> None:
        desk, game = self._desk, self._desk.game
        kept = min(desk.take_kept(), len(self._steps))
        setup_for = (desk.games_dealt, desk.options.lang, desk.options.peek)
        is_new = setup_for != self._setup_for
        if is_new:
            self._setup_for, kept = setup_for, 0
            self._setup = {**self._new_setup(), "edition": self._setup["edition"] + 1}
        self._steps[kept:] = [self._step(step) for step in range(kept, game.n_steps)]
        self._keep = min(self._keep, kept)
        if is_new or len(self._steps) - self._keep > _LONGEST_TAIL:
            steps = f"[{','.join(self._steps)}]"
            self._line = {"edition": self._line["edition"] + 1, "steps": steps}
            self._keep = len(self._steps)

    def _step(self, step: int) -> str:
        game = self._desk.game
        before, after = (seen_at(self._desk, game.position_at(at)) for at in (step, step + 1))
        return json.dumps(step_data(before, game.move_at(step), after), separators=(",", ":"))

    def _new_setup(self) -> Data:
        desk, game, lang = self._desk, self._desk.game, self._desk.options.lang
        rules, start = game.rules, seen_at(desk, game.start)
        scene = scene_data(start, lang)
        if desk.options.peek:
            scene["stacks"][STOCK]["faceUp"] = "all"
        games = {name: each.title for name, each in VARIANTS.items()}
        # A changed game may be named like one of the eight; the empty id keeps them apart.
        chosen = rules.name if VARIANTS.get(rules.name) == rules else ""
        return {
            "deal": desk.games_dealt,
            "scene": scene,
            "start": stacks_data(start),
            "game": chosen,
            "games": [*map(list, games.items()), *([] if chosen else [["", rules.title]])],
            "seed": None if game.seed is None else str(game.seed),
            "rounds": {
                "passes": rules.passes,
                "deals": rules.deals,
                "passesLeft": start.passes_left,
                "dealsLeft": start.deals_left,
            },
            "rules": rules_sheet(rules, lang),
            "compact": desk.compact,
        }

    def _cursor(self) -> Data:
        desk, game = self._desk, self._desk.game
        position = game.position
        return {
            "edition": [self._setup["edition"], self._line["edition"]],
            "keep": self._keep,
            "tail": [json.loads(step) for step in self._steps[self._keep :]],
            "revision": desk.revision,
            "step": game.step,
            "pace": desk.pace,
            "watchFrom": desk.watch_from,
            "status": game.status,
            "legal": _legal(position),
            "undoSteps": desk.undo_steps,
            "canFinish": bool(finishing_line(position)),
        }

    def _surroundings(self) -> Data:
        desk, lang = self._desk, self._desk.options.lang
        notice, outlook = desk.notice, desk.outlook
        return {
            "canTakeBack": desk.can_take_back,
            "options": dataclasses.asdict(desk.options),
            "notice": notice
            and {
                "id": notice.id,
                "text": localize(notice.text, lang),
                "tone": notice.tone,
                "marks": [list(mark) for mark in notice.marks],
                "offersTakeBack": notice.offers_take_back,
            },
            "search": desk.search and desk.search.text(lang),
            "outlook": outlook and {"verdict": outlook, "text": _outlook_text(outlook, lang)},
        }


def seen_at(desk: Desk, position: Position) -> View:
    """What the table may show of a position: the player's view or, when peeking, everything."""
    if not desk.options.peek:
        return position.view()
    fanned = dataclasses.replace(position.rules, fanned=True)
    return View(fanned, position.stacks, position.passes_left, position.deals_left)


def _legal(position: Position) -> list[list[object]]:
    """Each move with the stacks that its card leaves and reaches; a whole-stack move has none."""
    return [
        [str(move), *(transfers_of(position, move)[0] if move.kind in ("card", "draw") else (0, 0))]
        for move in position.legal_moves()
    ]


def _outlook_text(outlook: str, lang: str) -> str:
    if outlook == "compiling":
        return solver.COMPILING.text(lang)
    return say.SEES_HIDDEN(verdict=say.OUTLOOKS[outlook]).text(lang)


@cache
def _wording(lang: str) -> Data:
    return {
        "lang": lang,
        "art": art_data(lang),
        "labels": {name: phrase.text(lang) for name, phrase in LABELS.items()},
        "cards": {str(card): [card.text(lang), spoken(card).text(lang)] for card in ALL_CARDS},
    }
