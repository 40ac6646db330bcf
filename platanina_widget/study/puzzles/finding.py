"""Finding puzzles: in endgames dealt at random, and in games that people have lost."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import filterfalse, islice
from typing import NamedTuple

from ...core import Game, Move, PlataninaError, Position, Rules, variant
from ...core.deck import as_seed
from ...core.movegen import is_reversible
from ...core.position import end_of
from ...core.stacks import FOUNDATIONS
from ...core.validation import as_language, bounded_list, require_type, whole_number
from ...solver.engines import Engine, engine_for
from ...solver.limits import Limits, Slices, passing_interrupts
from ...solver.result import Verdict
from ...solver.verdicts import Line, verdicts
from ...text import puzzles as say
from ..progress import progress_bar
from ..review.proofs import narrow
from .puzzle import Puzzle, line_from, puzzle_of_loss
from .routine import QUICK_NODES, is_routine, key_steps, natural_line, way_to_routine
from .sets import PuzzleSet, task

_LONGEST_ANSWER, _POSITIONS_SEARCHED = 8, 120
_TRIES_WITHOUT_A_FIND = 1500
_SECONDS_A_GAME = 10.0


class Found(NamedTuple):
    """A puzzle with what makes it hard. `losing` of its `choices` of a first move lose."""

    puzzle: Puzzle
    key_moves: int
    losing: int
    choices: int

    @property
    def difficulty(self) -> tuple[float, ...]:
        return self.key_moves, self.losing / self.choices, self.puzzle.position.cards_left


def find_puzzles(
    source: str | Rules | Game | Iterable[Game],
    count: int = 10,
    *,
    seed: int | None = None,
    progress: bool = True,
) -> PuzzleSet:
    """New puzzles under some rules, from easy to hard; or the moves that lost some games.

    The same `seed` gives the same puzzles. There are fewer than `count` if the search is
    interrupted, if the games have no more, or if the rules seldom make the natural move lose.
    """
    count = whole_number(count, "count", 1, 1000)
    require_type(progress, "progress", bool)
    mined: list[Found] = []
    if isinstance(source, str | Rules):
        finds = _mined(variant(source), random.Random(as_seed(seed)), mined)
    else:
        games = [source] if isinstance(source, Game) else bounded_list(source, 100_000)
        for game in games:
            require_type(game, "source", Game)
        finds = _from_games(games)
    found = []
    bar = progress_bar(say.FINDING, as_language(None), progress, count)
    with suppress(KeyboardInterrupt), passing_interrupts(), bar as shown:
        for puzzle in islice(finds, count):
            found.append(puzzle)
            shown.update()
    return PuzzleSet([it.puzzle for it in sorted(mined, key=lambda it: it.difficulty)] or found)


def _from_games(games: Iterable[Game]) -> Iterator[Puzzle]:
    for game in games:
        engine, line = engine_for(game.rules), Line.of(game, game.step)
        won, lost = engine.run(narrow(engine, line, _SECONDS_A_GAME))
        win = None if won is None else verdicts.result(line.positions[won])
        if win and (puzzle := puzzle_of_loss(line, won, lost, win.moves)):
            yield puzzle


def _mined(rules: Rules, rng: random.Random, mined: list[Found]) -> Iterator[Puzzle]:
    engine, tries = engine_for(rules), 0
    engine.run(engine.warm_up(only_solver=True))
    if engine.obstacle:
        raise PlataninaError(say.NEEDS_ENGINE(cause=engine.obstacle))
    while tries < _TRIES_WITHOUT_A_FIND:
        cards = round(rules.deck_size * rng.uniform(0.25, 0.75))
        found, tries = engine.run(mine(engine, endgame(rules, cards, rng))), tries + 1
        if found and all(found.puzzle != each.puzzle for each in mined):
            mined.append(found)
            tries = 0
            yield found.puzzle
    if not mined:
        raise PlataninaError(say.NONE_FOUND(count=tries, game=rules))


def endgame(rules: Rules, cards: int, rng: random.Random) -> Position:
    """A position with that many cards left, which lie at random."""
    heights = [rules.ranks] * len(FOUNDATIONS)
    # Some foundations lag far behind, as in real games, so that there are runs to build.
    lags = [rng.random() ** 3 + 0.01 for _ in heights]
    for _ in range(cards):
        weights = [lag * bool(height) for lag, height in zip(lags, heights, strict=True)]
        heights[rng.choices(range(len(heights)), weights)[0]] -= 1
    left = [*Position.build(_without_refills(rules), foundations=heights).stock]
    rng.shuffle(left)
    # Where a space is refilled, none can be left while the stock or the waste has a card.
    in_deck = round(cards * rng.uniform(0.1, 0.5))
    in_deck = in_deck if cards - in_deck >= rules.pile_count else 0
    deck, dealt = left[:in_deck], left[in_deck:]
    count = rules.pile_count if deck else min(rules.pile_count, 1 + cards // rules.pile_size)
    piles = [[card] for card in dealt[:count]]
    for card in dealt[count:]:
        rng.choice([it for it in piles if len(it) <= rules.pile_size] or piles).append(card)
    drawn = rng.randint(0, in_deck) if rules.has_waste else 0
    rounds = {"passes_left": rng.randrange(rules.passes), "deals_left": rng.randrange(rules.deals)}
    return Position.build(
        rules, piles=piles, waste=deck[:drawn], stock=deck[drawn:], foundations=heights, **rounds
    )


def _without_refills(rules: Rules) -> Rules:
    return variant(rules, spaces="any_card", refill_size=1)


def mine(
    engine: Engine, start: Position, is_wanted: Callable[[Position], bool] = lambda _: True
) -> Slices[Found | None]:
    """Follow the natural moves to their loss: from `start`, and from late in a win of it."""
    if (yield from engine.decide(start, QUICK_NODES)) != "winnable" or is_routine(start):
        return None
    win = yield from engine.solve(start, Limits(nodes=QUICK_NODES))
    if win.verdict != "winnable":
        return None
    later = (it for it in line_from(start, win.moves).positions[::-1] if is_wanted(it))
    for position in dict.fromkeys([start, next(filterfalse(is_routine, later), start)]):
        fork = yield from _before_natural_loss(engine, position)
        if fork and is_wanted(fork) and (found := (yield from examine(engine, fork))):
            return found
    return None


def _before_natural_loss(engine: Engine, winnable: Position) -> Slices[Position | None]:
    """By bisection, the last winnable position on the natural line."""
    positions = line_from(winnable, natural_line(winnable)).positions
    won, lost = 0, len(positions)
    while won + 1 < lost:
        middle = (won + lost) // 2
        verdict = yield from engine.decide(positions[middle], QUICK_NODES)
        if verdict == "unknown":
            return None
        won, lost = (middle, lost) if verdict == "winnable" else (won, middle)
    return positions[won] if lost < len(positions) else None


def examine(engine: Engine, position: Position) -> Slices[Found | None]:
    """A puzzle, if the position has a short answer, and every move beside it is soon decided."""
    way = yield from way_to_routine(engine, position, _LONGEST_ANSWER, _POSITIONS_SEARCHED)
    # Such a move gains nothing, and solves the puzzle only as it happens to change greedy's choice.
    if not way or is_idle(end_of(position, way[:-1]), way[-1]) or _is_solved_by_idling(position):
        return None
    outcomes: list[Verdict] = []
    for reached in reversed(line_from(position, way).positions[:-1]):
        children = {each.key(): each for each in map(reached.after, reached.legal_moves())}
        outcomes = []
        for child in children.values():
            outcomes.append((yield from engine.decide(child, QUICK_NODES)))
        if "unknown" in outcomes:
            return None
    keys = len(key_steps(position, way))
    puzzle = Puzzle.unchecked(position, task(keys), way)
    return Found(puzzle, keys, outcomes.count("unwinnable"), len(outcomes))


def is_idle(position: Position, move: Move) -> bool:
    """Whether the move could be taken straight back, or only carries a lone card to a space."""
    return is_reversible(position, move) or position.after(move).key() == position.key()


def _is_solved_by_idling(position: Position) -> bool:
    waiting, seen = [position], {position}
    while waiting and len(seen) < _POSITIONS_SEARCHED:
        here = waiting.pop(0)
        reached = {here.after(move) for move in here.legal_moves() if is_idle(here, move)} - seen
        if any(map(is_routine, reached)):
            return True
        waiting += sorted(reached, key=str)
        seen |= reached
    return False
