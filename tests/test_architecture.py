"""What import-linter and the type checkers cannot see."""

import ast
import importlib
import re
from graphlib import TopologicalSorter

import pytest

from tests.cases import ROOT
from tools import generate_types

PACKAGE = ROOT / "platanina_widget"


def test_only_the_board_knows_how_its_cards_are_stored():
    pattern = re.compile(r"""\.(start|cards)\[|\["(start|cards)"\]\[""")
    sources = (PACKAGE / "solver").rglob("*.py")
    assert [p.name for p in sources if pattern.search(p.read_text("utf-8"))] == ["board.py"]


def test_no_modules_import_each_other():
    def imported_by(path):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level:
                base = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
                for name in node.names:
                    options = (
                        base / f"{name.name}.py",
                        base.with_suffix(".py"),
                        base / "__init__.py",
                    )
                    yield next(each for each in options if each.exists())

    graph = {path: set(imported_by(path)) for path in PACKAGE.rglob("*.py")}
    graph[PACKAGE / "core/stacks.py"].remove(PACKAGE / "scene/svg.py")  # To show in a cell.
    graph[PACKAGE / "solver/result.py"].remove(PACKAGE / "solver/losses.py")  # The same.
    graph[PACKAGE / "core/prose.py"].remove(PACKAGE / "core/rules.py")  # For an annotation.
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph)


def test_the_browser_declares_what_python_sends_and_takes():
    assert generate_types.FILE.read_text(encoding="utf-8") == generate_types.generated()


@pytest.mark.parametrize(
    "path", sorted((ROOT / "tests/benchmarks").glob("[a-z]*.py")), ids=lambda path: path.stem
)
def test_a_benchmark_still_finds_what_it_imports(path):
    assert importlib.import_module(f"tests.benchmarks.{path.stem}").__doc__
