import os

import pytest
from hypothesis import settings

from tests.support.server import Install

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def install():
    """An empty install with nothing running."""
    with Install() as empty:
        yield empty
        log = empty.log.read_text() if empty.log.exists() else ""
    assert "Traceback" not in log, log


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI. {report.longrepr[2]}"
    return report
