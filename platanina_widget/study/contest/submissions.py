"""Which of a student's files is graded, and which others are run beside it.

The files are only read here. They are imported where the entry runs.
"""

from __future__ import annotations

import ast
import io
import re
import symtable
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import decode_source
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ...core import PlataninaError
from ...text import Localized, Series, in_both_languages
from ...text import contest as say
from ..batch.failures import in_brief
from ..batch.journal import digest_of
from ..markup import printable
from .download import ARCHIVES, HandIn, version_of
from .listing import CODE, Files, unzipped, without_folders
from .loading import MAIN_FILE, Unpacked
from .notebooks import Statement, statements_of

MAX_BYTES = 100_000_000

_DEEPEST_ZIP = 3
_NOT_PYTHON = (SyntaxError, ValueError, RecursionError, MemoryError)


class Submission(NamedTuple):
    """One file of a hand-in, as an entry. If it cannot be run, `fault` says why."""

    work: Work
    main: PurePosixPath | None
    fault: Localized | None = None

    @property
    def digest(self) -> str:
        return digest_of([self.work.digest, str(self.main)])

    @property
    def statements(self) -> list[Statement] | None:
        return self.work.notebooks.get(self.main) if self.main else None

    @contextmanager
    def unpack(self) -> Iterator[Unpacked]:
        """A copy in a folder of its own, so that nothing it writes lasts to another case."""
        work = self.work
        assert self.main
        with TemporaryDirectory(prefix="platanina-", ignore_cleanup_errors=True) as temporary:
            folder = Path(temporary).resolve()
            root = folder / "submission"
            files = {root / file: content for file, content in work.files.items()}
            main = root / self.main
            if work.is_lone:
                # It is imported as `solution`, whatever its name, but errors must give that name.
                main = folder / self.main
                files = {main: work.files[self.main], root / MAIN_FILE: work.source_of(self.main)}
            for file, content in files.items():
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
            is_notebook = self.statements is not None
            yield Unpacked(folder, root, main, work.function, work.class_folder, is_notebook)


class Work:
    """A student's files as they are now, with each zip among them opened as a folder."""

    def __init__(self, hand_in: HandIn, function: str, class_folder: Path) -> None:
        self.function, self.class_folder = function, class_folder.resolve()
        self.files: dict[PurePosixPath, bytes] = {}
        self.notebooks: dict[PurePosixPath, list[Statement]] = {}
        self.unreadable: dict[PurePosixPath, Localized] = {}
        self._replaced, self._size = set(hand_in.replaced), 0
        self.fault: Localized | None = None
        try:
            self._read(hand_in.files)
        except PlataninaError as error:
            self.fault, self.files = in_both_languages(error), {}
        self.is_lone = hand_in.is_lone and self.files.keys() == hand_in.files.keys()
        self._note_old_versions()
        self.digest = digest_of(
            [function, *((str(k), digest_of(v)) for k, v in self.files.items())]
        )

    def entries(self) -> tuple[Submission, list[Submission]]:
        """The file that is graded, and every other that might be the one that the student meant."""
        if self.fault:
            return Submission(self, None, self.fault), []
        code = [it for it in self.files if it.suffix.lower() in CODE and it not in self.unreadable]
        offering = [file for file in code if self._offers(file)]
        pick = self._pick([*filter(self.is_current, code)], offering)
        used = self._imported_by(pick.main) if pick.main and not pick.fault else {pick.main}
        rivals = [Submission(self, file) for file in offering if file not in used]
        # An old archive that cannot be read is no loss, but any other may hold the work.
        unread = [it for it in self.unreadable if it not in used and self.is_current(it)]
        return pick, [*rivals, *(Submission(self, it, self.unreadable[it]) for it in unread)]

    def _read(self, files: Files, depth: int = 0) -> None:
        self._size += sum(file.size for file in files.values())
        if self._size > MAX_BYTES:
            raise PlataninaError(say.TOO_LARGE(megabytes=MAX_BYTES // 10**6))
        folders = {folder for path in files for folder in path.parents}
        for path, file in files.items():
            suffix = path.suffix.lower()
            try:
                self.files[path] = content = file.read()
                if suffix in CODE and (statements := statements_of(path, content)) is not None:
                    self.notebooks[path] = statements
                    for name, text in dict(it.writes for it in statements if it.writes).items():
                        self._add_made(path.with_name(name), text.encode(), path, files)
                elif path.name.lower().endswith(".py.txt"):  # As Notepad saves it.
                    self._add_made(path.with_suffix(""), content, path, files)
                elif suffix == ".zip" and depth < _DEEPEST_ZIP:
                    members = without_folders(unzipped(io.BytesIO(content)))
                    home = self._folder_for(path, is_unpacked=path.with_suffix("") in folders)
                    self._read({home / it: each for it, each in members.items()}, depth + 1)
                elif suffix in ARCHIVES:
                    self.unreadable[path] = say.NOT_A_ZIP(file=_shown(path))
            except PlataninaError:
                raise
            except Exception as error:  # Each decompressor, and nbformat, has errors of its own.
                cause = in_brief(error)
                self.unreadable[path] = say.UNREADABLE(file=_shown(path), error=cause)

    def _add_made(
        self, path: PurePosixPath, content: bytes, source: PurePosixPath, files: Files
    ) -> None:
        """Add a file that is made from another, but never in place of one that was handed in."""
        if path in files or path in self.files:
            path = path.with_stem(f"{path.stem} (from {source.name})")
        self.files[path] = content
        self._replaced |= {path} if source in self._replaced else set()

    def _folder_for(self, archive: PurePosixPath, *, is_unpacked: bool) -> PurePosixPath:
        """A zip that lies beside its own folder is taken to be the older of the two."""
        if not (is_unpacked or archive in self._replaced):
            return archive.with_suffix("")
        self._replaced.add(folder := archive.with_name(f"{archive.stem} (zip)"))
        return folder

    def _note_old_versions(self) -> None:
        folders = {it for path in [*self.files, *self.unreadable] for it in path.parents}
        numbers = {it: number for it in folders if (number := version_of(it.name))}
        for folder, number in numbers.items():
            if any(it.parent == folder.parent and n > number for it, n in numbers.items()):
                self._replaced.add(folder)

    def is_current(self, file: PurePosixPath) -> bool:
        return self._replaced.isdisjoint([file, *file.parents])

    def _pick(self, code: list[PurePosixPath], offering: list[PurePosixPath]) -> Submission:
        """By the first of these rules that any file meets. docs/contests.md lists them."""
        scripts = [file for file in code if file.suffix.lower() == ".py"]
        found = (
            _outermost([file for file in code if file.name.lower() == MAIN_FILE])
            or _outermost([file for file in code if file.name.lower() == "solution.ipynb"])
            or [file for file in scripts if self._defines(file)]
            or [file for file in code if self._defines(file)]
            or [file for file in code if file in offering]
        )
        unread = [file for file in self.unreadable if self.is_current(file)]
        if unread and not found:
            return Submission(self, unread[0], self.unreadable[unread[0]])
        if len(found := found or code) == 1:
            return Submission(self, found[0])
        reason = say.WHICH_FILE if found else say.NO_CODE
        files = Series([*map(_shown, found)])
        return Submission(self, None, reason(files=files, function=self.function))

    def source_of(self, file: PurePosixPath) -> bytes:
        if file not in self.notebooks:
            return self.files[file]
        nodes = (it.code for it in self.notebooks[file] if isinstance(it.code, ast.stmt))
        return "\n".join(map(ast.unparse, nodes)).encode(errors="replace")

    def _defines(self, file: PurePosixPath) -> bool:
        """By its text, since a file with a syntax error may still be the one that was meant."""
        name = re.escape(self.function).encode()
        definition = rb"^(\xef\xbb\xbf)?(def +%b *\(|%b *=)" % (name, name)
        return bool(re.search(definition, self.source_of(file), re.MULTILINE))

    def _offers(self, file: PurePosixPath) -> bool:
        """Whether it binds the function's name in any way, such as by an import."""
        with suppress(KeyError, *_NOT_PYTHON):
            table = symtable.symtable(decode_source(self.source_of(file)), "", "exec")
            return table.lookup(self.function).is_local()
        return self._defines(file)

    def _imported_by(self, main: PurePosixPath) -> set[PurePosixPath | None]:
        """The file, and those of the hand-in that it imports, directly or through others."""
        found, homes = [main], [main.parent, PurePosixPath()]
        while homes[0].name and homes[0] / "__init__.py" in self.files:
            homes.insert(0, homes[0].parent)
        for file in found:
            for module in self._modules_named_in(file, homes):
                files = (module.with_name(f"{module.name}.py"), module / "__init__.py")
                found += [it for it in files if it in self.files and it not in found]
        return {*found}

    def _modules_named_in(
        self, file: PurePosixPath, homes: list[PurePosixPath]
    ) -> Iterator[PurePosixPath]:
        with suppress(*_NOT_PYTHON):
            for node in ast.walk(ast.parse(self.source_of(file))):
                if isinstance(node, ast.Import | ast.ImportFrom):
                    level, package = getattr(node, "level", 0), getattr(node, "module", None) or ""
                    bases = [*file.parents][level - 1 : level] if level else homes
                    names = filter(None, [package, *(f"{package}.{it.name}" for it in node.names)])
                    yield from (it.joinpath(*name.split(".")) for name in names for it in bases)


def _outermost(files: list[PurePosixPath]) -> list[PurePosixPath]:
    return [it for it in files if len(it.parts) == min(len(each.parts) for each in files)]


def _shown(file: PurePosixPath) -> str:
    return printable(str(file))
