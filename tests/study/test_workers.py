"""Surveys in other processes: our own, the standard library's, and a Dask cluster's."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import platanina_widget as pw
from tests.study.processes import expect_to_end

GAME = pw.miniature("platanina", ranks=3)

survey = partial(pw.survey, GAME, progress=False)


def verdicts(found):
    return found.to_pandas().verdict.tolist()


@pytest.fixture(scope="module")
def expected():
    found = verdicts(survey(24, solver=pw.solvers.greedy, workers=1))
    assert len(set(found)) == 2
    return found


def run_as_cell(code):
    """Like a cell's, this code has no file that a worker could import."""
    preamble = """
import os, platanina_widget as pw
game, here = pw.miniature("platanina", ranks=3), os.getpid()
def helper(position): return pw.solvers.greedy(position)
def mine(position):
    assert os.getpid() != here
    return helper(position)
"""
    return subprocess.check_output([sys.executable, "-c", preamble + code], text=True).split()


def test_a_solver_from_a_cell_works_in_our_workers_and_under_spawn(expected):
    printed = run_as_cell("""
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
with ProcessPoolExecutor(1, get_context("spawn")) as spawned:
    for options in [{"workers": 2}, {"executor": spawned}]:
        found = pw.survey(game, 24, solver=mine, progress=False, **options)
        print(found.rate().wins, len(found.failures))
""")
    assert printed == [str(expected.count("winnable")), "0"] * 2


@pytest.mark.skipif(os.name != "posix", reason="Windows has no SIGINT to send")
def test_an_interrupt_stops_busy_workers_and_keeps_the_rest():
    finished, is_complete, left_running = run_as_cell("""
import psutil, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
def endless_from_9(position):
    if position == pw.deal(game, 9):
        os.kill(here, signal.SIGINT)
    if position not in [pw.deal(game, seed) for seed in range(1, 9)]:
        threading.Event().wait()
found = pw.survey(game, 1000, solver=endless_from_9, workers=2, progress=False)
workers = sum("_serve" in str(it.cmdline()) for it in psutil.Process().children())
print(len(found), found.is_complete, workers)
""")
    assert 5 <= int(finished) <= 8
    assert (is_complete, left_running) == ("False", "0")


@pytest.mark.parametrize(
    "call",
    [
        "survey(game, 9, solver=endless, workers=2)",
        "contest({'a': endless}, pw.deal(game, 1), time_limit=999)",
    ],
)
def test_workers_end_when_their_kernel_is_killed(call, tmp_path):
    script = f"""
import os, pathlib, psutil, platanina_widget as pw
game, kernel = pw.miniature("platanina", ranks=3), os.getpid()
def endless(position):
    pathlib.Path(str(os.getpid())).touch()
    psutil.Process(kernel).kill()
    while True: pass
pw.{call}"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, stderr=subprocess.DEVNULL)
    expect_to_end(tmp_path)


@pytest.mark.skipif(os.name != "posix", reason="Windows has no timer that sends a signal")
def test_an_interrupt_during_compiled_code_stays_an_interrupt():
    printed = run_as_cell("""
import signal, tqdm.auto
pw.warm_up(progress=bool)
signal.signal(signal.SIGALRM, signal.default_int_handler)
for seed in range(12):
    signal.setitimer(signal.ITIMER_REAL, 0.02 + seed / 300)
    try:
        if seed % 3 == 0:
            options = {"player": pw.fair_player, "workers": 1, "progress": False}
            found = pw.survey("kwadrat", range(seed, 99), **options)
            print(len(found.failures) + found.is_complete)
            continue
        for other in range(100 * seed, 10_000):
            (pw.hint if seed % 3 == 1 else pw.fair_player)(pw.deal("kwadrat", other))
    except KeyboardInterrupt:
        print(0)
""")
    assert printed == ["0"] * 12


def test_a_deal_that_kills_its_worker_costs_no_other(expected):
    fatal = pw.deal(GAME, 2)

    def crashing(position):
        return os._exit(1) if position == fatal else pw.solvers.greedy(position)

    found = survey(24, solver=crashing, workers=2)
    assert [(failure.seed, "died" in failure.error) for failure in found.failures] == [(2, True)]
    assert verdicts(found) == [expected[0], "unknown", *expected[2:]]


def test_a_solver_that_cannot_travel_is_refused_but_runs_on_threads(expected):
    lock = threading.Lock()

    def locked(position):
        with lock:
            return pw.solvers.greedy(position)

    with pytest.raises(pw.PlataninaError, match="pass workers=1"):
        survey(24, solver=locked, workers=2)
    with ThreadPoolExecutor(3) as threads:
        assert verdicts(survey(24, solver=locked, executor=threads)) == expected


def test_an_executor_that_has_stopped_is_reported():
    threads = ThreadPoolExecutor(1)
    threads.shutdown()
    assert "The executor stopped working: RuntimeError" in str(survey(5, executor=threads))


@pytest.mark.in_ci
def test_a_real_dask_cluster(expected, tmp_path):
    distributed = pytest.importorskip("distributed")
    here, cursed = os.getpid(), pw.deal(GAME, 24)

    def remote(position):
        assert os.getpid() != here
        assert position != cursed
        return pw.solvers.greedy(position)

    local = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path}
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            **local,
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        found = survey(24, solver=remote, executor=client.get_executor(), path=tmp_path / "kept")
        entries = {"greedy": remote, "stuck": lambda position: threading.Event().wait()}
        cases = [pw.deal(GAME, 1 + expected.index("winnable")), cursed]
        held = pw.contest(entries, cases, time_limit=1, executor=client.get_executor())
    assert [row.outcome for row in held.rows] == ["won", "error", "timeout", "timeout"]
    with pytest.raises(pw.PlataninaError, match="takes no work: ClosedClientError"):
        survey(2, executor=client.get_executor())
    assert verdicts(found)[:23] == expected[:23]
    assert [failure.seed for failure in found.failures] == [24]
    assert len(pw.Survey.load(tmp_path / "kept")) == 23
