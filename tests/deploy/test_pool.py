import os
import signal
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from werkzeug.exceptions import ServiceUnavailable

from app import create_app
from web.core.workers import pool


def process_id(*_):
    return os.getpid()


def die(_budget):
    os._exit(1)


def fail(_budget):
    print("Not an answer", flush=True)
    raise LookupError("in the task")


@pytest.fixture(scope="module")
def run():
    app = create_app({"DATABASE_URL": "sqlite://"})

    def run(task, seconds=60):
        with app.app_context():
            return pool.run_in_pool(task, seconds)

    return run


def test_all_threads_share_the_same_few_processes(run):
    used = set()
    for _ in range(6):
        with ThreadPoolExecutor(4) as new_threads:
            used.update(new_threads.map(run, [process_id] * 4))
    assert len(used) <= pool.PROCESSES
    assert os.getpid() not in used


def test_a_tasks_error_reaches_the_caller_and_spares_the_process(run):
    before = run(process_id)
    with pytest.raises(LookupError, match="in the task"):
        run(fail)
    assert run(process_id) == before


def test_a_process_that_dies_is_replaced(run):
    before = run(process_id)
    with pytest.raises(ServiceUnavailable):
        run(die)
    assert run(process_id) != before


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGSTOP")
@pytest.mark.parametrize("size", [0, 2**20], ids=["answering", "reading"])
def test_a_frozen_process_is_killed_and_replaced(run, monkeypatch, size):
    monkeypatch.setattr(pool, "ANSWER_SECONDS", 0)
    frozen = run(process_id)
    os.kill(frozen, signal.SIGSTOP)
    with pytest.raises(ServiceUnavailable):
        run(partial(process_id, bytes(size)), 0.01)
    with pytest.raises(ProcessLookupError):
        os.kill(frozen, 0)
    assert run(process_id) != frozen
