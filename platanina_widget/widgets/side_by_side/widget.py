"""One deck on several tables."""

from __future__ import annotations

import sys
import threading
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, SupportsIndex

import ipywidgets
import traitlets

from ...autosave.preferences import game_named
from ...core import Game, Move, PlataninaError, Position, Rules, deal
from ...core.cards import Cards
from ...core.deck import as_seed
from ...core.files import FilePath, write_atomically
from ...core.moves import read_moves
from ...core.position import require_position
from ...core.rules import differing_fields
from ...core.tables import read_deck
from ...core.validation import quoted, suggestion
from ...scene.svg import pictures
from ...study.arguments import Games, read_games
from ...study.compare.divergence import Divergence, LayOut
from ...study.compare.examples import example_of, under_rules
from ...study.compare.lockstep import Lockstep
from ...text import Localized, Series, mistakes, words
from ...text import side_by_side as say
from ...text.fields import WORDS
from ..base import ClosesLayout, LeavesPicture
from ..table.export import tables_page
from ..table.model import Tile
from ..table.options import OPTIONS
from .panel import Button, Content, Panel, can_be_tried, captions, titles
from .tile import TileTable

FEWEST_TABLES, MOST_TABLES = 2, 4

_SHARED_OPTIONS = [name for name, option in OPTIONS.items() if option.is_shared]


class _TableBox(ClosesLayout, ipywidgets.Box):  # type: ignore[misc]
    pass


class SideBySide(LeavesPicture, ClosesLayout, ipywidgets.VBox):  # type: ignore[misc]
    """Two to four games on one deck. A move on one table is tried, by its notation, on the others.

    Where it is first refused, or moves other cards, `divergence` says which rule did it, and from
    there each table is played by itself.
    """

    divergence = traitlets.Instance(Divergence, read_only=True, allow_none=True)

    def __init__(
        self,
        *rules: Games,
        seed: SupportsIndex | None = None,
        deck: Cards | None = None,
        position: Position | None = None,
        lang: str | None = None,
    ) -> None:
        self._rules = _on_one_deck(read_games(*rules, find=game_named))
        self._lock = threading.RLock()
        if sum(each is not None for each in (seed, deck, position)) > 1:
            raise PlataninaError(mistakes.ONE_SOURCE_OF_CARDS)
        self._seed: int | None = None
        if position is not None:
            require_position(position)
            self._dealt = self._laid_out(partial(under_rules, position))
        elif deck is not None:
            self._dealt = self._laid_out(partial(deal, deck=read_deck(self._rules[0], deck)))
        else:
            self._seed = as_seed(seed)
            self._dealt = self._deal()
        self._shown = self._dealt
        self._replaced: tuple[int | None, Lockstep] | None = None
        self._topic: str | None = None
        self._example_moves: tuple[Move, ...] = ()
        self._last_parting: tuple[tuple[Move, ...], Divergence] | None = None
        self.tables = tuple(
            TileTable(game, lang=lang, compact=True, autosave=False) for game in self._dealt.games
        )
        actions = {
            "new_deal": self.new_deal,
            "go_back": self._go_back,
            "rejoin": self.rejoin,
            "play_move": self._play_parting_move,
        }
        self._panel = Panel(actions | {each: partial(self.example, each) for each in self.fields})
        super().__init__([self._panel, _TableBox(self.tables).add_class("pw-tiles")])
        self._panel.set_trait("_still", self._still)
        self.add_class("pw-side-by-side")
        for table in self.tables:
            table.observe(lambda _: self._refresh(), ["position", "n_steps"])
            table.observe(self._share_option, _SHARED_OPTIONS)
        self.resume()

    @property
    def seed(self) -> int | None:
        """`None` for a deck or a position of your own."""
        return self._seed

    @property
    def lang(self) -> str:
        """The language of every table. Setting it on one sets it on all."""
        return str(self.tables[0].lang)

    @lang.setter
    def lang(self, lang: str) -> None:
        self.tables[0].lang = lang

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
            lay_out, moves = example_of(field, self._rules, self._seed or 0)
            self._show(self._laid_out(lay_out), field, moves)
            self._shown.play(moves)
            return self._shown.divergence

    def resume(self) -> None:
        """Put the deal back on the tables, as it was left."""
        self._show(self._dealt)

    def new_deal(self, seed: SupportsIndex | None = None) -> None:
        """Deal another deck to every table."""
        with self._lock:
            number = as_seed(seed)
            if self._has_moves() or self._seed is None:
                self._replaced = (self._seed, self._dealt)
            self._seed = number
            self._dealt = self._deal()
            self.resume()

    def to_html(self, path: FilePath) -> None:
        """Write one web page that replays every table's line, offline and with no kernel."""
        with self._lock:
            parting = self.divergence.headline(self.lang) if self.divergence else ""
            page = tables_page([table.model for table in self.tables], parting)
        write_atomically(path, page)

    def close(self) -> None:
        """Remove the widget with its tables."""
        if hasattr(self, "tables"):
            self._shown.unlink()
            for part in (*self.tables, *self.children):
                part.close()
        super().close()

    def _deal(self) -> Lockstep:
        games = [Game(rules, self._seed, lock=self._lock) for rules in self._rules]
        return self._linked(games, partial(deal, seed=self._seed))

    def _laid_out(self, lay_out: LayOut) -> Lockstep:
        games = [Game.from_position(lay_out(rules), lock=self._lock) for rules in self._rules]
        return self._linked(games, lay_out)

    def _linked(self, games: Sequence[Game], lay_out: LayOut) -> Lockstep:
        lockstep = Lockstep(games, lay_out)
        lockstep.on_change = self._moved
        return lockstep

    def _show(
        self, lockstep: Lockstep, topic: str | None = None, moves: tuple[Move, ...] = ()
    ) -> None:
        with self._lock:
            self._shown.unlink()
            self._shown, self._topic, self._last_parting = lockstep, topic, None
            self._example_moves = moves
            for table, game in zip(self.tables, lockstep.games, strict=True):
                table.show_game(game)
            lockstep.link()
            self._moved()

    def _moved(self) -> None:
        """Light up the cards of the parting move, on the tables that stand next to it."""
        self._refresh()
        if self._last_parting and self._is_linked():
            line, move = self._last_parting[0], self._last_parting[1].move
            for table in self.tables:
                if table.game.moves[: table.game.step] in (line, (*line, move)):
                    table.point_at(move)

    def _is_linked(self) -> bool:
        return tuple(table.game for table in self.tables) == self._shown.games

    def _has_moves(self) -> bool:
        return any(game.n_steps for game in self._dealt.games)

    def _way_back(self) -> tuple[int | None, Lockstep] | None:
        """The deal that "Back" returns to, from an example or from an untouched new deal."""
        if self._shown is not self._dealt or not self._is_linked():
            return self._seed, self._dealt
        return None if self._has_moves() else self._replaced

    def _go_back(self) -> None:
        with self._lock:
            if back := self._way_back():
                self._seed, self._dealt = back
                self.resume()

    def _share_option(self, change: Any) -> None:
        with self._lock:
            for table in self.tables:
                setattr(table, change.name, getattr(change.owner, change.name))
            self._refresh()

    def _try_elsewhere(self, move: Move) -> bool:
        return self._is_linked() and self._shown.try_move(move)

    def _play_parting_move(self) -> None:
        with self._lock:
            if ahead := self._parting_ahead():
                self.play(ahead.move)

    def _parting_ahead(self) -> Divergence | None:
        """Where the tables last parted, if they stand just before it again."""
        line, parting = self._last_parting or (None, None)
        is_together = self._is_linked() and not self._shown.divergence
        return parting if is_together and self._shown.shared == line else None

    def _refresh(self) -> None:
        with self._lock:
            is_linked = self._is_linked()
            parting = self._shown.divergence if is_linked else None
            if parting:
                self._last_parting = (self._shown.shared, parting)
            topic = [self._topic] if self._topic and self._is_at_example(parting) else []
            fields = list(dict.fromkeys([*topic, *(parting.fields if parting else ())]))
            games = [table.rules for table in self.tables]
            labels = titles(games, self.lang), captions(self._rules, fields, parting, self.lang)
            for table, title, caption in zip(self.tables, *labels, strict=True):
                tile = Tile(
                    table.model_id,
                    title,
                    caption,
                    [other.model for other in self.tables if other is not table],
                    self._try_elsewhere,
                    self._shown.stop_before_parting,
                    shows_cave=self._topic == "layout",
                    shares_controls=is_linked and not parting,
                )
                table.stand_as(tile)
            self._panel.content = self._content(parting)
            self.set_trait("divergence", parting)

    def _content(self, parting: Divergence | None) -> Content:
        lang, back = self.lang, self._way_back()
        dealing: list[Button] = [("new_deal", say.NEW_DEAL.text(lang))]
        if back:
            way = say.BACK_TO_CARDS if back[0] is None else say.BACK_TO_DEAL(seed=back[0])
            dealing.append(("go_back", way.text(lang)))
        crossing = ("rejoin", say.BEFORE_PARTING.text(lang)) if parting else None
        if self._parting_ahead():
            crossing = ("play_move", say.PLAY_MOVE.text(lang))
        return {
            "lang": lang,
            "leader": self.tables[0].model_id,
            "leaderRules": say.FOR_GAME(game=self._rules[0]).text(lang),
            "heading": say.EXAMPLES.text(lang) if self.fields else "",
            "examples": [(field, WORDS[field].topic.text(lang)) for field in self.fields],
            "dealing": dealing,
            "banner": Series(self._status(parting), separator=" ").text(lang),
            "hasParted": parting is not None,
            "crossing": crossing,
        }

    def _is_at_example(self, parting: Divergence | None) -> bool:
        """Whether the tables are together, or were parted by the example's own moves."""
        return parting is None or (*self._shown.shared, parting.move) == self._example_moves

    def _status(self, parting: Divergence | None) -> Sequence[Localized | str]:
        if not self._is_linked():
            return [say.UNLINKED]
        topic = [say.EXAMPLE(topic=WORDS[self._topic].topic)] if self._topic else []
        if parting:
            is_overruled = self._is_at_example(parting) and self._topic not in parting.fields
            headline = parting.headline(self.lang)
            return [*topic, say.DEPENDS, headline] if is_overruled else [headline, say.SEPARATE]
        if ahead := self._parting_ahead():
            games = [game for game in self._rules if can_be_tried(ahead.move, game)]
            invitation = say.TRY_MOVE if len(games) == len(self._rules) else say.TRY_MOVE_ON
            return [*topic, invitation(move=ahead.move_in_words, games=Series(games, words.OR))]
        if self._shown.shared:
            return [*topic, say.STILL_TOGETHER]
        if topic:
            return [*topic, say.JUST_LOOK]
        return [say.SAME_CARDS if self._seed is None else say.TOGETHER(seed=self._seed)]

    def _picture(self) -> tuple[str, str, str]:
        parting = self.divergence.headline(self.lang) if self.divergence else ""
        positions = [table.game.position for table in self.tables]
        story = [self.divergence.text(self.lang)] if self.divergence else []
        text = "\n\n".join([repr(self), *story, *(str(each.view()) for each in positions)])
        return pictures(positions, parting, self.lang), text, self.lang

    def _display_(self) -> object:
        """What marimo shows, since it has none of ipywidgets' boxes."""
        marimo = sys.modules["marimo"]
        return marimo.vstack([self._panel, marimo.hstack(self.tables, widths="equal", gap=0.3)])

    def __repr__(self) -> str:
        games = ", ".join(rules.name for rules in self._rules)
        return f"<SideBySide {games}{'' if self._seed is None else f' #{self._seed}'}>"


def _on_one_deck(games: tuple[Rules, ...]) -> tuple[Rules, ...]:
    if not FEWEST_TABLES <= len(games) <= MOST_TABLES:
        raise PlataninaError(say.TABLE_COUNT(low=FEWEST_TABLES, high=MOST_TABLES, count=len(games)))
    first = games[0]
    for other in games:
        if other.ranks != first.ranks:
            raise PlataninaError(
                say.OTHER_DECKS(
                    one=first,
                    other=other,
                    size=first.deck_size,
                    other_size=other.deck_size,
                )
            )
    return games
