"""The questions that a project asks, their labels, and the guidelines for answering."""

from django.db import models

from annotation_app.models.projects import Project


class Layer(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="layers")
    name = models.CharField(max_length=200)
    kind = models.CharField(max_length=12)
    multiple = models.BooleanField(default=False)
    # An answer that was given under an earlier schema version may have several labels anyway.
    single_since = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="layer_name")]


class Label(models.Model):
    """A move, or a step under one. Answers hold its id, so no edit here rewrites an answer."""

    layer = models.ForeignKey(Layer, models.CASCADE, related_name="labels")
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="steps")
    name = models.CharField(max_length=200)
    definition = models.TextField(blank=True)
    examples = models.TextField(blank=True)
    edge_cases = models.TextField(blank=True)
    shortcut = models.CharField(max_length=4, blank=True)
    position = models.PositiveIntegerField(default=0)
    # The [first, end] ranges of schema versions that asked about the label. An open end means
    # that it is in use, a closed one that it is retired, and no range that nobody can see it yet.
    offered = models.JSONField(default=list)
    # The [move, version] pairs of the moves that it has left, and when.
    former_parents = models.JSONField(default=list)
    merged_into = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+")
    merged_in = models.PositiveIntegerField(default=0)

    @property
    def active(self) -> bool:
        return any(end is None for _, end in self.offered)

    def offered_in(self, version: int) -> bool:
        return any(
            first <= version and (end is None or version < end) for first, end in self.offered
        )


class Guideline(models.Model):
    """One version of a project's guidelines, in Markdown. It never changes."""

    project = models.ForeignKey(Project, models.CASCADE, db_index=False, related_name="guidelines")
    version = models.PositiveIntegerField()
    text = models.TextField()
    note = models.CharField(max_length=500, blank=True)
    author = models.CharField(max_length=150)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "version"], name="guideline_version")
        ]
