"""The options `--workers` and `--scheduler`, and the executor that they ask for."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

import click

from sorry_rules.cli.options import refuse_with, together
from sorry_rules.core.arguments import read_between

MAX_WORKERS = 60  # Windows allows no more

worker_options = together(
    click.option("--workers", default=1, help="Work in this many processes."),
    click.option("--scheduler", metavar="ADDRESS", help="Work on a Dask cluster."),
)


@contextmanager
def executor_for(workers: int, scheduler: str | None) -> Iterator[Executor | None]:
    """The executor to use, or None to work right here."""
    read_between(workers, "--workers", 1, MAX_WORKERS)
    if scheduler:
        refuse_with("--scheduler", "workers")
        from sorry_rules.cli.executors.cluster import cluster_at

        with cluster_at(scheduler) as executor:
            yield executor
    elif workers == 1:
        yield None
    else:
        from sorry_rules.cli.executors.processes import WorkerPool

        with WorkerPool(workers) as pool:
            yield pool
