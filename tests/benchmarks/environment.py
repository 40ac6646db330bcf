"""Steps a second of masked random play in the Gymnasium environment, on one core.

python -m tests.benchmarks.environment
"""

import random
import time
from itertools import count

import platanina_widget as pw
from platanina_widget.environment import PatienceEnv

STEPS = 50_000


def main():
    for name in pw.VARIANTS:
        env, rng, steps, began = PatienceEnv(name), random.Random(1), 0, time.process_time()
        seeds = count()
        while steps < STEPS:
            _, info = env.reset(seed=next(seeds))
            is_over = False
            while not is_over:
                legal = info["action_mask"].nonzero()[0].tolist() or [0]
                _, _, has_ended, is_truncated, info = env.step(rng.choice(legal))
                is_over, steps = has_ended or is_truncated, steps + 1
        print(f"{name}: {steps / (time.process_time() - began):,.0f} a second, of {steps:,} steps")


if __name__ == "__main__":
    main()
