"""What a solver is made of, so that a file can tell whether it is still the same one."""

from __future__ import annotations

import dis
import hashlib
import inspect
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from importlib.machinery import PathFinder
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from ...core.validation import quoted
from .failures import is_library
from .portable import is_installed

Fingerprint = dict[str, str]
"""A digest for each part: "code NAME", "setting NAME", and "value NAME" for what the code reads."""

PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"

_DEEPEST = 60
_PLAIN = (type(None), bool, int, float, complex, str, bytes, range)


def name_of(solver: object) -> str:
    """A solver's name with its settings, shortened for a reader: "solve(node_limit=1000)"."""
    if not isinstance(solver, partial):
        return str(getattr(solver, "__name__", type(solver).__name__))
    settings = [_setting(value) for value in solver.args]
    settings += [f"{key}={_setting(value)}" for key, value in sorted(solver.keywords.items())]
    return f"{name_of(solver.func)}({', '.join(settings)})"


def _setting(value: object) -> str:
    return name_of(value) if callable(value) else re.sub(r" at 0x\w+", "", quoted(value))


def fingerprint(solver: object) -> Fingerprint:
    """The same in every session. Comments and line numbers do not count, nor a library's code."""
    reader = _Reader()
    reader.note("code", name_of(solver).partition("(")[0], solver)
    return {part: digest_of(sorted(found)) for part, found in sorted(reader.parts.items())}


def digest_of(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]


class _Reader:
    def __init__(self) -> None:
        self.parts: dict[str, set[str]] = {}
        self._digests: dict[int, tuple[str, object]] = {}  # Holds each value, and so its id.
        self._depth = 0

    def note(self, kind: str, name: str, value: object) -> None:
        digest = self._digest(value, name)
        self.parts.setdefault(f"{kind} {name}", set()).add(digest)

    def _digest(self, value: object, name: str) -> str:
        if isinstance(value, _PLAIN):
            return hex(value) if type(value) is int else repr(value)
        if id(value) not in self._digests and self._depth < _DEEPEST:
            self._digests[id(value)] = "", value  # For a value that holds itself.
            self._depth += 1
            outline = [type(value).__name__, *self._outline(value, name)]
            self._depth -= 1
            self._digests[id(value)] = digest_of(outline), value
        return self._digests.get(id(value), ("",))[0]

    def _outline(self, value: Any, name: str) -> list[str]:
        """What stands for the value. Whatever has a name of its own is noted apart."""
        digest = partial(self._digest, name=name)
        match value:
            case list() | tuple():
                return list(map(digest, value))
            case set() | frozenset():
                return sorted(map(digest, value))
            case dict():
                return sorted(digest(key) + digest(each) for key, each in value.items())
            case CodeType():
                return [value.co_code.hex(), *value.co_names, digest(value.co_consts)]
            case partial():
                for key, each in [*enumerate(value.args, 1), *value.keywords.items()]:
                    self.note("setting", str(key), each)
                return [digest(value.func)]
            case MethodType():
                return [digest(value.__func__), digest(value.__self__)]
            case FunctionType() if not is_installed(value):
                self._read_function(value)
            case type() if not is_installed(value):
                self._read_class(value)
            case ModuleType() | type():
                pass
            case _ if inspect.isroutine(value) or hasattr(value, "__wrapped__"):
                return [name_of(value), digest(getattr(value, "__wrapped__", None))]
            case _ if hasattr(value, "dtype") and hasattr(value, "tolist"):
                return [digest(value.tolist())]
            case _:
                self._read_object(value, name)
                return [digest(type(value))]
        return [value.__name__]

    def _read_function(self, function: FunctionType) -> None:
        code = function.__code__
        constants = tuple(None if each is function.__doc__ else each for each in code.co_consts)
        self.note("code", function.__name__, code.replace(co_consts=constants))
        positional = reversed(code.co_varnames[: code.co_argcount])
        defaults = dict(zip(positional, reversed(function.__defaults__ or ()), strict=False))
        for name, value in {**defaults, **(function.__kwdefaults__ or {})}.items():
            self.note("setting", name, value)
        names = sorted({name for each in _nested(code) for name in each.co_names})
        for module, source in _imported_by(code):
            self.note("code", module, source)
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            with suppress(ValueError):  # It has no value yet.
                self._read_variables({name: cell.cell_contents}, [name, *names])
        self._read_variables(function.__globals__, names)

    def _read_variables(self, variables: dict[str, Any], names: list[str]) -> None:
        for name in filter(variables.__contains__, names):
            self.note("value", name, value := variables[name])
            if isinstance(value, ModuleType) and not is_installed(value):
                self._read_variables(vars(value), [each for each in names if each != name])

    def _read_class(self, kind: type) -> None:
        self.note("code", kind.__name__, kind.__bases__)
        for name, value in vars(kind).items():
            member = getattr(value, "fget", None) or getattr(value, "func", value)
            if not name.startswith("__") or isinstance(member, FunctionType):
                self.note("value", name, member)

    def _read_object(self, value: object, name: str) -> None:
        if getattr(value, "__dict__", None) and not is_installed(type(value)):
            for attribute, each in vars(value).items():
                self.note("value", f"{type(value).__name__}.{attribute}", each)
            return
        with suppress(Exception):  # Such as a lock or an open file, which only its type stands for.
            state = value.__reduce_ex__(4)[1:]
            self.note("value", name, [[*it] if isinstance(it, Iterator) else it for it in state])


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _imported_by(code: CodeType) -> Iterator[tuple[str, bytes]]:
    """The user's own modules that a function imports as it runs. A package counts whole."""
    steps = (step for each in _nested(code) for step in dis.get_instructions(each))
    names = {step.argval.partition(".")[0] for step in steps if step.opname == "IMPORT_NAME"}
    for spec in filter(None, map(PathFinder.find_spec, sorted(names - {""}))):
        places = spec.submodule_search_locations or [str(spec.origin)]
        for path in (Path(place) for place in places if not is_library(place + os.sep)):
            files = sorted(path.rglob("*.py")) if path.is_dir() else [path]
            yield spec.name, b"".join(map(Path.read_bytes, files))
