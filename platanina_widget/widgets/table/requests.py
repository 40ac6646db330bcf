"""What the browser asks for. Nothing in a request is trusted."""

from __future__ import annotations

import base64
import binascii
import re
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from functools import partial
from itertools import count
from typing import Any, TypeVar, cast, get_args

from ...autosave.preferences import game_named, known_as
from ...core import Card, Game, Move, PlataninaError, Rules, RulesError, savefile, variant
from ...core.deck import MAX_SEED
from ...core.position import deck_of
from ...core.rules import FIELDS
from ...core.validation import digits_as_int, quoted
from ...solver.fair.levels import Level
from ...text import table as say
from .advisor import Advisor
from .autosaver import Autosaver
from .export import replay_page
from .messages import Notice, unexpected, whereabouts
from .model import Table
from .options import OPTION_NAMES
from .protocol import File, Library, Reply
from .reviewer import Reviewer

T = TypeVar("T")
Request = Mapping[str, object]

Delivery = File | Library | None

# These only read, so they are simply done again if their answer was lost.
_QUERIES = ("sync", "save", "export", "library")
# These mean the same whatever has happened to the game meanwhile.
_TIMELESS = (*_QUERIES, "option", "cancel", "cancel_review", "continue", "clear_statistics")
_IDS_REMEMBERED = 100


class _DroppedError(Exception):
    """A request that is malformed, or was made on a game that has moved on."""


class Requests:
    def __init__(self, table: Table, advisor: Advisor, autosaver: Autosaver | None) -> None:
        self._table, self._autosaver = table, autosaver
        self._was_stale: dict[str, bool] = {}  # For each recent request, by its id.
        self._serials = count()
        # To add one, see "Adding a button" in docs/architecture.md.
        self._handlers: dict[str, Callable[[Request], Delivery]] = {
            "play": lambda request: table.play_by_hand(Move(_entry(request, "move", str))),
            "lift_covered": lambda _: table.say(Notice(say.ONE_AT_A_TIME, "refusal")),
            "sync": lambda _: advisor.poll(),
            "goto": self._goto,
            "arrived": lambda _: table.arrive(),
            "finish": lambda _: table.finish(),
            "restart": lambda _: table.restart(),
            "take_back": lambda _: table.take_back(skips_unplayed=True),
            "option": self._option,
            "find": self._find,
            "hint": lambda _: advisor.hint(),
            "solve": lambda _: advisor.solve(),
            "rewind": lambda _: advisor.rewind(),
            "furthest": lambda _: advisor.play_furthest(),
            "cancel": lambda _: advisor.cancel(),
            "save": lambda _: (self._file_name("json"), _saved(table.game)),
            "export": lambda _: (self._file_name("html"), replay_page(table)),
        }
        if autosaver:
            self._handlers |= {
                "continue": lambda request: autosaver.resume(_entry(request, "name", str)),
                "library": lambda _: autosaver.library(),
                "clear_statistics": lambda _: autosaver.clear_statistics(),
                "keep_game": lambda request: autosaver.keep_game(_entry(request, "name", str)),
                "remove_game": lambda _: autosaver.remove_game(),
            }
        if not table.compact:
            reviewer = advisor.reviewer
            self._handlers |= {
                "deal": self._deal,
                "deal_winnable": lambda request: advisor.deal_winnable(_level(request)),
                "rate_moves": lambda _: advisor.rate_moves(),
                "review": lambda _: reviewer.begin(advisor.engine),
                "cancel_review": lambda _: reviewer.cancel(),
                "try_again": lambda request: reviewer.try_again(*_moment(request)),
                "show_better": lambda request: reviewer.show_better(*_moment(request)),
                "show_furthest": lambda _: reviewer.show_furthest(),
                "own_line": partial(self._own_line, reviewer),
                "keep_line": lambda _: self._keep_line(),
                "rules": self._change_rules,
                "open": self._open,
            }

    def has_seen(self, request_id: str) -> bool:
        return request_id in self._was_stale

    def answer(self, request_id: str, request: Request) -> Reply:
        """A request that comes again is answered again, and never carried out twice."""
        delivery = None
        if not self.has_seen(request_id) or request.get("type") in _QUERIES:
            self._was_stale[request_id] = False
            try:
                delivery = self._carry_out(request)
            except _DroppedError:
                self._was_stale[request_id] = True
            except RulesError as error:
                self._table.say(Notice(error.in_words, "refusal"))
            except PlataninaError as error:
                self._table.say(Notice(error, "refusal"))
            except Exception as error:
                self._table.say(unexpected(error))
        if len(self._was_stale) > _IDS_REMEMBERED:
            del self._was_stale[next(iter(self._was_stale))]
        return {
            "id": request_id,
            "stale": self._was_stale[request_id],
            "serial": next(self._serials),
            "file": delivery if isinstance(delivery, tuple) else None,
            "library": delivery if isinstance(delivery, dict) else None,
        }

    def _carry_out(self, request: Request) -> Delivery:
        kind = _entry(request, "type", str)
        made_on = _entry(request, "revision", int), _entry(request, "at", int)
        is_outdated = made_on != (self._table.revision, self._table.game.step)
        if kind not in self._handlers or (is_outdated and kind not in _TIMELESS):
            raise _DroppedError
        return self._handlers[kind](request)

    def _goto(self, request: Request) -> None:
        step, watch = _entry(request, "step", int), _entry(request, "watch", bool)
        with self._table.keep_tables_together() if watch else nullcontext():
            self._table.goto(step, "watch" if watch else "jump")

    def _keep_line(self) -> None:
        is_side_line = self._table.history.is_on_side_line
        self._table.history.keep_line()
        if is_side_line and self._table.game.n_steps:
            self._table.note_player()

    def _own_line(self, reviewer: Reviewer, request: Request) -> None:
        reviewer.end_side_line()
        if "step" in request:
            self._table.goto(_entry(request, "step", int), "jump")

    def _option(self, request: Request) -> None:
        name = _entry(request, "name", str)
        if name not in OPTION_NAMES or "value" not in request:
            raise _DroppedError
        self._table.set_option(name, request["value"])
        if self._autosaver:
            self._autosaver.keep_option(name)

    def _find(self, request: Request) -> None:
        table = self._table
        card = Card(_entry(request, "card", str))
        table.say(whereabouts(table.view_of(table.game.position), card))

    def _deal(self, request: Request) -> None:
        game = self._table.game
        rules = game.rules
        if request.get("game"):
            rules = game_named(_entry(request, "game", str), self._table.own_games)
        if request.get("sameSeed"):
            self._deal_same_deck(rules)
        else:
            seed = _deal_number(_entry(request, "seed", str)) if "seed" in request else None
            self._table.begin(Game(rules, seed, lock=self._table.lock))

    def _deal_same_deck(self, rules: Rules) -> None:
        game = self._table.game
        needs_deck = game.seed is None and rules.ranks == game.rules.ranks
        deck = deck_of(game.start) if needs_deck else None
        dealt = Game(rules, game.seed, deck=deck, lock=self._table.lock)
        self._table.begin(dealt, say.OTHER_CARDS if game.seed is None and not deck else None)

    def _change_rules(self, request: Request) -> None:
        game, changes = self._table.game, _entry(request, "changes", dict)
        if not changes.keys() <= FIELDS.keys():
            raise _DroppedError
        own = self._table.own_games
        # A named game's name belongs to exactly those rules, so changed rules lose the name.
        rules = variant(
            game.rules, **changes, **({"name": "platanina"} if game.rules in own else {})
        )
        # Another reading is still the printed game, whose open clauses must stay in view.
        self._deal_same_deck(rules if request.get("isReading") else known_as(rules, own))

    def _open(self, request: Request) -> None:
        try:
            content = base64.b64decode(_entry(request, "content", str).encode(), validate=True)
        except (binascii.Error, UnicodeError):
            raise _DroppedError from None
        self._table.begin(Game.from_saved(content, lock=self._table.lock))

    def _file_name(self, extension: str) -> str:
        game = self._table.game
        words = re.findall(
            r"\w+", f"{game.rules.name[:80]} {'' if game.seed is None else game.seed}"
        )
        return f"{'-'.join(words) or 'game'}.{extension}"


def _saved(game: Game) -> str:
    return savefile.encode(game.record(), play=game.play_id)


def _deal_number(typed: str) -> int:
    # People copy deal numbers with a sign in front and with their digits grouped.
    number = digits_as_int(re.sub(r"^\s*#|[\s_]", "", typed))
    if isinstance(number, str) or number > MAX_SEED:
        raise PlataninaError(say.BAD_DEAL_NUMBER(value=quoted(typed), high=MAX_SEED))
    return number


def _moment(request: Request) -> tuple[int, str]:
    return _entry(request, "step", int), _entry(request, "kind", str)


def _level(request: Request) -> Level | None:
    level: Any = request.get("level")
    if level is not None and level not in get_args(Level):
        raise _DroppedError
    return cast(Level | None, level)


def _entry(request: Request, name: str, kind: type[T]) -> T:
    value: Any = request.get(name)
    if type(value) is not kind:
        raise _DroppedError
    return value
