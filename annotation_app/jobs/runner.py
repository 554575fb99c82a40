"""Runs one job."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import Error, connection
from django.utils.module_loading import import_string

from annotation_app.actions import jobs
from annotation_app.errors import Refusal
from annotation_app.models import JobKind

logger = logging.getLogger(__name__)

HANDLERS: dict[str, str] = {
    JobKind.IMPORT: "annotation_app.actions.importing.run_import",
    JobKind.ITERATION: "annotation_app.actions.iterations.run_iteration",
    JobKind.EMBEDDING: "annotation_app.actions.embeddings.run_embedding",
    JobKind.DOUBTS: "annotation_app.actions.doubts.run_doubts",
    JobKind.COMPARISON: "annotation_app.actions.comparison.run_comparison",
    JobKind.FREEZING: "annotation_app.actions.freezing.run_freezing",
    JobKind.AUTO_CODING: "annotation_app.actions.auto_codes.run_auto_coding",
    JobKind.NEW_UNITS: "annotation_app.actions.freezing.run_new_units",
    JobKind.FINDINGS: "annotation_app.actions.findings.run_findings",
    JobKind.RESTORE: "annotation_app.actions.restoring.run_restore",
    JobKind.DEMO: "annotation_app.demo.build.build_demo",
}
"""By name, so that a worker loads scikit-learn only once it has something to learn."""


def run_job(job_id: int, watch: jobs.Report | None = None) -> bool:
    """False if the job could not be claimed, as when it is delivered a second time."""
    job = jobs.claim_job(job_id=job_id)
    if job is None:
        return False

    def report(share: float, message: str) -> None:
        jobs.renew_lease(job, progress=share, message=message)
        if watch:
            watch(share, message)

    try:
        with repeating(jobs.LEASE.total_seconds() / 5, lambda: jobs.renew_lease(job)):
            import_string(HANDLERS[job.kind])(job, report)
    except jobs.GiveWay:
        jobs.defer_job(job=job)
    except jobs.LostLease:
        logger.warning("Job %s was given to another worker.", job.id)
    except Refusal as refusal:
        jobs.fail_job(job=job, error=str(refusal), may_retry=False)
    except KeyboardInterrupt:
        jobs.fail_job(job=job, error="Interrupted.", may_retry=False)
        raise
    except Exception as error:
        logger.exception("Job %s failed.", job.id)
        if connection.connection and not connection.is_usable():
            connection.close()
        jobs.fail_job(job=job, error=f"{type(error).__name__}: {error}", may_retry=True)
    else:
        jobs.finish_job(job=job)
    return True


@contextmanager
def repeating(seconds: float, action: Callable[[], None]) -> Iterator[None]:
    """Call `action` from a thread at this interval, through any outage of the database."""
    stop = threading.Event()

    def repeat() -> None:
        while not stop.wait(seconds):
            try:
                with surviving_outage():
                    action()
            except jobs.LostLease:
                break
        connection.close()

    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


@contextmanager
def surviving_outage() -> Iterator[None]:
    try:
        yield
    except Error as error:
        logger.warning("The database did not answer: %s", str(error).strip())
        connection.close()
