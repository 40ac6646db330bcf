"""What a solver returns, and how any solver's answer becomes a checked `Result`."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from html import escape
from typing import Any, Literal, NamedTuple, get_args

from ..core import Card, Move, PlataninaError, Position
from ..core.cards import read_cards
from ..core.moves import read_moves
from ..core.position import end_of
from ..core.validation import as_language, quoted, require_type, suggestion
from ..scene.svg import as_image
from ..text import Localized, Series, in_both_languages, localize, mistakes, results
from .trace import Trace
from .trace.log import Ending

Verdict = Literal["winnable", "unwinnable", "unknown"]

PileIndex = tuple[int, int]  # A pile and a height in it, both from 0.


class Explanation(NamedTuple):
    """A reason that speaks of one position, and the stack and depth of each card that it names."""

    text: Localized | str
    places: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True, init=False, repr=False)
class Result:
    """A verdict on a position, with the line of moves that goes with it.

    `reason` says why there is no win, and `reason_code` names that cause for a program. `blamed`
    holds any cards that are to blame for a loss, and `blamed_at` where they lie. `furthest` is a
    line that gets as far in a lost game as the reason says.

    It is a plain value: it can be copied, pickled and given to `dataclasses.replace`. Making one
    never changes `trace`. If that trace tells of another ending, the result holds a copy.
    """

    verdict: Verdict
    moves: tuple[Move, ...]
    nodes: int | None
    seconds: float | None
    trace: Any = field(compare=False)
    blamed: tuple[Card, ...]
    _reason: Localized | str | None
    reason_code: str | None = None
    blamed_at: tuple[PileIndex, ...] = field(default=(), compare=False)
    furthest: tuple[Move, ...] = field(default=(), compare=False)
    # The position that one of our solvers proved lost. See `is_claim`.
    _proved_lost: Position | None = field(default=None, compare=False)
    # The reason without the cards that it names at the end of `furthest`. See `losses.on_table`.
    _on_table: Explanation | None = field(default=None, compare=False)

    def __init__(
        self,
        verdict: Verdict,
        moves: str | Iterable[str] = (),
        *,
        nodes: int | None = None,
        seconds: float | None = None,
        trace: Any = None,
        reason: Localized | str | None = None,
        reason_code: str | None = None,
        blamed: str | Iterable[str] = (),
        blamed_at: Iterable[PileIndex] = (),
        furthest: str | Iterable[str] = (),
        # `dataclasses.replace` passes every field by its name, the private ones too.
        _reason: Localized | str | None = None,
        _proved_lost: Position | None = None,
        _on_table: Explanation | None = None,
    ) -> None:
        if verdict not in get_args(Verdict):
            hint = suggestion(verdict, get_args(Verdict))
            raise PlataninaError(
                mistakes.UNKNOWN_CHOICE(name="verdict", value=quoted(verdict), suggestion=hint)
            )
        if reason_code is not None:
            require_type(reason_code, "reason_code", str)
        line, reason = read_moves(moves), _reason if reason is None else reason
        vars(self).update(
            verdict=verdict,
            moves=line,
            nodes=nodes,
            seconds=seconds,
            trace=trace.with_ending(Ending(verdict, line)) if isinstance(trace, Trace) else trace,
            blamed=read_cards(blamed),
            blamed_at=tuple(blamed_at),
            furthest=read_moves(furthest),
            _reason=in_both_languages(reason) if isinstance(reason, Localized) else reason,
            reason_code=reason_code,
            _proved_lost=_proved_lost,
            _on_table=_on_table,
        )

    @property
    def reason(self) -> str | None:
        return self.explain()

    @property
    def message(self) -> Localized | str | None:
        """The `reason`, before it is put into one language."""
        return self._reason

    def explain(self, lang: str | None = None) -> str | None:
        """The `reason`, in the given language."""
        return None if self._reason is None else localize(self._reason, as_language(lang))

    def with_reason(self, reason: Localized | str, reason_code: str | None = None) -> Result:
        """A copy that gives another reason."""
        return replace(self, _reason=reason, reason_code=reason_code, _on_table=None)

    def __repr__(self) -> str:
        is_unproved = self.verdict == "unwinnable" and self._proved_lost is None
        facts: list[Localized] = [results.CLAIM if is_unproved else results.VERDICTS[self.verdict]]
        if self.moves:
            facts.append(results.MOVES(count=len(self.moves)))
        if self.nodes is not None:
            facts.append(results.NODES(count=self.nodes))
        if self.seconds is not None:
            facts.append(results.SECONDS(seconds=self.seconds))
        why = results.ITS_REASON(reason=self.reason) if is_unproved else self.reason
        return f"<Result: {Series(facts).text()}{f'. {why}' if self.reason else ''}>"

    def _repr_html_(self) -> str | None:
        """A proved loss shows the cards of its reason."""
        from .losses import picture_of_loss

        if self._proved_lost is None:
            return None
        picture = picture_of_loss(self._proved_lost, self, as_language(None))
        return f"<pre>{escape(repr(self))}</pre>{as_image(picture)}"


Answer = Result | str | Iterable[str] | None
Solver = Callable[[Position], Answer]


def result_of(source: Solver | Answer, position: Position) -> Result:
    """Run a solver, or take its answer, and replay the line from `position`.

    Moves that win are "winnable", whatever the result says. Other bare moves are "unknown". An
    illegal move raises, and so does a claim of a win whose moves do not win.
    """
    began = time.perf_counter()
    answer = source(position) if callable(source) else source
    if isinstance(answer, Result):
        left = end_of(position, answer.moves).cards_left
        if answer.verdict == "winnable" and left:
            raise PlataninaError(mistakes.FALSE_WIN(count=left))
        if left or answer.verdict == "winnable":
            return answer
        counts = {"nodes": answer.nodes, "seconds": answer.seconds, "trace": answer.trace}
        return Result("winnable", answer.moves, **counts)
    if answer is None and callable(source):
        answer = ()
    moves = moves_in(answer)
    seconds = time.perf_counter() - began if callable(source) else None
    left = end_of(position, moves).cards_left
    if not left:
        return Result("winnable", moves, seconds=seconds)
    unfinished = Result("unknown", moves, seconds=seconds)
    return (
        unfinished.with_reason(results.ENDS_SHORT(count=left), "gave_up") if moves else unfinished
    )


def moves_in(answer: Answer) -> tuple[Move, ...]:
    if isinstance(answer, Result):
        return answer.moves
    if not isinstance(answer, Iterable) or isinstance(answer, bytes | Mapping):
        raise PlataninaError(mistakes.NOT_A_LINE(value=quoted(answer)))
    return read_moves(answer)


def proved(result: Result, position: Position) -> Result:
    """Mark a loss as proved. Only our own solvers call this, since a loss cannot be replayed."""
    return replace(result, _proved_lost=position) if result.verdict == "unwinnable" else result


def is_claim(result: Result, position: Position) -> bool:
    """True if the result says "unwinnable" and none of our solvers proved that of this position.

    A program could forge the mark, so a contest never reads it, and proves each loss itself.
    """
    return result.verdict == "unwinnable" and result._proved_lost != position  # noqa: SLF001
