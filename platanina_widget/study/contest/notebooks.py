"""A notebook, or a script that was exported from one, as the statements that Run All would run."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from importlib.util import decode_source
from pathlib import PurePosixPath
from typing import NamedTuple

from ...text import Localized
from ...text import contest as say
from ..batch.failures import in_brief

_CELL_OF_SCRIPT = re.compile(r"^# In\[[ \d]*\]:?[ \t]*$", re.MULTILINE)
_WRAPPING_MAGICS = ("time", "capture", "prun")  # They run their cell as it is.


class Statement(NamedTuple):
    """`code` is what to run, or else why nothing is. `file` names the cell too, for errors."""

    file: str
    line: int
    code: ast.stmt | Localized


def statements_of(path: PurePosixPath, content: bytes) -> list[Statement] | None:
    """`None` for an ordinary Python file. It raises if a notebook cannot be read."""
    if path.suffix.lower() == ".ipynb":
        cells = _cells_of_notebook(content)
        return [it for n, cell in cells for it in _statements(cell, f"{path.name} [{n}]")]
    if not re.search(rb"^# In\[[ \d]*\]|^\s*get_ipython\(\)\.", content, re.MULTILINE):
        return None
    statements, lines_above = list[Statement](), 0
    for cell in _CELL_OF_SCRIPT.split(decode_source(content)):
        statements += _statements(cell, path.name, lines_above)
        lines_above += cell.count("\n")
    return statements


def _cells_of_notebook(content: bytes) -> list[tuple[int, str]]:
    """Each code cell, with the number that Run All would give it."""
    import nbformat

    cells = nbformat.reads(content, as_version=4, capture_validation_error={}).cells
    sources = (cell.source for cell in cells if cell.cell_type == "code" and cell.source.strip())
    return list(enumerate(sources, 1))


def _statements(cell: str, file: str, lines_above: int = 0) -> Iterator[Statement]:
    from IPython.core.inputtransformer2 import TransformerManager

    # The transformer drops the blank lines at the start of a cell.
    lines_above += cell[: len(cell) - len(cell.lstrip())].count("\n")
    try:
        tree = ast.parse(TransformerManager().transform_cell(cell), file)  # type: ignore[no-untyped-call]
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        line = lines_above + (getattr(error, "lineno", None) or 1)
        yield Statement(
            file, line, say.CELL_NOT_PYTHON(error=getattr(error, "msg", None) or in_brief(error))
        )
        return
    for node in ast.increment_lineno(tree, lines_above).body:
        match node:
            case ast.Expr(
                ast.Call(ast.Attribute(ast.Call(ast.Name("get_ipython")), method), arguments)
            ):
                texts = [str(it.value) for it in arguments if isinstance(it, ast.Constant)]
                if method == "run_cell_magic" and len(texts) == 3 and texts[0] in _WRAPPING_MAGICS:
                    yield from _statements(texts[2], file, node.lineno)
                else:
                    yield Statement(file, node.lineno, say.FOR_IPYTHON)
            case _:
                yield Statement(file, node.lineno, node)
