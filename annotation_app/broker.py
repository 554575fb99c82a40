"""Delivers job ids to Celery workers, on an install that has Redis."""

import logging
from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings

if TYPE_CHECKING:
    from celery import Celery

TASK = "movestep.run_job"
logger = logging.getLogger(__name__)


@cache
def celery_app() -> "Celery":
    from celery import Celery  # Slow to import, and a laptop install never needs it.

    app = Celery("movestep", broker=settings.REDIS_URL, fixups=[])
    app.conf.update(
        task_ignore_result=True,
        worker_prefetch_multiplier=1,
        worker_hijack_root_logger=False,
        worker_enable_remote_control=False,
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        broker_transport_options={"socket_connect_timeout": 1, "socket_timeout": 5},
    )
    return app


def queue_name(lane: str) -> str:
    return f"movestep.{lane}"


def send(job_id: int, lane: str) -> None:
    """Never raises: the job is a row already, and an idle worker sends stranded rows again."""
    if not settings.REDIS_URL:
        return
    app = celery_app()
    try:
        with app.connection_for_write(transport_options={"max_retries": 0}) as connection:
            app.send_task(
                TASK, args=[job_id], queue=queue_name(lane), connection=connection, retry=False
            )
    except Exception as error:
        logger.warning("Job %s could not be sent through Redis: %s", job_id, error)
