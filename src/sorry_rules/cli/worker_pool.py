"""A pool of worker processes that exit when the pool shuts down or their parent dies."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from functools import partial
from multiprocessing import connection
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

# A worker holds this lock except during a job. If it exited halfway through sending a result, the
# pool would wait forever for the rest.
_between_jobs = threading.Lock()
_SECONDS_TO_SEND = 1


class WorkerPool(Executor):
    """A process pool whose shutdown ends the running jobs instead of waiting for them."""

    def __init__(self, workers: int) -> None:
        # The workers live while this pipe is open. The system closes it if this process dies.
        theirs, self._lifeline = multiprocessing.Pipe(duplex=False)
        context = multiprocessing.get_context("spawn")
        self._pool = ProcessPoolExecutor(workers, context, _start_worker, (theirs,))

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        # This call may start a worker. The worker inherits the signal mask, so it ignores Ctrl-C
        # even while it is still loading.
        if sys.platform != "win32":
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return _uncancellable(self._pool.submit(_run_job, partial(fn, *args, **kwargs)))
        finally:
            if sys.platform != "win32":
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._lifeline.close()
        self._pool.shutdown(wait)


def _uncancellable(job: Future[T]) -> Future[T]:
    """Returns a future with the outcome of `job`, which counts as running from the start.

    Python 3.11's pool crashes if a worker exits while a cancelled job is queued.
    """
    outcome: Future[T] = Future()
    outcome.set_running_or_notify_cancel()

    def pass_on(done: Future[T]) -> None:
        if error := done.exception():
            outcome.set_exception(error)
        else:
            outcome.set_result(done.result())

    job.add_done_callback(pass_on)
    return outcome


def _start_worker(lifeline: Any) -> None:
    """Sets up a worker to ignore Ctrl-C, and to exit when the other end of `lifeline` closes."""

    def exit_when_cut() -> None:
        connection.wait([lifeline])
        _between_jobs.acquire(timeout=_SECONDS_TO_SEND)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _between_jobs.acquire()
    threading.Thread(target=exit_when_cut, daemon=True).start()


def _run_job(job: Callable[[], T]) -> T:
    _between_jobs.release()
    try:
        return job()
    finally:
        _between_jobs.acquire()
