"""A survey's file: who made it and what was planned, then a deal a line.

Every version that was ever released must keep opening.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, get_args

from ...core import Rules, SaveFileError
from ...core.deck import MAX_SEED
from ...core.files import FilePath
from ...core.moves import MAX_MOVES
from ...core.rules import settings_of
from ...core.validation import digits_as_int, whole_number
from ...core.variants import named_rules
from ...solver.engines import EngineName
from ...solver.result import Verdict
from ...text import Localized, Series
from ...text import study as say
from ..batch.fingerprint import PYTHON, Fingerprint, fingerprint
from ..batch.journal import Heading, Journal
from .trials import Job, Trial

Role = Literal["solver", "player"]
Plan = dict[Rules, list[range]]
"""The seeds that were asked for in each game."""


class Method(NamedTuple):
    """What was set to work on the deals. A player that `may_peek` was given whole positions.

    `after` names the solvers that had the deals first, if this one took up their unknown ones.
    """

    role: Role
    name: str
    may_peek: bool = False
    after: tuple[str, ...] = ()


class _Origin(NamedTuple):
    """A heading. Those of 0.1.0 have only the method."""

    method: Method
    python: str | None
    fingerprint: Fingerprint | None
    plan: Plan


def read_results(path: FilePath) -> tuple[Method, dict[Job, Trial], Plan]:
    journal = _journal(path)
    origin = journal.heading(_read_heading)
    return origin.method, dict(journal.rows(_read_row)), origin.plan


class ResultsFile:
    """A new file, or one to carry on with. It is not written until `begin`.

    `earlier` holds the deals that it had. They were done by this very solver, unless there is a
    `doubt`, which doing some of them again may settle if it `is_testable`.
    """

    def __init__(self, path: FilePath, method: Method, solver: object, may_take_up: bool) -> None:
        self._journal = _journal(path)
        self._own = _Origin(method, PYTHON, fingerprint(solver), {})
        self._has_added = False
        self.earlier = {} if self._journal.is_new else read_results(path)[1]
        self.doubt: Localized | None = None
        self.is_testable = True
        self._taken_up: Method | None = None
        if not self.earlier:
            return
        found = self._journal.heading(_read_heading)
        after = found.method.after
        try:
            self.doubt = self._doubt_about(found)
        except SaveFileError:
            if not may_take_up or found.method.role != method.role:
                raise
            self._taken_up, after = found.method, (*after, found.method.name)
        self._own = self._own._replace(method=method._replace(after=after))
        self.is_testable = bool(found.fingerprint) or _is_ambiguous(method.name)

    @property
    def method(self) -> Method:
        return self._own.method

    def is_done(self, job: Job) -> bool:
        """Whether the deal is decided, or has been tried by this solver."""
        trial = self.earlier.get(job)
        return trial is not None and not trial.is_to_retry(self.method.after)

    def _doubt_about(self, found: _Origin) -> Localized | None:
        """It raises where there is no doubt that this is another solver."""
        own, path = self._own, self._journal.path
        if found.method[:2] != own.method[:2]:
            old, new = (f"{each.method.role}={each.method.name}" for each in (found, own))
            raise SaveFileError(say.OTHER_METHOD(path=path, old=old, new=new))
        if found.fingerprint is None:
            return say.ONLY_NAMED
        parts = _changes(found, own.fingerprint)
        # Each version of Python compiles the same source in its own way.
        certain = ("setting", "code") if found.python == PYTHON else ("setting",)
        if causes := [part for part in parts if part.startswith(certain)]:
            raise SaveFileError(say.OTHER_SOLVER(path=path, cause=_told(causes)))
        return _told(parts) if parts else None

    def refusal(self) -> SaveFileError:
        """For a doubt that has proved right."""
        cause = say.PLAYS_OTHERWISE(doubt=self.doubt)
        return SaveFileError(say.OTHER_SOLVER(path=self._journal.path, cause=cause))

    def begin(self, games: Sequence[Rules], seeds: Iterable[int]) -> None:
        runs = _merged([seeds] if isinstance(seeds, range) else (range(s, s + 1) for s in seeds))
        self._own = self._own._replace(plan=dict.fromkeys(games, runs))
        self._journal.begin(self._heading)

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
            **({"claimed": True} if trial.is_claim else {}),
            **({"round": len(self.method.after)} if self.method.after else {}),
        }
        if self._has_added:
            self._journal.add(row)
        else:
            # A file with no deals is anybody's, so another solver may have taken it since.
            self._journal.begin(self._heading, row)
        self._has_added = True

    def _heading(self) -> Heading:
        origin = own = self._own
        if not self._journal.is_new:
            found = self._journal.heading(_read_heading)
            if found.method == self._taken_up:
                origin = own._replace(plan=_joined(found.plan, own.plan))
            elif any(self._journal.rows(_read_row)):
                if (doubt := self._doubt_about(found)) and not self.doubt:
                    raise SaveFileError(say.OTHER_SOLVER(path=self._journal.path, cause=doubt))
                origin = found
            if found.fingerprint in (origin.fingerprint, None):
                origin = origin._replace(plan=_joined(found.plan, own.plan))
        return {
            **origin.method._asdict(),
            "python": origin.python,
            "fingerprint": origin.fingerprint,
            "plan": [
                {
                    "variant": game.name,
                    "rules": settings_of(game),
                    "seeds": " ".join(f"{run.start}-{run.stop - 1}" for run in runs),
                }
                for game, runs in origin.plan.items()
            ],
        }


def _journal(path: FilePath) -> Journal:
    return Journal(path, "platanina-survey", 1, say.NOT_RESULTS)


def _changes(origin: _Origin, now: Fingerprint | None) -> list[str]:
    old, new = origin.fingerprint or {}, now or {}
    changed = [part for part in new if old.get(part, new[part]) != new[part]]
    # A part comes or goes because another has changed, which is then the cause.
    return changed or sorted(old.keys() ^ new.keys())


def _told(parts: Sequence[str]) -> Localized:
    split = (part.split(" ", 1) for part in parts[:3])
    return say.CHANGED(parts=Series([say.PARTS[kind](name=name) for kind, name in split]))


def _is_ambiguous(name: str) -> bool:
    return "<lambda>" in name or "..." in name


def _joined(one: Plan, other: Plan) -> Plan:
    return {game: _merged([*one.get(game, ()), *other.get(game, ())]) for game in one | other}


def _merged(runs: Iterable[range]) -> list[range]:
    merged: list[range] = []
    for run in sorted(runs, key=lambda run: run.start):
        if merged and run.start <= merged[-1].stop:
            merged[-1] = range(merged[-1].start, max(run.stop, merged[-1].stop))
        else:
            merged.append(run)
    return merged


def _read_heading(heading: Heading) -> _Origin:
    if heading["role"] not in get_args(Role):
        raise ValueError(heading["role"])
    parts = heading.get("fingerprint")
    if parts and not all(part.split(" ", 1)[0] in say.PARTS and " " in part for part in parts):
        raise ValueError(parts)
    return _Origin(
        Method(
            heading["role"],
            str(heading["name"]),
            bool(heading.get("may_peek")),
            tuple(map(str, heading.get("after", ()))),
        ),
        heading.get("python"),
        parts and dict(parts),
        {
            _read_game(each): _merged(map(_read_run, each["seeds"].split()))
            for each in heading.get("plan", ())
        },
    )


def _read_run(text: str) -> range:
    first, last = map(_read_seed, text.split("-"))
    return range(first, max(first, last + 1))


def _read_game(entries: Mapping[str, Any]) -> Rules:
    return named_rules(entries["rules"], entries["variant"])


def _read_seed(text: str) -> int:
    return whole_number(digits_as_int(text), "seed", 0, MAX_SEED)


def _read_row(row: Any) -> tuple[Job, Trial]:
    if row["verdict"] not in get_args(Verdict):
        raise ValueError(row["verdict"])
    trial = Trial(
        row["verdict"],
        None if row["nodes"] is None else whole_number(row["nodes"], "nodes", 0, 2**63 - 1),
        None if row["seconds"] is None else float(row["seconds"]),
        whole_number(row["moves"], "moves", 0, MAX_MOVES),
        engine=row.get("engine") if row.get("engine") in get_args(EngineName) else None,
        fallback=str(row.get("fallback", "")) or None,
        is_claim=bool(row.get("claimed")),
        round=int(row.get("round", 0)),
    )
    return (_read_game(row), _read_seed(row["seed"])), trial
