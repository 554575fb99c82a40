"""A job's life: requested, claimed under a lease, reported on, and finished or tried again."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from annotation_app import broker
from annotation_app.database import locked
from annotation_app.errors import Conflict
from annotation_app.models import Embeddings, Import, Job, JobKind, JobState, Lane, Project
from annotation_app.queries.jobs import INTERRUPTED, abandoned_jobs, as_shown

LEASE = timedelta(seconds=15)
RETRY_DELAY = timedelta(seconds=2)
ATTEMPTS = 3
WITHOUT_A_MODEL = (JobKind.IMPORT, JobKind.AUTO_CODING, JobKind.RESTORE)

Report = Callable[[float, str], None]
"""Takes the share that is done and what is under way. Raises `LostLease` to a stale worker."""


class LostLease(Exception):
    """The job has been given to another worker, so this one must write nothing more."""


class GiveWay(Exception):
    """The job has kept what it has done, and goes on after those that are waiting."""


def request_embeddings(*, project: Project) -> None:
    """After a change to the corpus or the encoder. The caller holds the project's lock."""
    Project.objects.filter(pk=project.pk).update(embeddings=Embeddings.PENDING)
    if project.wants_embeddings:
        request_job(project=project, kind=JobKind.EMBEDDING)


def request_job(*, project: Project, kind: JobKind, source: Import | None = None) -> Job:
    """Requests for the same work collapse into one. The caller holds the project's lock."""
    lane = Lane.FILES if kind in WITHOUT_A_MODEL else Lane.MODELS
    job, created = Job.objects.get_or_create(
        project=project, kind=kind, source=source, state=JobState.WAITING, lane=lane
    )
    if created:
        transaction.on_commit(partial(broker.send, job.id, lane))
    return job


def claim_job(*, job_id: int) -> Job | None:
    """None if the job is taken, over, not due, or behind another of its project and lane."""
    now = timezone.now()
    due = Job.objects.filter(pk=job_id, state=JobState.WAITING, run_after__lte=now)
    try:
        with transaction.atomic():
            claimed = due.update(
                state=JobState.RUNNING,
                attempts=F("attempts") + 1,
                lease_until=now + LEASE,
            )
            return Job.objects.get(pk=job_id) if claimed else None
    except IntegrityError:
        return None


def renew_lease(job: Job, **changes: object) -> None:
    """Inside a transaction, this also keeps a stale worker's writes from committing."""
    if not _own(job).update(lease_until=timezone.now() + LEASE, **changes):
        raise LostLease


def finish_job(*, job: Job) -> None:
    _own(job).update(
        state=JobState.DONE, progress=1, message="", error="", finished_at=timezone.now()
    )


def defer_job(*, job: Job) -> None:
    with locked(job.project_id):
        if _has_waiting_twin(job):
            _own(job).delete()
        elif _own(job).update(state=JobState.WAITING, run_after=timezone.now()):
            transaction.on_commit(partial(broker.send, job.id, job.lane))


def fail_job(*, job: Job, error: str, may_retry: bool) -> None:
    with locked(job.project_id):
        failed = {"error": error, "failures": job.failures + 1, "progress": 0}
        if may_retry and job.failures + 1 < ATTEMPTS and not _has_waiting_twin(job):
            retry_at = timezone.now() + RETRY_DELAY
            _own(job).update(state=JobState.WAITING, run_after=retry_at, **failed)
        else:
            _own(job).update(state=JobState.FAILED, finished_at=timezone.now(), **failed)


def recover_abandoned_jobs() -> None:
    for job in abandoned_jobs():
        fail_job(job=job, error=INTERRUPTED, may_retry=True)


def retry_job(*, job: Job) -> Job:
    with locked(job.project_id) as project:
        job.refresh_from_db()
        if as_shown(job).state != JobState.FAILED:
            raise Conflict("Only a failed job can be tried again.")
        if job.source is None:
            _own(job).update(state=JobState.FAILED, error=INTERRUPTED)
            return request_job(project=project, kind=JobKind(job.kind))
        job.state, job.error, job.failures, job.finished_at = JobState.WAITING, "", 0, None
        job.save()
        transaction.on_commit(partial(broker.send, job.id, job.lane))
        return job


def _own(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, state=JobState.RUNNING, attempts=job.attempts)


def _has_waiting_twin(job: Job) -> bool:
    twins = Job.objects.filter(project=job.project_id, kind=job.kind, source=job.source_id)
    return twins.filter(state=JobState.WAITING).exists()
