"""What a team keeps about its disagreements, and about the quality of its work."""

from django.db import models

from annotation_app.models.answers import Purpose
from annotation_app.models.corpus import Unit
from annotation_app.models.projects import Annotator, Project, Round
from annotation_app.models.schema import Label


class Escalation(models.Model):
    """Puts a unit first in the adjudication queue, until it gets a resolution."""

    unit = models.ForeignKey(Unit, models.CASCADE, related_name="escalations")
    project = models.ForeignKey(Project, models.CASCADE, related_name="escalations")
    author = models.ForeignKey(Annotator, models.RESTRICT, related_name="+")
    note = models.TextField(blank=True)
    open = models.BooleanField(default=True)
    created_at = models.DateTimeField(auto_now_add=True)


class Doubt(models.Model):
    """A unit whose final labels surprise a model that was trained without it."""

    unit = models.ForeignKey(Unit, models.CASCADE, related_name="+")
    project = models.ForeignKey(Project, models.CASCADE, related_name="doubts")
    # The least likely of the labels that it has, and the likeliest of those that it lacks.
    given = models.ForeignKey(Label, models.CASCADE, null=True, related_name="+")
    given_score = models.FloatField(null=True)
    likely = models.ForeignKey(Label, models.CASCADE, null=True, related_name="+")
    likely_score = models.FloatField(null=True)
    strength = models.FloatField()
    # The project's, when the answers were read.
    last_annotation = models.BigIntegerField()


class Outcome(models.TextChoices):
    OPEN = "open"
    RULE = "rule"
    # One answer was right, and no rule is needed.
    SETTLED = "settled"
    PARKED = "parked"
    ESCALATED = "escalated"


class Case(models.Model):
    """A disagreement about one label on one unit, drawn for discussion."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="cases")
    unit = models.ForeignKey(Unit, models.CASCADE, related_name="+")
    label = models.ForeignKey(Label, models.CASCADE, related_name="+")
    # The latest in which it was open.
    round = models.ForeignKey(Round, models.CASCADE, related_name="+")
    outcome = models.CharField(max_length=12, choices=Outcome, default=Outcome.OPEN)
    times_parked = models.PositiveIntegerField(default=0)
    rule = models.TextField(blank=True)
    guideline_version = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["unit", "label"], name="one_case_each")]


class Reason(models.Model):
    case = models.ForeignKey(Case, models.CASCADE, related_name="reasons")
    author = models.ForeignKey(Annotator, models.RESTRICT, related_name="+")
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["case", "author"], name="one_reason_each")]


class KnownAnswer(models.Model):
    """A gold or practice unit. Its resolution is the right answer."""

    USES = [(use.value, use.label) for use in (Purpose.GOLD, Purpose.PRACTICE)]

    project = models.ForeignKey(Project, models.CASCADE, related_name="known_answers")
    unit = models.OneToOneField(Unit, models.CASCADE, related_name="+")
    use = models.CharField(max_length=12, choices=USES)
    # Shown after a practice answer.
    explanation = models.TextField(blank=True)


class Meeting(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="meetings")
    round = models.ForeignKey(Round, models.CASCADE, related_name="+")
    held_on = models.DateField()
    minutes = models.PositiveIntegerField()
    people = models.ManyToManyField(Annotator, related_name="+")
    note = models.CharField(max_length=500, blank=True)
