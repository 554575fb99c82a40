"""One lane's worker process: a Celery worker where there is Redis, else it polls the table."""

import os
import socket
import threading
import time
from datetime import timedelta

from django.conf import settings
from django.db import close_old_connections
from django.utils import timezone

from annotation_app import broker
from annotation_app.actions.jobs import recover_abandoned_jobs
from annotation_app.jobs.runner import repeating, run_job, surviving_outage
from annotation_app.models import Lane, Worker
from annotation_app.queries.jobs import due_jobs

HEARTBEAT_SECONDS = 1.5
POLL_SECONDS = 0.1

IDLE_SECONDS = 600

_busy = threading.Lock()
_last_job_ended: float | None = None


def work(lane: Lane) -> None:
    if lane == Lane.MODELS and hasattr(os, "nice"):
        os.nice(10)  # Annotators' requests come before training.
    name = f"{lane}.{os.getpid()}@{socket.gethostname()}"
    with surviving_outage():
        Worker.objects.filter(seen_at__lt=timezone.now() - timedelta(hours=1)).delete()
        _heartbeat(name, lane)
    with repeating(HEARTBEAT_SECONDS, lambda: _heartbeat(name, lane)):
        if settings.REDIS_URL:
            _consume(name, lane)
        else:
            _poll(lane)


def _heartbeat(name: str, lane: Lane) -> None:
    Worker.objects.update_or_create({"lane": lane, "seen_at": timezone.now()}, name=name)
    recover_abandoned_jobs()
    # Redis may have lost a message, or a worker may have turned it down while another job ran.
    if settings.REDIS_URL and not _busy.locked():
        for job in due_jobs(lane, waited=timedelta(seconds=1)):
            broker.send(job.id, lane)


def _run(job_id: int) -> bool:
    global _last_job_ended
    with _busy:
        ran = run_job(job_id)
        if ran:
            _last_job_ended = time.monotonic()
        return ran


def wait_until_idle() -> None:
    """Returns, with no job running or able to start, once the last one ended long ago.

    Python gives little memory back, so a supervised worker then makes way for a fresh one.
    """
    while True:
        time.sleep(IDLE_SECONDS / 20)
        _busy.acquire()
        if _last_job_ended and time.monotonic() - _last_job_ended > IDLE_SECONDS:
            return
        _busy.release()


def _poll(lane: Lane) -> None:
    while True:
        with surviving_outage():
            if any(_run(job.id) for job in due_jobs(lane)):
                continue
        time.sleep(POLL_SECONDS)


def _consume(name: str, lane: Lane) -> None:
    app = broker.celery_app()

    @app.task(name=broker.TASK)
    def run(job_id: int) -> None:
        with surviving_outage():
            close_old_connections()
            _run(job_id)

    # One job at a time, in this process: the features of the last corpus stay in its memory.
    app.worker_main(
        [
            "--quiet",
            "worker",
            "--pool=solo",
            f"--queues={broker.queue_name(lane)}",
            f"--hostname={name}",
            "--without-gossip",
            "--without-mingle",
            "--without-heartbeat",
        ]
    )
