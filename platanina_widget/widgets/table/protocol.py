"""The traits that the browser reads. tools/generate_types.py declares them for TypeScript."""

from __future__ import annotations

from typing import Literal, TypedDict

from ...autosave.puzzles import Standing
from ...core.position import Status
from ...scene.wire import Art, Faces, Scene, Step
from ...solver.result import Verdict
from ...study.review.moments import Kind
from .messages import Caption, Glow, Outlook, Tone
from .model import Pace
from .rules_panel import RulesPanel

File = tuple[str, str]  # A name and a content.
LegalMove = tuple[str, int, int]  # A move, and the stacks that its card leaves and reaches.
MarkData = tuple[int, int | None, Glow, str | None]  # The fields of a `Mark`.


class Wording(TypedDict):
    lang: str
    art: Art
    labels: dict[str, str]
    cards: dict[str, tuple[str, str]]  # Each card as printed, and as spoken.


class Rounds(TypedDict):
    passes: int
    deals: int
    passesLeft: int
    dealsLeft: int


class Setup(TypedDict):
    """What stays the same until another game is dealt."""

    edition: int
    deal: int  # Changes with the game, but not with the language or with peeking.
    startKey: str  # The same for any game with these rules and cards.
    scene: Scene
    start: Faces
    game: str
    games: list[list[tuple[str, str]]]  # Ids and titles: the eight, the relatives, the player's.
    keeping: Literal["open", "kept"] | None  # Whether the player could name these rules, or has.
    seed: str | None
    rounds: Rounds
    rules: RulesPanel
    compact: bool
    fillsWindow: bool
    tile: str | None  # Beside other tables, the name under which their panel finds this one.
    autosaves: bool


class SentLine(TypedDict):
    edition: int
    steps: str  # JSON text, which is much cheaper to sync than a long list.


class NoticeData(TypedDict):
    id: int
    text: str
    tone: Tone
    marks: list[MarkData]
    offersTakeBack: bool
    offersFurthest: bool  # The line that gets furthest in a lost game.
    pointsAtRedeal: bool
    retryStep: int | None


class OutlookData(TypedDict):
    verdict: Outlook
    text: str
    loss: NoticeData | None


class MomentData(TypedDict):
    kind: Kind
    step: int  # The step that the move was played from.
    remark: str
    advice: str  # Names the better move, so it is shown only on request.


class LossData(TypedDict):
    """The first step that is proved lost, and why it is."""

    step: int
    reason: str
    marks: list[MarkData]
    offersFurthest: bool


class ReviewData(TypedDict):
    graph: str  # An SVG document.
    readouts: list[str]  # The chance and the verdict at each step.
    summary: str
    moments: list[MomentData]
    loss: LossData | None
    offersPuzzle: bool
    isSettled: bool  # Whether more time could add nothing.
    method: str


class RatingsData(TypedDict):
    columns: list[str]
    rows: list[tuple[str, Verdict, list[str]]]  # Each with its move, and its cells.
    method: str


class OfferData(TypedDict):
    """A kept game to continue, by its file's name."""

    notice: NoticeData
    name: str


class PuzzleData(TypedDict):
    title: str
    task: str
    isOver: bool
    canPlayOut: bool
    hasNext: bool


class PuzzleGroupData(TypedDict):
    heading: str
    entries: list[tuple[str, str, Standing]]  # Each puzzle's id, and its title with its standing.


class RecentGame(TypedDict):
    name: str  # Its file's.
    title: str
    standing: str
    time: float  # When it was last played, in seconds since 1970.


class Library(TypedDict):
    games: list[RecentGame]
    statistics: list[list[str]]  # The headings, and then a row a game.
    note: str | None  # Why the statistics are empty or incomplete.


class Reply(TypedDict):
    id: str
    stale: bool
    serial: int  # Makes each reply differ from the last, even to the same request.
    file: File | None
    library: Library | None


class State(TypedDict):
    edition: tuple[int, int]  # Of the `_setup` and the `_line` that this state belongs to.
    keep: int  # The line is this many steps of `_line`, and then `tail`.
    tail: list[Step]
    sharesControls: bool  # Whether the panel above has the controls, as the tables move together.
    title: str | None  # What tells this table from those beside it.
    caption: Caption | None
    revision: int
    step: int
    pace: Pace  # How to reach `step`: at once, briskly, or slowly from `watchFrom`.
    watchFrom: int
    status: Status
    legal: list[LegalMove]
    automatic: list[int]  # The steps that undo and redo with the one before them.
    whyNoAutoPlay: str | None
    canFinish: bool
    canTakeBack: bool
    options: dict[str, str | float | bool]
    notice: NoticeData | None
    progress: str | None  # Of a search that the player asked for, and may cancel.
    outlook: OutlookData | None
    review: ReviewData | None
    reviewProgress: str | None
    onSideLine: bool  # Whether the table has left the player's own game.
    puzzle: PuzzleData | None
    puzzles: list[PuzzleGroupData] | None  # Those that ☰ lists, once it has asked for them.
    shared: str | None  # The game as one line, once ☰ has asked for it.
    offersLessons: bool
    ratings: RatingsData | None
    pollMs: int | None  # While a search runs, how soon the browser should ask for its news.
    statistics: str | None  # The player's figures for this game, once it is won.
    offer: OfferData | None
    warning: NoticeData | None
    playId: str | None
    saved: bool  # Whether this game would outlive the kernel.
    answer: Reply | None


class Traits(TypedDict):
    _wording: Wording
    _setup: Setup
    _line: SentLine
    _state: State
