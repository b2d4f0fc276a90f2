"""The pool behind `--workers`, with real processes."""

import multiprocessing
import time
from contextlib import closing
from itertools import repeat

import pytest

from sorry_rules.cli.worker_pool import WorkerPool
from sorry_rules.workers import in_order


def test_a_jobs_error_is_passed_on_and_the_shutdown_ends_a_running_job():
    others = multiprocessing.active_children()
    with WorkerPool(1) as pool:
        with pytest.raises(ValueError, match="seven"):
            pool.submit(int, "seven").result()
        endless = pool.submit(time.sleep, 3600)
    assert endless.exception(timeout=0)
    assert set(multiprocessing.active_children()) <= set(others)


@pytest.mark.slow
@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
@pytest.mark.parametrize("taken", range(1, 40, 4))
def test_a_shutdown_amid_large_results_and_cancelled_jobs_leaves_no_worker(taken):
    others = multiprocessing.active_children()
    with WorkerPool(2) as pool, closing(in_order(bytes, repeat(2**22), pool)) as results:
        for _ in range(taken):
            assert len(next(results)) == 2**22
    assert set(multiprocessing.active_children()) <= set(others)
