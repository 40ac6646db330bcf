"""Pickles that keep opening although modules move.

Rules, positions, games, traces and results are pickled as their saved formats, and name nothing
of ours but `restore`, which must therefore stay here. Pickles of 0.2.0 and earlier also name the
classes and functions of other values: when one of those moves, add it to `_MOVED` or `_RENAMED`.
"""

from __future__ import annotations

import copyreg
import dataclasses
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from itertools import pairwise
from types import ModuleType, SimpleNamespace
from typing import Any

from .core import Game, Position, Rules, View, savefile
from .solver.result import Result
from .solver.trace import Trace
from .solver.trace.log import Log, Vocabulary
from .solver.trace.schema import COLUMNS
from .text import Localized, Phrase, in_both_languages


def install() -> None:
    for kind, (write, _) in _FORMATS.items():
        copyreg.pickle(kind, partial(_reduce, write))
    for old, new in _MOVED.items():
        alias = sys.modules[f"{__package__}.{old}"] = ModuleType(f"{__package__}.{old}")
        contents = new if isinstance(new, dict) else vars(import_module(new, __package__))
        vars(alias).update({name: each for name, each in contents.items() if name[0] != "_"})
    for (module, old), new in _RENAMED.items():
        found = vars(import_module(f".{module}", __package__))
        found[old] = found[new]


def restore(kind: str, saved: Any) -> Any:
    return next(read for each, (_, read) in _FORMATS.items() if each.__name__ == kind)(saved)


def _reduce(write: Callable[[Any], object], value: object) -> tuple[Any, ...]:
    return restore, (type(value).__name__, write(value))


def _read_game(text: str) -> Game:
    game = Game.from_record(savefile.decode(text.encode()))
    game.play_id = savefile.play_in(text.encode())
    return game


def _write_trace(trace: Trace) -> tuple[str, int]:
    from .solver.trace.file import encode

    return encode(trace.log), trace.max_nodes


def _read_trace(saved: tuple[str, int]) -> Trace:
    from .solver.trace.file import decode

    return Trace.from_log(decode(saved[0].encode()), saved[1])


def _write_result(result: Result) -> dict[str, Any]:
    """The arguments of `Result`, with the reason in each language."""
    reason = result.message
    return {
        "verdict": result.verdict,
        "moves": " ".join(result.moves),
        "blamed": " ".join(result.blamed),
        "blamed_at": result.blamed_at,
        "furthest": " ".join(result.furthest),
        "reason": vars(in_both_languages(reason)) if isinstance(reason, Localized) else reason,
        **{
            name: getattr(result, name)
            for name in ("nodes", "seconds", "trace", "reason_code", "_proved_lost")
        },
    }


def _read_result(saved: dict[str, Any]) -> Result:
    reason = saved.pop("reason")
    return Result(**saved, reason=Phrase(**reason) if isinstance(reason, dict) else reason)


_FORMATS: dict[type, tuple[Callable[[Any], object], Callable[[Any], object]]] = {
    Rules: (dataclasses.asdict, lambda fields: Rules(**fields)),
    Position: (str, Position.parse),
    # Any position with that view will do, and this one reveals no hidden card.
    View: (lambda view: str(view.sample(0)), lambda text: Position.parse(text).view()),
    Game: (lambda game: savefile.encode(game.record(), play=game.play_id), _read_game),
    Trace: (_write_trace, _read_trace),
    Result: (_write_result, _read_result),
}


class _FirstLog(Log):
    """Reads the log of 0.1.0, which had an attribute for each column."""

    def __setstate__(self, old: dict[str, Any]) -> None:
        Log.__init__(self, old["start"], old["label"])
        nodes, events = vars(old["nodes"]), vars(old["events"])
        self.moves_end, self.latest_event = nodes["moves_end"], nodes["latest_event"]
        nodes["move_count"] = [end - start for start, end in pairwise([0, *self.moves_end])]
        for table, given in ((self.nodes, nodes), (self.events, events)):
            rows = len(next(iter(given.values())))
            for name, values in table.items():
                values.extend(iter(given.get(name, [COLUMNS[name].missing] * rows)))
        self.texts |= {"reason": old["reasons"], "phase": old["phases"]}
        for name in ("moves", "move_names", "wins", "dropped", "merged", "seconds"):
            setattr(self, name, old[name])


# Each module that a pickle may name, and where its contents are now.
_MOVED: dict[str, str | dict[str, object]] = {
    "core.deal": ".core.position",
    "core.language": ".core.validation",
    "solver.hints": ".solver.fair.hints",
    "solver.trace_log": {
        "Log": _FirstLog,
        "Nodes": SimpleNamespace,
        "Events": SimpleNamespace,
        "Vocabulary": Vocabulary,
    },
    "study.comparison": ".study.compare.comparison",
    "study.divergence": ".study.compare.divergence",
    "study.findings": ".study.survey.results",
    "study.intervals": ".study.survey.intervals",
    "study.results_file": ".study.survey.file",
    "study.surveying": ".study.survey.running",
    "study.trials": ".study.survey.trials",
}
_RENAMED = {
    ("study.contest.file", "Plan"): "Lineup",
    ("study.survey.results", "Row"): "SurveyRow",
}
