"""A survey's file: who made it and what was planned, then a deal a line.

Every version that was ever released must keep opening.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any, get_args

from ...core import Rules, SaveFileError
from ...core.deck import MAX_SEED
from ...core.files import FilePath
from ...core.moves import MAX_MOVES
from ...core.rules import settings_of
from ...core.validation import digits_as_int, whole_number
from ...core.variants import named_rules
from ...solver.engines import EngineName
from ...solver.result import Verdict
from ...text import Localized
from ...text import study as say
from ..batch.journal import Heading, Journal
from .methods import Method, Role
from .trials import GameAndSeed, Trial

SeedsByGame = dict[Rules, list[range]]
"""The seeds that were asked for in each game."""


def read_results(path: FilePath) -> tuple[Method, dict[GameAndSeed, Trial], SeedsByGame]:
    method, wanted = _journal(path).heading(_read_heading)
    return method, dict(_journal(path).rows(_read_row)), wanted


class ResultsFile:
    """A new file, or one to carry on with. It is not written until `begin`.

    `earlier` holds the deals that it had, and `found` says who did them.
    """

    def __init__(self, path: FilePath, method: Method) -> None:
        self._journal = _journal(path)
        found, self.earlier, _ = (method, {}, {}) if self._journal.is_new else read_results(path)
        self.found = found if self.earlier else method
        self.method = method._replace(after=self.found.after, vouched=self.found.vouched)
        self._wanted: SeedsByGame = {}
        self._has_added = False

    def take_up(self) -> None:
        """Give the deals that are unknown so far to this solver."""
        after = (*self.found.after, self.found.name)
        self.method = self.method._replace(after=after)

    def vouch(self) -> None:
        """Note that the user says that this solver plays as the file's did."""
        self.method = self.method._replace(vouched=date.today().isoformat())

    def is_done(self, job: GameAndSeed) -> bool:
        """Whether the deal is decided, or has been tried by this solver."""
        trial = self.earlier.get(job)
        return trial is not None and not trial.is_to_retry(self.method.after)

    def refusal(self, cause: Localized, way_on: Localized = say.CHOOSE_ANOTHER) -> SaveFileError:
        return SaveFileError(say.OTHER_SOLVER(path=self._journal.path, cause=cause, way=way_on))

    def begin(self, games: Sequence[Rules], seeds: Iterable[int]) -> None:
        runs = _merged([seeds] if isinstance(seeds, range) else (range(s, s + 1) for s in seeds))
        self._wanted = dict.fromkeys(games, runs)
        self._journal.begin(self._heading)

    def add(self, job: GameAndSeed, trial: Trial) -> None:
        rules, seed = job
        optional = {
            "reason_code": trial.reason_code,
            "fallback": trial.fallback,
            "claimed": trial.is_claim,
            "round": trial.round,
        }
        row = {
            **_write_game(rules),
            "seed": str(seed),  # JavaScript loses digits above 2**53.
            "verdict": trial.verdict,
            "nodes": trial.nodes,
            "seconds": trial.seconds and round(trial.seconds, 6),
            "moves": trial.moves,
            "cards_home": trial.cards_home,
            "line": trial.line_digest,
            "engine": trial.engine,
            **{name: value for name, value in optional.items() if value},
        }
        if self._has_added:
            self._journal.add(row)
        else:
            # Any solver may use a file that has no deals, so another may have taken it meanwhile.
            self._journal.begin(self._heading, row)
        self._has_added = True

    def _heading(self) -> Heading:
        wanted = self._wanted
        if not self._journal.is_new:
            found, planned = self._journal.heading(_read_heading)
            is_known = found in (self.found, self.method)
            cause = None if is_known else self.method.difference_from(found)
            has_deals = any(self._journal.rows(_read_row))
            if cause and has_deals:
                raise self.refusal(cause)
            if has_deals or found.copy == self.method.copy:
                wanted = {
                    it: [*planned.get(it, ()), *wanted.get(it, ())] for it in planned | wanted
                }
        listed = [
            {**_write_game(game), "seeds": " ".join(f"{it[0]}-{it[-1]}" for it in _merged(runs))}
            for game, runs in wanted.items()
        ]
        return {**self.method._asdict(), "plan": listed}


def _journal(path: FilePath) -> Journal:
    return Journal(path, "platanina-survey", 2, say.NOT_RESULTS)


def _merged(runs: Iterable[range]) -> list[range]:
    merged: list[range] = []
    for run in sorted(filter(None, runs), key=lambda run: run.start):
        if merged and run.start <= merged[-1].stop:
            merged[-1] = range(merged[-1].start, max(run.stop, merged[-1].stop))
        else:
            merged.append(run)
    return merged


def _read_heading(heading: Heading) -> tuple[Method, SeedsByGame]:
    method = Method(**{name: heading[name] for name in Method._fields if name in heading})
    if method.role not in get_args(Role):
        raise ValueError(method.role)
    method = method._replace(name=str(method.name), after=tuple(map(str, method.after)))
    if heading["version"] == 1 and method.name.partition("(")[0] not in ("fair_player", "greedy"):
        # Any other player was marked as peeking unless it had `fair=True`.
        method = method._replace(fair=method.role == "player" and heading.get("may_peek") is False)
    runs = {_read_game(each): each["seeds"].split() for each in heading.get("plan", ())}
    return method, {game: _merged(map(_read_run, texts)) for game, texts in runs.items()}


def _read_run(text: str) -> range:
    first, last = map(_read_seed, text.split("-"))
    return range(first, last + 1)


def _write_game(rules: Rules) -> dict[str, str]:
    return {"variant": rules.name, "rules": settings_of(rules)}


def _read_game(entries: Mapping[str, Any]) -> Rules:
    return named_rules(entries["rules"], entries["variant"])


def _read_seed(text: str) -> int:
    return whole_number(digits_as_int(text), "seed", 0, MAX_SEED)


def _read_row(row: Any) -> tuple[GameAndSeed, Trial]:
    if row["verdict"] not in get_args(Verdict):
        raise ValueError(row["verdict"])
    trial = Trial(
        row["verdict"],
        # Version 1 may hold a count that no search can have.
        row["nodes"] if row["nodes"] is not None and 0 <= row["nodes"] < 2**63 else None,
        None if row["seconds"] is None else float(row["seconds"]),
        whole_number(row["moves"], "moves", 0, MAX_MOVES),
        engine=row.get("engine") if row.get("engine") in get_args(EngineName) else None,
        fallback=str(row.get("fallback", "")) or None,
        is_claim=bool(row.get("claimed")),
        round=int(row.get("round", 0)),
        line_digest=row.get("line"),
        reason_code=str(row.get("reason_code", "")) or None,
        cards_home=None if row.get("cards_home") is None else int(row["cards_home"]),
    )
    return (_read_game(row), _read_seed(row["seed"])), trial
