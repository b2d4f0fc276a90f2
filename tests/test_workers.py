"""The `executor` argument of the public functions."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from sorry_rules import initial_state
from sorry_rules.bots import arena
from sorry_rules.puzzles import from_positions, generate
from sorry_rules.sim import simulate

OPENING = initial_state(2)
CALLS = {
    "arena": lambda executor: arena(["greedy", "random"], 20, executor=executor),
    "generate": lambda executor: generate("moves", 5, seed=1, executor=executor),
    "from_positions": lambda executor: from_positions(
        "moves", generate("moves", 5, seed=1), executor=executor
    ),
    "simulate": lambda executor: simulate(OPENING, 100, executor=executor),
}


@pytest.fixture(scope="module")
def client():
    from distributed import Client

    local = {"protocol": "tcp", "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with Client(n_workers=1, threads_per_worker=1, processes=False, **local) as client:
        yield client


@pytest.mark.slow
@pytest.mark.parametrize("name", CALLS)
def test_a_dask_client_does_the_work(client, name):
    def result_on(executor):
        result = CALLS[name](executor)
        return result if name == "simulate" else list(result)

    def jobs_done():
        return sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())

    before = jobs_done()
    assert result_on(client) == result_on(None)
    assert jobs_done() > before


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize("wrong", [0, 4, "tcp://127.0.0.1:8786", ThreadPoolExecutor])
def test_what_is_not_an_executor_is_refused_at_the_call(name, wrong):
    with pytest.raises(TypeError, match=r"^executor must be .*Executor or a Dask Client, not "):
        CALLS[name](wrong)
