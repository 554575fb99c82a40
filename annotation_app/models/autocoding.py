"""Frozen models, and the codes that they gave. None of it is anyone's answer."""

from django.db import models

from annotation_app.models.corpus import Unit
from annotation_app.models.projects import Project
from annotation_app.models.schema import Label

DEFAULT_TARGET = 0.95


class FrozenModel(models.Model):
    """A model of the main layer that no later answer changes, so that checks can test it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="frozen_models")
    number = models.PositiveIntegerField()
    # For each of its columns: [label, its move or null].
    labels = models.JSONField()
    multiple = models.BooleanField()
    # What it learned from and how, for the record.
    method = models.JSONField()
    seed = models.BigIntegerField()
    last_annotation = models.BigIntegerField()
    # Units with a higher id are newer than it.
    last_unit = models.BigIntegerField()
    created_at = models.DateTimeField(auto_now_add=True)

    # The options that the lead last acted on.
    target = models.FloatField(default=DEFAULT_TARGET)
    together = models.BooleanField(default=False)
    ask_steps = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="model_number")]


class FrozenFiles(models.Model):
    """In the database, since a worker may share no disk with the web process. Only the newest
    model and the applied one keep theirs."""

    model = models.OneToOneField(FrozenModel, models.CASCADE, related_name="+")
    proposals = models.BinaryField()
    weights = models.BinaryField()


class AutoCoding(models.Model):
    """One application of a frozen model. It counts while it is its project's `auto_coding`."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="auto_codings")
    model = models.ForeignKey(FrozenModel, models.CASCADE, related_name="+")
    # Null where everything is coded at the best guess.
    target = models.FloatField(null=True)
    together = models.BooleanField()
    ask_steps = models.BooleanField()
    # Pairs of a column of the model and its threshold.
    thresholds = models.JSONField()
    # The test that each of them passed.
    evidence = models.JSONField()
    # Units with a higher id have not been looked at.
    last_unit = models.BigIntegerField()
    created_at = models.DateTimeField(auto_now_add=True)
    applied_at = models.DateTimeField(null=True)


class AutoCode(models.Model):
    coding = models.ForeignKey(AutoCoding, models.CASCADE, related_name="codes")
    unit = models.ForeignKey(Unit, models.CASCADE, related_name="+")
    # A step, or a move without any of its steps. Null for a best guess that no label applies.
    label = models.ForeignKey(Label, models.CASCADE, null=True, db_index=False, related_name="+")
    score = models.FloatField(null=True)
    # No code: a label of the best guess that is short of its threshold, beside one that is not.
    unsure = models.BooleanField()
    # Nothing about the unit is left for people, so batches pass over it.
    settles = models.BooleanField()


class Audit(models.Model):
    """Auto-codes drawn at random, for people to accept or reject."""

    coding = models.ForeignKey(AutoCoding, models.CASCADE, related_name="audits")
    # Pairs of a unit and a label.
    cases = models.JSONField()
    population = models.PositiveIntegerField()
    # Units with a higher id had no auto-code yet.
    last_unit = models.BigIntegerField()
    # Only of the units that are newer than the model.
    only_new = models.BooleanField()
    seed = models.IntegerField()
    created_at = models.DateTimeField(auto_now_add=True)
