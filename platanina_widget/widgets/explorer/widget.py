"""The widget that shows a search as a tree, beside the table."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from functools import partial
from typing import Any, SupportsIndex

import anywidget
import traitlets

from ...autosave.folder import data_folder
from ...autosave.help import note_help
from ...core import Game, PlataninaError, Position
from ...core.files import FilePath, write_atomically
from ...core.game import Lock
from ...core.validation import as_language, whole_number
from ...solver.engines import engine_for
from ...solver.limits import Progress
from ...solver.result import Result
from ...solver.trace import Trace
from ...study.searches.check import CHECK_SECONDS, check_of
from ...study.searches.labels import UNKNOWN
from ...text import Localized, localize
from ...text import searches as say
from ..base import ClosesLayout, LeavesPicture, bundle
from ..table.background import BackgroundTask, Work, describe_work, worded
from ..table.widget import EmbeddedTable, Solitaire
from .export import explorer_page
from .findings import Findings
from .protocol import all_findings, explorer_data, node_steps, read_traces

# As `MOST_ASKED` in js/src/explorer/lines.ts.
_MOST_ASKED = 2000


class TraceExplorer(LeavesPicture, ClosesLayout, anywidget.AnyWidget):
    """One search, or several from the same position, to walk through, replay and compare.

    It takes traces, or results that hold them, and shows them as they are at that moment.
    `active` is the index of the one whose tree is shown, and `selected` is a node of it.
    Both can be set, observed and linked. `solitaire` is the game of "Play from here".
    """

    _esm = bundle("explorer.js")
    _css = bundle("explorer.css")

    active = traitlets.Any(0).tag(sync=True)
    selected = traitlets.Any(0).tag(sync=True)
    solitaire = traitlets.Instance(Solitaire, allow_none=True, read_only=True)

    _data = traitlets.Dict().tag(sync=True)
    _findings: traitlets.List[Findings] = traitlets.List().tag(sync=True)
    _solitaire_id = traitlets.Unicode().tag(sync=True)

    def __init__(
        self,
        *searches: Trace | Result,
        labels: Sequence[str] | None = None,
        selected: SupportsIndex = 0,
        lang: str | None = None,
    ) -> None:
        self._lang = as_language(lang)
        self._searches = read_traces(searches, labels)
        # A solver may go on adding to a trace, but the browser has only these nodes.
        self._sizes = [len(search.trace) for search in self._searches]
        self._task: BackgroundTask[Localized] | None = None
        data = explorer_data(self._searches, self._lang)
        findings = all_findings(self._searches, self._lang)
        super().__init__(selected=selected, _data=data, _findings=findings)
        self.on_msg(self._answer)
        # marimo lets only a running cell make widgets, so there one table serves every game.
        marimo = sys.modules.get("marimo")
        is_in_marimo = marimo and marimo.running_in_notebook()
        self._kept_table = self._new_table(self.trace, 0) if is_in_marimo else None

    @property
    def traces(self) -> tuple[Trace, ...]:
        return tuple(search.trace for search in self._searches)

    @property
    def trace(self) -> Trace:
        """The trace whose tree is shown."""
        return self.traces[int(self.active)]

    @property
    def position(self) -> Position:
        """The selected node's position."""
        return self.trace.position(self.selected)

    def play_from_here(self) -> Solitaire:
        """A game at the selected node. The moves that led there can be undone."""
        note_help(data_folder(), self.trace.start, writes=True)
        return Solitaire(_game_at(self.trace, self.selected), lang=self._lang)

    def to_html(self, path: FilePath) -> None:
        """Write one web page with the whole explorer, which works offline and with no kernel."""
        page = explorer_page(self._searches, self.active, self.selected, self._lang)
        write_atomically(path, page)

    def close(self) -> None:
        if task := getattr(self, "_task", None):
            task.cancel()
        if self.solitaire is not None:
            self._show_game(None)
        if kept := getattr(self, "_kept_table", None):
            kept.close()
        super().close()

    def _new_table(self, trace: Trace, node: int) -> EmbeddedTable:
        return EmbeddedTable(_game_at(trace, node), lang=self._lang)

    def _open_game(self, trace: Trace, node: int) -> None:
        """Reuse the open table if there is one, so that its game can be taken back."""
        note_help(data_folder(), trace.start, writes=True)
        table = self.solitaire or self._kept_table
        if isinstance(table, EmbeddedTable) and table.comm:
            table.model.begin(_game_at(trace, node, table.game.lock))
        else:
            table = self._new_table(trace, node)
        self._show_game(table)
        self.send({"type": "game"})

    def _show_game(self, solitaire: Solitaire | None) -> None:
        """Show this game under the explorer, in place of any other."""
        before = self.solitaire
        self.set_trait("solitaire", solitaire)
        self._solitaire_id = "" if solitaire is None else solitaire.model_id
        if before not in (None, solitaire, self._kept_table):
            before.close()

    def _as_trace(self, value: object) -> int:
        return whole_number(value, "active", 0, len(self._searches) - 1)

    def _as_node(self, value: object, trace: int) -> int:
        return whole_number(value, "selected", 0, self._sizes[trace] - 1)

    @traitlets.validate("active")
    def _check_active(self, proposal: Any) -> int:
        return self._as_trace(proposal.value)

    @traitlets.validate("selected")
    def _check_selected(self, proposal: Any) -> int:
        return self._as_node(proposal.value, self.active)

    @traitlets.observe("active")
    def _begin_at_root(self, change: Any) -> None:
        self.selected = 0

    def set_state(self, sync_data: Any) -> None:
        """Accept a valid selection from the browser, and ignore anything else."""
        if not isinstance(sync_data, dict):
            return
        try:
            active = self._as_trace(sync_data.get("active", self.active))
            selected = self._as_node(sync_data.get("selected", 0), active)
        except PlataninaError:
            self.send_state(["active", "selected"])
            return
        if "active" in sync_data:
            super().set_state({"active": active})
        if "selected" in sync_data:
            super().set_state({"selected": selected})

    def _answer(self, _: object, request: object, buffers: object) -> None:
        try:
            match request:
                case {"type": "steps", "trace": trace, "nodes": list(nodes)}:
                    self._send_steps(*self._asked_for(trace, nodes[:_MOST_ASKED]))
                case {"type": "captions", "trace": trace, "nodes": list(nodes)}:
                    self._send_captions(*self._asked_for(trace, nodes[:_MOST_ASKED]))
                case {"type": "links", "trace": trace}:
                    self._send_links(self._as_trace(trace))
                case {"type": "play", "trace": trace, "node": node}:
                    trace, nodes = self._asked_for(trace, [node])
                    self._open_game(self.traces[trace], nodes[0])
                case {"type": "close_game"}:
                    self._show_game(None)
                case {"type": "check", "trace": trace}:
                    self._begin(self._check(self.traces[self._as_trace(trace)]), say.CHECKING)
                case {"type": "ask", "trace": trace, "node": node}:
                    trace, [node] = self._asked_for(trace, [node])
                    self._begin(self._ask(self.traces[trace], node), say.ASKING(number=node))
                case {"type": "poll" | "cancel" as kind}:
                    self._poll(is_cancelled=kind == "cancel")
        except PlataninaError as error:
            # What a handler raises never reaches the notebook.
            self.send({"type": "error", "text": error.text(self._lang)})

    def _begin(self, work: Work[Localized], label: Localized) -> None:
        if self._task:
            self._task.cancel()
        self._task = BackgroundTask(work, label)
        self._poll(is_cancelled=False)

    def _poll(self, *, is_cancelled: bool) -> None:
        """The browser asks until it hears that nothing is running. What was found by then stays."""
        task = self._task
        outcome = task.poll() if task and not is_cancelled else None
        if task and not (outcome or is_cancelled):
            self.send(
                {"type": "progress", "text": task.report.text(self._lang), "ms": task.poll_ms}
            )
            return
        if task:
            task.cancel()
        self._task, self._findings = None, all_findings(self._searches, self._lang)
        if not task:
            self.send_state("_findings")  # The browser may have missed them.
        error = outcome and outcome.exception()
        text = localize(error, self._lang) if error else None
        self.send({"type": "progress", "text": text, "ms": None})

    def _check(self, trace: Trace) -> Work[Localized]:
        check = check_of(trace)
        note_help(data_folder(), trace.start, writes=True)

        def word(progress: Progress | None) -> Localized:
            count, left = len(check.labels), check.labels.count(UNKNOWN)
            return describe_work(say.PROGRESS(decided=count - left, count=count), progress)

        yield from worded(check.run(engine_for(trace.start.rules), CHECK_SECONDS), word)
        return lambda: None

    def _ask(self, trace: Trace, node: int) -> Work[Localized]:
        note_help(data_folder(), trace.start, writes=True)
        slices = check_of(trace).ask(engine_for(trace.start.rules), node)
        yield from worded(slices, partial(describe_work, say.ASKING(number=node)))
        return lambda: None

    def _asked_for(self, trace: object, nodes: list[object]) -> tuple[int, list[int]]:
        index = self._as_trace(trace)
        return index, [self._as_node(node, index) for node in nodes]

    def _send_steps(self, trace: int, nodes: list[int]) -> None:
        steps = list(node_steps(self.traces[trace], nodes))
        self.send({"type": "steps", "trace": trace, "steps": steps})

    def _send_captions(self, trace: int, nodes: list[int]) -> None:
        captions = [(node, self.traces[trace].caption(node, self._lang)) for node in sorted(nodes)]
        self.send({"type": "captions", "trace": trace, "captions": captions})

    def _send_links(self, trace: int) -> None:
        self.traces[trace].link_repeats()
        links = self.traces[trace].log.nodes["same_as"][: self._sizes[trace]].tolist()
        self.send({"type": "links", "trace": trace, "links": links})

    def _picture(self) -> tuple[str, str, str]:
        return self.trace.to_svg(lang=self._lang), repr(self), self._lang

    def __repr__(self) -> str:
        described = (
            f"{label.text(self._lang)}: {trace.describe(self._lang)}"
            for trace, label, _ in self._searches
        )
        return f"<TraceExplorer {'; '.join(described)}>"


def _game_at(trace: Trace, node: int, lock: Lock | None = None) -> Game:
    game = Game.from_position(trace.start, lock=lock)
    game.play(trace.line(node))
    return game
