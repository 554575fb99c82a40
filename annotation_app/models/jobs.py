"""Background work, and the processes that do it."""

from django.db import models
from django.utils import timezone

from annotation_app.models.corpus import Import
from annotation_app.models.projects import Project


class Lane(models.TextChoices):
    """Each lane has its own workers, so that files never wait behind a model."""

    FILES = "files"
    MODELS = "models"


class JobKind(models.TextChoices):
    IMPORT = "import"
    ITERATION = "iteration"
    EMBEDDING = "embedding"
    DOUBTS = "doubts"
    COMPARISON = "comparison"
    FREEZING = "freezing"
    AUTO_CODING = "auto_coding"
    NEW_UNITS = "new_units"
    FINDINGS = "findings"
    RESTORE = "restore"
    DEMO = "demo"


class JobState(models.TextChoices):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


class Job(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=12, choices=JobKind)
    lane = models.CharField(max_length=12, choices=Lane)
    source = models.OneToOneField(Import, models.CASCADE, null=True, related_name="job")
    state = models.CharField(max_length=12, choices=JobState, default=JobState.WAITING)
    progress = models.FloatField(default=0)
    message = models.CharField(max_length=200, blank=True)
    error = models.TextField(blank=True)
    # Never reset, so that it also tells a worker whether the job is still its own.
    attempts = models.PositiveIntegerField(default=0)
    failures = models.PositiveIntegerField(default=0)
    lease_until = models.DateTimeField(null=True)
    run_after = models.DateTimeField(default=timezone.now)
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["state", "lane"], name="jobs_by_state")]
        constraints = [
            models.UniqueConstraint(
                fields=["project", "lane"],
                condition=models.Q(state=JobState.RUNNING),
                name="one_running_job_per_lane",
            ),
            models.UniqueConstraint(
                fields=["project", "kind"],
                condition=models.Q(state=JobState.WAITING, source=None),
                name="waiting_jobs_collapse",
            ),
        ]


class Worker(models.Model):
    name = models.CharField(max_length=200, unique=True)
    lane = models.CharField(max_length=12, choices=Lane)
    seen_at = models.DateTimeField()
