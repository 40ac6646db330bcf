"""Compiling is announced and cached, and nothing but solving needs it."""

import subprocess
import sys
import threading
import time
from functools import partial

import numba
import pytest

import platanina_widget as pw
from platanina_widget.solver.evaluation.network import load_network
from platanina_widget.solver.kernel.board import encode_position
from platanina_widget.solver.kernel.compiler import ensure_compiled
from platanina_widget.solver.kernel.jit import entry_point
from platanina_widget.solver.kernel.rules import encode_rules
from platanina_widget.solver.search import portfolio
from platanina_widget.solver.search.best_first import advance
from platanina_widget.solver.search.memory import new_search
from tests.cases import ROOT

EASY = pw.deal(pw.miniature("kwadrat", ranks=3), seed=1)


def output_of(script):
    command = [sys.executable, "-c", f"import sys, platanina_widget as pw; {script}"]
    return subprocess.run(command, capture_output=True, text=True, check=True, cwd=ROOT).stdout


@pytest.fixture
def compile_ends(monkeypatch):
    """Makes the search seem to compile until the event is set."""
    pw.warm_up()
    ends = threading.Event()

    def sample():
        numba.njit(lambda: 0)()
        ends.wait()

    monkeypatch.setattr(portfolio, "sample_search", sample)
    yield ends
    ends.set()


def test_a_compile_is_announced_once_and_is_not_timed(compile_ends, monkeypatch):
    printed = []

    def hear(text, flush):
        printed.append(text)
        threading.Timer(0.6, compile_ends.set).start()

    monkeypatch.setattr("builtins.print", hear)
    assert pw.solve(EASY, time_limit=0.5).verdict == "winnable"
    assert [text[:20] for text in printed] == ["Compiling the solver"]


def test_a_listener_hears_of_it_instead_and_may_cancel(compile_ends, capsys):
    cancel, stages = threading.Event(), []
    result = pw.solve(
        EASY, progress=lambda p: (stages.append(p.stage), cancel.set()), cancel=cancel
    )
    assert (result.reason_code, stages, capsys.readouterr().out) == ("cancelled", ["compiling"], "")


def test_the_search_and_the_hints_share_one_notice(capsys):
    def sample():
        numba.njit(lambda: 0)()
        time.sleep(0.2)

    assert ensure_compiled(sample, partial(sample))
    assert capsys.readouterr().out.count("Compiling") == 1


def test_warming_up_leaves_nothing_to_compile():
    script = (
        "from platanina_widget.solver.search import best_first as b, shorten as s;"
        "from platanina_widget.solver.proof import relaxed_search as r;"
        "from platanina_widget.solver.fair import plans, rollouts;"
        "pw.warm_up();"
        "entries = b.advance, b.list_steps, s.remove_detours, r.solve_relaxed, plans.list_plans;"
        "print(all(each.signatures for each in (*entries, rollouts.roll_out)))"
    )
    assert output_of(script).endswith("True\n")


def test_a_later_process_does_not_compile_again():
    pw.warm_up()
    assert output_of("print(pw.solve(pw.deal('kwadrat', 1001)).verdict)") == "winnable\n"


def test_code_that_cannot_be_cached_still_runs():
    namespace = {}
    exec("def double(number): return 2 * number", namespace)
    assert entry_point(namespace["double"])(21) == 42


def test_playing_imports_neither_numba_nor_numpy():
    script = (
        "from platanina_widget.solver.autoplay import safe_foundation_move;"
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


@pytest.mark.skipif(not numba.config.BOUNDSCHECK, reason="needs NUMBA_BOUNDSCHECK=1")
@pytest.mark.compiled
def test_a_checked_run_does_not_use_the_unchecked_cache():
    rules, start = encode_rules(EASY.rules), encode_position(EASY)
    search = new_search(rules, load_network("one_pass"), start, 100)
    with pytest.raises(IndexError):
        advance(search._replace(layers=search.layers[:1]), 50, 50)
