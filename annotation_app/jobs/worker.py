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
from annotation_app.models import Job, JobState, Lane, Worker

HEARTBEAT_SECONDS = 1.5
POLL_SECONDS = 0.1

_busy = threading.Event()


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


def due_jobs(lane: Lane, waited: timedelta = timedelta()) -> list[int]:
    due = Job.objects.filter(
        state=JobState.WAITING, lane=lane, run_after__lte=timezone.now() - waited
    )
    return list(due.order_by("id").values_list("id", flat=True))


def _heartbeat(name: str, lane: Lane) -> None:
    Worker.objects.update_or_create({"lane": lane, "seen_at": timezone.now()}, name=name)
    recover_abandoned_jobs()
    # Redis may have lost a message, or a worker may have turned it down while another job ran.
    if settings.REDIS_URL and not _busy.is_set():
        for job_id in due_jobs(lane, waited=timedelta(seconds=1)):
            broker.send(job_id, lane)


def _poll(lane: Lane) -> None:
    while True:
        with surviving_outage():
            if any(run_job(job_id) for job_id in due_jobs(lane)):
                continue
        time.sleep(POLL_SECONDS)


def _consume(name: str, lane: Lane) -> None:
    app = broker.celery_app()

    @app.task(name=broker.TASK)
    def run(job_id: int) -> None:
        _busy.set()
        try:
            with surviving_outage():
                close_old_connections()
                run_job(job_id)
        finally:
            _busy.clear()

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
