import signal

import pytest


@pytest.fixture(scope="package", autouse=True)
def interruptible_servers():
    """Let SIGINT reach the servers, also when pytest is a shell's background job.

    Such a job ignores SIGINT. Its children inherit that, but they don't inherit a handler.
    """
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)
