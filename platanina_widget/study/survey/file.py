"""A survey's results as JSON lines: a heading, then a deal a line, appended as each is finished.

Every version that was ever released must keep opening.
"""

from __future__ import annotations

import json
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple, get_args

from ...core import PlataninaError, SaveFileError
from ...core.deck import MAX_SEED
from ...core.files import FilePath, as_path, write_atomically
from ...core.moves import MAX_MOVES
from ...core.rules import settings_of
from ...core.validation import digits_as_int, whole_number
from ...core.variants import named_rules
from ...solver.result import Verdict
from ...solver.solve import Engine
from ...text import Phrase, mistakes
from ...text import study as say
from .trials import Job, Trial

FORMAT = "platanina-survey"
VERSION = 1

Role = Literal["solver", "player"]

_LONGEST_HEADING = 100_000


class Method(NamedTuple):
    """What was set to work on the deals."""

    role: Role
    name: str


def read_results(path: FilePath) -> tuple[Method, dict[Job, Trial]]:
    with _reporting(path, mistakes.CANNOT_READ), as_path(path).open("rb") as file:
        method = _read_heading(file.readline(_LONGEST_HEADING), path)
        trials = {}
        for number, line in enumerate(file, 2):
            try:
                if line.strip():
                    job, trial = _read_row(json.loads(line))
                    trials[job] = trial
            except (ValueError, KeyError, TypeError, RecursionError):
                # A last line without its end was cut off by a crash, and is simply done again.
                if line.endswith(b"\n"):
                    raise SaveFileError(say.DAMAGED_ROW(path=path, number=number)) from None
    return method, trials


class ResultsFile:
    """A new file, or one to carry on with. `earlier` holds what it had."""

    def __init__(self, path: FilePath, method: Method) -> None:
        self._path = path
        with _reporting(path, mistakes.CANNOT_READ):
            is_new = not as_path(path).exists() or not as_path(path).stat().st_size
        if is_new:
            heading = {"format": FORMAT, "version": VERSION, **method._asdict()}
            write_atomically(path, json.dumps(heading) + "\n")
        found, self.earlier = read_results(path)
        if found != method:
            old, new = (f"{each.role}={each.name}" for each in (found, method))
            raise SaveFileError(say.OTHER_METHOD(path=path, old=old, new=new))
        self._end_last_line()

    def add(self, job: Job, trial: Trial) -> None:
        rules, seed = job
        row = {
            "variant": rules.name,
            "rules": settings_of(rules),
            "seed": str(seed),  # JavaScript loses digits above 2**53.
            "verdict": trial.verdict,
            "nodes": trial.nodes,
            "seconds": trial.seconds and round(trial.seconds, 6),
            "moves": trial.moves,
            "engine": trial.engine,
            **({"fallback": trial.fallback} if trial.fallback else {}),
        }
        with _reporting(self._path, mistakes.CANNOT_WRITE), as_path(self._path).open("ab") as file:
            file.write(json.dumps(row).encode() + b"\n")

    def _end_last_line(self) -> None:
        """Finish a last line that lacks only its line break, and drop one that was cut off."""
        with (
            _reporting(self._path, mistakes.CANNOT_WRITE),
            as_path(self._path).open("r+b") as file,
        ):
            (last,) = deque(file, maxlen=1)
            if last.endswith(b"\n"):
                return
            try:
                json.loads(last)
            except ValueError:
                file.truncate(file.tell() - len(last))
            else:
                file.write(b"\n")


def _read_heading(line: bytes, path: FilePath) -> Method:
    try:
        heading = json.loads(line)
        if heading["format"] == FORMAT:
            if heading["version"] > VERSION:
                raise SaveFileError(say.NEWER_RESULTS(path=path, version=heading["version"]))
            if heading["role"] in get_args(Role):
                return Method(heading["role"], str(heading["name"]))
    except PlataninaError:
        raise
    except (ValueError, KeyError, TypeError, RecursionError):
        pass
    raise SaveFileError(say.NOT_RESULTS(path=path))


def _read_row(row: Any) -> tuple[Job, Trial]:
    if row["verdict"] not in get_args(Verdict):
        raise ValueError(row["verdict"])
    seed = whole_number(digits_as_int(row["seed"]), "seed", 0, MAX_SEED)
    nodes = None if row["nodes"] is None else whole_number(row["nodes"], "nodes", 0, 2**63 - 1)
    seconds = None if row["seconds"] is None else float(row["seconds"])
    moves = whole_number(row["moves"], "moves", 0, MAX_MOVES)
    engine = row.get("engine") if row.get("engine") in get_args(Engine) else None
    fallback = str(row.get("fallback", "")) or None
    trial = Trial(row["verdict"], nodes, seconds, moves, None, engine, fallback)
    return (named_rules(row["rules"], row["variant"]), seed), trial


@contextmanager
def _reporting(path: FilePath, failure: Phrase) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SaveFileError(failure(path=path, reason=error.strerror)) from error
