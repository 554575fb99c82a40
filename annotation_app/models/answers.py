"""Who is asked what, and what machines, annotators and reviewers said.

An `answer` is JSON, keyed by layer id: `{"3": {"labels": [17, 21]}}`. A layer without a key was
not asked. `annotation_app.layers` defines the value for each kind of layer.
"""

from django.db import models

from annotation_app.models.corpus import Import, Unit
from annotation_app.models.projects import Annotator, Iteration, Project, Round
from annotation_app.models.schema import Label, Layer


class Suggestion(models.Model):
    """What a model or an import proposed. It never changes."""

    unit = models.ForeignKey(Unit, models.CASCADE, related_name="suggestions")
    answer = models.JSONField()
    iteration = models.ForeignKey(
        Iteration, models.CASCADE, null=True, db_index=False, related_name="+"
    )
    source = models.ForeignKey(Import, models.CASCADE, null=True, db_index=False, related_name="+")


class Guesses(models.Model):
    """The newest model's likeliest labels for every unit that may have a suggestion, as arrays."""

    layer = models.OneToOneField(Layer, models.CASCADE, related_name="+")
    iteration = models.ForeignKey(Iteration, models.CASCADE, related_name="+")
    arrays = models.BinaryField()


class Purpose(models.TextChoices):
    ORDINARY = "ordinary"
    REFERENCE = "reference"
    # About some labels only. It leaves the unit open for a complete answer.
    CHECK = "check"
    # These three test an annotator. They take no seat, and their answers never count as labels.
    GOLD = "gold"
    PRACTICE = "practice"
    RECHECK = "recheck"


TESTS = (Purpose.GOLD, Purpose.PRACTICE, Purpose.RECHECK)


class Origin(models.TextChoices):
    BATCH = "batch"
    # Sent to the queue by a lead.
    SENT = "sent"
    # A check of a frozen model's proposal, or of an auto-code.
    MODEL_CHECK = "model_check"
    # Answered without having been queued: in reading mode, or in bulk.
    DIRECT = "direct"
    IMPORT = "import"


QUEUED = (Origin.BATCH, Origin.SENT, Origin.MODEL_CHECK)


class Via(models.TextChoices):
    QUEUE = "queue"
    READING = "reading"
    BULK = "bulk"
    IMPORT = "import"


class State(models.TextChoices):
    OPEN = "open"
    CLAIMED = "claimed"
    ANSWERED = "answered"
    SKIPPED = "skipped"
    LAPSED = "lapsed"
    # Answered after the unit had all of its annotators: kept, and not counted.
    SURPLUS = "surplus"
    # Bulk work that was undone.
    WITHDRAWN = "withdrawn"
    # The only two states of a test, which keeps it out of everything that counts seats or answers.
    DUE = "due"
    TESTED = "tested"


SEATED = (State.OPEN, State.CLAIMED, State.ANSWERED)
"""A queued unit has exactly one assignment in these states per annotator that was asked for."""


class BulkEdit(models.Model):
    """One answer that a person gave to many units at once."""

    annotator = models.ForeignKey(Annotator, models.RESTRICT, related_name="bulk_edits")
    answer = models.JSONField()
    units = models.PositiveIntegerField()
    created_at = models.DateTimeField(auto_now_add=True)
    undone_at = models.DateTimeField(null=True)


class SecondLook(models.Model):
    """A request to annotators to look again at some of their answers."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="second_looks")
    label = models.ForeignKey(Label, models.CASCADE, related_name="+")
    reason = models.CharField(max_length=2000)
    answers = models.PositiveIntegerField()
    created_at = models.DateTimeField(auto_now_add=True)


class Assignment(models.Model):
    """A seat at a unit. It is written when the unit is queued, and an annotator then claims it."""

    project = models.ForeignKey(Project, models.CASCADE, db_index=False, related_name="+")
    unit = models.ForeignKey(Unit, models.CASCADE, db_index=False, related_name="assignments")
    annotator = models.ForeignKey(
        Annotator, models.RESTRICT, null=True, db_index=False, related_name="assignments"
    )
    round = models.ForeignKey(Round, models.CASCADE, db_index=False, related_name="+")
    purpose = models.CharField(max_length=12, choices=Purpose)
    origin = models.CharField(max_length=12, choices=Origin, default=Origin.BATCH)
    # The label to accept or reject.
    question = models.ForeignKey(Label, models.CASCADE, null=True, db_index=False, related_name="+")
    state = models.CharField(max_length=12, choices=State, default=State.OPEN)
    iteration = models.ForeignKey(
        Iteration, models.CASCADE, null=True, db_index=False, related_name="+"
    )
    suggestion = models.ForeignKey(Suggestion, models.RESTRICT, null=True, related_name="+")
    source = models.ForeignKey(Import, models.CASCADE, null=True, db_index=False, related_name="+")
    # In a round with quotas, who is to claim this open seat.
    dealt_to = models.ForeignKey(
        Annotator, models.SET_NULL, null=True, db_index=False, related_name="+"
    )
    # Set until the annotator has looked again.
    second_look = models.ForeignKey(
        SecondLook, models.SET_NULL, null=True, db_index=False, related_name="assignments"
    )

    class Meta:
        indexes = [
            models.Index(
                fields=["annotator", "id"],
                condition=models.Q(second_look__isnull=False),
                name="sent_back",
            ),
            models.Index(fields=["project", "state", "id"], name="queue_order"),
            models.Index(fields=["project", "state", "purpose", "id"], name="queue_by_purpose"),
            models.Index(fields=["annotator", "state"], name="assignments_of_annotator"),
            models.Index(fields=["unit", "annotator"], name="assignments_of_unit"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["unit", "annotator", "round", "purpose"],
                condition=models.Q(state__in=[State.CLAIMED, State.ANSWERED], source=None)
                & ~models.Q(purpose=Purpose.CHECK),
                name="one_seat_each",
            ),
            models.CheckConstraint(
                condition=models.Q(state=State.OPEN, annotator=None)
                | (~models.Q(state=State.OPEN) & models.Q(annotator__isnull=False)),
                name="only_open_seats_are_empty",
            ),
        ]


class Annotation(models.Model):
    """One revision of the answer to an assignment. Rows are only ever added."""

    assignment = models.ForeignKey(
        Assignment, models.CASCADE, db_index=False, related_name="annotations"
    )
    revision = models.PositiveIntegerField()
    client_id = models.UUIDField(null=True)
    answer = models.JSONField()
    skipped = models.BooleanField(default=False)
    skip_reason = models.CharField(max_length=500, blank=True)
    flagged = models.BooleanField(default=False)
    comment = models.TextField(blank=True, default="")
    via = models.CharField(max_length=12, choices=Via, default=Via.QUEUE)
    bulk_edit = models.ForeignKey(
        BulkEdit, models.RESTRICT, null=True, db_index=False, related_name="annotations"
    )
    seconds = models.FloatField(null=True)
    # Whether it is the suggestion unchanged. Null where none was filled in.
    as_suggested = models.BooleanField(null=True)
    schema_version = models.PositiveIntegerField()
    guideline_version = models.PositiveIntegerField()
    # False once the annotator had been shown someone else's answer, or a hint of it.
    blind = models.BooleanField(default=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["bulk_edit"], condition=models.Q(bulk_edit__isnull=False), name="in_bulk"
            )
        ]
        constraints = [
            models.UniqueConstraint(fields=["assignment", "revision"], name="annotation_revision")
        ]


class Resolution(models.Model):
    """A reviewer's decision on a unit. The newest one counts, and no annotation changes."""

    unit = models.ForeignKey(Unit, models.CASCADE, related_name="resolutions")
    reviewer = models.ForeignKey(Annotator, models.RESTRICT, related_name="+")
    answer = models.JSONField()
    note = models.TextField(blank=True)
    # It only fixes the final labels as they stood, when the unit became a gold or practice unit.
    copied = models.BooleanField(default=False)
    schema_version = models.PositiveIntegerField()
    # The project's, when the reviewer decided. They have not seen later answers.
    last_annotation = models.BigIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)


class SeenUnit(models.Model):
    """A unit on which an annotator was shown other people's answers."""

    annotator = models.ForeignKey(Annotator, models.CASCADE, db_index=False, related_name="+")
    unit = models.ForeignKey(Unit, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["annotator", "unit"], name="seen_once")]
