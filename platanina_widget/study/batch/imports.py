"""Telling the user's own modules from libraries, and importing them afresh for each case."""

from __future__ import annotations

import os
import site
import sys
import sysconfig
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType

_STANDARD_LIBRARY = Path(threading.__file__).parent


@cache
def is_library(file: str) -> bool:
    """True for Python's own code, an installed package's and ours."""
    return file.startswith(("<frozen ", *_library_folders()))


@cache
def _library_folders() -> list[str]:
    own = (sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib"))
    # Windows lists the environment's own folder too, which may be the user's project.
    sites = {*site.getsitepackages(), site.getusersitepackages()} - {sys.prefix}
    # Packages installed with `pip --target` are in no such folder.
    others = (Path(each) for each in sys.path if Path(each).resolve() != Path.cwd())
    targets = (folder for folder in others if any(folder.glob("*.dist-info")))
    folders = [_STANDARD_LIBRARY, *own, *sites, Path(__file__).parents[2], *targets]
    return [f"{each}{os.sep}" for each in folders if each]


def installed_packages() -> list[str]:
    folders = (
        Path(each) for each in sys.path if is_library(f"{each}{os.sep}") and Path(each).is_dir()
    )
    return sorted({path.name for folder in folders for path in folder.iterdir()} - {"__pycache__"})


def is_own(module: object) -> bool:
    """True for a module that was imported from the user's Python files, or a folder of them."""
    if not isinstance(module, ModuleType) or not (spec := vars(module).get("__spec__")):
        return False
    if spec.origin:
        return spec.origin.endswith(".py") and not is_library(spec.origin)
    return not all(map(is_library, spec.submodule_search_locations or ()))


def own_files_of(name: str) -> list[Path]:
    """The files of the user's module or package of this name, found without importing it."""
    if not (spec := PathFinder.find_spec(name)):
        return []
    if (folders := spec.submodule_search_locations) is None:
        file = spec.origin or ""
        return [Path(file)] if file.endswith(".py") and not is_library(file) else []
    own = (Path(folder) for folder in folders if not is_library(f"{folder}{os.sep}"))
    return sorted(file for folder in own for file in folder.rglob("*.py"))


def own_modules() -> dict[str, ModuleType]:
    return {name: it for name, it in sys.modules.copy().items() if is_own(it) and name[:2] != "__"}


def search_path(first: Iterable[str] = (), rest: Iterable[str] | None = None) -> list[str]:
    """Python's own folders come before all others, so that a stray `random.py` does no harm."""
    standard = [each for each in sys.path if Path(each).name in ("lib-dynload", "DLLs")]
    path = [_STANDARD_LIBRARY, *standard, *first, *(sys.path if rest is None else rest)]
    return list(dict.fromkeys(map(str, path)))


def can_isolate() -> bool:
    """True if `isolated` is safe here. Other threads would share `sys.modules` with us."""
    return threading.current_thread() is threading.main_thread()


@contextmanager
def isolated(path: list[str]) -> Iterator[None]:
    """In the block, the user's modules are imported anew from `path`. Afterwards all is undone."""
    before, depth, hidden = sys.path[:], sys.getrecursionlimit(), _remove_own_modules()
    sys.path[:] = path
    try:
        yield
    finally:
        _remove_own_modules()
        sys.modules.update(hidden)
        sys.path[:] = before
        sys.setrecursionlimit(depth)


def _remove_own_modules() -> dict[str, ModuleType]:
    return {name: sys.modules.pop(name) for name in own_modules()}
