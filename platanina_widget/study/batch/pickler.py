"""Pickling the user's own code by value.

Pickled by name, a function could be mistaken for another student's, and its globals would last
from one case to the next.
"""

from __future__ import annotations

import dis
import inspect
import io
import random
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import lru_cache, partial
from importlib.util import spec_from_file_location
from itertools import chain
from operator import attrgetter
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

import cloudpickle

from ...core import PlataninaError
from ...text import study as say
from .failures import CELL, is_cell
from .imports import can_isolate, is_library, is_own, own_files_of

_CACHED_FUNCTION = type(lru_cache(len))
_IMPORT_DETAILS = {"__builtins__", "__cached__", "__loader__", "__path__", "__spec__"}

# Code that uses these may find a global whose name it never spells out.
_INDIRECT_LOOKUPS = {"globals", "__subclasses__"}

_MEANING_OF_CODE = (
    *("co_code", "co_consts", "co_names", "co_varnames", "co_freevars", "co_cellvars"),
    *("co_argcount", "co_posonlyargcount", "co_kwonlyargcount", "co_flags", "co_exceptiontable"),
)
# A class's line number, and the parts of libraries that happen to have been imported by now.
_ACCIDENTS = {"__firstlineno__", "_cloudpickle_submodules"}

_registry_lock = threading.Lock()  # cloudpickle has one registry for all threads.


class Pickled(NamedTuple):
    """The solver's modules came from the `folders`. `generators` are the random ones in it."""

    content: bytes
    folders: list[str]
    generators: list[object]


def pickle_solver(solver: object, by_file: bool) -> Pickled:
    """With `by_file`, whatever a module defines is pickled as its name and that module's file."""
    return _pickled(solver, partial(_Pickler, by_file=by_file))


def canonical_bytes(solver: object) -> bytes:
    """All of the solver's code and values, in a form that is the same in every process.

    It is only for comparing, and cannot be unpickled.
    """
    return _pickled(solver, partial(_CanonicalPickler, by_file=False)).content


def _pickled(solver: object, new_pickler: Callable[[io.BytesIO], _Pickler]) -> Pickled:
    with _registry_lock, ExitStack() as undo:
        registered = cloudpickle.list_registry_pickle_by_value()
        for name, module in sys.modules.copy().items():
            if _is_copied(module) and name == module.__name__ and name not in registered:
                cloudpickle.register_pickle_by_value(module)
                undo.callback(cloudpickle.unregister_pickle_by_value, module)
        pickler = new_pickler(file := io.BytesIO())
        pickler.dump(_Call(_first, solver, pickler.bindings))
    return Pickled(file.getvalue(), pickler.folders, pickler.generators)


def _is_copied(module: object) -> bool:
    """True for the user's modules, which include any that a program made with `ModuleType`."""
    if type(module) is not ModuleType or module.__name__.startswith("__"):
        return False
    return is_own(module) if module.__spec__ else "." not in module.__name__


class _Call:
    """It is unpickled as the result of this call."""

    def __init__(self, function: Callable[..., object], *arguments: object) -> None:
        self._call = function, arguments

    def __reduce__(self) -> tuple[Any, ...]:
        return self._call


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO, by_file: bool) -> None:
        super().__init__(file)
        self.folders: list[str] = []
        self.generators: list[object] = []
        # This grows while the solver is pickled, so it is pickled after the solver.
        self.bindings: list[_Call] = []
        self._by_file = by_file
        self._modules: dict[int, _Call] = {}

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):
            # A cell's file has a new name in every kernel, and cloudpickle may drop any name.
            file = CELL if is_cell(value.co_filename) else value.co_filename
            make, arguments = self.dispatch_table[CodeType](value.replace(co_filename=file))
            return partial(CodeType.replace, co_filename=file), (_Call(make, *arguments),)
        if _is_copied(value):
            state = None if self._by_file and _file_of(vars(value)) else _contents(vars(value))
            return _first, (self._module_of(vars(value)),), state, None, None, _fill_module
        if isinstance(value, type | FunctionType | _CACHED_FUNCTION):
            return self._reduce_definition(value)
        name = getattr(value, "__name__", "") if callable(value) else ""
        for module in filter(None, map(sys.modules.get, ("random", "numpy.random"))):
            # `from random import choice` must not copy the generator, which would repeat itself.
            if vars(module).get(name) is value:
                return getattr, (module, name)
        if type(value) is random.Random:
            self.generators.append(value.getstate())
        elif isinstance(value, getattr(sys.modules.get("numpy.random"), "BitGenerator", ())):
            self.generators.append(attrgetter("state")(value))
        return NotImplemented

    def _reduce_definition(self, value: Any) -> Any:
        if isinstance(value, type):
            # Find a class's module by its methods: another module may now have the same name.
            homes = (it.__globals__ for it in vars(value).values() if isinstance(it, FunctionType))
            own = (each for each in homes if each.get("__name__") == value.__module__)
            home = next(own, vars(sys.modules.get(value.__module__, sys)))
        else:
            home = getattr(inspect.unwrap(value), "__globals__", {})
        name, code = getattr(value, "__name__", ""), getattr(value, "__code__", None)
        if _file_of(home) and home.get(name) is value:
            if self._by_file:
                return _defined_in, (self._module_of(home), name, code)
            # So that the solver can pickle it by its name, as `multiprocessing` does.
            self.bindings.append(_Call(setattr, self._module_of(home), name, value))
        if isinstance(value, _CACHED_FUNCTION) and not is_library(home.get("__file__") or ""):
            added = {key: it for key, it in vars(value).items() if key != "cache_parameters"}
            return _with_cache, (value.__wrapped__, value.cache_parameters()), added
        if (reduced := super().reducer_override(value)) is NotImplemented:
            return reduced
        make, arguments, *state = reduced
        if isinstance(value, type) and state:
            # With cloudpickle's tracking id, a class would be "copied" onto the original.
            arguments = *arguments[:-2], None, arguments[-1]
        elif isinstance(value, FunctionType):
            self._add_unnamed(value)
            # A function must share its globals with the copy of its module.
            arguments = (
                arguments[0],
                _Call(vars, self._module_of(value.__globals__)),
                *arguments[2:],
            )
        return make, arguments, *state

    def _add_unnamed(self, function: FunctionType) -> None:
        """Copy what the function reaches other than through a global that it names."""
        home, names = function.__globals__, set(_names_in(function.__code__))
        if self._by_file or is_library(function.__code__.co_filename):
            return
        file = _file_of(home)
        if names & _INDIRECT_LOOKUPS or (file and "eval" in names):
            self.bindings.append(_Call(_fill_module, self._module_of(home), _contents(home)))
        # A module that it imports as it runs may have been given settings since it was loaded.
        for module in filter(is_own, map(sys.modules.get, sorted(names))):
            if not file or Path(_file_of(vars(module)) or "").parent == Path(file).parent:
                self.bindings.append(_Call(_first, module))

    def _module_of(self, names: dict[str, Any]) -> _Call:
        if id(names) not in self._modules:
            name, file = str(names.get("__name__")), _file_of(names)
            places = list(names.get("__path__", ()))
            self._modules[id(names)] = _Call(_new_module, name, file, places)
            if file:
                self.folders += map(str, Path(file).parents[name.count(".") + bool(places) :][:1])
        return self._modules[id(names)]


class _CanonicalPickler(_Pickler):
    """Leaves out line numbers, the order of sets, and which equal strings are one object."""

    def __init__(self, file: io.BytesIO, by_file: bool) -> None:
        super().__init__(file, by_file)
        self._strings: dict[object, object] = {}
        self._files: set[Path] = set()

    def persistent_id(self, value: Any) -> object:
        if type(value) in (str, bytes):
            return self._strings.setdefault((type(value), value), value)
        if type(value) in (set, frozenset):
            return type(value).__name__, sorted(value, key=_in_any_process)
        if isinstance(value, CodeType):
            return [getattr(value, name, None) for name in _MEANING_OF_CODE]
        if type(value) is dict and not _ACCIDENTS.isdisjoint(value):
            return [each for each in value.items() if each[0] not in _ACCIDENTS]
        return None

    def _add_unnamed(self, function: FunctionType) -> None:
        """The modules that the function imports as it runs count by their files, loaded or not."""
        super()._add_unnamed(function)
        codes = [] if is_library(function.__code__.co_filename) else [function.__code__]
        for code in codes:
            for file in chain(*map(own_files_of, sorted(set(_imports_in(code))))):
                if file not in self._files:
                    self._files.add(file)
                    codes.append(compile(file.read_bytes(), file, "exec", dont_inherit=True))
                    self.bindings.append(_Call(_first, codes[-1]))


def _in_any_process(value: object) -> str:
    """A key for sorting. A set's own text would depend on the process's hashes."""
    if isinstance(value, frozenset | tuple):
        keys = list(map(_in_any_process, value))
        return repr(sorted(keys) if isinstance(value, frozenset) else keys)
    return repr(value)


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in filter(inspect.iscode, code.co_consts):
        yield from _names_in(inner)


def _imports_in(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname == "IMPORT_NAME":
            yield instruction.argval.partition(".")[0]
    for inner in filter(inspect.iscode, code.co_consts):
        yield from _imports_in(inner)


def _contents(names: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in names.items() if name not in _IMPORT_DETAILS}


def _file_of(names: dict[str, Any]) -> str | None:
    """The file of one of the user's modules. A script's does not count: it cannot be run again."""
    file = names.get("__file__")
    return file if file and names.get("__name__") != "__main__" and not is_library(file) else None


def _new_module(name: str, file: str | None, places: list[str]) -> ModuleType:
    """An empty module for the names that the solver uses. Others are loaded from its file."""
    module = ModuleType(name)
    module.__package__ = name if places else name.rpartition(".")[0]
    if places:
        module.__path__ = places
    if file:
        module.__spec__ = spec_from_file_location(name, file)
        vars(module).update(__file__=file, __getattr__=partial(_run_file, module))
        if can_isolate():
            sys.modules.setdefault(name, module)
    return module


def _run_file(module: ModuleType, wanted: str) -> object:
    if wanted.startswith("__") and wanted != "__all__":
        raise AttributeError(wanted)
    names = vars(module)
    del names["__getattr__"]
    copied, file = dict(names), names["__file__"]
    exec(compile(Path(file).read_bytes(), file, "exec", dont_inherit=True), names)
    names.update(copied)
    return getattr(module, wanted)


def _defined_in(module: ModuleType, name: str, code: CodeType | None) -> object:
    found = getattr(module, name)
    if getattr(found, "__code__", None) != code:
        raise PlataninaError(say.FILE_CHANGED(name=name, file=Path(str(module.__file__)).name))
    return found


def _fill_module(module: ModuleType, names: dict[str, object]) -> None:
    vars(module).pop("__getattr__", None)
    vars(module).update(names)


def _first(value: object, *_: object) -> object:
    return value


def _with_cache(function: Callable[..., Any], parameters: dict[str, Any]) -> object:
    return lru_cache(**parameters)(function)
