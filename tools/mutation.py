"""Mutation testing of the core with cosmic-ray, on a seeded sample and in copies of the checkout.

    python -m tools.mutation [--mutants 600] [--seed 1] [--jobs 2]

It prints each survivor. Only the core's quick tests run, so that one costs about ten seconds.
"""

import argparse
import os
import random
import resource
import shlex
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

ROOT = Path(__file__).parent.parent

TESTS = [
    *("tests/core", "tests/notation/test_text.py", "src/sorry_rules/core"),
    "--ignore=tests/core/test_footprint.py",
    "--deselect=tests/core/test_cases.py::test_perft",
]
CONFIG = f"""
[cosmic-ray]
module-path = "src/sorry_rules/core"
timeout = 60
test-command = "{shlex.join([sys.executable, "-m", "pytest", "-xq", "--tb=no", *TESTS])}"
distributor.name = "local"
"""


def place(item):
    (mutation,) = item.mutations
    return str(mutation.module_path), mutation.operator_name, mutation.occurrence


def run_share(options, share):
    """Test every `jobs`-th mutant of the sample, and give how many there are, and the results."""
    from cosmic_ray.work_db import use_db
    from cosmic_ray.work_item import WorkerOutcome, WorkResult

    with tempfile.TemporaryDirectory() as folder:
        for name in ("src", "tests"):
            shutil.copytree(ROOT / name, Path(folder, name), ignore=shutil.ignore_patterns("*.pyc"))
        shutil.copy(ROOT / "pyproject.toml", folder)
        Path(folder, "ray.toml").write_text(CONFIG, encoding="utf-8")
        env = os.environ | {"PYTHONPATH": f"{folder}/src", "PYTHONDONTWRITEBYTECODE": "1"}
        ray = partial(subprocess.run, cwd=folder, env=env, check=True)
        ray(["cosmic-ray", "baseline", "ray.toml"])
        ray(["cosmic-ray", "init", "ray.toml", "ray.db"])
        with use_db(Path(folder, "ray.db")) as session:
            every = sorted(session.work_items, key=place)
            sample = random.Random(options.seed).sample(every, options.mutants)
            ours = {item.job_id for item in sample[share :: options.jobs]}
            skipped = WorkResult(worker_outcome=WorkerOutcome.SKIPPED)
            session.set_multiple_results([i.job_id for i in every if i.job_id not in ours], skipped)
        ray(["cosmic-ray", "exec", "ray.toml", "ray.db"])
        with use_db(Path(folder, "ray.db")) as session:
            return len(every), [
                each for each in session.completed_work_items if each[0].job_id in ours
            ]


def main():
    parser = argparse.ArgumentParser()
    for flag, default in (("--mutants", 600), ("--seed", 1), ("--jobs", 2)):
        parser.add_argument(flag, type=int, default=default)
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (2**32, 2**32))  # a mutant may allocate without end
    with ThreadPoolExecutor(options.jobs) as pool:
        shares = list(pool.map(partial(run_share, options), range(options.jobs)))
    results = sorted((each for _, some in shares for each in some), key=lambda each: place(each[0]))
    alive = [(item, result) for item, result in results if result.test_outcome != "killed"]
    for item, result in alive:
        (mutation,) = item.mutations
        print(f"{mutation.module_path}:{mutation.start_pos[0]} {result.test_outcome.value}")
        print(
            *(x for x in result.diff.splitlines() if x[:1] in "+-" and x[1:3] not in ("++", "--")),
            sep="\n",
        )
    print(f"killed {len(results) - len(alive)} of {len(results)}, drawn from {shares[0][0]}")


if __name__ == "__main__":
    main()
