"""Students' files as entries. They are read here, and imported only where the entry runs."""

from __future__ import annotations

import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any, NamedTuple

from ...core import PlataninaError
from ...core.files import reading
from ...solver.solve import solve
from ...text import Localized, Series, in_both_languages
from ...text import contest as say
from ..batch.imports import is_library, isolated, search_path
from ..batch.journal import digest_of

MAIN_FILE = "solution.py"
MAX_BYTES = 100_000_000

_PACKED = (".ipynb", ".zip", ".7z", ".rar", ".tar", ".gz", ".tgz")
_LITTER = ("__pycache__", "__MACOSX", "desktop.ini", "Thumbs.db", "site-packages")


def read_folder(folder: Path) -> tuple[dict[str, Path], list[str]]:
    """Each student's file or subfolder, by name; and the names of the other files there."""
    listed, students = _listed(folder), dict[str, Path]()
    for path in filter(lambda it: it.is_dir() or it.suffix.lower() == ".py", listed):
        # macOS stores "ż" as two characters.
        name = unicodedata.normalize("NFC", path.name if path.is_dir() else path.stem)
        if students.setdefault(name, path) != path:
            raise PlataninaError(say.SAME_STUDENT(one=students[name].name, other=path.name))
    others = [path for path in listed if path not in students.values()]
    # An archive may stay beside the folder that it was unpacked to.
    unpacked = tuple(f"{path.name}." for path in listed if path.is_dir())
    _refuse_packed([path for path in others if not path.name.startswith(unpacked)], folder)
    if not students:
        raise PlataninaError(say.NO_SUBMISSIONS(folder=folder))
    return students, [path.name for path in others]


def _listed(folder: Path) -> list[Path]:
    with reading(folder):
        paths = (it for it in folder.iterdir() if it.name[0] != "." and it.name not in _LITTER)
        # A student may have made their own folder a virtual environment.
        return sorted(it for it in paths if any(it.glob("*.py")) or not any(it.glob("pyvenv.cfg")))


def _walk(path: Path) -> Iterator[Path]:
    for each in _listed(path):
        yield from _walk(each) if each.is_dir() else [each]


def _refuse_packed(paths: list[Path], folder: Path) -> None:
    if packed := [it.relative_to(folder) for it in paths if it.suffix.lower() in _PACKED]:
        raise PlataninaError(say.PACKED(files=Series(packed)))


class Submission:
    """A student's files as they are now. If they cannot be run, `fault` says why."""

    def __init__(self, path: Path, function: str) -> None:
        path = path.absolute()
        self._path, self._function, self._is_folder = path, function, path.is_dir()
        self._files: dict[PurePosixPath, bytes] = {}
        self.fault: Localized | None = None
        found = []
        try:
            found = [*filter(Path.is_file, _walk(path))] if self._is_folder else [path]
            self._read(found, path if self._is_folder else path.parent)
            self._main = self._find_main()
        except PlataninaError as error:
            self.fault = in_both_languages(error)
        if not self._candidates():
            _refuse_packed(found, path.parent)
        self.digest = digest_of(
            [function, *((str(k), digest_of(v)) for k, v in self._files.items())]
        )

    def _read(self, files: list[Path], root: Path) -> None:
        with reading(self._path):
            if sum(file.stat().st_size for file in files) > MAX_BYTES:
                raise PlataninaError(say.TOO_LARGE(megabytes=MAX_BYTES // 10**6))
            for file in files:
                self._files[PurePosixPath(file.relative_to(root).as_posix())] = file.read_bytes()

    def _candidates(self) -> list[PurePosixPath]:
        """The outermost `solution.py`, or else each file that defines the function."""
        code = [file for file in self._files if file.suffix.lower() == ".py"]
        if named := [file for file in code if file.name.lower() == MAIN_FILE]:
            return [it for it in named if len(it.parts) == min(len(each.parts) for each in named)]
        name = re.escape(self._function).encode()
        definition = re.compile(
            rb"^(\xef\xbb\xbf)?(def +%b *\(|%b *=)" % (name, name), re.MULTILINE
        )
        return [file for file in code if definition.search(self._files[file])]

    def _find_main(self) -> PurePosixPath:
        found = self._candidates() or [it for it in self._files if it.suffix.lower() == ".py"]
        if len(found) != 1:
            reason = say.WHICH_FILE if found else say.NO_CODE
            raise PlataninaError(reason(files=Series(found), function=self._function))
        return found[0]

    @contextmanager
    def unpack(self) -> Iterator[Unpacked]:
        """A copy in a folder of its own, so that nothing it writes lasts to another case."""
        with TemporaryDirectory(prefix="platanina-", ignore_cleanup_errors=True) as temporary:
            folder = Path(temporary).resolve()
            root = folder / "submission"
            files = {root / file: content for file, content in self._files.items()}
            main = root / self._main
            if not self._is_folder:
                # It is imported as `solution`, whatever its name, but errors must give that name.
                main = folder / self._main
                files = dict.fromkeys([main, root / MAIN_FILE], self._files[self._main])
            for file, content in files.items():
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
            yield Unpacked(folder, root, main, self._function, self._path)


class Unpacked(NamedTuple):
    """`root` is the copy of the student's folder, inside the temporary `folder`."""

    folder: Path
    root: Path
    main: Path
    function: str
    origin: Path

    @contextmanager
    def open(self) -> Iterator[Callable[..., Any]]:
        is_inside = self.main.is_relative_to(self.root)
        home = top = self.main.parent if is_inside else self.root
        while (top / "__init__.py").is_file():
            top = top.parent
        own = list(dict.fromkeys([top, home, self.root]))
        has_data = any(each.suffix != ".py" for each in home.iterdir())
        path = search_path(map(str, own), filter(self._may_import_from, sys.path))
        with isolated(path), ExitStack() as undo:
            undo.callback(os.chdir, Path.cwd())
            os.chdir(home if has_data else self.root)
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
            yield self._function_in(module)

    def _may_import_from(self, entry: str) -> bool:
        """False for the notebook's folder, and for the folders that hold the class's work."""
        folder, everyone = Path(entry).resolve(), self.origin.parent.resolve()
        is_near = folder in (Path.cwd(), *everyone.parents) or folder.is_relative_to(everyone)
        return is_library(str(folder / "module.py")) or not is_near

    def _import(self, package: tuple[str, ...], keeps_name: bool) -> ModuleType:
        if package:
            return import_module(".".join([*package, self.main.stem]).removesuffix(".__init__"))
        name = self.main.stem if keeps_name and self.main.stem != "__main__" else "solution"
        loader = SourceFileLoader(name, str(self.main))
        spec = spec_from_file_location(name, self.main, loader=loader)
        assert spec
        module = sys.modules[name] = module_from_spec(spec)
        loader.exec_module(module)
        return module

    def _function_in(self, module: ModuleType) -> Callable[..., Any]:
        function: Callable[..., Any] | None = getattr(module, self.function, None)
        # `from platanina_widget import *` brings our `solve`, which is not the student's answer.
        is_named = re.search(rb"\b%b\b" % re.escape(self.function).encode(), self.main.read_bytes())
        if not callable(function) or (function is solve and not is_named):
            raise PlataninaError(say.NO_FUNCTION(file=self.main.name, function=self.function))
        return function
