"""What the browser asks for. Nothing in a request is trusted."""

from __future__ import annotations

import base64
import binascii
import inspect
import re
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from datetime import date
from itertools import count
from types import UnionType
from typing import Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin

from ...autosave.preferences import game_named, known_as
from ...core import Card, Game, Move, PlataninaError, Rules, RulesError, savefile, sharing, variant
from ...core.deck import MAX_SEED
from ...core.position import deck_of
from ...core.rules import FIELDS
from ...core.validation import digits_as_int, quoted
from ...solver.fair.levels import Level
from ...study.review.moments import Kind
from ...text import table as say
from .advisor import Advisor
from .autosaver import Autosaver
from .export import replay_page
from .messages import Notice, unexpected, whereabouts
from .model import Table
from .options import OPTIONS
from .protocol import File, Library, Reply
from .rules_panel import Value

Delivery = File | Library | None
Handler = TypeVar("Handler", bound=Callable[..., Delivery])

_IDS_REMEMBERED = 100


class Request(NamedTuple):
    """A kind of request. Its entries are its handler's parameters, in camel case."""

    handler: Callable[..., Delivery]
    entries: Mapping[str, inspect.Parameter]
    is_query: bool = False  # It only reads, so it is done again if its answer was lost.
    is_timeless: bool = False  # It means the same whatever has happened to the game meanwhile.
    is_aside: bool = False  # It does not concern the position on show, so a playback goes on.
    moves_cards: bool = False  # The browser cannot tell which, so the cards wait for the answer.
    is_for_compact: bool = True  # Whether a compact table takes it.
    gives_away: bool = False  # It is refused while a puzzle is open.


REQUESTS: dict[str, Request] = {}


def request(**properties: bool) -> Callable[[Handler], Handler]:
    """Declare a request, named as its handler is. See "Adding a button" in docs/architecture.md."""

    def declare(handler: Handler) -> Handler:
        _, *parameters = inspect.signature(handler, eval_str=True).parameters.values()
        entries = {re.sub("_(.)", lambda it: it[1].upper(), each.name): each for each in parameters}
        REQUESTS[handler.__name__.strip("_")] = Request(handler, entries, **properties)
        return handler

    return declare


class _DroppedError(Exception):
    """A request that is malformed, or was made on a game that has moved on."""


class Requests:
    def __init__(self, table: Table, advisor: Advisor, autosaver: Autosaver | None) -> None:
        self._table, self._advisor, self._own_autosaver = table, advisor, autosaver
        self._was_stale: dict[str, bool] = {}  # For each recent request, by its id.
        self._serials = count()

    def has_seen(self, request_id: str) -> bool:
        return request_id in self._was_stale

    def answer(self, request_id: str, asked: Mapping[str, object]) -> Reply:
        """A request that comes again is answered again, and never carried out twice."""
        kind, delivery = REQUESTS.get(str(asked.get("type"))), None
        if not self.has_seen(request_id) or (kind and kind.is_query):
            self._was_stale[request_id] = False
            try:
                delivery = self._carry_out(kind, asked)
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

    def _carry_out(self, kind: Request | None, asked: Mapping[str, object]) -> Delivery:
        table = self._table
        if kind is None or (table.compact and not kind.is_for_compact):
            raise _DroppedError
        is_current = (asked.get("revision"), asked.get("at")) == (table.revision, table.game.step)
        if not (is_current or kind.is_timeless or kind.is_query):
            raise _DroppedError
        if kind.gives_away:
            self._advisor.coach.require_over()
        values = {name: asked.get(name, each.default) for name, each in kind.entries.items()}
        if not all(_is_of_type(values[name], it.annotation) for name, it in kind.entries.items()):
            raise _DroppedError
        return kind.handler(self, *values.values())

    # Moves

    @request()
    def _play(self, move: str) -> None:
        self._table.play_by_hand(Move(move))

    @request()
    def _lift_covered(self) -> None:
        self._table.say(Notice(say.ONE_AT_A_TIME, "refusal"))

    @request()
    def _goto(self, step: int, watch: bool) -> None:
        with self._table.keep_tables_together() if watch else nullcontext():
            self._table.goto(step, "watch" if watch else "jump")

    @request()
    def _arrived(self) -> None:
        self._table.arrive()

    @request(moves_cards=True)
    def _all_home(self) -> None:
        self._table.send_all_home()

    @request(moves_cards=True)
    def _finish(self) -> None:
        self._table.finish()

    @request(moves_cards=True, is_timeless=True)
    def _restore(self, start: str, shown: list[str], known: list[str], waiting: int) -> None:
        if start == self._table.start_key:
            self._table.restore(shown, known, waiting)
        elif waiting:
            self._table.add_to_notice(say.MOVES_DROPPED(count=waiting))

    # The table

    @request(is_query=True)
    def _sync(self) -> None:
        self._advisor.poll()

    @request(is_timeless=True, is_aside=True)
    def _option(self, name: str, value: Value | float) -> None:
        if name not in OPTIONS:
            raise _DroppedError
        self._table.set_option(name, value)
        if self._own_autosaver:
            self._own_autosaver.keep_option(name)

    @request()
    def _find(self, card: str) -> None:
        table = self._table
        table.say(whereabouts(table.view_of(table.game.position), Card(card)))

    # Other games

    @request(moves_cards=True)
    def _restart(self) -> None:
        self._table.restart()

    @request(moves_cards=True)
    def _take_back(self) -> None:
        self._table.take_back(skips_unplayed=True)

    @request(moves_cards=True, is_for_compact=False)
    def _deal(self, game: str = "", seed: str | None = None, same_seed: bool = False) -> None:
        rules = game_named(game or self._table.game.rules)
        if same_seed:
            self._deal_same_deck(rules)
        else:
            number = None if seed is None else _deal_number(seed)
            self._table.begin(Game(rules, number, lock=self._table.lock))

    @request(is_for_compact=False)
    def _deal_winnable(self, level: Level | None = None) -> None:
        self._advisor.deal_winnable(level)

    @request(moves_cards=True, is_for_compact=False)
    def _rules(self, changes: dict[str, Value], is_reading: bool = False) -> None:
        rules, own = self._table.game.rules, self._table.own_games
        if not changes.keys() <= FIELDS.keys():
            raise _DroppedError
        # A named game's name belongs to exactly those rules, so changed rules lose the name.
        rules = variant(rules, **changes, **({"name": "platanina"} if rules in own else {}))
        # Another reading is still the printed game, whose open clauses must stay in view.
        self._deal_same_deck(rules if is_reading else known_as(rules, own))

    def _deal_same_deck(self, rules: Rules) -> None:
        game = self._table.game
        needs_deck = game.seed is None and rules.ranks == game.rules.ranks
        deck = deck_of(game.start) if needs_deck else None
        dealt = Game(rules, game.seed, deck=deck, lock=self._table.lock)
        self._table.begin(dealt, say.OTHER_CARDS if game.seed is None and not deck else None)

    # Files

    @request(moves_cards=True, is_for_compact=False)
    def _open(self, content: str) -> None:
        try:
            saved = base64.b64decode(content.encode(), validate=True)
        except (binascii.Error, UnicodeError):
            raise _DroppedError from None
        self._table.begin(Game.from_saved(saved, lock=self._table.lock))

    @request(moves_cards=True, is_timeless=True, is_for_compact=False)
    def _paste(self, text: str) -> None:
        record, entries = sharing.decode(text)
        if isinstance(task := entries.get("puzzle"), str):
            self._advisor.coach.begin_shared(record.start, task)
        else:
            self._table.begin(Game.parse(text, lock=self._table.lock))

    @request(is_query=True, is_aside=True)
    def _share(self) -> None:
        table = self._table
        table.show(shared=(table.history.puzzle or table.game).to_text())

    @request(is_query=True)
    def _save(self) -> File:
        game = self._table.game
        return _file_name(game, "json"), savefile.encode(game.record(), play=game.play_id)

    @request(is_query=True)
    def _export(self) -> File:
        return _file_name(self._table.game, "html"), replay_page(self._table)

    # The player's folder

    @property
    def _autosaver(self) -> Autosaver:
        if self._own_autosaver is None:
            raise _DroppedError
        return self._own_autosaver

    @request(moves_cards=True, is_timeless=True)
    def _continue(self, name: str) -> None:
        self._autosaver.resume(name)

    @request(is_query=True, is_aside=True)
    def _library(self) -> Library:
        return self._autosaver.library()

    @request(is_timeless=True, is_aside=True)
    def _clear_statistics(self) -> Library:
        return self._autosaver.clear_statistics()

    @request()
    def _keep_game(self, name: str) -> None:
        self._autosaver.keep_game(name)

    @request()
    def _remove_game(self) -> None:
        self._autosaver.remove_game()

    # The solver

    @request()
    def _hint(self) -> None:
        self._advisor.hint()

    @request(gives_away=True)
    def _solve(self) -> None:
        self._advisor.solve()

    @request(gives_away=True)
    def _rewind(self) -> None:
        self._advisor.rewind()

    @request(moves_cards=True)
    def _furthest(self) -> None:
        self._advisor.play_furthest()

    @request(is_timeless=True, is_aside=True)
    def _cancel(self) -> None:
        self._advisor.cancel()

    # Puzzles

    @request(is_query=True, is_aside=True, is_for_compact=False)
    def _list_puzzles(self) -> None:
        self._advisor.coach.list_puzzles()

    @request(moves_cards=True, is_timeless=True, is_for_compact=False)
    def _puzzle(self, name: str | None = None) -> None:
        self._advisor.coach.begin_listed(name)

    @request(moves_cards=True, is_for_compact=False)
    def _puzzle_of_review(self) -> None:
        self._advisor.coach.begin_from_review()

    @request(moves_cards=True)
    def _next_puzzle(self) -> None:
        self._advisor.coach.begin_next()

    @request(moves_cards=True)
    def _show_solution(self) -> None:
        self._advisor.coach.show_solution()

    @request(moves_cards=True)
    def _play_out(self) -> None:
        self._advisor.coach.play_out()

    @request(is_query=True)
    def _save_answers(self) -> File:
        return "answers.json", self._advisor.coach.answers()

    @request(is_for_compact=False)
    def _deal_of_the_day(self, year: int, month: int, day: int) -> None:
        self._advisor.deal_of(date(year, month, day))

    # A review

    @request(is_for_compact=False, gives_away=True)
    def _review(self) -> None:
        self._advisor.reviewer.begin(self._advisor.engine)

    @request(is_timeless=True, is_aside=True, is_for_compact=False)
    def _cancel_review(self) -> None:
        self._advisor.reviewer.cancel()

    @request(is_for_compact=False, gives_away=True)
    def _rate_moves(self) -> None:
        self._advisor.rate_moves()

    @request(moves_cards=True, is_for_compact=False)
    def _try_again(self, step: int, kind: Kind) -> None:
        self._advisor.reviewer.try_again(step, kind)

    @request(moves_cards=True, is_for_compact=False)
    def _show_better(self, step: int, kind: Kind) -> None:
        self._advisor.reviewer.show_better(step, kind)

    @request(moves_cards=True, is_for_compact=False)
    def _show_furthest(self) -> None:
        self._advisor.reviewer.show_furthest()

    @request(moves_cards=True, is_for_compact=False)
    def _own_line(self, step: int | None = None) -> None:
        self._advisor.reviewer.end_side_line()
        if step is not None:
            self._table.goto(step, "jump")

    @request(is_for_compact=False)
    def _keep_line(self) -> None:
        is_side_line = self._table.history.is_on_side_line
        self._table.history.keep_line()
        if is_side_line and self._table.game.n_steps:
            self._table.note_player()


def _is_of_type(value: Any, annotation: Any) -> bool:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return any(_is_of_type(value, each) for each in parts)
    if origin is Literal:
        return value in parts
    if type(value) is not (origin or annotation):
        return False
    items = value.values() if origin is dict else value if origin is list else ()
    return all(_is_of_type(each, parts[-1]) for each in items)


def _file_name(game: Game, extension: str) -> str:
    words = re.findall(r"\w+", f"{game.rules.name[:80]} {'' if game.seed is None else game.seed}")
    return f"{'-'.join(words) or 'game'}.{extension}"


def _deal_number(typed: str) -> int:
    # People copy deal numbers with a sign in front and with their digits grouped.
    number = digits_as_int(re.sub(r"^\s*#|[\s_]", "", typed))
    if isinstance(number, str) or number > MAX_SEED:
        raise PlataninaError(say.BAD_DEAL_NUMBER(value=quoted(typed), high=MAX_SEED))
    return number
