"""Where compiled code can run, and which rules it plays. This imports neither NumPy nor Numba."""

from __future__ import annotations

from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from ...core.rules import Scope
from ..limits import IN_BROWSER

# What movegen.py plays by, and hashing.py tells apart. Other rules go to the solvers in Python.
KERNEL_SCOPE = Scope(
    "pile_count pile_size king_foundations kings_in_suit has_waste passes deals refill_size ranks",
    tableau_build=("alternate_color", "other_suit", "any_suit"),
    foundation_build=("same_color", "any_suit"),
    spaces=("waste_first", "deck_card", "any_card"),
)

# tools/build_wasm.py writes these two. Only the wheel of a course site holds them.
WASM_FILE = Path(__file__).with_name("engine.wasm")
SIGNATURES_FILE = WASM_FILE.with_suffix(".json")

USES_WASM = IN_BROWSER and WASM_FILE.exists()


def has_numba() -> bool:
    with suppress(ImportError):
        return find_spec("numba") is not None
    return False
