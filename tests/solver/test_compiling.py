"""Compiling is announced and cached, and nothing but solving needs it."""

import subprocess
import sys
import threading
from concurrent.futures import Future
from types import SimpleNamespace

import pytest

import platanina_widget as pw
from platanina_widget.solver.search import loading
from platanina_widget.solver.search.jit import entry_point
from tests.cases import ROOT

EASY = pw.deal(pw.miniature("kwadrat", ranks=3), seed=1)


def output_of(script):
    command = [sys.executable, "-c", f"import sys, platanina_widget as pw; {script}"]
    return subprocess.run(command, capture_output=True, text=True, check=True, cwd=ROOT).stdout


@pytest.fixture
def compiler(monkeypatch):
    """A compile that lasts until the test ends it."""
    pw.warm_up()
    busy = SimpleNamespace(stats=SimpleNamespace(cache_misses={"signature": 1}))
    monkeypatch.setattr(loading, "_ENTRY_POINTS", [busy])
    monkeypatch.setattr(loading, "_loading", Future())
    return loading._loading


def test_a_compile_is_announced_once_and_is_not_timed(compiler, capsys):
    threading.Timer(0.6, compiler.set_result, [None]).start()
    assert pw.solve(EASY, time_limit=0.5).verdict == "winnable"
    assert capsys.readouterr().out.count("Compiling the solver") == 1


def test_a_listener_hears_of_it_instead_and_may_cancel(compiler, capsys):
    cancel, stages = threading.Event(), []
    result = pw.solve(
        EASY, progress=lambda p: (stages.append(p.stage), cancel.set()), cancel=cancel
    )
    assert (result.verdict, stages, capsys.readouterr().out) == ("unknown", ["compiling"], "")


def test_a_later_process_does_not_compile_again():
    pw.warm_up()
    assert output_of("print(pw.solve(pw.deal('kwadrat', 1001)).verdict)") == "winnable\n"


def test_code_that_cannot_be_cached_still_runs():
    namespace = {}
    exec("def double(number): return 2 * number", namespace)
    assert entry_point(namespace["double"])(21) == 42


def test_playing_imports_neither_numba_nor_numpy():
    script = (
        "from platanina_widget.solver.safe import safe_foundation_move;"
        "game = pw.Game('platanina', 1); game.play('draw'); safe_foundation_move(game.position);"
        "print({'numba', 'numpy'} & set(sys.modules))"
    )
    assert output_of(script) == "set()\n"


def test_without_numba_the_teaching_solver_stands_in(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    pw.warm_up()
    assert pw.solve(EASY).verdict == "winnable"
    result = pw.solve(pw.deal("platanina", 1), node_limit=50, trace=True)
    assert (result.verdict, len(result.trace)) == ("unknown", 50)
    assert "50 nodes" in result.reason
    assert "Numba is not available" in result.reason
