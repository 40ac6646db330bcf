"""One solver on one deal: the piece of a survey that travels to a worker and back."""

from __future__ import annotations

import re
import time
from functools import partial
from typing import NamedTuple

from ...core import PlataninaError, Rules, deal
from ...core.validation import quoted
from ...solver.kernel.compiler import noting_obstacles
from ...solver.result import Solver, Verdict, result_of
from ...solver.solve import Engine, solve
from ...text import Localized
from ...text import study as say

# A budget of positions rather than of seconds gives the same verdicts on every machine.
DEFAULT_SOLVER = partial(solve, time_limit=None, node_limit=300_000)

Job = tuple[Rules, int]


class Trial(NamedTuple):
    """What came of a deal. `moves` is the line's length; `error` is set if the solver failed.

    `engine` is `None` if the solver did not call on ours, and `fallback` says why it is "python".
    """

    verdict: Verdict
    nodes: int | None = None
    seconds: float | None = None
    moves: int = 0
    error: str | None = None
    engine: Engine | None = None
    fallback: str | None = None


def try_deal(solver: Solver, rules: Rules, seed: int, lang: str) -> Trial:
    began = time.perf_counter()
    obstacles: list[Localized | None] = []
    try:
        with noting_obstacles(obstacles):
            result = result_of(solver, deal(rules, seed))
        seconds = time.perf_counter() - began if result.seconds is None else float(result.seconds)
        nodes = None if result.nodes is None else int(result.nodes)
    except (Exception, SystemExit) as error:
        return failed(error, lang)
    trial = Trial(result.verdict, nodes, seconds, len(result.moves))
    if cause := next(filter(None, obstacles), None):
        return trial._replace(engine="python", fallback=cause.text(lang))
    return trial._replace(engine="compiled" if obstacles else None)


def failed(error: BaseException, lang: str) -> Trial:
    message = error.text(lang) if isinstance(error, PlataninaError) else str(error)
    return Trial("unknown", error=f"{type(error).__name__}: {message}".removesuffix(": "))


def require_solver(solver: object, name: str) -> None:
    if not callable(solver):
        raise PlataninaError(say.NOT_A_SOLVER(name=name, value=quoted(solver)))


def name_of(solver: object) -> str:
    """A solver's name with its settings, the same in every session: "solve(node_limit=1000)"."""
    if not isinstance(solver, partial):
        return str(getattr(solver, "__name__", type(solver).__name__))
    settings = [_setting(value) for value in solver.args]
    settings += [f"{key}={_setting(value)}" for key, value in sorted(solver.keywords.items())]
    return f"{name_of(solver.func)}({', '.join(settings)})"


def _setting(value: object) -> str:
    return name_of(value) if callable(value) else re.sub(r" at 0x\w+", "", quoted(value))
