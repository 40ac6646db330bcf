"""How long a warm fair hint takes, and how often following hints wins.

python -m tests.benchmarks.hints [--deals N]
"""

import argparse
import time

import numpy as np

import platanina_widget as pw


def follow_hints(position, times):
    """Whether the hints win. A hint runs on one thread, so its CPU time is its time."""
    seen = {position}
    while True:
        began = time.process_time()
        found = pw.hint(position)
        times.append(1000 * (time.process_time() - began))
        if found is None:
            return position.is_won
        position = position.after(found.move)
        assert position not in seen
        seen.add(position)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=5)
    deals = parser.parse_args().deals
    pw.fair_player(pw.deal("kwadrat", 0), effort=0.1)
    print(f"{'game':20} {'won':>7} {'hints':>6} {'median':>7} {'99%':>5} {'most':>5}  (ms)")
    for rules in pw.VARIANTS.values():
        times = []
        wins = sum(follow_hints(pw.deal(rules, seed), times) for seed in range(1, deals + 1))
        median, nearly_all, most = np.percentile(times, [50, 99, 100])
        print(
            f"{rules.title:20} {f'{wins}/{deals}':>7} {len(times):6} "
            f"{median:7.0f} {nearly_all:5.0f} {most:5.0f}"
        )


if __name__ == "__main__":
    main()
