"""Steps a second of masked random play in the Gymnasium environment, on one core.

python -m tests.benchmarks.environment
"""

import random
import time

import platanina_widget as pw
from platanina_widget.environment import PatienceEnv

EPISODES = 200


def main():
    for name in pw.VARIANTS:
        env, rng, steps, began = PatienceEnv(name), random.Random(1), 0, time.process_time()
        for episode in range(EPISODES):
            _, info = env.reset(seed=episode)
            is_over = False
            while not is_over:
                legal = info["action_mask"].nonzero()[0].tolist() or [0]
                _, _, has_ended, is_truncated, info = env.step(rng.choice(legal))
                is_over, steps = has_ended or is_truncated, steps + 1
        print(f"{name}: {steps / (time.process_time() - began):,.0f} a second, of {steps:,} steps")


if __name__ == "__main__":
    main()
