"""Running jobs here, in other processes or on a Dask cluster, with their results in order."""

import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, wait
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from sorry_rules.core.errors import SorryError, printable, quote, shorten
from sorry_rules.extras import needs_extra

Job = TypeVar("Job")
Result = TypeVar("Result")

MAX_WORKERS = 60  # Windows allows no more


def in_order(
    work: Callable[[Job], Result],
    jobs: Iterable[Job],
    executor: Executor | None,
    most_ahead: int = 256,
) -> Generator[Result, None, None]:
    """`map(work, jobs)` on an executor. Closing the generator cancels the jobs that still wait.

    Only `submit`, `wait` and `cancel` are used, which is as much as Dask's executor does well. An
    executor does not tell its size, so the number of jobs under way grows as results are used.
    """
    jobs = iter(jobs)
    if executor is None:
        yield from map(work, jobs)
        return
    waiting: deque[Future[Result]] = deque()
    ahead = 4
    try:
        while True:
            waiting.extend(executor.submit(work, job) for job in islice(jobs, ahead - len(waiting)))
            if not waiting:
                return
            while not wait(
                [waiting[0]], timeout=0.2
            ).done:  # in slices, so that Ctrl-C gets through
                pass
            yield waiting.popleft().result()
            ahead = min(ahead + 1, most_ahead)
    finally:
        for future in waiting:
            future.cancel()


def _ignore_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def executor_for(workers: int, scheduler: str | None) -> Iterator[Executor | None]:
    """The executor that `--workers` or `--scheduler` asks for, or None to work right here."""
    if not 1 <= workers <= MAX_WORKERS:
        raise SorryError(f"the number of workers must be 1 to {MAX_WORKERS}, not {quote(workers)}")
    if scheduler:
        with needs_extra("dask"):
            from distributed import Client
        try:
            client = Client(scheduler, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            cause = printable(shorten(str(error), 150))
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
