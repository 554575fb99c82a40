"""Results that take a worker to compute, and what the lead decides from them."""

from django.db import models

from annotation_app.models.jobs import JobKind
from annotation_app.models.projects import Annotator, Project
from annotation_app.models.schema import Label


class Analysis(models.Model):
    """The latest result of one kind of job."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="analyses")
    kind = models.CharField(max_length=12, choices=JobKind)
    result = models.JSONField()
    # The project's counters when the answers were read, which tell whether it is out of date.
    moment = models.JSONField()
    finished_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "kind"], name="one_analysis")]


class TeacherOverride(models.Model):
    """In the hybrid, whose answers the lead wants a label learned from."""

    label = models.OneToOneField(Label, models.CASCADE, related_name="+")
    # Null for the final labels.
    annotator = models.ForeignKey(Annotator, models.CASCADE, null=True, related_name="+")
