"""Jobs and workers, as a person should see them."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from annotation_app.models import Job, JobKind, JobState, Project, Worker

SILENCE = timedelta(seconds=5)
"""A worker that has not reported for this long counts as gone."""

INTERRUPTED = "The worker stopped while it was running this job."
UNFINISHED = (JobState.WAITING, JobState.RUNNING)


def live_lanes() -> set[str]:
    alive = Worker.objects.filter(seen_at__gt=timezone.now() - SILENCE)
    return set(alive.values_list("lane", flat=True))


def abandoned_jobs() -> QuerySet[Job]:
    return Job.objects.filter(state=JobState.RUNNING, lease_until__lt=timezone.now())


def due_jobs(lane: str, waited: timedelta = timedelta()) -> QuerySet[Job]:
    waiting = Job.objects.filter(state=JobState.WAITING, lane=lane)
    return waiting.filter(run_after__lte=timezone.now() - waited).order_by("run_after", "id")


def another_is_due(running: Job) -> bool:
    return due_jobs(running.lane).exists()


def as_shown(job: Job) -> Job:
    """A job whose worker died reads as failed, even with no worker left to record it."""
    lapsed = job.lease_until is not None and job.lease_until < timezone.now() - SILENCE
    if job.state == JobState.RUNNING and lapsed:
        job.state, job.error = JobState.FAILED, INTERRUPTED
    return job


def recent_jobs(project: Project, count: int = 20) -> list[Job]:
    return [as_shown(job) for job in project.jobs.order_by("-id")[:count]]


def latest_job(project: Project, *kinds: JobKind) -> Job | None:
    job = project.jobs.filter(kind__in=kinds).order_by("id").last()
    return as_shown(job) if job else None


def import_is_running(project: Project) -> bool:
    return project.jobs.filter(
        kind=JobKind.IMPORT, state=JobState.RUNNING, lease_until__gte=timezone.now()
    ).exists()
