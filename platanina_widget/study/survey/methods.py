"""What a survey knows of its solver, to name it in a report and to recognize it in a file."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Literal, NamedTuple

from ...core.validation import quoted
from ...solver.fair.player import fair_player
from ...solver.teaching import greedy
from ...text import Localized
from ...text import study as say
from ..batch.journal import digest_of, release
from ..batch.snapshots import Snapshot

Role = Literal["solver", "player"]


class Method(NamedTuple):
    """The solver or player of a survey. `None` stands for what is not known, as in an old file.

    A player that `may_peek` was given whole positions. `after` names the solvers that had the
    deals first, if this one took up their unknown ones. `settings`, `copy` and `generators` are
    digests: of a `partial`'s arguments, of all the code and values of the user's that the solver
    reaches, and of the random generators among those. `vouched` is the day on which the user last
    said that a changed solver plays as before.
    """

    role: Role
    name: str
    may_peek: bool = False
    after: tuple[str, ...] = ()
    fair: bool | None = None
    is_ours: bool | None = None
    settings: str | None = None
    vouched: str | None = None
    copy: str | None = None
    python: str | None = None
    release: str | None = None
    generators: str | None = None

    @property
    def caveats(self) -> list[Localized]:
        return [say.VOUCHED(day=self.vouched)] if self.vouched else []

    def difference_from(self, old: Method, *, is_vouched_for: bool = False) -> Localized | None:
        """Why the two may be different solvers. `None` only if nothing that is known differs."""
        if old.role != self.role or (old.name != self.name and not is_vouched_for):
            return say.OTHER_NAME(old=f"{old.role}={old.name}", new=f"{self.role}={self.name}")
        for field, cause in say.DIFFERENCES.items():
            was, now = getattr(old, field), getattr(self, field)
            if (field == "fair" or not is_vouched_for) and None not in (was, now) and was != now:
                return cause(name=self.name, old=f"{was}", new=f"{now}")
        return None if is_vouched_for or (old.copy and self.copy) else say.NO_DIGEST(name=self.name)


def describe_method(role: Role, solver: Callable[..., Any], fair: bool, copy: Snapshot) -> Method:
    function = function_of(solver)
    # `functools.wraps` copies a module's name, so the function must really be in that module.
    home = str(getattr(function, "__module__", ""))
    is_ours = home.startswith("platanina_widget.") and any(
        each is function for each in vars(sys.modules[home]).values()
    )
    return Method(
        role,
        _name_of(solver),
        may_peek=role == "player" and not fair and function not in (fair_player, greedy),
        fair=fair,
        is_ours=is_ours,
        settings=_digest_settings(solver),
        copy=None if copy.obstacle else _digest_copy(solver),
        generators=copy.generators,
        python=f"{sys.version_info.major}.{sys.version_info.minor}",
        release=release(),
    )


def function_of(solver: object) -> object:
    return solver.func if isinstance(solver, partial) else solver


def _name_of(solver: object) -> str:
    """A solver's name with its settings, shortened for a reader: "solve(node_limit=1000)"."""
    if not isinstance(solver, partial) or hasattr(solver, "__name__"):
        return str(getattr(solver, "__name__", type(solver).__name__))

    def written(value: object) -> str:
        return _name_of(value) if callable(value) else re.sub(r" at 0x\w+", "", quoted(value))

    settings = (f"{key}={written(value)}" for key, value in sorted(solver.keywords.items()))
    return f"{_name_of(solver.func)}({', '.join([*map(written, solver.args), *settings])})"


def _digest_settings(solver: object) -> str | None:
    """`None` unless they are plain data: numbers, text, lists, dictionaries and arrays."""
    settings = [solver.args, sorted(solver.keywords.items())] if isinstance(solver, partial) else []
    with suppress(AttributeError, TypeError, ValueError):
        return digest_of(json.dumps(settings, default=lambda array: array.tolist()))
    return None


def _digest_copy(solver: object) -> str | None:
    from ..batch.pickler import canonical_bytes

    with suppress(Exception):
        return digest_of(canonical_bytes(solver))
    return None
