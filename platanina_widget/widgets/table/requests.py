"""What the browser asks for. Nothing in a request is trusted."""

from __future__ import annotations

import base64
import binascii
import re
from collections.abc import Callable
from typing import Any, TypeVar

from ...core import Card, Game, Move, PlataninaError, Rules, savefile, variant
from ...core.deck import MAX_SEED
from ...core.position import deck_of
from ...core.rules import FIELDS
from ...core.validation import digits_as_int, quoted
from ...scene.wire import Data
from ...solver.finish import finishing_line
from ...text import table as say
from .advisor import Advisor
from .desk import Desk
from .export import replay_page
from .feed import seen_at
from .jobs import unexpected
from .notices import Notice, whereabouts
from .options import OPTION_NAMES

T = TypeVar("T")
File = tuple[str, str]

# These mean the same whatever has happened to the game meanwhile.
_TIMELESS = ("option", "cancel", "save", "export")


class _MalformedError(Exception):
    """A request that our own front end would never send."""


class Requests:
    def __init__(self, desk: Desk, advisor: Advisor) -> None:
        self._desk = desk
        self._handlers: dict[str, Callable[[Data], File | None]] = {
            "play": lambda request: desk.play_by_hand(Move(_entry(request, "move", str))),
            "goto": self._goto,
            "arrived": lambda _: setattr(desk, "pace", "jump"),
            "finish": lambda _: desk.play(finishing_line(desk.game.position)),
            "restart": lambda _: desk.restart(),
            "take_back": lambda _: desk.take_back(),
            "option": self._option,
            "find": self._find,
            "hint": lambda _: advisor.hint(),
            "solve": lambda _: advisor.solve(),
            "rewind": lambda _: advisor.rewind(),
            "cancel": lambda _: advisor.cancel(),
            "save": lambda _: (self._file_name("json"), savefile.encode(desk.game.record())),
            "export": lambda _: (self._file_name("html"), replay_page(desk.game, desk.options)),
        }
        if not desk.compact:
            self._handlers |= {
                "deal": self._deal,
                "deal_winnable": lambda _: advisor.deal_winnable(),
                "rules": self._change_rules,
                "open": self._open,
            }

    def answer(self, request: Data) -> Data:
        """Carry out a request, unless it is malformed or was made on a game that has moved on."""
        desk, file = self._desk, None
        stale = False
        try:
            kind = _entry(request, "type", str)
            made_on = _entry(request, "revision", int), _entry(request, "at", int)
            outdated = made_on != (desk.revision, desk.game.step) and kind not in _TIMELESS
            stale = outdated or kind not in self._handlers
            if not stale:
                file = self._handlers[kind](request)
        except _MalformedError:
            stale = True
        except PlataninaError as error:
            desk.say(Notice(error, "refusal"))
        except Exception as error:
            # An exception in a handler would never reach the notebook.
            desk.say(unexpected(error))
        return {"id": request["id"], "stale": stale, "file": file and list(file)}

    def _goto(self, request: Data) -> None:
        step = _entry(request, "step", int)
        if _entry(request, "watch", bool):
            self._desk.watch_until(step)
        else:
            self._desk.game.goto(step)
            self._desk.pace = "jump"

    def _option(self, request: Data) -> None:
        name = _entry(request, "name", str)
        if name not in OPTION_NAMES or "value" not in request:
            raise _MalformedError
        self._desk.set_option(name, request["value"])

    def _find(self, request: Data) -> None:
        desk = self._desk
        card = Card(_entry(request, "card", str))
        desk.say(whereabouts(seen_at(desk, desk.game.position), card))

    def _deal(self, request: Data) -> None:
        game = self._desk.game
        rules = variant(_entry(request, "game", str)) if request.get("game") else game.rules
        if request.get("sameSeed"):
            self._deal_same_deck(rules)
        else:
            seed = _deal_number(_entry(request, "seed", str)) if "seed" in request else None
            self._desk.begin(Game(rules, seed))

    def _deal_same_deck(self, rules: Rules) -> None:
        game = self._desk.game
        deck = deck_of(game.start) if rules.ranks == game.rules.ranks else None
        if game.seed is not None:
            self._desk.begin(Game(rules, game.seed))
        elif deck:
            self._desk.begin(Game(rules, deck=deck))
        else:
            self._desk.begin(Game(rules), say.OTHER_CARDS)

    def _change_rules(self, request: Data) -> None:
        game, changes = self._desk.game, _entry(request, "changes", dict)
        if not changes.keys() <= FIELDS.keys():
            raise _MalformedError
        self._deal_same_deck(variant(game.rules, **changes))

    def _open(self, request: Data) -> None:
        try:
            content = base64.b64decode(_entry(request, "content", str).encode(), validate=True)
        except (binascii.Error, UnicodeError):
            raise _MalformedError from None
        self._desk.begin(Game.from_record(savefile.decode(content)))

    def _file_name(self, extension: str) -> str:
        game = self._desk.game
        words = re.findall(
            r"\w+", f"{game.rules.name[:80]} {'' if game.seed is None else game.seed}"
        )
        return f"{'-'.join(words) or 'game'}.{extension}"


def _deal_number(typed: str) -> int:
    # People copy deal numbers with a sign in front and with their digits grouped.
    number = digits_as_int(re.sub(r"^\s*#|[\s_]", "", typed))
    if isinstance(number, str) or number > MAX_SEED:
        raise PlataninaError(say.BAD_DEAL_NUMBER(value=quoted(typed), high=MAX_SEED))
    return number


def _entry(request: Data, name: str, kind: type[T]) -> T:
    value: Any = request.get(name)
    if type(value) is not kind:
        raise _MalformedError
    return value
