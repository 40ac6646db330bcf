"""Deriving the browser's traits from a table, and remembering what it has been sent."""

from __future__ import annotations

import dataclasses
import json
from bisect import bisect_left
from functools import cache
from typing import NamedTuple

from ...autosave.preferences import known_as
from ...core import RELATIVES, VARIANTS, Position
from ...core.cards import ALL_CARDS, spoken
from ...core.narration import move_in_words
from ...core.referee import transfers_of
from ...core.rules import preset_of
from ...core.stacks import STOCK
from ...scene.tiles import tiles_for
from ...scene.wire import art_data, scene_data, stacks_data, step_data
from ...solver.autoplay import finishing_line, why_none_is_safe
from ...study.puzzles.sets import shipped
from ...text import localize, solver
from ...text import table as say
from .advisor import Advisor
from .autosaver import Autosaver
from .messages import Notice, Outlook
from .model import Table
from .options import LABELS
from .protocol import (
    LegalMove,
    NoticeData,
    OutlookData,
    Reply,
    SentLine,
    Setup,
    State,
    Traits,
    Wording,
)
from .puzzle_page import groups_data, puzzle_data
from .review_page import ratings_data, review_data
from .rules_panel import rules_panel

# The line is sent whole only when this many steps have piled up since it last was, so a move
# costs the same however long the game is, and yet a reloaded page finds all of it in the traits.
_LONGEST_TAIL = 50


class _SentStep(NamedTuple):
    position: Position  # The position after the step.
    json: str


class Sync:
    """Only reads the table, so a new `Sync` gives the whole state at any time.

    A trait that has not changed is the same object again, and is therefore not sent again.
    """

    def __init__(
        self, table: Table, advisor: Advisor | None = None, autosaver: Autosaver | None = None
    ) -> None:
        self._table = table
        self._advisor = advisor
        self._autosaver = autosaver
        self._setup_for = self._setup_key()
        self._setup = self._new_setup(edition=1)
        self._steps: list[_SentStep] = []
        self._line: SentLine = {"edition": 0, "steps": "[]"}
        self._keep = 0  # How many steps of `_line` still hold.
        self._answer: Reply | None = None

    def is_held(self, held: object) -> bool:
        """True if the browser reports that it has everything that it was last sent."""
        editions = [self._setup["edition"], self._line["edition"]]
        return held == [*editions, self._table.options.lang, self._table.revision]

    def answer(self, answer: Reply) -> None:
        self._answer = answer

    def traits(self) -> Traits:
        self._follow_game()
        state = self._state()
        # A file or a list of games is sent once. The rest of the answer stays, for a slow view.
        self._answer = self._answer and {**self._answer, "file": None, "library": None}
        wording = _wording(self._table.options.lang)
        return {"_wording": wording, "_setup": self._setup, "_line": self._line, "_state": state}

    def _new_setup(self, edition: int) -> Setup:
        return _setup(self._table, edition, autosaves=self._autosaver is not None)

    def _setup_key(self) -> object:
        table, tile = self._table, self._table.tile
        return (
            table.history.games_shown,
            table.options.lang,
            table.options.peek,
            tile and tile.shows_cave,
            table.own_games,
        )

    def _follow_game(self) -> None:
        table, game = self._table, self._table.game
        # Assign in this order, so that an interrupt at any point leaves nothing outdated.
        if is_new := self._setup_key() != self._setup_for:
            self._steps, self._keep = [], 0
            self._setup = self._new_setup(self._setup["edition"] + 1)
            self._setup_for = self._setup_key()
        # A step that is played anew makes a new position, and so does every step after it.
        kept = bisect_left(
            range(min(len(self._steps), game.n_steps)),
            True,
            key=lambda step: game.position_at(step + 1) is not self._steps[step].position,
        )
        self._keep = min(self._keep, kept)
        self._steps[kept:] = [_sent_step(table, step) for step in range(kept, game.n_steps)]
        if is_new or len(self._steps) - self._keep > _LONGEST_TAIL:
            steps = f"[{','.join(step.json for step in self._steps)}]"
            self._line = {"edition": self._line["edition"] + 1, "steps": steps}
            self._keep = len(self._steps)

    def _state(self) -> State:
        table, game, lang = self._table, self._table.game, self._table.options.lang
        notice, progress, outlook, loss, ratings, puzzles, shared, statistics, offer, warning = (
            table.messages
        )
        history, tile, idle = table.history, table.tile, why_none_is_safe(game.position)
        review = None if history.puzzle else history.review
        return {
            "edition": (self._setup["edition"], self._line["edition"]),
            "keep": self._keep,
            "tail": json.loads(f"[{','.join(step.json for step in self._steps[self._keep :])}]"),
            "sharesControls": tile is not None and tile.shares_controls,
            "title": tile.title if tile else None,
            "caption": tile.caption if tile else None,
            "revision": table.revision,
            "step": game.step,
            "pace": table.playback.pace,
            "watchFrom": table.playback.start,
            "status": game.status,
            "legal": _legal(game.position),
            "automatic": sorted(history.automatic_steps),
            "whyNoAutoPlay": idle.text(lang) if idle else None,
            "canFinish": bool(finishing_line(game.position)),
            "canTakeBack": history.can_take_back,
            "options": dataclasses.asdict(table.options),
            "notice": _notice(notice, lang) if notice else None,
            "progress": progress.text(lang) if progress else None,
            "outlook": _outlook(outlook, loss, lang) if outlook else None,
            "review": review_data(review.found, lang) if review and review.found else None,
            "reviewProgress": review.progress.text(lang) if review and review.progress else None,
            "onSideLine": history.is_on_side_line,
            "puzzle": puzzle_data(history, lang),
            "puzzles": None if puzzles is None else groups_data(puzzles, lang),
            "shared": shared,
            "offersLessons": table.offers_lessons and bool(shipped(game.rules)),
            "ratings": None if ratings is None else ratings_data(ratings, lang),
            "pollMs": self._advisor.poll_ms if self._advisor else None,
            "statistics": statistics.text(lang) if statistics else None,
            "offer": {"notice": _notice(offer.notice, lang), "name": offer.name} if offer else None,
            "warning": _notice(warning, lang) if warning else None,
            "playId": game.play_id,
            "saved": self._autosaver is not None and self._autosaver.is_saved,
            "answer": self._answer,
        }


def _setup(table: Table, edition: int, autosaves: bool) -> Setup:
    game, lang, tile = table.game, table.options.lang, table.tile
    rules, start = game.rules, table.view_of(game.start)
    scene = scene_data(start, lang, tiles_for(start.rules, tile.shows_cave) if tile else ())
    if table.options.peek:
        scene["stacks"][STOCK]["faceUp"] = "all"
    groups = [VARIANTS.values(), RELATIVES.values(), table.own_games]
    games = [[(each.name, each.title) for each in group] for group in groups]
    # A changed game may be named like one in the list; the empty id keeps them apart.
    is_listed = any((it.name, it) == (rules.name, rules) for group in groups for it in group)
    if not is_listed:
        title = rules if preset_of(rules) else known_as(rules, table.own_games)
        games[-1].append(("", title.text(lang)))
    is_named = any(rules in group for group in groups)
    return {
        "edition": edition,
        "deal": table.history.games_shown,
        "startKey": table.start_key,
        "scene": scene,
        "start": stacks_data(start),
        "game": rules.name if is_listed else "",
        "games": games,
        "keeping": "kept" if rules in table.own_games else None if is_named else "open",
        "seed": None if game.seed is None else str(game.seed),
        "rounds": {
            "passes": rules.passes,
            "deals": rules.deals,
            "passesLeft": start.passes_left,
            "dealsLeft": start.deals_left,
        },
        "rules": rules_panel(rules, lang),
        "compact": table.compact,
        "fillsWindow": table.fills_window,
        "tile": tile.id if tile else None,
        "autosaves": autosaves,
    }


def _sent_step(table: Table, step: int) -> _SentStep:
    before, after = table.game.position_at(step), table.game.position_at(step + 1)
    view, move = table.view_of(before), table.game.move_at(step)
    words = say.DRAWN(card=after.waste[-1]) if move.kind == "draw" else move_in_words(view, move)
    data = [*step_data(view, move, table.view_of(after)), words.text(table.options.lang)]
    return _SentStep(after, json.dumps(data, separators=(",", ":")))


def _legal(position: Position) -> list[LegalMove]:
    """Each move with the stacks that its card leaves and reaches; a whole-stack move has none."""
    return [
        (str(move), *transfers_of(position, move)[0])
        if move.kind in ("card", "draw")
        else (str(move), 0, 0)
        for move in position.legal_moves()
    ]


def _notice(notice: Notice, lang: str) -> NoticeData:
    return {
        "id": notice.id,
        "text": localize(notice.text, lang),
        "tone": notice.tone,
        "marks": [mark[:] for mark in notice.marks],
        "offersTakeBack": notice.offers_take_back,
        "offersFurthest": notice.offers_furthest,
        "pointsAtRedeal": notice.points_at_redeal,
        "retryStep": notice.retry_step,
    }


def _outlook(outlook: Outlook, loss: Notice | None, lang: str) -> OutlookData:
    is_compiling = outlook == "compiling"
    text = solver.COMPILING if is_compiling else say.SEES_HIDDEN(verdict=say.OUTLOOKS[outlook])
    return {
        "verdict": outlook,
        "text": text.text(lang),
        "loss": _notice(loss, lang) if loss else None,
    }


@cache
def _wording(lang: str) -> Wording:
    return {
        "lang": lang,
        "art": art_data(lang),
        "labels": {name: phrase.text(lang) for name, phrase in LABELS.items()},
        "cards": {str(card): (card.text(lang), spoken(card).text(lang)) for card in ALL_CARDS},
    }
