import asyncio
import threading
from functools import partial
from queue import SimpleQueue

import pytest
from flask import Flask, request

from tests.servers import until
from web.core.http import bridge, early_refusals, request_threads
from web.core.http.bridge import Bridge
from web.core.http.request_threads import FEW, MOST, RequestThreads


@pytest.fixture
def release():
    event = threading.Event()
    yield event
    event.set()


@pytest.fixture
def app():
    app = Flask(__name__)
    early_refusals.init_app(app)
    app.add_url_rule("/", "size", lambda: str(len(request.data)), methods=["POST"])
    return app


def call(app, *parts, is_whole=True, on_send=lambda _message: None):
    """The status and the body of the answer to a POST."""
    scope = {
        "type": "http", "method": "POST", "root_path": "", "raw_path": b"/", "query_string": b"",
        "server": None, "client": None, "http_version": "1.1", "scheme": "http", "headers": [],
    }  # fmt: skip
    coming, sent = asyncio.Queue(), []
    for number, part in enumerate(parts, 1):
        has_more = number < len(parts) or not is_whole
        coming.put_nowait({"type": "http.request", "body": part, "more_body": has_more})

    async def send(message):
        sent.append(message)
        if waiting := on_send(message):
            await waiting

    asyncio.run(Bridge(app)(scope, coming.get, send))
    return sent[0]["status"], b"".join(message["body"] for message in sent[1:])


def test_jobs_that_wait_make_room_for_others_up_to_a_ceiling(release, monkeypatch):
    monkeypatch.setattr(request_threads, "QUEUE_SECONDS", 600)
    threads, began = RequestThreads(), []
    for _ in range(MOST):
        threads.submit(lambda is_late: (began.append(is_late), release.wait()))
    until(lambda: len(began) == MOST)
    monkeypatch.setattr(request_threads, "QUEUE_SECONDS", 0.1)
    threads.submit(began.append)
    until(lambda: len(began) > MOST)
    assert began == [False] * MOST + [True]


def test_quick_jobs_share_a_few_threads_which_outlive_a_failure(monkeypatch):
    monkeypatch.setattr(request_threads, "SLOW_SECONDS", 600)
    threads, used = RequestThreads(), SimpleQueue()
    for _ in range(100):
        threads.submit(lambda _is_late: (used.put(threading.current_thread()), 1 / 0))
    assert len({used.get(timeout=30) for _ in range(100)}) <= FEW


def test_a_request_that_queued_too_long_gets_a_503(app, monkeypatch):
    monkeypatch.setattr(request_threads, "MOST", 0)
    monkeypatch.setattr(request_threads, "QUEUE_SECONDS", 0)
    assert call(app, b"")[0] == 503


def test_a_body_that_never_ends_gets_a_408(app, monkeypatch):
    monkeypatch.setattr(bridge, "CLIENT_SECONDS", 0.01)
    assert call(app, b"half", is_whole=False)[0] == 408


def test_a_megabyte_reaches_a_route_that_allows_it(app):
    assert call(app, *[b"x" * 2**16] * 16) == (200, b"1048576")


def streaming(log, _environ, start_response):
    start_response("200 OK", [])
    try:
        for _ in range(20):
            log.append("made")
            yield b"x" * bridge.PART_BYTES
    finally:
        log.append("closed")


def test_a_streamed_answer_is_made_no_faster_than_it_is_sent():
    log = []
    _, body = call(partial(streaming, log), b"", on_send=lambda _message: log.append("sent"))
    assert len(body) == 20 * bridge.PART_BYTES
    assert "made made made" not in " ".join(log)


def test_a_client_that_stops_reading_gives_its_thread_back(monkeypatch):
    monkeypatch.setattr(bridge, "CLIENT_SECONDS", 0.01)
    log = []
    with pytest.raises(TimeoutError):
        call(partial(streaming, log), b"", on_send=lambda _message: asyncio.Event().wait())
    assert log == ["made", "made", "closed"]
