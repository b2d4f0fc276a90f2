"""How long puzzles take on one core, and how `moves --file` grows with its input.

python -m tests.benchmarks.puzzles
"""

import subprocess
import time

from sorry_rules.puzzles import generate
from tests.commands import COMMAND


def main():
    for kind, count, options in [
        ("moves", 1000, {}),
        ("cards", 1000, {}),
        ("legal", 1000, {}),
        ("goal", 100, {}),
        ("win", 100, {}),
        ("win", 20, {"depth": 4}),
        ("best", 20, {}),
        ("best", 5, {"players": 4}),
    ]:
        began = time.perf_counter()
        puzzles = list(generate(kind, count, seed=1, **options))
        traps = sum("trap" in puzzle.themes for puzzle in puzzles)
        print(f"{count} {kind} {options}: {time.perf_counter() - began:.1f} s, {traps} traps")
    lines = [f'"{p.state}",{p.cards[0]}\n' for p in generate("moves", 1000, seed=2)]
    for times in (5, 50):
        began = time.perf_counter()
        sheet = "state,card\n" + "".join(lines) * times
        command = [*COMMAND, "moves", "--file", "-", "--format", "csv"]
        subprocess.run(command, input=sheet.encode(), stdout=subprocess.DEVNULL, check=True)
        print(f"{times * 1000} rows: {time.perf_counter() - began:.1f} s")


if __name__ == "__main__":
    main()
