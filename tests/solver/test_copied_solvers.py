"""A student pastes one of the teaching solvers into a cell, under the imports of the manual."""

import inspect
import re

import pytest

import platanina_widget as pw
from platanina_widget.solver.result import is_claim
from tests.cases import ROOT

NAMES = [
    "a_star",
    "beam",
    "best_first",
    "breadth_first",
    "depth_first",
    "greedy",
    "ida_star",
    "mcts",
]
TINY = pw.miniature("nowomodny", ranks=3)


def pasted(name):
    page = (ROOT / "docs/traces.md").read_text(encoding="utf-8")
    imports = re.search(r"## Copying a solver.*?```python\n(.*?)```", page, re.DOTALL)[1]
    cell = {"__name__": "__main__"}
    exec(imports + inspect.getsource(getattr(pw.solvers, name)), cell)
    return cell[name]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("seed", [16, 133])
def test_the_copy_does_what_ours_does_but_proves_nothing(name, seed):
    start = pw.deal(TINY, seed)
    ours, copy = (each(start, trace=True) for each in (getattr(pw.solvers, name), pasted(name)))
    assert (copy.verdict, copy.moves, copy.nodes) == (ours.verdict, ours.moves, ours.nodes)
    assert not is_claim(ours, start)
    assert is_claim(copy, start) == (copy.verdict == "unwinnable")


def test_a_copy_does_not_count_as_a_call_of_our_solvers():
    entries = {"copy": pasted("best_first"), "ours": pw.solvers.best_first}
    held = pw.contest(entries, [pw.deal(TINY, 133)], progress=False)
    assert held.to_pandas().set_index("solver").called_ours.to_dict() == {
        "copy": False,
        "ours": True,
    }
