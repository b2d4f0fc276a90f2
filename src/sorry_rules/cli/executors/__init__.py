"""The options `--workers` and `--scheduler`, and the executor that they ask for."""

import signal
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

import click

from sorry_rules.cli.options import refuse_with, together
from sorry_rules.core.arguments import read_between
from sorry_rules.core.errors import SorryError
from sorry_rules.core.messages import excerpt, quote
from sorry_rules.extras import needs_extra

MAX_WORKERS = 60  # Windows allows no more

worker_options = together(
    click.option("--workers", default=1, help="Work in this many processes."),
    click.option("--scheduler", metavar="ADDRESS", help="Work on a Dask cluster."),
)


def _ignore_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def executor_for(workers: int, scheduler: str | None) -> Iterator[Executor | None]:
    """The executor to use, or None to work right here."""
    read_between(workers, "--workers", 1, MAX_WORKERS)
    if scheduler:
        refuse_with("--scheduler", "workers")
        with needs_extra("dask"):
            from distributed import Client
        try:
            client = Client(scheduler, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            cause = excerpt(error, 150)
            raise SorryError(f"cannot reach the scheduler {quote(scheduler)}: {cause}") from None
        with client:
            yield client.get_executor(pure=False)  # type: ignore[no-untyped-call]
    elif workers == 1:
        yield None
    else:
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        with ProcessPoolExecutor(workers, get_context("spawn"), _ignore_ctrl_c) as pool:
            yield pool
