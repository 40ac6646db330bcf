"""One deck on several tables."""

from __future__ import annotations

import sys
import threading
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, SupportsIndex

import ipywidgets
import traitlets

from ...core import Game, Move, PlataninaError, Rules, deal
from ...core.deck import as_seed
from ...core.moves import read_moves
from ...core.rules import differing_fields
from ...core.validation import as_language, quoted, suggestion
from ...scene.svg import pictures
from ...study.arguments import Games, read_games
from ...study.compare.divergence import Divergence, LayOut
from ...study.compare.examples import example_of
from ...study.compare.lockstep import Lockstep
from ...text import Localized
from ...text import side_by_side as say
from ...text.fields import WORDS
from ..base import ClosesLayout
from ..table.widget import EmbeddedTable
from .mirror import Mirror
from .panels import banner, button, caption, grid, label, row

FEWEST_TABLES, MOST_TABLES = 2, 4


class SideBySide(ClosesLayout, ipywidgets.VBox):  # type: ignore[misc]
    """Two to four games on one deck. A move on one table is tried, by its notation, on the others.

    Where it is first refused, or moves other cards, `divergence` says which rule did it, and from
    there each table is played by itself.
    """

    divergence = traitlets.Instance(Divergence, read_only=True, allow_none=True)

    def __init__(
        self, *rules: Games, seed: SupportsIndex | None = None, lang: str | None = None
    ) -> None:
        self._rules = _on_one_deck(read_games(*rules))
        self._lang = as_language(lang)
        self._lock = threading.RLock()
        self._seed = as_seed(seed)
        self._dealt = self._shown = self._deal()
        self._replaced: tuple[int, Lockstep] | None = None
        self._topic: str | None = None
        self._parting_move: tuple[tuple[Move, ...], Move] | None = None
        self.tables = tuple(
            EmbeddedTable(game, lang=lang, compact=True, autosave=False)
            for game in self._dealt.games
        )
        self._banner = ipywidgets.HTML(layout={"flex": "1 1 320px"})
        self._captions = [ipywidgets.HTML() for _ in self.tables]
        self._step_button = button(self._cross_parting)
        self._back_button = button(self._go_back)
        super().__init__(
            [
                self._controls(),
                row([self._banner, self._step_button]),
                grid(self._captions),
                grid(self.tables),
            ]
        )
        for table in self.tables:
            table.observe(lambda _: self._refresh(), ["position", "n_steps"])
        self.resume()

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def fields(self) -> tuple[str, ...]:
        """The fields of `Rules` in which the games differ: each has an `example`."""
        return differing_fields(self._rules)

    def play(self, *moves: str | Iterable[str]) -> None:
        """Try the moves on every table. A table stops at the first that it refuses.

        If no table can play them all, none is played.
        """
        line = [move for each in moves for move in read_moves(each)]
        with self._lock:
            if not self._is_linked():
                raise PlataninaError(say.UNLINKED)
            self._shown.play(line)

    def rejoin(self) -> None:
        """Take every table back to the last position before they parted."""
        self._shown.rejoin()

    def example(self, field: str) -> Divergence | None:
        """Jump to a few moves that show one rule at work. `resume` returns to the deal.

        Where only the look differs, there are no moves and no divergence.
        """
        if not isinstance(field, str) or field not in self.fields:
            hint = suggestion(field, self.fields) if self.fields else say.NO_DIFFERENCES
            raise PlataninaError(say.NO_DIFFERENCE(value=quoted(field), suggestion=hint))
        with self._lock:
            lay_out, moves = example_of(field, self._rules, self._seed)
            games = [Game.from_position(lay_out(rules), lock=self._lock) for rules in self._rules]
            self._show(self._linked(games, lay_out), field)
            self._shown.play(moves)
            return self._shown.divergence

    def resume(self) -> None:
        """Put the deal back on the tables, as it was left."""
        self._show(self._dealt, None)

    def new_deal(self, seed: SupportsIndex | None = None) -> None:
        """Deal another deck to every table."""
        with self._lock:
            number = as_seed(seed)
            if self._has_moves():
                self._replaced = (self._seed, self._dealt)
            self._seed = number
            self._dealt = self._deal()
            self.resume()

    def close(self) -> None:
        """Remove the widget with its tables."""
        if hasattr(self, "tables"):
            self._shown.unlink()
            for child in self.children:
                _close_tree(child)
        super().close()

    def _deal(self) -> Lockstep:
        games = [Game(rules, self._seed, lock=self._lock) for rules in self._rules]
        return self._linked(games, partial(deal, seed=self._seed))

    def _linked(self, games: Sequence[Game], lay_out: LayOut) -> Lockstep:
        lockstep = Lockstep(games, lay_out)
        lockstep.on_change = self._moved
        return lockstep

    def _show(self, lockstep: Lockstep, topic: str | None) -> None:
        with self._lock:
            self._shown.unlink()
            self._shown, self._topic, self._parting_move = lockstep, topic, None
            for table, game in zip(self.tables, lockstep.games, strict=True):
                if table.game is not game:
                    # The way back is not one table's to offer.
                    table.show_game(game, offers_take_back=False)
            lockstep.link()
            self._moved()

    def _moved(self) -> None:
        """Light up the cards of the parting move, on the tables that stand next to it."""
        self._refresh()
        if self._parting_move and self._is_linked():
            line, move = self._parting_move
            for table in self.tables:
                if table.game.moves[: table.game.step] in (line, (*line, move)):
                    table.point_at(move)

    def _is_linked(self) -> bool:
        return tuple(table.game for table in self.tables) == self._shown.games

    def _has_moves(self) -> bool:
        return any(game.n_steps for game in self._dealt.games)

    def _way_back(self) -> tuple[int, Lockstep] | None:
        """The deal to return to: from an example, or from a new deal that is still untouched."""
        if self._shown is not self._dealt or not self._is_linked():
            return self._seed, self._dealt
        return None if self._has_moves() else self._replaced

    def _go_back(self) -> None:
        with self._lock:
            if back := self._way_back():
                self._seed, self._dealt = back
                self.resume()

    def _cross_parting(self) -> None:
        with self._lock:
            if self._shown.divergence:
                self.rejoin()
            elif move := self._move_to_try():
                self.play(move)

    def _move_to_try(self) -> Move | None:
        """The move that parted the tables, if they stand just before it again."""
        line, move = self._parting_move or (None, None)
        return move if self._shown.shared == line else None

    def _refresh(self) -> None:
        with self._lock:
            is_linked = self._is_linked()
            parting = self._shown.divergence if is_linked else None
            if parting:
                self._parting_move = (self._shown.shared, parting.move)
            move = self._move_to_try() if is_linked else None
            status = self._status(parting, move) if is_linked else [say.UNLINKED]
            self._banner.value = banner(status, bool(parting), self._lang)
            fields = parting.fields if parting else [self._topic] if self._topic else []
            for index, rules in enumerate(self._rules):
                self._captions[index].value = caption(rules, fields, parting, index, self._lang)
            step = say.BEFORE_PARTING if parting else say.PLAY_AGAIN(move=move) if move else None
            label(self._step_button, step, self._lang)
            back = self._way_back()
            label(self._back_button, say.BACK_TO_DEAL(seed=back[0]) if back else None, self._lang)
            self.set_trait("divergence", parting)

    def _status(self, parting: Divergence | None, move: Move | None) -> Sequence[Localized | str]:
        if parting:
            return [parting.headline(self._lang), say.SEPARATE]
        topic = [say.EXAMPLE(topic=WORDS[self._topic].topic)] if self._topic else []
        if move:
            return [*topic, say.TRY_MOVE(move=move)]
        if count := len(self._shown.shared):
            return [*topic, say.STILL_TOGETHER(count=count)]
        return [*topic, say.JUST_LOOK] if topic else [say.TOGETHER(seed=self._seed)]

    def _controls(self) -> Any:
        examples = [
            label(button(partial(self.example, field)), WORDS[field].topic, self._lang)
            for field in self.fields
        ]
        heading = [ipywidgets.Label(say.EXAMPLES.text(self._lang))] if examples else []
        new_deal = label(button(self.new_deal), say.NEW_DEAL, self._lang)
        new_deal.layout.margin = "2px 2px 2px auto"
        return row([*heading, *examples, new_deal, self._back_button])

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """Carries a picture too, for viewers with no kernel."""
        # ipywidgets 7 shows a widget in another way, and has no such method.
        own: dict[str, Any] = getattr(super(), "_repr_mimebundle_", lambda **_: {})(**kwargs)
        parting = self.divergence.headline(self._lang) if self.divergence else ""
        positions = [table.game.position for table in self.tables]
        return {**own, "image/svg+xml": pictures(positions, parting, self._lang)}

    def _display_(self) -> object:
        """What marimo shows. It closes the mirror when the cell is run again."""
        marimo = sys.modules["marimo"]
        pairs = (self.tables[first : first + 2] for first in range(0, len(self.tables), 2))
        rows = (marimo.hstack(pair, widths="equal") for pair in pairs)
        return marimo.vstack([Mirror(self.children[:-1]), *rows])

    def __repr__(self) -> str:
        games = ", ".join(rules.name for rules in self._rules)
        return f"<SideBySide {games} #{self._seed}>"


def _on_one_deck(games: tuple[Rules, ...]) -> tuple[Rules, ...]:
    if not FEWEST_TABLES <= len(games) <= MOST_TABLES:
        raise PlataninaError(say.TABLE_COUNT(low=FEWEST_TABLES, high=MOST_TABLES, count=len(games)))
    first = games[0]
    for other in games:
        if other.ranks != first.ranks:
            raise PlataninaError(
                say.OTHER_DECKS(
                    one=first.title,
                    other=other.title,
                    size=first.deck_size,
                    other_size=other.deck_size,
                )
            )
    return games


def _close_tree(widget: Any) -> None:
    for child in getattr(widget, "children", ()):
        _close_tree(child)
    widget.close()
    if not isinstance(widget, ClosesLayout):
        for part in filter(None, (widget.layout, getattr(widget, "style", None))):
            part.close()
