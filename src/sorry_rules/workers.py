"""Runs jobs on an executor and returns their results in order."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future, wait
from itertools import islice
from typing import Protocol, TypeAlias, TypeVar

from sorry_rules.core.errors import wrong_type

Job = TypeVar("Job")
Result = TypeVar("Result")

_MOST_AHEAD = 256


class DaskClient(Protocol):
    """The part of `distributed.Client` that is used here, so that Dask need not be imported."""

    def get_executor(self, *, pure: bool) -> Executor: ...


ExecutorLike: TypeAlias = Executor | DaskClient


def read_executor(executor: ExecutorLike | None) -> Executor | None:
    """Checks a caller's `executor` argument, and converts a Dask client to an executor."""
    if executor is None or isinstance(executor, Executor):
        return executor
    if not hasattr(executor, "get_executor"):
        raise wrong_type("executor", "a concurrent.futures.Executor or a Dask Client", executor)
    return executor.get_executor(pure=False)  # or Dask would hash each job, to share equal ones


def in_order(
    work: Callable[[Job], Result], jobs: Iterable[Job], executor: Executor | None
) -> Generator[Result, None, None]:
    """Yields the results of `map(work, jobs)`, computed on `executor` if there is one.

    Closing the generator cancels the jobs that have not started.

    Only `submit`, `wait` and `cancel` are used, because Dask's executor supports no more than those
    well. An executor does not report its number of workers, so the number of jobs submitted in
    advance starts small and grows as results are consumed.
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
            while not waiting[0].done():
                wait([waiting[0]], timeout=0.2)  # short waits, so that Ctrl-C can interrupt
            yield waiting.popleft().result()
            ahead = min(ahead + 1, _MOST_AHEAD)
    finally:
        for future in waiting:
            future.cancel()
