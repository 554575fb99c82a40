"""The text of a project, and the imports that brought it."""

from django.conf import settings
from django.db import models

from annotation_app.models.projects import Project


class Stratum(models.Model):
    """Units that are sampled together. Documents that arrive after sampling began get their own."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="strata")
    size = models.PositiveIntegerField(default=0)
    # Units with a lower key are held for the reference sample.
    reserve_key = models.FloatField(default=0)
    # The `drawn` units with a key below `drawn_key` have been sent to the annotators.
    drawn_key = models.FloatField(default=0)
    drawn = models.PositiveIntegerField(default=0)
    # Its sample is drawn in full, and the rest of its reserve has joined the pool.
    closed = models.BooleanField(default=False)


class Import(models.Model):
    """Everything that an import writes stays hidden until it is given a stratum."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="imports")
    uploaded_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    file_names = models.JSONField()
    options = models.JSONField()
    summary = models.JSONField(null=True)
    stratum = models.ForeignKey(Stratum, models.RESTRICT, null=True, related_name="imports")
    created_at = models.DateTimeField(auto_now_add=True)


class UploadedFile(models.Model):
    """Kept in the database until it is imported, since a worker may share no disk with the web."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="files")
    name = models.CharField(max_length=255)
    # It came in a folder, and was not chosen by itself.
    packed = models.BooleanField(default=False)
    size = models.PositiveIntegerField()
    # Its first piece, which for most files is the only one.
    content = models.BinaryField()


class UploadedPiece(models.Model):
    """The rest of a long file, in the order of the ids, so that it is never in memory whole."""

    file = models.ForeignKey(UploadedFile, models.CASCADE, related_name="pieces")
    content = models.BinaryField()


class Document(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    source = models.ForeignKey(Import, models.CASCADE, db_index=False, related_name="+")
    name = models.CharField(max_length=255)
    meta = models.JSONField(default=dict)
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="document_name")]


class Unit(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, db_index=False, related_name="+")
    source = models.ForeignKey(Import, models.CASCADE, db_index=False, related_name="+")
    document = models.ForeignKey(Document, models.CASCADE, db_index=False, related_name="units")
    start = models.IntegerField()
    end = models.IntegerField()
    # Uniform in [0, 1). The lowest keys are the reference sample.
    key = models.FloatField()

    class Meta:
        indexes = [models.Index(fields=["project", "key"], name="units_by_key")]
        constraints = [
            models.UniqueConstraint(fields=["document", "start", "end"], name="unit_offsets"),
            models.CheckConstraint(
                condition=models.Q(start__gte=0, end__gt=models.F("start")), name="unit_has_text"
            ),
        ]


class DocumentSample(models.Model):
    """Documents drawn at random, to be worked on. The other fields record how."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="samples")
    name = models.CharField(max_length=200)
    documents = models.ManyToManyField(Document, related_name="samples")
    # The metadata field whose values are the strata. Empty for a simple random sample.
    field = models.TextField(blank=True)
    # Each stratum gives the same number of documents, and not a number in proportion to its size.
    equal = models.BooleanField(default=False)
    seed = models.IntegerField()
    # For each stratum: {"value", "documents", "drawn"}.
    strata = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)
