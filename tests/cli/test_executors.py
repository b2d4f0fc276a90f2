"""`--scheduler` on a real Dask cluster that has no workers, at first or later."""

import os
import re
import subprocess

import pytest

from sorry_rules.puzzles import load_puzzles
from tests.commands import COMMAND, run

pytestmark = pytest.mark.slow

ARENA = ["arena", "random", "random", "--games", "8", "--json"]
IMPATIENT = {"DASK_DISTRIBUTED__SCHEDULER__NO_WORKERS_TIMEOUT": "2s"}
WAITING = "the Dask cluster has no workers: waiting up to {} seconds for one"
GAVE_UP = "the Dask cluster had no workers for 2 seconds"


@pytest.fixture
def cluster():
    from distributed import LocalCluster

    local = {"protocol": "tcp", "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=0, threads_per_worker=1, processes=False, **local) as cluster:
        yield cluster


def start(cluster, *args, **variables):
    command = [*COMMAND, *args, "--scheduler", cluster.scheduler_address]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, env=os.environ | variables, text=True, **pipes)


def test_a_cluster_with_no_workers_gets_a_stated_wait_and_then_an_error(cluster):
    args = [*ARENA, "--scheduler", cluster.scheduler_address]
    done = run(*args, status=2, in_child=True, env=os.environ | IMPATIENT)
    waiting, error = done.stderr.splitlines()
    assert waiting == WAITING.format(2)
    assert GAVE_UP in error


def test_an_adaptive_cluster_may_start_its_first_worker_during_the_wait(cluster):
    with start(cluster, *ARENA) as child:
        assert child.stderr.readline().strip() == WAITING.format(60)
        cluster.adapt(minimum=0, maximum=1)  # this starts a worker only if jobs are waiting
        assert child.communicate(timeout=120) == (run(*ARENA).stdout, "")
    assert child.returncode == 0


def test_losing_every_worker_ends_the_run_and_costs_no_puzzle(cluster, tmp_path):
    cluster.scale(1)
    cluster.wait_for_workers(1)
    pack = tmp_path / "p.jsonl"
    args = ["puzzles", "--kind", "moves", "--count", "100000", "-o", pack]
    with start(cluster, *args, FORCE_COLOR="1", TERM="xterm", **IMPATIENT) as child:
        for line in child.stderr:  # each frame of the progress bar is read as a line
            if re.search(r"[1-9]\d*/100000", line):
                break
        cluster.scale(0)
        assert GAVE_UP in child.communicate(timeout=120)[1]
    assert child.returncode == 2
    assert load_puzzles(pack)
