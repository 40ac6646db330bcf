"""Importing the copy of a submission, in the process where it runs."""

from __future__ import annotations

import ast
import codeop
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from ...core import PlataninaError
from ...solver.solve import solve
from ...text import contest as say
from ..batch.imports import is_library, isolated, search_path

MAIN_FILE = "solution.py"


class Unpacked(NamedTuple):
    """`root` is the copy of the student's folder, inside the temporary `folder`."""

    folder: Path
    root: Path
    main: Path
    function: str
    class_folder: Path
    is_notebook: bool

    @contextmanager
    def open(self) -> Iterator[Callable[..., Any]]:
        """The function or, for a notebook, a `Notebook` whose statements are yet to be run."""
        is_inside = self.main.is_relative_to(self.root)
        home = top = self.main.parent if is_inside else self.root
        while (top / "__init__.py").is_file() and "." not in top.name:
            top = top.parent
        own = list(dict.fromkeys([top, home, self.root]))
        has_data = any(each.suffix != ".py" for each in home.iterdir())
        path = search_path(map(str, own), filter(self._may_import_from, sys.path))
        with isolated(path), ExitStack() as undo:
            undo.callback(os.chdir, Path.cwd())
            os.chdir(home if has_data else self.root)
            if self.is_notebook:
                undo.callback(sys.modules.__setitem__, "__main__", sys.modules["__main__"])
                yield Notebook(self)
                return
            # Its own `queue.py` comes before Python's, but only while it is being imported.
            names = {it.stem for each in own for it in each.glob("[!_]*.py")}
            names |= {it.parent.name for each in own for it in each.glob("*/__init__.py")}
            shadowed = {name: sys.modules.pop(name) for name in names & sys.modules.keys()}
            sys.path[:0] = map(str, own)
            try:
                module = self._import(home.relative_to(top).parts, is_inside)
            finally:
                sys.modules.update(shadowed)
                sys.path[:] = dict.fromkeys([*path, *sys.path])
            yield self.function_in(module)

    def function_in(self, module: ModuleType) -> Callable[..., Any]:
        function: Callable[..., Any] | None = getattr(module, self.function, None)
        # `from platanina_widget import *` brings our `solve`, which is not the student's answer.
        is_named = re.search(rb"\b%b\b" % re.escape(self.function).encode(), self.main.read_bytes())
        if not callable(function) or (function is solve and not is_named):
            raise PlataninaError(say.NO_FUNCTION(file=self.main.name, function=self.function))
        return function

    def _may_import_from(self, entry: str) -> bool:
        """False for the notebook's folder, and for the folders that hold the class's work."""
        folder, everyone = Path(entry).resolve(), self.class_folder
        is_near = folder in (Path.cwd(), *everyone.parents) or folder.is_relative_to(everyone)
        return is_library(str(folder / "module.py")) or not is_near

    def _import(self, package: tuple[str, ...], keeps_name: bool) -> ModuleType:
        stem = self.main.stem if keeps_name and self.main.stem != "__main__" else "solution"
        name = ".".join([*package, stem.replace(".", "_")])  # A dot would mean a package.
        if package:
            parent = import_module(".".join(package))
            if stem == "__init__" or name in sys.modules:
                return sys.modules.get(name, parent)
        loader = SourceFileLoader(name, str(self.main))
        spec = spec_from_file_location(name, self.main, loader=loader)
        assert spec
        module = sys.modules[name] = module_from_spec(spec)
        loader.exec_module(module)
        return module


class Notebook:
    """A namespace in which statements run one by one. Calling it calls the student's function."""

    def __init__(self, unpacked: Unpacked) -> None:
        from unittest.mock import MagicMock

        self._unpacked, self._compile = unpacked, codeop.Compile()
        self._module = sys.modules["__main__"] = ModuleType("__main__")
        # These two are built into a notebook. Here they do nothing.
        vars(self._module).update(get_ipython=MagicMock(), display=lambda *values, **options: None)
        self._function: Callable[..., Any] | None = None

    def run(self, statement: ast.stmt, file: str) -> None:
        tree: Any = ast.Module([statement], [])
        exec(self._compile(tree, file, "exec"), vars(self._module))

    def __call__(self, question: object) -> Any:
        self._function = self._function or self._unpacked.function_in(self._module)
        return self._function(question)
