import contextlib

import pytest

pytest.register_assert_rewrite("tests.web.player", "tests.browser.table")

with contextlib.suppress(ImportError):
    from hypothesis import HealthCheck, settings

    settings.register_profile(
        "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
    )
    settings.load_profile("seeded")


def pytest_terminal_summary(terminalreporter):
    if any(
        "No browser" in str(skip.longrepr) for skip in terminalreporter.stats.get("skipped", [])
    ):
        terminalreporter.write_sep("!", "THE BROWSER TESTS DID NOT RUN", red=True, bold=True)
