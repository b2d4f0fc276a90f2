"""A pool of worker processes that exit as soon as the pool shuts down or their parent dies."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class WorkerPool(ProcessPoolExecutor):
    """A process pool whose shutdown kills the workers instead of waiting for running jobs."""

    def __init__(self, workers: int) -> None:
        super().__init__(workers, multiprocessing.get_context("spawn"), _serve_the_parent)
        self._others = set(multiprocessing.active_children())

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        # This call may start a worker. The worker inherits the signal mask, so it ignores Ctrl-C
        # even while it is still loading.
        if sys.platform != "win32":
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            future = super().submit(fn, *args, **kwargs)
        finally:
            if sys.platform != "win32":
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        # Disable cancelling: Python 3.11's pool crashes if a worker exits while a cancelled job is
        # queued. The shutdown drops queued jobs anyway.
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future

    def shutdown(self, wait: bool = True, **options: Any) -> None:
        for worker in set(multiprocessing.active_children()) - self._others:
            worker.kill()
        # A killed worker may have sent only part of a result. Close the pipe, or the pool would
        # wait forever for the rest.
        if results := getattr(self, "_result_queue", None):
            results._writer.close()  # noqa: SLF001
        super().shutdown(wait)


def _serve_the_parent() -> None:
    """Sets up a worker to ignore Ctrl-C, and to exit at once if its parent process dies."""

    def end_with_the_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_the_parent, daemon=True).start()
