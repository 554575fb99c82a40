"""The tests on SQLite, then on PostgreSQL with Redis and Celery. Says what it had to leave out."""

import compileall
import os
import subprocess
import sys
from contextlib import ExitStack

from tests.support.browser import find_chromium
from tests.support.services import scratch_postgresql, scratch_redis

ON_BOTH = ["tests/app", "tests/live", "tests/browser/test_loop.py", "-m", "not packaging"]
# These are about files, the learner and the API's shapes, and CI has a quarter of an hour.
ON_BOTH += [
    f"--ignore=tests/{name}.py"
    for name in (
        "live/test_agreement_command",
        "app/test_files_with_checks",
        "app/test_files_with_layers",
        "app/test_learning",
        "app/test_predict",
        "app/test_round_trips",
        "app/test_routes",
        "live/test_commands",
        "live/test_docs",
    )
]
# As `movestep` sets them: threads that spin while they wait take the other test's core.
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


def pytest(title, paths, **environment):
    print(f"\n{title}", flush=True)
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-n",
        "2",
        "--dist",
        "loadfile",
        "--durations",
        "5",
        *paths,
    ]
    return subprocess.run(command, env=os.environ | ONE_THREAD | environment).returncode


def main():
    # Hundreds of processes are started, which may not be allowed to write bytecode themselves.
    for package in ("annotation_app", "ml_service"):
        compileall.compile_dir(package, quiet=1)
    left_out = []
    if not find_chromium():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"])
    if not find_chromium():
        left_out.append("the browser tests: install Chromium, or give its path in CHROMIUM")
    failed = pytest("On SQLite", [], TEST_DATABASE_URL="", TEST_REDIS_URL="")

    with ExitStack() as services:
        database = os.environ.get("TEST_DATABASE_URL") or services.enter_context(
            scratch_postgresql()
        )
        redis = os.environ.get("TEST_REDIS_URL") or services.enter_context(scratch_redis())
        if database and redis:
            title = "On PostgreSQL, with Redis and Celery"
            failed |= pytest(title, ON_BOTH, TEST_DATABASE_URL=database, TEST_REDIS_URL=redis)
        else:
            left_out.append(
                "the tests on PostgreSQL with Redis and Celery: install both servers, or set "
                "TEST_DATABASE_URL and TEST_REDIS_URL"
            )

    for skipped in left_out:
        print(f"SKIPPED {skipped}.")
    return int(bool(failed or (left_out and os.environ.get("CI"))))


if __name__ == "__main__":
    sys.exit(main())
