"""Whether a solver is the one that wrote a file: by its digest, and by playing some deals again."""

from __future__ import annotations

from collections.abc import Callable, Collection
from itertools import accumulate, chain, islice, zip_longest

from ...core import SaveFileError
from ...text import Localized
from ...text import study as say
from ..batch.journal import release
from .file import ResultsFile
from .trials import GameAndSeed, Trial

Replay = Callable[[list[GameAndSeed], bool], dict[GameAndSeed, Trial] | None]
"""Plays the deals, if asked in a new process. It gives `None` if it was stopped."""

_LEAST_REPLAYED, _MOST_REPLAYED, _REPLAY_SECONDS = 6, 30, 10
_SELF_CHECKS = 2


def resume(
    file: ResultsFile,
    wanted: Collection[GameAndSeed],
    replay: Replay,
    *,
    retry_unknown: bool,
    same_solver: bool,
) -> list[Localized]:
    """Check the file, or take up its unknown deals. Return what the report must say of it.

    Raises `SaveFileError` if the file may have been written by a different solver.
    """
    old, new = file.found, file.method
    may_take_up = retry_unknown and old.role == new.role
    checked: list[GameAndSeed] | Localized = say.OURS
    try:
        if cause := new.difference_from(old, is_vouched_for=True):
            raise file.refusal(cause)
        if (cause := new.difference_from(old)) and not same_solver:
            raise file.refusal(cause, say.OR_VOUCH)
        if cause or not new.is_ours:
            checked = _check(file, _sample(file, wanted), replay)
        if cause:
            file.vouch()
    except SaveFileError:
        if not may_take_up:
            raise
        file.take_up()
        checked = say.DECIDED_KEPT
    reused = set(filter(file.is_done, wanted))
    if isinstance(checked, list):
        return [say.CHECKED(count=len(reused), checked=len(reused & {*checked}))] * bool(reused)
    return [say.UNCHECKED(count=len(reused), why=checked)] * bool(reused)


def _check(
    file: ResultsFile, jobs: list[GameAndSeed], replay: Replay
) -> list[GameAndSeed] | Localized:
    """Play a sample again. Returns its deals if all agree, or why they could not be checked."""
    if (first := replay(jobs, False)) is None:
        return say.CHECK_STOPPED
    is_same_release = file.found.release == release() and not file.found.vouched
    changed = [it for it in jobs if not _matches(file.earlier[it], first[it], is_same_release)]
    if not changed:
        return jobs
    if file.found.generators and file.found.generators != file.method.generators:
        # Copies of one generator agree, but a new kernel seeds it differently.
        return say.RANDOM_SOLVER
    # Each process orders a set of strings in its own way.
    for _ in range(_SELF_CHECKS):
        if (again := replay(jobs, True)) is None:
            return say.CHECK_STOPPED
        if not all(again[job].error or _matches(first[job], again[job], True) for job in jobs):
            return say.RANDOM_SOLVER
    game, seed = changed[0]
    outcome = say.FAILS_NOW(error=error) if (error := first[game, seed].error) else say.OTHERWISE
    raise file.refusal(say.REPLAYED(game=game, seed=f"{seed}", outcome=outcome))


def _sample(file: ResultsFile, wanted: Collection[GameAndSeed]) -> list[GameAndSeed]:
    """Wins and non-wins of each game in turn, and first those that this survey asks for."""
    groups: dict[object, list[GameAndSeed]] = {}
    for job in dict.fromkeys([*wanted, *file.earlier]):
        if (trial := file.earlier[job]).round == len(file.found.after):
            groups.setdefault((job[0], trial.verdict == "winnable"), []).append(job)
    jobs = list(islice(filter(None, chain(*zip_longest(*groups.values()))), _MOST_REPLAYED))
    if file.found.copy and file.found.copy == file.method.copy:
        return jobs[:_LEAST_REPLAYED]
    seconds = accumulate(file.earlier[job].seconds or 0 for job in jobs)
    return jobs[: max(_LEAST_REPLAYED, sum(each < _REPLAY_SECONDS for each in seconds))]


def _matches(old: Trial, new: Trial, is_same_release: bool) -> bool:
    if new.error != old.error or new.verdict != old.verdict:
        return False
    if new.engine and not (is_same_release and new.engine == old.engine):
        return True  # Another engine of ours may find another line.
    is_same_count = old.nodes == new.nodes and old.moves == new.moves
    return is_same_count and old.line_digest in (None, new.line_digest)
