"""The playable table."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, SupportsIndex

import anywidget
import traitlets

from ...autosave.folder import data_folder
from ...autosave.games import call_key
from ...autosave.help import note_game, note_help
from ...autosave.preferences import game_named
from ...autosave.puzzles import PuzzleLog, is_newcomer
from ...core import Game, Move, PlataninaError, Position, Rules
from ...core.files import FilePath, write_atomically
from ...core.rules import FIELDS
from ...core.validation import as_language, require_type, suggestion, whole_number
from ...solver.engines import engine_for
from ...solver.fair.hints import Hint, find_hint
from ...solver.limits import require_callable
from ...solver.players import Player, moves_of
from ...solver.result import Answer, Result, Solver, result_of
from ...study.puzzles.puzzle import Puzzle
from ...study.puzzles.sets import PuzzleSet
from ...study.review.results import Review
from ...study.review.running import REVIEW_SECONDS, review
from ...text import Message, chosen_language, mistakes, puzzles
from ...text import table as say
from ..base import ClosesLayout, LeavesPicture, bundle
from .advisor import Advisor
from .autosaver import Autosaver
from .export import replay_page
from .history import Exercise
from .messages import Notice, default_reason, hint_notice, unexpected
from .model import Table
from .options import OPTIONS, Options
from .protocol import Traits
from .requests import Requests
from .sync import Sync


def _synced() -> traitlets.Any:
    return traitlets.Any().tag(sync=True)


_OptionTraits: Any = type(
    "_OptionTraits",
    (traitlets.HasTraits,),
    {"__module__": __name__} | {name: traitlets.Any() for name in OPTIONS},
)


class Solitaire(_OptionTraits, LeavesPicture, ClosesLayout, anywidget.AnyWidget):  # type: ignore[misc]
    """A table to play on, by pointer, by keys or from cells.

    `rules` is a game's name or `Rules`, or else a `Game` or a `Position` to carry on with,
    or a `Puzzle` or several to solve.
    With no `seed`, one is picked and shown. A `compact` table cannot be dealt another game
    from its own controls. With `autosave`, a game that a person plays is kept, and offered when
    the same call is made again, and the options last chosen on a table are this one's defaults.
    Other keywords set traits, such as `speed=4` or `auto_play=True`.
    """

    _esm = bundle("table.js")
    _css = bundle("table.css")
    _engine_for = staticmethod(engine_for)
    _always_notes_help = False  # Whether help is recorded even with `autosave=False`.
    _fills_window = False

    # These mirror the game, and are never read back: a front end can overwrite any synced trait.
    position = traitlets.Instance(Position, read_only=True, allow_none=True)
    status = traitlets.Unicode(read_only=True).tag(sync=True)
    n_steps = traitlets.Int(read_only=True).tag(sync=True)

    # Setting this or an option is a request, which the validators below check.
    step = _synced()

    _wording = _synced()
    _setup = _synced()
    _line = _synced()
    _state = _synced()
    _request = _synced()

    def __init__(
        self,
        rules: str | Rules | Game | Position | Puzzle | Sequence[Puzzle] = "platanina",
        seed: SupportsIndex | None = None,
        *,
        lang: str | None = None,
        compact: bool = False,
        autosave: bool = True,
        **traits: Any,
    ) -> None:
        require_type(compact, "compact", bool)
        require_type(autosave, "autosave", bool)
        options = Options(as_language(lang), pile_labels=not self._fills_window)
        given = traits.keys() & OPTIONS
        for name in given:
            options = options.changed(name, traits.pop(name))
        if lang or chosen_language():
            given.add("lang")
        if unknown := traits.keys() - self.class_trait_names():
            raise PlataninaError(_unknown_argument(min(unknown)))
        folder = data_folder()
        log = PuzzleLog(folder if autosave else None)
        given_puzzles = _as_puzzles(rules)
        if puzzle := _first_open(given_puzzles, log):
            rules = puzzle.position
        game = _as_game(rules, seed)
        is_random = seed is None and not isinstance(rules, Game | Position)
        call = call_key(game.rules if is_random else game.start)
        on_help = partial(note_help, folder, writes=autosave or self._always_notes_help)
        self._table = Table(
            game, options, compact=compact, fills_window=self._fills_window, on_help=on_help
        )
        self._advisor = Advisor(self._table, self._engine_for, log)
        if puzzle:
            self._advisor.coach.given = given_puzzles
            self._table.history.exercise = Exercise(puzzle, given_puzzles)
        self._autosaver = (
            Autosaver(self._table, folder, call, given) if folder and autosave else None
        )
        self._requests = Requests(self._table, self._advisor, self._autosaver)
        self._sync = Sync(self._table, self._advisor, self._autosaver)
        if self._autosaver:
            self._autosaver.apply_preferences()
            self._open(self._autosaver)
        is_dealt = isinstance(rules, str | Rules) and not compact
        self._table.offers_lessons = bool(is_dealt and autosave and folder and is_newcomer(folder))
        with self._table.transaction():
            self._follow_game()
            # Before the channel opens, so that a view never finds the traits empty.
            self._publish()
            super().__init__(**traits)
            self._table.on_commit(before=self._follow_game, after=self._publish)
        self.on_msg(self._receive)

    @property
    def game(self) -> Game:
        """The game on the table. Its verbs and the widget's are the same."""
        return self._table.game

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def seed(self) -> int | None:
        return self.game.seed

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.game.moves

    @property
    def puzzle(self) -> Puzzle | None:
        """The puzzle on the table, if there is one."""
        return self._table.history.puzzle

    def play(self, *moves: str | Iterable[str]) -> None:
        """Play all of the moves or, if one is illegal, none."""
        self.game.play(*moves)

    def undo(self) -> None:
        self.game.undo()

    def redo(self) -> None:
        self.game.redo()

    def goto(self, step: SupportsIndex) -> None:
        self.game.goto(step)

    def restart(self) -> None:
        """Return to the start of the deal. `take_back` brings the moves back."""
        self._table.restart()

    def new_deal(self, rules: str | Rules | None = None, seed: SupportsIndex | None = None) -> None:
        """Deal another game, under the same rules unless others are given."""
        rules = self.game.rules if rules is None else game_named(rules)
        self._table.begin(Game(rules, seed, lock=self._table.lock))

    def take_back(self) -> None:
        """Return to the game as it was before the last new deal, restart or load."""
        self._table.take_back()

    def save(self, path: FilePath) -> None:
        self.game.save(path)

    def load(self, path: FilePath) -> None:
        """Put a saved game on this table."""
        self._table.begin(Game.load(path, lock=self._table.lock))

    def save_answers(self, path: FilePath) -> None:
        """Write the file to hand in, with the moves that solved this table's puzzles."""
        write_atomically(path, self._advisor.coach.answers())

    def to_html(self, path: FilePath) -> None:
        """Write one web page that replays the line, offline and with no kernel."""
        write_atomically(path, replay_page(self._table))

    def animate(self, source: Solver | Player | Answer, *, fair: bool = False) -> Result:
        """Play a list of moves, a `Result`, or what a solver makes of the current position.

        The game is at the line's end when this returns, and the table plays its way there.
        A line with an illegal move is refused whole; one with no moves changes nothing.
        With `fair=True` the source is a player: a function from a `View` to a move.
        """
        require_type(fair, "fair", bool)
        if fair:
            require_callable(source, "source")
        position = self.game.position
        result = result_of(partial(moves_of, source) if fair else source, position)  # type: ignore[arg-type]
        with self._table.transaction():
            if self.game.position == position:
                self._table.play_result(result)
                if result.moves and (callable(source) or isinstance(source, Result)):
                    self._advisor.coach.give_away()
                    self._table.note_help()
            else:
                self._table.say(Notice(say.MOVED_ON))
                return result.with_reason(say.MOVED_ON, "moved_on")
        if not result.moves and result.reason is None:
            return result.with_reason(default_reason(position, result), result.reason_code)
        return result

    def hint(self, *, peek: bool = False) -> Hint | None:
        """Suggest a move, and point it out on the table."""
        require_type(peek, "peek", bool)
        position, engine = self.game.position, self._advisor.engine
        found, loss = engine.run(find_hint(engine, position, peek, self.lang))
        with self._table.transaction():
            if self.game.position == position:
                self._table.say(hint_notice(position, found, loss))
                if self.puzzle:
                    self._advisor.coach.log.note_miss(self.puzzle)
                if peek:
                    self._table.note_help()
        return found

    def review(self, *, time_limit: float | None = REVIEW_SECONDS, progress: bool = True) -> Review:
        """Review the line up to the cursor, as `pw.review` does, and put that on the table too."""
        self._advisor.coach.require_over()
        game, revision = self.game, self._table.revision
        found = review(game, time_limit=time_limit, progress=progress)
        with self._table.transaction():
            if self._table.revision == revision and not self.puzzle:
                self._advisor.reviewer.show(found)
        return found

    def close(self) -> None:
        """Remove the table and stop its searches. `game` lives on."""
        if hasattr(self, "_advisor"):
            self._table.close()
            self._advisor.stop()
            if self._autosaver:
                self._autosaver.close()
        super().close()

    def set_state(self, sync_data: Any) -> None:
        """Take from the front end only what it may ask for: a request, or a step."""
        if not isinstance(sync_data, dict):
            return
        request, step = sync_data.get("_request"), sync_data.get("step")
        with self._table.lock:
            if "_request" in sync_data:
                self._serve(request, is_resent=False)
            elif type(step) is int and 0 <= step <= self.game.n_steps:
                super().set_state({"step": step})
            refused = [
                name
                for name in self.keys
                if name != "_request"
                and name in sync_data
                and sync_data[name] != getattr(self, name)
            ]
            if refused:
                self.send_state(refused)

    def _open(self, autosaver: Autosaver) -> None:
        if not self.puzzle:
            autosaver.offer_last_game()

    def _receive(self, _: object, message: object, buffers: object) -> None:
        """A request that comes as a message, from a browser that may have missed something."""
        if isinstance(message, dict):
            with self._table.lock:
                if not self._sync.is_held(message.get("held")):
                    self.send_state([*Traits.__annotations__, "n_steps", "step", "status"])
                self._serve(message.get("request"), is_resent=True)

    def _serve(self, request: Any, *, is_resent: bool) -> None:
        if not isinstance(request, dict) or not isinstance(request.get("id"), str):
            return
        # Some hosts deliver a changed trait twice.
        if self._requests.has_seen(request["id"]) and not is_resent:
            return
        # A request shows that a page has the table on screen, so a hint may soon be wanted.
        self._advisor.engine.start_ahead()
        try:
            with self._table.transaction():
                self._sync.answer(self._requests.answer(request["id"], request))
        except Exception as error:  # Raised by an observer that the user added.
            self._table.say(unexpected(error))

    def _follow_game(self) -> None:
        note_game(self.game)
        self._advisor.follow_game()
        if self._autosaver:
            self._autosaver.follow_game()

    def _publish(self) -> None:
        game = self.game
        traits: dict[str, object] = {**self._sync.traits()}
        line = [("step", game.step), ("n_steps", game.n_steps)]
        # A linked slider clamps its value to its maximum, so they must never cross.
        traits.update(line[::-1] if game.n_steps > self.n_steps else line)
        traits.update(vars(self._table.options), position=game.position, status=game.status)
        with self.hold_sync(), self.hold_trait_notifications():
            for name, value in traits.items():
                self.set_trait(name, value)

    @traitlets.validate("step")
    def _check_step(self, proposal: Any) -> int:
        return whole_number(proposal.value, "step", 0, self.game.n_steps)

    @traitlets.validate(*OPTIONS)
    def _check_option(self, proposal: Any) -> Any:
        name = proposal.trait.name
        return getattr(self._table.options.changed(name, proposal.value), name)

    @traitlets.observe("step")
    def _follow_step(self, _: Any) -> None:
        with self._table.lock:
            self.game.goto(self.step)

    @traitlets.observe(*OPTIONS)
    def _follow_option(self, change: Any) -> None:
        value = getattr(self, change.name)
        if value != getattr(self._table.options, change.name):
            self._table.set_option(change.name, value)

    def __repr__(self) -> str:
        return repr(self.game).replace("<Game", "<Solitaire", 1)

    def _picture_heading(self) -> str:
        return self.puzzle.text(self.lang) if self.puzzle else ""

    def _picture(self) -> tuple[str, str, str]:
        position = self.game.position
        svg = position.to_svg(self.lang, spread=bool(self.puzzle), peek=bool(self.puzzle))
        return svg, f"{self!r}\n{position.view()}", self.lang


class EmbeddedTable(Solitaire):
    """A table inside another of our widgets, which chooses its games."""

    _always_notes_help = True

    @property
    def model(self) -> Table:
        return self._table


def _unknown_argument(name: str) -> Message:
    way = (
        say.USE_VARIANT(name=name)
        if name in FIELDS
        else suggestion(name, ("seed", "autosave", *OPTIONS))
    )
    return say.UNKNOWN_ARGUMENT(name=name, suggestion=way)


def _as_puzzles(source: object) -> Sequence[Puzzle]:
    if isinstance(source, PuzzleSet) and not source:
        raise PlataninaError(puzzles.EMPTY_SET)
    items: Any = source if isinstance(source, PuzzleSet | list | tuple) else [source]
    return PuzzleSet(items) if any(isinstance(each, Puzzle) for each in items) else ()


def _first_open(given: Sequence[Puzzle], log: PuzzleLog) -> Puzzle | None:
    """The first that the player has not solved, or else the very first."""
    if given:
        log.read()
    return min(given, key=lambda each: log.standing(each) != "new", default=None)


def _as_game(source: Any, seed: SupportsIndex | None) -> Game:
    if not isinstance(source, Game | Position):
        return Game(game_named(source), seed)
    if seed is not None:
        raise PlataninaError(mistakes.SEED_AND_GAME)
    return source if isinstance(source, Game) else Game.from_position(source)
