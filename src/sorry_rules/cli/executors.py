"""The options `--workers` and `--scheduler`, which spread a command's work over processes.

`executor_for` turns them into an executor: a local `WorkerPool`, or a Dask cluster.
"""

import logging
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from typing import Any

import click

from sorry_rules.cli.options import refuse_with, together
from sorry_rules.core.arguments import read_between
from sorry_rules.core.errors import SorryError
from sorry_rules.core.messages import excerpt, quote
from sorry_rules.extras import needs_extra

MAX_WORKERS = 60  # Windows allows no more
_SECONDS_TO_CONNECT = 10
_SECONDS_WITHOUT_WORKERS = 60
_WAIT_SETTING = "distributed.scheduler.no-workers-timeout"  # Dask's name for the same limit

# This is an expression rather than a function, because a machine that lacks this package could not
# unpickle one of its functions.
_HAS_THE_PACKAGE = "__import__('importlib.util').util.find_spec('sorry_rules') is not None"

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
        with _cluster_at(scheduler) as executor:
            yield executor
    elif workers == 1:
        yield None
    else:
        from sorry_rules.cli.worker_pool import WorkerPool

        with WorkerPool(workers) as pool:
            yield pool


@contextmanager
def _cluster_at(address: str) -> Iterator[Executor]:
    """Yields a Dask cluster as an executor, and turns its failures into one-line errors."""
    with needs_extra("dask"):
        from distributed import Client
    for name in ("distributed", "distributed.client", "tornado", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)  # they would log tracebacks
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        cause = excerpt(error, 150)
        raise SorryError(f"cannot reach the scheduler {quote(address)}: {cause}") from None
    try:
        with client:
            found = client.run(eval, _HAS_THE_PACKAGE)
            found["the scheduler"] = client.run_on_scheduler(eval, _HAS_THE_PACKAGE)  # type: ignore[no-untyped-call]
            if lacking := [name for name, has_it in found.items() if not has_it]:
                where = excerpt(", ".join(lacking), 150)
                raise SorryError(f"sorry-rules is not installed on the Dask cluster: {where}")
            with _while_there_are_workers(client) as executor:
                yield executor
    except (SorryError, click.ClickException, BrokenPipeError):
        raise
    except Exception as error:  # Dask's errors have no common base class
        if isinstance(error, OSError) and error.filename:
            raise
        cause = excerpt(f"{type(error).__name__}: {' '.join(str(error).split())}", 200)
        raise SorryError(f"the work on the Dask cluster failed: {cause}") from None


@contextmanager
def _while_there_are_workers(client: Any) -> Iterator[Executor]:
    """Yields the client's executor, and raises `SorryError` if it is left too long without workers.

    The wait runs beside the work rather than before it, because an adaptive cluster starts workers
    only once it has jobs, and any cluster can lose them later.
    """
    from dask import config
    from dask.utils import parse_timedelta

    seconds = parse_timedelta(config.get(_WAIT_SETTING, None) or _SECONDS_WITHOUT_WORKERS)
    executor = client.get_executor(pure=False)
    finished, gave_up = threading.Event(), threading.Event()

    def watch() -> None:
        with suppress(Exception):  # if the connection fails, the work reports it
            while not finished.wait(1):
                if client.nthreads():
                    continue
                waiting = f"waiting up to {seconds:g} seconds for one"
                print(f"the Dask cluster has no workers: {waiting}", file=sys.stderr)
                try:
                    client.wait_for_workers(1, timeout=seconds)
                except TimeoutError:
                    gave_up.set()
                    executor.shutdown(wait=False)  # cancels the jobs, so the work raises an error
                    return

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield executor
    except Exception:
        if not gave_up.is_set():
            raise
        advice = f"start one, or raise Dask's setting {_WAIT_SETTING}"
        raise SorryError(
            f"the Dask cluster had no workers for {seconds:g} seconds: {advice}"
        ) from None
    finally:
        finished.set()
