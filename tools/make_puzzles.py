"""Find the puzzles that come with each game, and write them into the package.

    python -m tools.make_puzzles [GAME ...]

The lessons are laid out below. The other puzzles are picked from a larger find, evenly from easy to
hard: of each level, the one whose number of cards is nearest to `BEST_SIZE`.
"""

from __future__ import annotations

import argparse
import json
import random
from collections import Counter
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

import platanina_widget as pw
from platanina_widget.core.cards import RANKS
from platanina_widget.solver.engines import engine_for
from platanina_widget.study.puzzles.finding import Found, endgame, mine
from platanina_widget.study.puzzles.puzzle import Puzzle
from platanina_widget.study.puzzles.sets import SHIPPED_FILE

PUZZLES, FINDS = 20, 40
BEST_SIZE, LONGEST_STACK, MOST_KEY_MOVES = 24, 16, 3

Entry = dict[str, object]


class Lesson(NamedTuple):
    """The cards that are not home. Piles are parted by commas, and all run from bottom to top."""

    piles: str
    waste: str = ""
    stock: str = ""  # From its next card.
    has_rounds_left: bool = False


_BLOCKED = "KC, KD, KD, KH, KH, KS, KS, JH, JH, JS, JS"
_RED = "JD, QD, KD, JH, QH, KH, JD, QD, KD, JH, QH, KH"
_REFILL = Lesson("QD, KD, QH, KH, QS, KS, QD, KD, QH, KH, QS, KS", waste="JS QC KC")
_PAIR = Lesson("QC KD, KH TC QD JC, QH KD, KC")
LESSONS = {
    "build": Lesson("TH JH, KH QH, JS QS, KS"),
    "build cierpliwosc": Lesson("9H TH JH QH, KH"),
    "draw": Lesson(f"KC, {_BLOCKED}", stock="QC QD TH TS QC QD TH TS QH QH QS QS"),
    "draw jaskinia_salomona": Lesson(
        f"KC, {_BLOCKED}", stock="QC QH QD TH QS QS TS QH QD TH TS QC"
    ),
    "refill": _REFILL,
    "refill_three": _REFILL,
    "pair_in_suit": _PAIR,
    "pair_by_color": _PAIR,
    "twins": Lesson("QS KH, KS QH KH"),
    "memory": Lesson("QS KH, KS QH KH"),
    "deep": Lesson("9H TH JH QH, KH, JS QS, KS"),
    "second_pass": Lesson(
        f"JC, {_BLOCKED}", "QC QD TH TS TC QD TH TS QC QH QH QS QS KC", has_rounds_left=True
    ),
    "kings": Lesson("QH 3C, KH AC 2C"),
    "any_suit": Lesson("KS QH JS QS, KH"),
    "redeal": Lesson("QH KH, QS KS", has_rounds_left=True),
    "alternate": Lesson("TH JH, KS QS, JS KH, QH"),
    "same_color": Lesson("KD QH JD QD, KH"),
    "open_stock": Lesson("KS, KH", stock="QH QS JH JS"),
    "space barykada": Lesson(_RED, stock="KS QS"),
    "space nowomodny": Lesson(f"9D, 9H, TD, TH, TD, TH, {_RED}", stock="KS QS"),
}
COURSES = {
    "platanina": "build draw refill twins pair_in_suit",
    "krakowski": "build draw refill memory",
    "kwadrat": "build draw refill second_pass pair_in_suit",
    "cierpliwosc": "kings any_suit build",
    "czworobok_napoleona": "build draw refill deep",
    "jaskinia_salomona": "build draw refill_three redeal",
    "nowomodny": "alternate same_color open_stock space pair_by_color",
    "barykada": "alternate same_color open_stock space pair_by_color",
}


def lesson_position(rules: pw.Rules, name: str) -> pw.Position:
    piles, waste, stock, has_rounds = LESSONS.get(f"{name} {rules.name}") or LESSONS[name]
    left = Counter(map(pw.Card, f"{piles} {waste} {stock}".replace(",", " ").split()))
    heights = []
    for slot, suit in enumerate("CDHS" * 2):
        goes_down = rules.king_foundations and slot >= 4
        # The cards that a foundation lacks are a run from its last rank.
        run = (pw.Card(rank + suit) for rank in (RANKS if goes_down else RANKS[::-1]))
        lacking = [*takewhile(left.__getitem__, run)]
        left.subtract(lacking)
        heights.append(rules.ranks - len(lacking))
    rounds = None if has_rounds else 0
    return pw.Position.build(
        rules,
        piles=piles.split(","),
        waste=waste,
        stock=stock,
        foundations=heights,
        passes_left=rounds,
        deals_left=rounds,
    )


def is_worth_solving(found: Found) -> bool:
    """It must not be soon guessed, nor be solved by draws alone."""
    answer = found.puzzle.answer
    return (
        found.choices >= 3
        and 3 * found.losing >= found.choices
        and found.key_moves <= MOST_KEY_MOVES
        and any(move.kind == "card" for move in answer)
    )


def finds(rules: pw.Rules) -> Iterator[Found]:
    engine, rng, seen = engine_for(rules), random.Random(rules.name), set[str]()

    def is_wanted(position: pw.Position) -> bool:
        """The games differ mostly in the deck, so three puzzles in four have one."""
        least = 3 if len(seen) % 4 else 0
        sizes = len(position.waste), len(position.stock)
        return sum(sizes) >= least and max(sizes) <= LONGEST_STACK

    while True:
        start = endgame(rules, rules.pile_count + rng.randint(8, 36), rng)
        found = engine.run(mine(engine, start, is_wanted))
        if found and is_worth_solving(found) and found.puzzle.id not in seen:
            seen.add(found.puzzle.id)
            yield found


def entry(puzzle: Puzzle, **facts: object) -> Entry:
    return {**facts, "position": str(puzzle.position), "answer": " ".join(puzzle.answer)}


def course(rules: pw.Rules) -> list[Entry]:
    names = COURSES[rules.name].split()
    entries = [entry(Puzzle(lesson_position(rules, name)), lesson=name) for name in names]
    ranked, size = (
        sorted(islice(finds(rules), FINDS), key=lambda it: it.difficulty),
        FINDS // PUZZLES,
    )
    for start in range(0, FINDS, size):
        found = min(
            ranked[start : start + size],
            key=lambda it: abs(it.puzzle.position.cards_left - BEST_SIZE),
        )
        facts = {name: getattr(found, name) for name in ("key_moves", "losing", "choices")}
        entries.append(entry(found.puzzle, **facts))
    return entries


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(pw.VARIANTS))
    for rules in map(pw.variant, parser.parse_args().names):
        made = {rules.name: course(rules)}
        stored = json.loads(SHIPPED_FILE.read_text(encoding="utf-8")) | made
        SHIPPED_FILE.write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
