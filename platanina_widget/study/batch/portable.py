"""Sending a solver to another process, although it was defined in a cell."""

from __future__ import annotations

import io
import pickle
import sys
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from importlib.machinery import PathFinder
from types import ModuleType
from typing import Any

from .failures import is_library

_CACHED_FUNCTION = type(lru_cache(len))


class Portable:
    """Calls the solver. Pickled, it is opened only by its first call, whose errors are caught."""

    def __init__(self, solver: Callable[..., Any]) -> None:
        self.solver = solver

    @cached_property
    def pickled(self) -> bytes:
        return _pickled(self.solver)

    def __call__(self, argument: object) -> Any:
        return self.solver(argument)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Unopened, (self.pickled,)


class _Unopened(Portable):
    def __init__(self, pickled: bytes) -> None:
        self.pickled = pickled

    @cached_property
    def solver(self) -> Callable[..., Any]:  # type: ignore[override]
        solver: Callable[..., Any] = pickle.loads(self.pickled)
        return solver


def _pickled(solver: object) -> bytes:
    import cloudpickle

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, value: Any) -> Any:
            # It would be pickled by its name, which no other process knows.
            if isinstance(value, _CACHED_FUNCTION) and not is_installed(value):
                return _with_cache, (value.__wrapped__, value.cache_parameters())
            return super().reducer_override(value)

    registered = cloudpickle.list_registry_pickle_by_value()
    modules = [each for each in _unimportable_modules() if each.__name__ not in registered]
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        Pickler(file := io.BytesIO()).dump(solver)
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)
    return file.getvalue()


def _with_cache(function: Callable[..., Any], parameters: dict[str, Any]) -> object:
    return lru_cache(**parameters)(function)


def is_installed(value: object) -> bool:
    """Whether a module, a class or a function comes from a library, and not from the user."""
    name = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
    module = sys.modules.get(name or "")
    if module is None or name == "__main__":
        return False
    file = vars(module).get("__file__")
    return is_library(str(file)) if file else module.__spec__ is not None


def _unimportable_modules() -> Iterator[ModuleType]:
    """Such as a submission that was loaded from its path."""
    for name, module in list(sys.modules.items()):
        is_named = isinstance(module, ModuleType) and vars(module).get("__name__") == name
        is_own = is_named and name != "__main__" and not is_installed(module)
        if is_own and not PathFinder.find_spec(name.partition(".")[0]):
            yield module
