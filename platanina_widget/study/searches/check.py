"""Checking a search: where its work was wasted, and which win it passed over."""

from __future__ import annotations

import math
from typing import SupportsIndex
from weakref import WeakKeyDictionary

from ...core import Move, PlataninaError
from ...core.narration import move_in_words
from ...core.validation import as_language, quoted, require_type, whole_number
from ...scene.svg import as_image
from ...solver.engines import Engine, engine_for
from ...solver.limits import Slices, read_seconds
from ...solver.losses import picture_of_loss, with_cards
from ...solver.result import Result, Verdict
from ...solver.trace import Trace
from ...solver.trace.schema import DEAD_END, EXPANDED, OPEN, PRUNED
from ...text import Localized, Phrase, Series, explorer
from ...text import searches as say
from .. import markup
from ..progress import run_for
from .labels import LOST, UNKNOWN, VERDICTS, WINNABLE, Labels
from .walks import Remark, fate_of, follow_line

CHECK_SECONDS = 10.0
ASKING_SECONDS = 5.0

_checks: WeakKeyDictionary[Trace, SearchCheck] = WeakKeyDictionary()


@markup.shown_as_html
class SearchCheck:
    """What the solver has proved of a trace's nodes. `results` has the lines and the reasons."""

    def __init__(self, trace: Trace) -> None:
        # Another object with the same log, so that this check does not keep the trace alive.
        self.trace = Trace.from_log(trace.log)
        self.labels = Labels(self.trace)
        self.results: dict[int, Result] = {}
        self.has_run = False

    def verdict(self, node: SupportsIndex) -> Verdict:
        """Of the node's position, with every card in view."""
        return VERDICTS[self.labels[whole_number(node, "node", 0, len(self.labels) - 1)]]

    @property
    def lost_share(self) -> float:
        """The share of the nodes that are proved lost."""
        return self.labels.count(LOST) / len(self.labels)

    @property
    def worst(self) -> int | None:
        """The lost node with the most nodes under it, of those whose parent is not proved lost."""
        labels = self.labels
        firsts = (it for it in range(1, len(labels)) if labels[it] == LOST)
        firsts = (it for it in firsts if labels[labels.parents[it]] != LOST)
        return max(firsts, key=labels.sizes.__getitem__, default=None)

    @property
    def missed(self) -> int | None:
        """A winnable node that the search did not go on from, as near to `worst` as is known."""
        labels, log, worst = self.labels, self.trace.log, self.worst
        outcomes = {
            node: log.stored("outcome", node)
            for node in range(len(labels))
            if labels[node] == WINNABLE and not labels.children[node]
        }
        left = [node for node, outcome in outcomes.items() if outcome in (OPEN, PRUNED, DEAD_END)]
        depths = {node: depth for depth, node in enumerate(labels.path_to(worst or 0))}
        is_claimed = self.trace.verdict == "unwinnable"

        def fitness(node: int) -> tuple[bool, int]:
            # A claim of a loss is refuted best by a node that the search cut off for good.
            fork = max(depths.get(each, 0) for each in labels.path_to(node))
            return is_claimed and outcomes[node] != OPEN, fork

        return max(left, key=fitness, default=None)

    def line(self, node: SupportsIndex) -> tuple[Move, ...]:
        """Moves that win from the node. They are empty if no win is found."""
        number = whole_number(node, "node", 0, len(self.labels) - 1)
        engine = engine_for(self.trace.start.rules)
        return engine.run(self.ask(engine, number)).moves

    def ask(self, engine: Engine, node: int) -> Slices[Result]:
        """Find one node's line or reason."""
        self.results[node] = yield from self.labels.solve(engine, node, ASKING_SECONDS)
        return self.results[node]

    def run(self, engine: Engine, seconds: float) -> Slices[None]:
        """Label the nodes, and then find the lines and the reasons that the summary needs."""
        yield from engine.warm_up(only_solver=True)
        self.has_run = True
        yield from self.labels.label(engine, seconds)
        path = self.labels.path_to(self.worst or 0)[1:]
        if last_won := next((it for it in reversed(path) if self.labels[it] == WINNABLE), None):
            yield from self.labels.follow_a_win(engine, last_won, seconds / 4)
        is_refuted = self.trace.verdict == "unwinnable" and self.labels[0] == WINNABLE
        if is_refuted or self.labels[0] == LOST:
            yield from self.ask(engine, 0)
        for node in (self.worst, self._culprit if is_refuted else self.missed):
            if node is not None:
                yield from self.ask(engine, node)

    def remarks(self) -> list[Remark]:
        labels, is_claimed = self.labels, self.trace.verdict == "unwinnable"
        if labels[0] == LOST:
            proved = say.CLAIM_PROVED if is_claimed else say.START_LOST
            return [Remark(proved(reason=self._reason(0)), 0)]
        found = self._false_claim() if is_claimed and labels[0] == WINNABLE else []
        shares = {name: self._share(labels.count(it)) for name, it in _SHARES.items()}
        found.append(Remark(say.SHARES(count=len(labels), **shares)))
        if (worst := self.worst) is not None:
            is_blamed = labels[labels.parents[worst]] == WINNABLE
            said = (say.WASTED if is_blamed else say.WASTED_MAYBE)(
                node=self._named(worst), count=labels.sizes[worst], reason=self._reason(worst)
            )
            found.append(Remark(said, worst))
        if not (is_claimed or self.trace.log.wins) and (missed := self.missed) is not None:
            found.append(Remark(self._passed_over(missed), missed))
        return found

    def text(self, lang: str | None = None) -> str:
        return Series([it.text for it in self.remarks()], separator="\n").text(as_language(lang))

    def to_html(self, lang: str | None = None) -> str:
        lang = as_language(lang)
        parts = [markup.tag("p", each.text.text(lang)) for each in self.remarks()]
        node = 0 if self.labels[0] == LOST else self.worst
        if node is not None and (loss := self.results.get(node)):
            parts.append(as_image(picture_of_loss(self.trace.position(node), loss, lang)))
        return markup.block(parts, lang, "max-width:60em")

    def _false_claim(self) -> list[Remark]:
        node = self._culprit
        line = self.results[node].moves if node in self.results else ()
        if node is None or not line:
            return [Remark(say.CLAIM_FALSE, 0)]
        fate = fate_of(self.trace, node, move_in_words(self.trace.position(node), line[0]))
        said = say.REFUTED(node=self._named(node), fate=fate, line=" ".join(line))
        return [Remark(Series([say.CLAIM_FALSE, said], separator=" "), node)]

    @property
    def _culprit(self) -> int | None:
        """If no leaf refutes a claimed loss, the search left out a move or mistook a repeat."""
        if (missed := self.missed) is not None or 0 not in self.results:
            return missed
        children_of = self.labels.children.__getitem__
        return follow_line(self.trace, children_of, 0, self.results[0].moves)[0]

    def _passed_over(self, missed: int) -> Localized:
        log = self.trace.log
        is_waiting = log.stored("outcome", missed) == OPEN
        said = [(say.LEFT_WAITING if is_waiting else say.PASSED_OVER)(node=self._named(missed))]
        # A solver tends to name last the value that it chooses by, such as f after g and h.
        name = "score" if not math.isnan(log.number("score", missed)) else [None, *log.values][-1]
        if name and (taken := self._taken_instead(missed)) is not None:
            mine, other = log.number(name, missed), log.number(name, taken)
            if not (math.isnan(mine) or math.isnan(other)):
                value = explorer.WORDS["score"] if name == "score" else name
                said.append(say.SCORES(name=value, mine=mine, node=self._named(taken), other=other))
        return Series(said, separator=" ")

    def _taken_instead(self, missed: int) -> int | None:
        """Its sibling on the way to `worst`, or else the next node to be expanded after it."""
        events, parents = self.trace.log.events, self.labels.parents
        for node in self.labels.path_to(self.worst or 0)[1:]:
            if parents[node] == parents[missed]:
                return node
        birth = events["node"].index(missed)
        later = zip(events["node"][birth:], events["outcome"][birth:], strict=True)
        return next((node for node, outcome in later if outcome == EXPANDED), None)

    def _reason(self, node: int) -> Localized | str:
        loss = self.results.get(node)
        is_explained = loss and loss.verdict == "unwinnable"
        return with_cards(self.trace.position(node), loss).text if loss and is_explained else ""

    def _named(self, node: int) -> Localized:
        caption = Phrase(en=self.trace.caption(node, "en"), pl=self.trace.caption(node, "pl"))
        return say.NODE(number=node, caption=caption)

    def _share(self, count: int) -> str:
        """Rounding must not make a few into none, or most into all."""
        share = 100 * count / len(self.labels)
        return "<1%" if 0 < share < 1 else ">99%" if 99 < share < 100 else f"{share:.0f}%"

    def __repr__(self) -> str:
        return self.text()


_SHARES = {"lost": LOST, "winnable": WINNABLE, "unknown": UNKNOWN}


def check_search(
    trace: Trace | Result, *, time_limit: float | None = CHECK_SECONDS, progress: bool = True
) -> SearchCheck:
    """Give each node of a trace a verdict, as far as the time allows, and sum them up.

    A second call carries on from the first, an interrupt returns what is known, and an explorer
    of the same trace shows the verdicts.
    """
    require_type(progress, "progress", bool)
    seconds, check = read_seconds(time_limit), check_of(trace_in(trace))
    engine = engine_for(check.trace.start.rules)
    engine.run(engine.warm_up(only_solver=True))
    run_for(check.run(engine, seconds), seconds, say.CHECKING, progress)
    return check


def check_of(trace: Trace) -> SearchCheck:
    """The trace's one check, which is begun anew if the trace has grown."""
    if earlier_check(trace) is None:
        _checks[trace] = SearchCheck(trace)
    return _checks[trace]


def earlier_check(trace: Trace) -> SearchCheck | None:
    check = _checks.get(trace)
    return check if check and len(check.labels) == len(trace) else None


def trace_in(source: object) -> Trace:
    if isinstance(source, Trace):
        return source
    if not isinstance(source, Result):
        raise PlataninaError(explorer.NOT_A_TRACE(value=quoted(source)))
    if not isinstance(source.trace, Trace):
        raise PlataninaError(explorer.NOT_TRACED)
    return source.trace
