"""Every pruning rule against brute force and against known wins, at a length that CI cannot afford.

Run: python -m tests.benchmarks.solver_soundness [POSITIONS]
"""

import itertools
import sys
from collections import Counter

from platanina_widget.core.moves import read_moves
from platanina_widget.core.position import replay
from platanina_widget.solver.proof.relaxation import has_relaxation
from tests.cases import rows, start_of
from tests.solver import soundness


def check_winning_lines():
    """No position on the way to a known win may be called lost."""
    checked = 0
    for row in rows("full_deals"):
        start = start_of(row)
        for position in [start, *replay(start, read_moves(row.get("moves", ())))[:-1]]:
            if row["verdict"] == "winnable" and has_relaxation(position):
                assert soundness.relaxed_verdict(position, effort=5000)[0] != "unwinnable", position
                checked += 1
    print(f"winning lines: {checked:,} positions, none rejected")


def main():
    wanted = int(sys.argv[1]) if sys.argv[1:] else 100_000
    for check in (soundness.check_pruned_search, soundness.check_relaxation):
        decided = itertools.islice(filter(None, map(check, itertools.count())), wanted)
        met = Counter(itertools.chain.from_iterable(decided))
        print(
            f"{check.__name__}: {wanted:,} positions agree", dict(sorted(met.items())), flush=True
        )
    check_winning_lines()


if __name__ == "__main__":
    main()
