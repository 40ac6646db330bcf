"""Checking one move: the transfers that it makes, or the rule that it breaks.

A refill, a recycle and a redeal are runs of transfers too, so any move can be shown card by card,
and undone by running it backwards.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..text import Localized, Series, words
from ..text import refusals as say
from .cards import Card
from .errors import IllegalMoveError
from .movegen import (
    deck_source,
    foundation_for,
    foundation_takes,
    may_fill_space,
    parents,
    stock_move,
)
from .moves import DRAW, RECYCLE, REDEAL, Move
from .stacks import (
    FIRST_PILE,
    FOUNDATIONS,
    KING_FOUNDATIONS,
    STOCK,
    WASTE,
    AnyPlacement,
    Transfer,
    pile_number,
    piles_of,
    place_of,
    stack_at,
    stack_name,
)


def transfers_of(table: AnyPlacement, move: Move) -> list[Transfer]:
    """The transfers of a legal move. An illegal one raises `IllegalMoveError`."""
    referee = Referee(table, move)
    if move.source and move.target:
        played = referee.check_card_move(move.source, move.target)
        return [played, *_refill(table, played.source)]
    referee.check_stock_move()
    if move == DRAW:
        return [Transfer(STOCK, WASTE)]
    if move == RECYCLE:
        return _gather(table, [WASTE])
    # Stacked in this order, the last pile's bottom card ends on top and is dealt first.
    gathered = _gather(table, [WASTE, *piles_of(table.rules)])
    rules = table.rules
    dealt = range(min(len(gathered), rules.pile_count * rules.pile_size))
    return gathered + [Transfer(STOCK, FIRST_PILE + card % rules.pile_count) for card in dealt]


def _refill(table: AnyPlacement, source: int) -> list[Transfer]:
    rules = table.rules
    if source < FIRST_PILE or len(table.stacks[source]) > 1 or not rules.refills_itself:
        return []
    donors = (STOCK, WASTE) if rules.spaces == "stock_first" else (WASTE, STOCK)
    supply = [donor for donor in donors for _ in table.stacks[donor][: rules.refill_size]]
    return [Transfer(donor, source) for donor in supply[: rules.refill_size]]


def _gather(table: AnyPlacement, stacks: Sequence[int]) -> list[Transfer]:
    return [Transfer(stack, STOCK) for stack in stacks for _ in table.stacks[stack]]


class Referee:
    """Judges one move on one table. Its checks raise `IllegalMoveError`."""

    def __init__(self, table: AnyPlacement, move: Move) -> None:
        self._table = table
        self._rules = table.rules
        self._move = move

    def check_card_move(self, source: str, target: str) -> Transfer:
        """The stacks that the card leaves and reaches."""
        origin, card = self.check_source(source)
        if target in ("w", "s"):
            raise self._refusal("not_a_target", say.ONTO_DECK(card=card))
        if target in ("f", "k"):
            return Transfer(origin, self._check_foundation(card, target))
        return Transfer(origin, self._check_pile(card, origin, self._existing_pile(target)))

    def check_source(self, source: str) -> tuple[int, Card]:
        """The stack that `source` names, and its playable card."""
        if source in ("f", "k"):
            raise self._refusal("from_foundation", say.FROM_FOUNDATION)
        if source == "w" and not self._rules.has_waste:
            raise self._refusal("no_waste", say.NO_WASTE)
        if source == "s" and self._rules.has_waste:
            raise self._refusal("stock_face_down", say.STOCK_FACE_DOWN)
        stack = stack_at(source) if source in ("w", "s") else self._existing_pile(source)
        card = self._known_top(stack)
        if card is None:
            raise self._refusal("empty_source", say.EMPTY_SOURCE(place=_the(stack)))
        return stack, card

    def check_stock_move(self) -> None:
        table, rules, move = self._table, self._rules, self._move
        if stock_move(table) == move:
            return
        if table.is_won:
            raise self._refusal("game_won", say.GAME_WON)
        if move in (DRAW, RECYCLE) and not rules.has_waste:
            raise self._refusal("no_waste", say.NO_WASTE)
        if move == DRAW:
            raise self._refusal("stock_empty", say.NOTHING_TO_DRAW)
        if move == RECYCLE and not table.passes_left:
            reason = say.NO_PASS_LEFT(count=rules.passes)
            may_redeal = stock_move(table) == REDEAL
            raise self._refusal(
                "no_pass_left", say.REDEAL_INSTEAD(reason=reason) if may_redeal else reason
            )
        if move != RECYCLE and not table.deals_left:
            raise self._refusal("no_deal_left", say.NO_DEAL_LEFT(count=rules.deals))
        if count := len(table.stacks[STOCK]):
            raise self._refusal("stock_not_empty", say.STOCK_NOT_EMPTY(count=count))
        if move == RECYCLE:
            raise self._refusal("waste_empty", say.NOTHING_TO_RECYCLE)
        raise self._refusal("recycle_first", say.RECYCLE_FIRST)

    def _check_pile(self, card: Card, origin: int, pile: int) -> int:
        if pile == origin:
            raise self._refusal("same_pile", say.SAME_PILE(card=card))
        top = self._known_top(pile)
        if top is None:
            self._check_space(card, origin)
        elif top.rank != card.rank + 1:
            reason = say.ONTO_CARD(card=card, top=top, rule=say.ONE_RANK_DOWN)
            raise self._refusal("wrong_rank", reason)
        elif top not in parents(self._rules.tableau_build)[card]:
            rule = say.PILE_RULES[self._rules.tableau_build]
            raise self._refusal("wrong_suit", say.ONTO_CARD(card=card, top=top, rule=rule))
        return pile

    def _check_space(self, card: Card, origin: int) -> None:
        if self._rules.refills_itself:
            raise self._refusal("space_closed", say.SPACE_CLOSED(card=card))
        if not may_fill_space(self._rules, origin):
            reason = say.SPACE_NEEDS_DECK_CARD(card=card, place=_the(deck_source(self._rules)))
            raise self._refusal("space_needs_deck_card", reason)

    def _check_foundation(self, card: Card, place: str) -> int:
        rules = self._rules
        if place == "k" and not rules.king_foundations:
            raise self._refusal("no_king_foundations", say.NO_KING_FOUNDATIONS(card=card))
        stack = foundation_for(self._table, card, place)
        if stack is not None:
            return stack
        rule = say.FOUNDATION_RULE(
            direction={"f": say.ACE_ROW, "k": say.KING_ROW}[place]
            if rules.king_foundations
            else say.UP_FROM_ACE,
            matching=say.FOUNDATION_MATCHING[rules.foundation_rule(place == "k")],
            needs=self._wanted_in_suit(card.suit, place),
        )
        if place == "k" and (top := self._top_of_other_suit(card)):
            rule = say.TAKES_ONLY(rule=rule, top=top, card=Card(card[0] + top.suit))
        raise self._refusal("no_foundation", say.ONTO_FOUNDATION(card=card, rule=rule))

    def _top_of_other_suit(self, card: Card) -> Card | None:
        """The top card of a king foundation on which this card has the right rank, if any."""
        tops = filter(None, map(self._top, KING_FOUNDATIONS))
        is_in_suit = self._rules.foundation_rule(is_for_kings=True) == "same_suit"
        return next((top for top in tops if is_in_suit and top.rank == card.rank + 1), None)

    def _wanted_in_suit(self, suit: str, place: str) -> Localized:
        """What the foundations open to this suit take next: cards, or ranks if suits may mix."""
        cards = {
            card
            for stack in FOUNDATIONS
            if place_of(self._rules, stack) == place
            for card in foundation_takes(self._rules, stack, len(self._table.stacks[stack]))
            if card.suit == suit
        }
        if not cards:
            return say.ALL_COMPLETE
        if self._rules.foundation_rule(place == "k") == "same_suit":
            return say.NEXT_IS(cards=Series(sorted(cards), words.OR))
        ranks = [words.RANK_NAMES[card.rank - 1] for card in sorted(cards)]
        return say.NEXT_RANK(cards=Series(ranks, words.OR))

    def _existing_pile(self, place: str) -> int:
        stack = stack_at(place)
        if stack >= len(self._table.stacks):
            reason = say.NO_SUCH_PILE(number=pile_number(stack), count=self._rules.pile_count)
            raise self._refusal("no_such_pile", reason)
        return stack

    def _known_top(self, stack: int) -> Card | None:
        """`None` for an empty stack. In a view, the top card may be yet to be turned up."""
        cards = self._table.stacks[stack]
        if cards and cards[-1] is None:
            raise self._refusal("unknown_card", say.UNKNOWN_CARD(place=_the(stack)))
        return cards[-1] if cards else None

    def _top(self, stack: int) -> Card | None:
        cards = self._table.stacks[stack]
        return cards[-1] if cards else None

    def _refusal(self, code: str, reason: Localized) -> IllegalMoveError:
        return IllegalMoveError(reason, code=code, move=self._move)


def _the(stack: int) -> Localized:
    return stack_name(stack) if stack >= FIRST_PILE else say.THE_PLACE(place=stack_name(stack))
