"""`movestep worker`. It imports little, since an idle worker should take little memory."""

import os
import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Callable

from django.conf import settings

from annotation_app.jobs.supervisor import supervised_workers
from annotation_app.jobs.worker import wait_until_idle, work
from annotation_app.models import Lane


def worker(options: Namespace) -> None:
    if options.child:
        for wait in (_wait_for_parents_end, wait_until_idle):
            threading.Thread(target=_exit_after, args=[wait], daemon=True).start()
    if options.lane:
        work(Lane(options.lane))
        return
    print("Waiting for jobs", "from Redis" if settings.REDIS_URL else "in the database", flush=True)
    exit_on_sigterm()
    with supervised_workers(Lane.values):
        threading.Event().wait()


def exit_on_sigterm() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))


def _wait_for_parents_end() -> None:
    os.read(sys.stdin.fileno(), 1)


def _exit_after(wait: Callable[[], None]) -> None:
    """A job that is cut short loses its lease and runs again, so there is nothing to wait for."""
    wait()
    os._exit(0)
