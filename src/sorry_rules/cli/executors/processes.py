"""Worker processes that never outlive their work, or their parent."""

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
    """A pool that ends its workers when it shuts down, without waiting for a long job."""

    def __init__(self, workers: int) -> None:
        super().__init__(workers, multiprocessing.get_context("spawn"), _serve_the_parent)
        self._others = set(multiprocessing.active_children())

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        # This call may start a worker, which inherits the mask and so is deaf to Ctrl-C even
        # while it is still loading.
        if sys.platform != "win32":
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            future = super().submit(fn, *args, **kwargs)
        finally:
            if sys.platform != "win32":
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        # Python 3.11's pool crashes if a worker ends while a cancelled job waits. The shutdown
        # drops such jobs anyway.
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future

    def shutdown(self, wait: bool = True, **options: Any) -> None:
        for worker in set(multiprocessing.active_children()) - self._others:
            worker.kill()
        # A worker may have been in the middle of a result, for whose rest the pool would wait.
        if results := getattr(self, "_result_queue", None):
            results._writer.close()  # noqa: SLF001
        super().shutdown(wait)


def _serve_the_parent() -> None:
    """Leave Ctrl-C to the parent, and end at once if the parent does."""

    def end_with_the_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_the_parent, daemon=True).start()
