"""The options `--workers` and `--scheduler`, which spread a command's work over processes.

`executor_for` turns them into an executor: a local pool from `processes`, or a Dask cluster from
`cluster`.
"""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

import click

from sorry_rules.cli.options import refuse_with, together
from sorry_rules.core.arguments import read_between

MAX_WORKERS = 60  # Windows allows no more

worker_options = together(
    click.option(
        "--workers", default=1, help="Share the work among this many processes. The default is 1."
    ),
    click.option(
        "--scheduler",
        metavar="ADDRESS",
        help="Run the work on the Dask cluster whose scheduler has this address. It needs the"
        ' extra "dask".',
    ),
)


@contextmanager
def executor_for(workers: int, scheduler: str | None) -> Iterator[Executor | None]:
    """Yields the executor that the options ask for, or None to work in this process."""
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
