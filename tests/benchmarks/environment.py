"""Steps a second with random legal actions, against PettingZoo's own Connect Four.

python -m tests.benchmarks.environment
"""

import random
import statistics
import time

import pettingzoo

from sorry_rules.rl.pettingzoo import env


def steps_a_second(table, steps=5000):
    rng, done = random.Random(1), 0
    began = time.perf_counter()
    while done < steps:
        table.reset(seed=done)
        for _ in table.agent_iter():
            seen, _, terminated, truncated, _ = table.last()
            over = terminated or truncated
            table.step(None if over else rng.choice(seen["action_mask"].nonzero()[0]))
            done += 1
    return done / (time.perf_counter() - began)


if __name__ == "__main__":
    tables = {
        "connect_four_v3": pettingzoo.make("aec", "classic/connect_four-v3"),
        "connect_four_v3 without its wrappers": pettingzoo.make(
            "aec", "classic/connect_four-v3"
        ).unwrapped,
        "sorry": env(),
    }
    rounds = [list(map(steps_a_second, tables.values())) for _ in range(9)]
    for index, name in enumerate(tables):
        speed = statistics.median(each[index] for each in rounds)
        ratio = statistics.median(each[-1] / each[index] for each in rounds)
        print(f"{name}: {speed:,.0f} steps a second; ours makes {ratio:.2f} times that")
