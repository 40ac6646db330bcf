"""What the explorer says of a search: its verdict, the remarks on it, and answers about nodes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from ...core import Move, PlataninaError
from ...core.narration import move_in_words
from ...solver.losses import with_cards
from ...solver.result import Result, is_claim, result_of
from ...solver.trace import Trace
from ...solver.trace.schema import OPEN
from ...study.searches.check import ASKING_SECONDS, earlier_check
from ...study.searches.labels import LOST, WINNABLE
from ...study.searches.walks import Remark, departure
from ...text import Localized, localize, results, searches
from ...text import explorer as say
from ..table.messages import blamed
from ..table.protocol import MarkData


class LabeledTrace(NamedTuple):
    """A trace with its name, and with what its solver made of it."""

    trace: Trace
    label: Localized
    result: Result


class Answer(TypedDict):
    """Whether a node can be won, with the cards to light or the line that wins."""

    node: int
    text: str
    line: str
    marks: list[MarkData]


class Findings(TypedDict):
    verdict: str  # For the search's row in the summary.
    remarks: list[tuple[str, int | None]]  # Each with the node that it speaks of.
    labels: str  # A digit for each node, as in study/searches/labels.py. Empty before a check.
    answers: list[Answer]


def findings_of(search: LabeledTrace, others: Sequence[LabeledTrace], lang: str) -> Findings:
    trace, check = search.trace, earlier_check(search.trace)
    verdict, remarks = _checked_verdict(search)
    known = dict(check.results) if check else {}
    if search.result.verdict == "unwinnable" and not is_claim(search.result, trace.start):
        known.setdefault(0, search.result)
    if check and check.has_run:
        remarks = check.remarks()
    if about := searches.ABOUT.get(trace.log.label.en if trace.log.label else ""):
        remarks.append(Remark(about))
    for other in others:
        if other.trace.start == trace.start and (win := _win_of(other)):
            remarks += filter(None, [departure(trace, other.label, win)])
    labels = check.labels if check else None
    return {
        "verdict": verdict.text(lang),
        "remarks": [(text.text(lang).strip(), node) for text, node in remarks],
        "labels": "".join(str(labels[node]) for node in range(len(labels))) if labels else "",
        "answers": [_answer(trace, node, result, lang) for node, result in known.items()],
    }


def _win_of(search: LabeledTrace) -> Sequence[Move]:
    trace = search.trace
    return trace.result_line if trace.verdict == "winnable" else trace.winning_line


def _checked_verdict(search: LabeledTrace) -> tuple[Localized, list[Remark]]:
    """The verdict to show, and what it rests on or why it is in doubt."""
    trace, _, claimed = search
    try:
        result = result_of(claimed, trace.start)
    except PlataninaError as error:
        return say.FALSE_VERDICTS[claimed.verdict], [Remark(say.LINE_FAILS(reason=error.message))]
    if result.verdict != "unwinnable":
        return results.VERDICTS[result.verdict], []
    left = sum(trace.log.stored("outcome", node) == OPEN for node in range(len(trace)))
    if not is_claim(result, trace.start):
        how = (
            searches.SEARCH_DECIDED
            if result.reason_code == "exhausted"
            else searches.PROVER_DECIDED
        )
        said = how(count=left, reason=with_cards(trace.start, result).text)
        return results.VERDICTS["unwinnable"], [Remark(said, 0)] * bool(left)
    root = check.labels[0] if (check := earlier_check(trace)) else None
    if root == LOST:
        return results.VERDICTS["unwinnable"], []
    if trace.log.wins or root == WINNABLE:
        refuted = say.HOLDS_WIN if trace.log.wins else searches.CLAIM_FALSE
        return say.FALSE_VERDICTS["unwinnable"], [Remark(refuted)]
    doubts: list[Localized] = [results.CLAIMED_LOST, *[say.STILL_OPEN(count=left)] * bool(left)]
    return say.CLAIMED_LOST, [*map(Remark, doubts)]


def _answer(trace: Trace, node: int, result: Result, lang: str) -> Answer:
    position, marks = trace.position(node), []
    text: Localized = searches.CANNOT_TELL(seconds=ASKING_SECONDS)
    if position.is_won:
        text = results.ALREADY_WON
    elif result.verdict == "winnable":
        move = move_in_words(position, result.moves[0])
        text = searches.CAN_BE_WON(count=len(result.moves), move=move)
    elif result.verdict == "unwinnable":
        said = with_cards(position, result)
        text, marks = searches.CANNOT_BE_WON(reason=said.text), blamed(position, said)
    line = " ".join(result.moves) if result.verdict == "winnable" else ""
    return {
        "node": node,
        "text": localize(text, lang),
        "line": line,
        "marks": [m[:] for m in marks],
    }
