"""Holding a heuristic to the exact distances of a small game."""

from __future__ import annotations

import math
from array import array
from collections import deque
from collections.abc import Callable, Collection, Hashable, Iterator
from typing import NamedTuple

from ..core import Move, PlataninaError, Position
from ..core.validation import any_number, as_language
from ..solver.engines import engine_for
from ..solver.limits import require_callable, run_slices
from ..text import Localized, mistakes
from ..text import contest as say
from . import markup
from .arguments import Positions, read_positions
from .batch.failures import described

MAX_POSITIONS = 200_000

_COUNTED_AHEAD = 5_000  # Up to this many, Python finishes sooner than the compiled code would load.
_ROUNDING = 1e-9


@markup.shown_as_html
class Counterexample(NamedTuple):
    """A position, the heuristic's `estimate` of it, and the `bound` that this is above.

    For an overestimate, `moves` is a shortest win. For an inconsistency it is one move, and the
    bound is one more than the estimate after it.
    """

    position: Position
    estimate: float
    bound: float
    moves: tuple[Move, ...]

    def text(self, lang: str | None = None) -> str:
        return self._sentence().text(as_language(lang))

    def _sentence(self) -> Localized:
        line = " ".join(self.moves)
        if len(self.moves) == 1 and not self.position.after(line).is_won:
            return say.DROPS(estimate=self.estimate, move=line, after=self.bound - 1)
        if not self.moves:
            return say.WON_BUT(estimate=self.estimate)
        return say.OVERESTIMATES(estimate=self.estimate, count=len(self.moves), line=line)

    def to_html(self, lang: str | None = None) -> str:
        lang = as_language(lang)
        sentence = markup.tag("p", self.text(lang), "margin:.4em 0")
        return markup.block([sentence, markup.picture(self.position.to_svg(lang))], lang)

    def __repr__(self) -> str:
        return f"{self.text()}\n{self.position}"


@markup.shown_as_html
class HeuristicCheck(NamedTuple):
    """What `check_heuristic` found. It holds for these `positions`, and proves nothing of others.

    `accuracy` is the estimates' sum over the distances' sum, where a win is still to be had.
    """

    positions: int
    winnable: int
    accuracy: float | None
    overestimate: Counterexample | None
    inconsistency: Counterexample | None

    @property
    def is_admissible(self) -> bool:
        return self.overestimate is None

    @property
    def is_consistent(self) -> bool:
        return self.inconsistency is None

    @property
    def counterexample(self) -> Counterexample | None:
        return self.overestimate or self.inconsistency

    def text(self, lang: str | None = None) -> str:
        lang, found = as_language(lang), self.counterexample
        shown = [found.text(lang), str(found.position)] if found else []
        return "\n".join([self._verdict(lang), *shown])

    def to_html(self, lang: str | None = None) -> str:
        lang, found = as_language(lang), self.counterexample
        verdict = markup.tag("p", self._verdict(lang), "margin:.4em 0")
        return markup.block([verdict, found.to_html(lang) if found else ""], lang)

    def _verdict(self, lang: str) -> str:
        verdict = say.HEURISTIC_IS[self.is_admissible, self.is_consistent](count=self.positions)
        accuracy = say.NO_WINS if self.accuracy is None else say.ACCURACY(share=self.accuracy)
        return f"{verdict.text(lang)} {accuracy.text(lang)}"

    def __repr__(self) -> str:
        return self.text()


def check_heuristic(heuristic: Callable[[Position], float], positions: Positions) -> HeuristicCheck:
    """Compare a guess at the moves left with the truth, wherever play from `positions` can lead.

    It is admissible if it never guesses too high. It is consistent if no move lowers it by more
    than one, and it gives no won position more than 0. Of several counterexamples, the one nearest
    to a win is kept. Positions with one `key()` count as one, and more than 200,000 are refused.
    """
    require_callable(heuristic, "heuristic")
    graph = _Graph(read_positions(positions, "positions").values())
    distances = graph.distances()

    def estimate(position: Position) -> float:
        try:
            if math.isnan(number := any_number(heuristic(position), "heuristic(position)")):
                raise PlataninaError(mistakes.NOT_A_NUMBER(name="heuristic(position)", value="nan"))
        except Exception as error:
            cause = error.message if isinstance(error, PlataninaError) else described(error)
            raise PlataninaError(say.FAILS_AT(cause=cause, position=position)) from error
        return number

    estimates = list(map(estimate, graph.positions))
    nearest_first = sorted(range(len(distances)), key=distances.__getitem__)

    def overestimates() -> Iterator[Counterexample]:
        for node in nearest_first:
            if estimates[node] > distances[node] + _ROUNDING:
                line = graph.shortest_win(graph.positions[node], distances)
                yield Counterexample(graph.positions[node], estimates[node], len(line), line)

    def inconsistencies() -> Iterator[Counterexample]:
        for node in nearest_first:
            position, here = graph.positions[node], estimates[node] - _ROUNDING
            if position.is_won and here > 0:
                yield Counterexample(position, estimates[node], 0, ())
            for index, child in enumerate(graph.children[node]):
                if here > 1 + estimates[child]:
                    # The child's piles may lie in another order than those that were asked about.
                    move = position.legal_moves()[index]
                    if here > (bound := 1 + estimate(position.after(move))):
                        yield Counterexample(position, estimates[node], bound, (move,))

    winnable = [node for node in nearest_first if distances[node] < math.inf]
    total = sum(distances[node] for node in winnable)
    return HeuristicCheck(
        len(distances),
        len(winnable),
        sum(estimates[node] for node in winnable) / total if total else None,
        next(overestimates(), None),
        next(inconsistencies(), None),
    )


class _Graph:
    """Every position that can be reached, with the numbers of its children."""

    def __init__(self, starts: Collection[Position]) -> None:
        self._starts = starts
        self.positions: list[Position] = []
        self.children: dict[int, array[int]] = {}
        self._numbers: dict[object, dict[Hashable, int]] = {}
        self._waiting: list[int] = []
        for start in starts:
            numbers = self._numbers.setdefault(start.rules, {})
            self._number(start, numbers)
            while self._waiting:
                position = self.positions[node := self._waiting.pop()]
                following = map(position.after, position.legal_moves())
                self.children[node] = array("i", [self._number(it, numbers) for it in following])

    def _number(self, position: Position, numbers: dict[Hashable, int]) -> int:
        number = numbers.setdefault(position.key(), len(self.positions))
        if number == len(self.positions):
            if number == MAX_POSITIONS or (number == _COUNTED_AHEAD and self._is_too_large()):
                raise PlataninaError(say.TOO_MANY_POSITIONS(limit=MAX_POSITIONS))
            self.positions.append(position)
            self._waiting.append(number)
        return number

    def _is_too_large(self) -> bool:
        """Compiled code, if there is any, finds that out a hundred times as fast."""
        count = 0
        for rules in {start.rules for start in self._starts}:
            starts = [start for start in self._starts if start.rules == rules]
            counting = engine_for(rules).count_positions(starts, MAX_POSITIONS)
            count += run_slices(counting, progress=lambda _: None)
        return count > MAX_POSITIONS

    def distances(self) -> list[float]:
        """The fewest moves to a win, by a breadth-first search back from the wins."""
        parents: list[list[int]] = [[] for _ in self.positions]
        for node, children in self.children.items():
            for child in children:
                parents[child].append(node)
        distances = [0 if position.is_won else math.inf for position in self.positions]
        queue = deque(node for node, distance in enumerate(distances) if not distance)
        while queue:
            for parent in parents[node := queue.popleft()]:
                if distances[parent] == math.inf:
                    distances[parent] = distances[node] + 1
                    queue.append(parent)
        return distances

    def shortest_win(self, position: Position, distances: list[float]) -> tuple[Move, ...]:
        numbers, line = self._numbers[position.rules], []
        while not position.is_won:
            after = {move: position.after(move) for move in position.legal_moves()}
            _, move = min((distances[numbers[each.key()]], move) for move, each in after.items())
            position = after[move]
            line.append(move)
        return tuple(line)
