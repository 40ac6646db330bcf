"""Sets of puzzles: the shipped ones, their file, a worksheet, and a student's answers."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, overload

from ...core import VARIANTS, Game, Move, PlataninaError, Position, Rules, SaveFileError, variant
from ...core.errors import located
from ...core.files import Document, FilePath, Format, read_limited, write_atomically
from ...core.moves import read_moves
from ...core.validation import as_language, bounded_list, require_type
from ...scene.svg import as_image
from ...text import Phrase, localize
from ...text import puzzles as say
from ...text.autosave import ENTRY, NEWER
from .. import markup
from .puzzle import Puzzle

SHIPPED_FILE = Path(__file__).with_name("shipped.json")
MAX_BYTES = 5_000_000

_MOST_PUZZLES = 1000
_MOST_ARROWS = 6
_SET = Format(name="platanina-puzzles", version=1, not_this=say.NOT_A_SET, newer=NEWER, entry=ENTRY)
ANSWERS = Format(
    name="platanina-answers", version=1, not_this=say.NOT_ANSWERS, newer=NEWER, entry=ENTRY
)

Answer = Game | str | Iterable[str] | None


@markup.shown_as_html
class PuzzleSet(Sequence[Puzzle]):
    """Puzzles in an order. A slice of it, or its sum with other puzzles, is a set too."""

    def __init__(self, puzzles: Iterable[Puzzle] = ()) -> None:
        self._puzzles: tuple[Puzzle, ...] = tuple(bounded_list(puzzles, _MOST_PUZZLES))
        for each in self._puzzles:
            require_type(each, "puzzle", Puzzle)

    @staticmethod
    def load(path: FilePath) -> PuzzleSet:
        with Document(read_limited(path, MAX_BYTES), _SET).entry("puzzles", list) as entries:
            return PuzzleSet(read_puzzle(each, number) for number, each in enumerate(entries, 1))

    def save(self, path: FilePath) -> None:
        """Write the positions and the texts. The file has no solutions, so students can have it."""
        write_atomically(path, _encoded(_SET, puzzles=[*map(puzzle_entry, self)]))

    def save_answers(self, path: FilePath, answers: Sequence[Answer]) -> None:
        """Write the file to hand in. `answers` has moves, a game or `None` for each puzzle."""
        if isinstance(answers, str) or len(answers := bounded_list(answers, 10**4)) != len(self):
            raise PlataninaError(say.ANSWER_COUNT(count=len(self)))
        given = ((puzzle, each) for puzzle, each in zip(self, answers, strict=True) if each)
        write_atomically(path, encode_answers({it.id: it.moves_in(each) for it, each in given}))

    def to_worksheet(self, path: FilePath, key: FilePath, lang: str | None = None) -> None:
        """Write two web pages to print: the puzzles at `path`, and their answers at `key`."""
        lang = as_language(lang)
        pages = [self._page(lang, is_key=False), self._page(lang, is_key=True)]
        for file, page in zip((path, key), pages, strict=True):
            write_atomically(file, page)

    def to_html(self, lang: str | None = None) -> str:
        lang = as_language(lang)
        rows = [
            [f"{index}", it.position.rules.text(lang), f"{it.position.cards_left}", it.text(lang)]
            for index, it in enumerate(self)
        ]
        headings = ["", *(each.text(lang) for each in say.COLUMNS)]
        return markup.block([markup.grid([headings, *rows])], lang)

    def _page(self, lang: str, *, is_key: bool) -> str:
        title = (say.KEY if is_key else say.WORKSHEET).text(lang)
        parts = [markup.tag("h1", title), markup.tag("p", say.HOW_TO_ANSWER.text(lang))]
        for number, puzzle in enumerate(self, 1):
            position = puzzle.position
            arrows = puzzle.answer[:_MOST_ARROWS] if is_key else ()
            heading = say.HEADING(number=number, game=position.rules)
            rounds = [say.PASSES_LEFT(count=position.passes_left)] * (position.rules.passes > 1)
            rounds += [say.DEALS_LEFT(count=position.deals_left)] * (position.rules.deals > 1)
            section = [
                markup.tag("h2", heading.text(lang), "font-size:1.15em;margin-bottom:0"),
                markup.tag("p", " ".join(localize(each, lang) for each in [puzzle, *rounds])),
                as_image(position.to_svg(lang, spread=True, peek=True, arrows=arrows, paper=True)),
                markup.tag("p", puzzle.explanation().text(lang) if is_key else ""),
                markup.tag("p", " ".join(puzzle.answer) if is_key else "", _ANSWER_LINE),
            ]
            parts.append(f'<section style="break-inside:avoid">{"".join(section)}</section>')
        return markup.page(title, parts, lang)

    @overload
    def __getitem__(self, index: int) -> Puzzle: ...
    @overload
    def __getitem__(self, index: slice) -> PuzzleSet: ...
    def __getitem__(self, index: int | slice) -> Puzzle | PuzzleSet:
        found = self._puzzles[index]
        return found if isinstance(found, Puzzle) else PuzzleSet(found)

    def __len__(self) -> int:
        return len(self._puzzles)

    def __add__(self, others: Iterable[Puzzle]) -> PuzzleSet:
        return PuzzleSet([*self, *others])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PuzzleSet) and self._puzzles == other._puzzles

    def __repr__(self) -> str:
        return f"<PuzzleSet of {len(self)}>"


_ANSWER_LINE = "font-family:monospace;min-height:2em;border-bottom:1px solid #888"


def puzzles(rules: str | Rules = "platanina") -> PuzzleSet:
    """The puzzles that come with one of the eight games: first its lessons, then ever harder."""
    if found := shipped(game := variant(rules)):
        return found
    raise PlataninaError(say.NONE_SHIPPED(game=game))


def shipped(rules: Rules) -> PuzzleSet:
    name = next((name for name, game in VARIANTS.items() if game == rules), None)
    return _shipped(name) if name else PuzzleSet()


@cache
def _shipped(name: str) -> PuzzleSet:
    found = []
    for entry in json.loads(SHIPPED_FILE.read_text(encoding="utf-8"))[name]:
        position, keys = Position.parse(entry["position"]), entry.get("key_moves", 1)
        text = say.LESSONS[entry["lesson"]] if "lesson" in entry else task(keys)
        found.append(Puzzle.unchecked(position, text, read_moves(entry["answer"])))
    return PuzzleSet(found)


def task(key_moves: int) -> Phrase:
    return say.ONE_KEY_MOVE if key_moves == 1 else say.KEY_MOVES


def is_lesson(puzzle: Puzzle) -> bool:
    return puzzle.own_text in say.LESSONS.values()


def puzzle_entry(puzzle: Puzzle) -> dict[str, object]:
    text = vars(puzzle.own_text) if isinstance(puzzle.own_text, Phrase) else puzzle.own_text
    return {"position": str(puzzle.position).splitlines(), "text": text}


def read_puzzle(entry: Any, number: int = 1) -> Puzzle:
    with located(say.NUMBER(number=number), SaveFileError):
        require_type(entry, "puzzle", dict)
        require_type(lines := entry.get("position"), "position", list)
        text = entry.get("text")
        if isinstance(text, dict):
            text = Phrase(en=str(text.get("en", "")), pl=str(text.get("pl", "")))
        elif text is not None:
            require_type(text, "text", str)
        return Puzzle.unchecked(Position.parse("\n".join(map(str, lines))), text)


def encode_answers(answers: Mapping[str, Sequence[Move]]) -> str:
    return _encoded(ANSWERS, answers={key: " ".join(moves) for key, moves in answers.items()})


def _encoded(kind: Format, **entries: object) -> str:
    return json.dumps({"format": kind.name, "version": kind.version, **entries}, indent=2) + "\n"
