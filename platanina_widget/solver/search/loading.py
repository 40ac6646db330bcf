"""Getting the machine code ready, from the disk or from the compiler, without seeming to hang."""

from __future__ import annotations

import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

from ...core import deal, miniature
from ...text import solver
from ..limits import Listener, Progress
from .best_first import advance, spell_steps
from .board import encode_position, encode_rules
from .hunt import winning_line
from .inquiry import Inquiry
from .loose_game import encode_deal
from .loose_search import judge
from .score import load_network
from .shorten import strike_out_detours
from .store import new_search

_ENTRY_POINTS: list[Any] = [advance, spell_steps, strike_out_detours, judge]
_POLL_SECONDS = 0.05

_lock = threading.Lock()
_loading: Future[None] | None = None


def load(progress: Listener | None, cancel: threading.Event) -> bool:
    """Wait until the search can run. False if cancelled; the compiler then carries on alone."""
    loading, began, is_announced = _started(), time.perf_counter(), False
    while wait([loading], _POLL_SECONDS).not_done:
        if cancel.is_set():
            return False
        if not any(function.stats.cache_misses for function in _ENTRY_POINTS):
            continue
        if progress:
            progress(Progress("compiling", 0, time.perf_counter() - began))
        elif not is_announced:
            print(solver.COMPILING.text(), flush=True)
            is_announced = True
    loading.result()
    return True


def _started() -> Future[None]:
    """The compiler has a thread of its own, where an interrupt cannot leave it half done."""
    global _loading
    with _lock:
        if _loading is None:
            executor = ThreadPoolExecutor(1, "platanina-compiler")
            _loading = executor.submit(_rehearse)
            executor.shutdown(wait=False)
        return _loading


def _rehearse() -> None:
    """Call every entry point once, on a deal that is won in a few moves."""
    position = deal(miniature("platanina(passes=9)", ranks=3), seed=1)
    game, start = encode_rules(position.rules), encode_position(position)
    search = new_search(game, load_network("one_pass"), start, capacity=1000)
    advance(search, 1000, 1000)
    winning_line(search)
    Inquiry(encode_deal(position, frees_deck=True), width=1).run(until=1)
