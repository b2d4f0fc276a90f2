"""Running jobs on an executor, with their results in order."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future, wait
from itertools import islice
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

_MOST_AHEAD = 256


def in_order(
    work: Callable[[Job], Result], jobs: Iterable[Job], executor: Executor | None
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
            while not waiting[0].done():
                wait([waiting[0]], timeout=0.2)  # in slices, so that Ctrl-C gets through
            yield waiting.popleft().result()
            ahead = min(ahead + 1, _MOST_AHEAD)
    finally:
        for future in waiting:
            future.cancel()
