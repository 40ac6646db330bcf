"""Compiling is announced and cached, and nothing but solving needs it."""

import importlib
import json
import math
import os
import subprocess
import sys
import threading
import time
from contextlib import nullcontext, suppress
from functools import cache
from pathlib import Path

import numba
import psutil
import pytest

import platanina_widget as pw
from platanina_widget.solver.engines.compiled import CompiledEngine, load_prover
from platanina_widget.solver.engines.loader import Loader
from platanina_widget.solver.evaluation.network import load_network
from platanina_widget.solver.kernel.board import encode_position
from platanina_widget.solver.kernel.jit import entry_point
from platanina_widget.solver.kernel.rules import encode_rules
from platanina_widget.solver.limits import Limits, run_slices
from platanina_widget.solver.search.best_first import advance
from platanina_widget.solver.search.memory import new_search
from tests.cases import ROOT
from tests.engines import table_with
from tests.widgets.front_end import ask, notice, poll_until

EASY = pw.deal(pw.miniature("kwadrat", ranks=3), seed=1)


def output_of(script, *folders, **environment):
    """What a new process prints and logs. It imports from the `folders` first."""
    command = [sys.executable, "-c", f"import sys, platanina_widget as pw; {script}"]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, folders)), **environment}
    return subprocess.check_output(
        command, stderr=subprocess.STDOUT, text=True, cwd=ROOT, env=environment
    )


class PrefacedLoader(Loader):
    """Calls a function before each part, as if that were how the part is compiled."""

    def __init__(self, preface):
        super().__init__()
        self.prefaced = cache(lambda part: lambda: (preface(), part()))
        self.started_ahead = set()

    def has_loaded(self, parts):
        return super().has_loaded([*map(self.prefaced, parts)])

    def load(self, parts, cancel=None, *, alone=False):
        return super().load([*map(self.prefaced, parts)], cancel, alone=alone)

    def start_ahead(self, parts):
        self.started_ahead.update(parts)


@pytest.fixture
def compile_ends():
    pw.warm_up()
    yield (ends := threading.Event())
    ends.set()


@pytest.fixture
def compiling(compile_ends):
    """An engine that seems to compile until the event is set."""
    return CompiledEngine(PrefacedLoader(lambda: (numba.njit(lambda: 0)(), compile_ends.wait())))


def test_a_compile_is_announced_once_and_is_not_timed(compiling, compile_ends, monkeypatch):
    printed = []

    def hear(text, flush):
        printed.append(text)
        threading.Timer(0.6, compile_ends.set).start()

    monkeypatch.setattr("builtins.print", hear)
    assert compiling.run(compiling.solve(EASY, Limits(0.5))).verdict == "winnable"
    assert [text[:20] for text in printed] == ["Compiling the solver"]


def test_a_listener_hears_of_it_instead_and_may_cancel(compiling, capsys):
    limits, stages = Limits(), []
    result = compiling.run(
        compiling.solve(EASY, limits), lambda p: (stages.append(p.stage), limits.cancel.set())
    )
    assert (result.reason_code, stages, capsys.readouterr().out) == ("cancelled", ["compiling"], "")
    assert compiling.name == "compiled"


def test_the_search_and_the_hints_share_one_notice(capsys):
    engine = CompiledEngine(PrefacedLoader(lambda: (numba.njit(lambda: 0)(), time.sleep(0.2))))
    engine.run(engine.warm_up())
    assert capsys.readouterr().out.count("Compiling") == 1


@pytest.mark.parametrize(("is_cached", "is_timed"), [(False, False), (False, True), (True, False)])
def test_another_process_helps_only_to_compile_and_never_in_a_contest(is_cached, is_timed):
    pw.warm_up()
    loader = PrefacedLoader(lambda: (is_cached or numba.njit(lambda: 0)(), time.sleep(0.2)))
    engine = CompiledEngine(loader)
    with engine.pause_while_loading(nullcontext) if is_timed else nullcontext():
        assert engine.run(engine.solve(EASY, Limits())).verdict == "winnable"
    helped = set() if is_cached or is_timed else {loader.prefaced(load_prover)}
    assert loader.started_ahead == helped


def test_only_a_real_wait_is_spent_in_a_pause():
    engine, pauses = CompiledEngine(), []
    with engine.pause_while_loading(lambda: nullcontext(pauses.append(engine.nodes))):
        found = [engine.run(engine.solve(EASY, Limits())) for _ in range(2)]
    engine.run(engine.warm_up())
    assert (pauses, engine.nodes, engine.runs) == ([0], 2 * found[0].nodes, 3)


def test_warming_up_leaves_nothing_to_compile():
    script = (
        "from platanina_widget.solver.search import best_first as b;"
        "from platanina_widget.solver.kernel import shorten as s;"
        "from platanina_widget.solver.proof import placement as p, relaxed_search as r;"
        "from platanina_widget.solver.planning import plans, rollouts;"
        "pw.warm_up();"
        "entries = b.advance, b.list_steps, s.remove_detours, r.solve_relaxed, plans.list_plans;"
        "print(all(each.signatures for each in (*entries, p.search_placements, rollouts.roll_out)))"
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


def test_without_numba_a_search_is_the_teaching_solvers_and_can_be_cancelled(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    start, cancel = pw.deal("cierpliwosc", 3), threading.Event()
    ours, taught = (each(start, node_limit=3000) for each in (pw.solve, pw.solvers.best_first))
    assert (ours.moves, ours.nodes) == (taught.moves, taught.nodes)
    result = pw.solve(pw.deal("czworobok", 1), progress=lambda _: cancel.set(), cancel=cancel)
    assert (result.reason_code, result.nodes > 0) == ("cancelled", True)


USES_OF_THE_ENGINE = {
    "solve": "assert pw.solve(easy).verdict == 'winnable'",
    "hint": "assert pw.hint(easy)",
    "warm_up": "pw.warm_up()",
    "survey": "assert pw.survey(easy.rules, 4, workers=2, progress=False).rate().wins",
}


@pytest.mark.parametrize("use", USES_OF_THE_ENGINE)
def test_a_numba_that_fails_to_load_is_named_once(tmp_path, use):
    (tmp_path / "numba.py").write_text("raise OSError('no llvmlite.so')")
    easy, call = "easy = pw.deal(pw.miniature('kwadrat', ranks=3), 1)", USES_OF_THE_ENGINE[use]
    assert output_of(f"{easy}; {call}; {call}", tmp_path) == (
        "Numba does not work here (OSError: no llvmlite.so), so the solver and the hints "
        "run without the compiled engine, and are much weaker.\n"
    )


def test_a_numba_that_is_switched_off_is_named():
    script = "print(pw.solve(pw.deal(pw.miniature('kwadrat', ranks=3), 1)).verdict)"
    output = output_of(script, NUMBA_DISABLE_JIT="1")
    assert "NUMBA_DISABLE_JIT is set" in output
    assert output.endswith("\nwinnable\n")


def test_after_a_failed_compile_every_method_runs_in_plain_python(caplog):
    engine = CompiledEngine(PrefacedLoader(lambda: numba.njit(lambda: json.dumps(1))()))
    result = engine.run(engine.solve(EASY, Limits()))
    assert (result.verdict, engine.name) == ("winnable", "python")
    assert result.reason.startswith("Numba does not work here (TypingError")
    assert engine.run(engine.plan(EASY.view())).moves == pw.solvers.greedy(EASY).moves[:1]
    assert math.isnan(engine.run(engine.estimate(EASY.view())))
    assert engine.run(engine.solve_quickly(EASY, 10**6)).verdict == "unknown"
    assert engine.run(engine.count_positions([EASY], 10)) == 0
    assert caplog.text.count("much weaker") == 1


def test_a_survey_records_its_engine(tmp_path, monkeypatch):
    path = tmp_path / "results.jsonl"
    options = {"workers": 1, "path": path, "progress": False}
    assert "compiled engine" not in pw.survey(EASY.rules, 2, **options).text()
    monkeypatch.setitem(sys.modules, "numba", None)
    pw.survey(EASY.rules, 3, **options)
    rows = map(json.loads, path.read_text().splitlines()[1:])
    assert [row["engine"] for row in rows] == ["compiled", "compiled", "python"]
    assert "Numba is not available here, so 1 of 3 deals" in pw.Survey.load(path).text()


SMALL_PART = """
from platanina_widget.solver.kernel.jit import entry_point

def double(number):
    return 2 * number

def load():
    global compiled
    compiled = entry_point(double)
    assert compiled(21) == 42
"""


@pytest.fixture
def small_part(tmp_path, monkeypatch):
    """Imports anew a module with one quick function to compile, which is cached beside it."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "small_part.py").write_text(SMALL_PART)

    def imported():
        sys.modules.pop("small_part", None)
        return importlib.import_module("small_part")

    return imported


def is_loaded_from_cache(part, loader=None):
    assert run_slices((loader or Loader()).load([part.load])) is None
    return bool(part.compiled.stats.cache_hits)


@pytest.mark.parametrize("kept", [0, 20, -20])
@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_damaged_cache_is_made_again(small_part, tmp_path, suffix, kept):
    small_part().load()
    (file,) = tmp_path.glob(f"__pycache__/*.{suffix}")
    file.write_bytes(file.read_bytes()[:kept])
    assert [is_loaded_from_cache(small_part()) for _ in range(2)] == [False, True]


def test_a_cache_that_cannot_be_written_is_done_without(small_part, monkeypatch):
    def disk_full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "replace", disk_full)
    assert [is_loaded_from_cache(small_part()) for _ in range(2)] == [False, False]


def test_a_head_start_fills_the_cache_from_another_process(small_part, tmp_path, monkeypatch):
    (folder := tmp_path / "class").mkdir()
    (folder / "random.py").write_text("raise SystemExit")
    monkeypatch.chdir(folder)
    monkeypatch.setattr(sys, "path", [*filter(None, sys.path), Path("..")])
    part, loader = small_part(), Loader()
    loader.start_ahead([part.load])
    assert is_loaded_from_cache(part, loader)


@pytest.mark.parametrize(("name", "value"), [("executable", None), ("path", ["a\0b"])])
def test_a_head_start_that_fails_never_reaches_the_player(monkeypatch, name, value):
    table = table_with(engine := CompiledEngine(), "platanina", 1, autosave=False)
    with monkeypatch.context() as patch:
        patch.setattr(sys, name, value)
        ask(table, "play", move="draw")
    assert (table.step, notice(table), table._state["warning"]) == (1, None, None)
    assert engine.run(engine.solve(EASY, Limits())).reason is None


def test_a_table_that_a_page_shows_gives_the_compiler_a_head_start():
    script = (
        "from tests.widgets.front_end import ask; from tests.engines import REAL;"
        "started = REAL._loader._head_starts;"
        "table = pw.Solitaire(seed=1); table.play('draw'); print(len(started));"
        "ask(table, 'sync'); print(len(started), 'numba' in sys.modules)"
    )
    assert output_of(script) == "0\n3 False\n"


def test_while_it_compiles_the_hint_is_a_quick_guess_and_solve_tells_how_far(
    compiling, compile_ends
):
    table = table_with(compiling, "platanina", 1, autosave=False)
    ask(table, "hint")
    poll_until(table, lambda state: state["notice"])
    assert notice(table).startswith("A quick guess: ")
    assert table._state["notice"]["marks"]
    ask(table, "solve")
    poll_until(table, lambda state: "% done" in state["progress"])
    compile_ends.set()
    compiling.run(compiling.warm_up())
    ask(table, "hint")
    poll_until(table, lambda state: state["notice"])
    assert notice(table).startswith("Hint: ")


SLOW_PART = """
import os, pathlib, time
import numba

def load():
    pathlib.Path(__file__).with_name("pid").write_text(str(os.getpid()))
    for _ in range(int(os.environ["FUNCTIONS"])):
        numba.njit(lambda: 0)()
"""
BEGIN_SLOW_PART = (
    "import os, signal, slow_part; from platanina_widget.solver.engines.loader import Loader;"
    "from platanina_widget.solver.limits import run_slices;"
    "loader = Loader(); {}; next(filter(None, loader.load([slow_part.load], alone=True)));"
)


@pytest.fixture
def slow_folder(tmp_path):
    (tmp_path / "slow_part.py").write_text(SLOW_PART)
    return tmp_path


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_that_is_forked_during_a_compile_can_go_on(slow_folder):
    script = BEGIN_SLOW_PART.format("pass") + (
        "child = os.fork(); signal.alarm(60); run_slices(loader.load([slow_part.load]));"
        "slow_part.load(); child and print(os.wait()[1])"
    )
    assert output_of(script, slow_folder, FUNCTIONS="20", PYTHONWARNINGS="ignore") == "0\n"


def test_a_program_ends_without_waiting_for_the_compile(slow_folder):
    script = BEGIN_SLOW_PART.format("pass") + "print('ending')"
    assert output_of(script, slow_folder, FUNCTIONS="1000000") == "ending\n"


def test_a_head_start_ends_with_a_kernel_that_is_killed(slow_folder):
    script = BEGIN_SLOW_PART.format("loader.start_ahead([slow_part.load])") + "os._exit(0)"
    output_of(script, slow_folder, FUNCTIONS="1000000")
    with suppress(psutil.NoSuchProcess):
        helper = psutil.Process(int((slow_folder / "pid").read_text()))
        for _ in range(600):
            if helper.status() == psutil.STATUS_ZOMBIE:
                return
            time.sleep(0.05)
        helper.kill()
        pytest.fail("It went on compiling")


@pytest.mark.skipif(not numba.config.BOUNDSCHECK, reason="needs NUMBA_BOUNDSCHECK=1")
@pytest.mark.compiled
def test_a_checked_run_does_not_use_the_unchecked_cache():
    rules, start = encode_rules(EASY.rules), encode_position(EASY)
    search = new_search(rules, load_network("one_pass", "solver"), start, 100)
    with pytest.raises(IndexError):
        advance(search._replace(layers=search.layers[:1]), 50, 50)
