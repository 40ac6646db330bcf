"""Where one line of moves stops meaning the same in several games, and which rule is the cause."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from ...core import Card, IllegalMoveError, Move, PlataninaError, Position, Rules, variant
from ...core.narration import move_in_words
from ...core.referee import transfers_of
from ...core.rules import differing_fields
from ...core.stacks import carried_out, place_of
from ...core.validation import as_language
from ...text import Localized, Series, in_both_languages, localize, words
from ...text import side_by_side as say
from ...text.fields import WORDS

LayOut = Callable[[Rules], Position]
"""The start of one and the same deck under any rules."""

_MOST_FIELDS_BLAMED = 4


class Carried(NamedTuple):
    """A card that a move takes from one place to another, named as in a move."""

    card: Card
    source: str
    target: str


class Effect(NamedTuple):
    """What a move does: the cards that it carries or, if it is refused, the rule's code."""

    carried: tuple[Carried, ...]
    refusal: str | None = None


@dataclass(frozen=True, repr=False)
class Divergence:
    """After `step` moves in common, `move` is refused on some tables, or moves other cards.

    `fields` names the fields of `Rules` that cause it, and `refused` has a flag for each table.
    """

    step: int
    move: Move
    fields: tuple[str, ...]
    refused: tuple[bool, ...]
    _accounts: tuple[tuple[Rules | str, Localized], ...]
    _in_words: Localized | None = None  # Pickles of 0.1.0 lack it.

    @property
    def move_in_words(self) -> Localized | str:
        return self._in_words or self.move

    def headline(self, lang: str | None = None) -> str:
        topics = Series([WORDS[field].topic for field in self.fields], words.AND)
        parting = say.PARTED(number=self.step + 1, move=self.move_in_words)
        cause = say.CAUSE(count=len(self.fields), topics=topics)
        return Series([parting, cause], separator=" ").text(as_language(lang))

    def accounts(self, lang: str | None = None) -> list[str]:
        """What the move did on each table."""
        return [account.text(as_language(lang)) for _, account in self._accounts]

    def text(self, lang: str | None = None) -> str:
        lang = as_language(lang)
        lines = (
            f"{localize(game, lang)}: {account.text(lang)}" for game, account in self._accounts
        )
        return "\n".join([self.headline(lang), *lines])

    def __repr__(self) -> str:
        return self.text()


def find_divergence(
    positions: Sequence[Position], shared: Sequence[Move], moves: Sequence[Move], lay_out: LayOut
) -> Divergence | None:
    """The first of `moves` to differ among the positions, to which the `shared` moves have led."""
    for count, move in enumerate(moves):
        effects = [effect_of(position, move) for position in positions]
        if len({effect.carried for effect in effects}) > 1:
            line = (*shared, *moves[:count], move)
            games = [position.rules for position in positions]
            return Divergence(
                len(line) - 1,
                move,
                _causes(games, effects, line, lay_out),
                tuple(effect.refusal is not None for effect in effects),
                tuple((each.rules, _account(each, move)) for each in positions),
                _told(move, positions),
            )
        positions = [position.after(move) for position in positions]
    return None


def effect_of(position: Position, move: Move) -> Effect:
    try:
        transfers = transfers_of(position, move)
    except IllegalMoveError as error:
        return Effect((), error.code)
    stacks, carried = position.stacks, []
    for transfer in transfers:
        source, target = (place_of(position.rules, stack) for stack in transfer)
        carried.append(Carried(stacks[transfer.source][-1], source, target))
        stacks = carried_out(stacks, [transfer])
    return Effect(tuple(carried))


def _causes(
    games: Sequence[Rules], effects: Sequence[Effect], line: Sequence[Move], lay_out: LayOut
) -> tuple[str, ...]:
    """The fields that set any table apart from the first that took the move."""
    first = next(index for index, effect in enumerate(effects) if not effect.refusal)
    blamed = {
        field
        for game, effect in zip(games, effects, strict=True)
        if effect != effects[first]
        for field in _fewest_changes(games[first], game, effect, line, lay_out)
    }
    return tuple(field for field in differing_fields(games) if field in blamed)


def _fewest_changes(
    game: Rules, other: Rules, effect: Effect, line: Sequence[Move], lay_out: LayOut
) -> Sequence[str]:
    """The fewest fields that `game` must take from `other` for the line to have that `effect`."""

    def start_with(fields: Sequence[str]) -> Position | None:
        try:
            return lay_out(variant(game, **{name: getattr(other, name) for name in fields}))
        except PlataninaError:
            return None

    suspects = differing_fields([game, other], in_play=True)
    for fields in _subsets(suspects):
        start = start_with(fields)
        if start and _last_effect(start, line) == effect:
            # A field that had to change only to keep the rules consistent is no cause.
            needed = [each for each in fields if start_with([f for f in fields if f != each])]
            return needed or fields
    return suspects


def _subsets(fields: Sequence[str]) -> Iterator[tuple[str, ...]]:
    for size in range(1, _MOST_FIELDS_BLAMED + 1):
        yield from combinations(fields, size)


def _last_effect(position: Position, line: Sequence[Move]) -> Effect | None:
    try:
        for move in line[:-1]:
            position = position.after(move)
    except IllegalMoveError:
        return None
    return effect_of(position, line[-1])


def _told(move: Move, positions: Sequence[Position]) -> Localized:
    """Describe the move by its cards, which may differ from table to table."""
    views = (each.view() for each in positions if move in each.legal_moves())
    told = (move_in_words(view, move, tells_twins=False) for view in views)
    return Series([*dict.fromkeys(map(in_both_languages, told))], words.OR)


def _account(position: Position, move: Move) -> Localized:
    """What happened, naming only the cards that the player gets to see."""
    try:
        after = position.after(move)
    except IllegalMoveError as error:
        return say.REFUSED(reason=error.message)
    carried = effect_of(position, move).carried
    if move.kind in ("recycle", "redeal"):
        return say.TURNED[move.kind](count=len(after.stock))
    played, *refill = carried
    moved = say.MOVED[played.target[0]](card=played.card, number=played.target[1:])
    if not played.source.startswith("t"):
        return moved
    number = int(played.source[1:])
    pile = after.view().piles[number - 1]
    if refill:
        cards = Series([card or say.HIDDEN_CARD for card in pile], words.AND)
        donors = Series([say.DONORS[s] for s in dict.fromkeys(c.source for c in refill)], words.AND)
        return Series([moved, say.REFILLED(number=number, cards=cards, donors=donors)], None, " ")
    return moved if pile else Series([moved, say.LEFT_EMPTY(number=number)], None, " ")
