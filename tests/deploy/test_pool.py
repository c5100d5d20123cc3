import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from werkzeug.exceptions import ServiceUnavailable

from app import create_app
from tests.support.servers import GUNICORN, WAITRESS, HttpClient, Server, wait_until
from web import solver_pool

psutil = pytest.importorskip("psutil")
pytestmark = pytest.mark.deploy
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="looks at Linux's processes")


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
            return solver_pool.run_in_pool(task, seconds)

    return run


def test_all_threads_share_the_same_few_processes(run):
    used = set()
    for _ in range(6):
        with ThreadPoolExecutor(4) as new_threads:
            used.update(new_threads.map(run, [process_id] * 4))
    assert len(used) <= solver_pool.PROCESSES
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
    monkeypatch.setattr(solver_pool, "TIMEOUT_SECONDS", 0)
    frozen = run(process_id)
    os.kill(frozen, signal.SIGSTOP)
    with pytest.raises(ServiceUnavailable):
        run(partial(process_id, bytes(size)), 0.01)
    wait_until(lambda: not psutil.pid_exists(frozen))
    assert run(process_id) != frozen


def test_a_process_that_dies_while_idle_costs_no_request(run):
    before = psutil.Process(run(process_id))
    before.kill()
    wait_until(lambda: not solver_pool._idle_pools.queue[-1].active)
    assert run(process_id) != before.pid


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@on_linux
@pytest.mark.parametrize(
    ("command", "stop"),
    [(WAITRESS, signal.SIGTERM), (WAITRESS, 9), (GUNICORN, signal.SIGTERM)],
    ids=["stopped", "killed", "gunicorn"],
)
def test_a_solver_is_small_and_meek_and_ends_with_its_server(tmp_path, command, stop):
    with Server(f"sqlite:///{tmp_path / 'db'}", command) as server:
        main, visitor = psutil.Process(server.process.pid), HttpClient(server.url)
        assert not [each for each in main.children(recursive=True) if each.nice() > main.nice()]
        wait_until(lambda: visitor.send("/puzzles", {})[0] != 503)
        tree = main.children(recursive=True)
        solvers = [each for each in tree if "spawn_main" in " ".join(each.cmdline())]
        assert solvers
        for solver in solvers:
            assert solver.nice() == min(19, main.nice() + 10)
            assert not [each for each in solver.memory_maps() if "sqlite" in each.path]
        main.send_signal(stop)
        wait_until(lambda: all(map(has_ended, [main, *tree])))
