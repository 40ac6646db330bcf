"""What import-linter and the type checkers cannot see."""

import ast
import importlib
import re
from graphlib import TopologicalSorter
from typing import is_typeddict

import pytest

import platanina_widget as pw
from platanina_widget.scene import wire
from platanina_widget.solver.trace import schema
from platanina_widget.widgets.explorer import protocol as explorer_protocol
from platanina_widget.widgets.table import protocol as table_protocol
from tests.cases import ROOT

PACKAGE = ROOT / "platanina_widget"


def typescript(name):
    source = (ROOT / "js/src" / name).read_text(encoding="utf-8")
    return re.sub(r"/\*.*?\*/", "", source, flags=re.DOTALL)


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
    graph[PACKAGE / "core/prose.py"].remove(PACKAGE / "core/rules.py")  # For an annotation.
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph)


@pytest.mark.parametrize(
    ("module", "declarations", "count"),
    [
        (wire, "board/data.ts", 4),
        (table_protocol, "table/protocol.ts", 13),
        (explorer_protocol, "explorer/data.ts", 4),
    ],
)
def test_python_sends_the_fields_that_the_browser_declares(module, declarations, count):
    interfaces = re.findall(r"interface (\w+) \{(.*?)\n\}", typescript(declarations), re.DOTALL)
    compared = 0
    for name, body in interfaces:
        shape = getattr(module, f"{name}Data", None) or getattr(module, name, None)
        if is_typeddict(shape):
            assert set(re.findall(r"^  (\w+):", body, re.MULTILINE)) == shape.__required_keys__
            compared += 1
    assert compared == count


def test_the_explorer_declares_the_columns_of_the_schema():
    def declared(name):
        union = re.search(rf"type {name} =(.*?);", typescript("explorer/data.ts"), re.DOTALL)[1]
        return set(re.findall(r'"(\w+)"', union))

    assert declared("NodeColumn") == {*(each.name for each in schema.NODE_COLUMNS), "cards_home"}
    assert declared("EventColumn") == {each.name for each in schema.EVENT_COLUMNS}


def test_every_request_that_the_browser_can_make_has_a_handler():
    source = typescript("table/protocol.ts")
    simple = re.search(r"type SimpleRequest =(.*?);", source, re.DOTALL)[1]
    declared = {*re.findall(r'"(\w+)"', simple), *re.findall(r'type: "(\w+)"', source)}
    assert declared == set(pw.Solitaire()._requests._handlers)


@pytest.mark.parametrize(
    "path", sorted((ROOT / "tests/benchmarks").glob("[a-z]*.py")), ids=lambda path: path.stem
)
def test_a_benchmark_still_finds_what_it_imports(path):
    assert importlib.import_module(f"tests.benchmarks.{path.stem}").__doc__
