"""The traits that the browser reads. js/src/table/protocol.ts declares and explains the same."""

from __future__ import annotations

from typing import Literal, TypedDict

from ...core.position import Status
from ...scene.wire import Art, Faces, Scene, Step
from ...solver.result import Verdict
from ...study.review.moments import Kind
from .messages import Caption, Glow, Outlook, Tone
from .model import Pace
from .rules_panel import RulesPanel

File = tuple[str, str]  # A name and a content.
LegalMove = tuple[str, int, int]


class Wording(TypedDict):
    lang: str
    art: Art
    labels: dict[str, str]
    cards: dict[str, tuple[str, str]]


class Rounds(TypedDict):
    passes: int
    deals: int
    passesLeft: int
    dealsLeft: int


class Setup(TypedDict):
    edition: int
    deal: int
    scene: Scene
    start: Faces
    game: str
    games: list[list[tuple[str, str]]]
    keeping: Literal["open", "kept"] | None
    seed: str | None
    rounds: Rounds
    rules: RulesPanel
    compact: bool
    fillsWindow: bool
    tile: str | None
    autosaves: bool


class Line(TypedDict):
    edition: int
    steps: str


class NoticeData(TypedDict):
    id: int
    text: str
    tone: Tone
    marks: list[tuple[int, int | None, Glow, str | None]]
    offersTakeBack: bool
    offersFurthest: bool
    pointsAtRedeal: bool


class OutlookData(TypedDict):
    verdict: Outlook
    text: str
    loss: NoticeData | None


class MomentData(TypedDict):
    kind: Kind
    step: int
    remark: str
    advice: str


class LossData(TypedDict):
    step: int
    reason: str
    marks: list[tuple[int, int | None, Glow, str | None]]
    offersFurthest: bool


class ReviewData(TypedDict):
    graph: str
    readouts: list[str]
    summary: str
    moments: list[MomentData]
    loss: LossData | None
    isSettled: bool
    method: str


class RatingsData(TypedDict):
    columns: list[str]
    rows: list[tuple[str, Verdict, list[str]]]
    method: str


class OfferData(TypedDict):
    notice: NoticeData
    name: str


class RecentGame(TypedDict):
    name: str
    title: str
    standing: str
    time: float


class Library(TypedDict):
    games: list[RecentGame]
    statistics: list[list[str]]


class Reply(TypedDict):
    id: str
    stale: bool
    serial: int
    file: File | None
    library: Library | None


class State(TypedDict):
    edition: tuple[int, int]
    keep: int
    tail: list[Step]
    sharesControls: bool
    title: str | None
    caption: Caption | None
    revision: int
    step: int
    pace: Pace
    watchFrom: int
    status: Status
    legal: list[LegalMove]
    automatic: list[int]
    canFinish: bool
    canTakeBack: bool
    options: dict[str, str | float | bool]
    notice: NoticeData | None
    progress: str | None
    outlook: OutlookData | None
    review: ReviewData | None
    reviewProgress: str | None
    onSideLine: bool
    ratings: RatingsData | None
    pollMs: int | None
    statistics: str | None
    offer: OfferData | None
    warning: NoticeData | None
    saved: bool
    answer: Reply | None


class Traits(TypedDict):
    _wording: Wording
    _setup: Setup
    _line: Line
    _state: State
