"""A project, its people, and the stretches that its work is divided into."""

import secrets

from django.conf import settings
from django.db import models

from ml_service.drops import DEFAULT_LIMIT
from ml_service.reference import DEFAULT_SIZE


def new_seed() -> int:
    return secrets.randbits(31)


class Goal(models.TextChoices):
    TRAIN_MODEL = "train_model"
    CODE_ALL = "code_all"


class Strategy(models.TextChoices):
    AUTO = "auto"
    UNCERTAINTY = "uncertainty"
    RANDOM = "random"
    ORDER = "order"


class Recipe(models.TextChoices):
    DEFAULT = "default"
    CLASSIC = "classic"


class Teaching(models.TextChoices):
    FINAL = "final"
    ANNOTATOR = "annotator"
    HYBRID = "hybrid"


class Mode(models.TextChoices):
    FULL = "full"
    ACCEPT_OR_REJECT = "accept_or_reject"


class Context(models.TextChoices):
    NONE = "none"
    NEIGHBOURS = "neighbours"
    PARAGRAPH = "paragraph"
    DOCUMENT = "document"


class Embeddings(models.TextChoices):
    PENDING = "pending"
    READY = "ready"
    UNAVAILABLE = "unavailable"
    # The default encoder knows English, and the corpus is in another language.
    UNSUITED = "unsuited"


class Project(models.Model):
    name = models.CharField(max_length=200)
    description = models.TextField(blank=True)
    goal = models.CharField(max_length=12, choices=Goal, default=Goal.TRAIN_MODEL)
    strategy = models.CharField(max_length=12, choices=Strategy, default=Strategy.AUTO)
    # While this is set, batches are the units likeliest to have the label.
    find_label = models.ForeignKey("Label", models.SET_NULL, null=True, related_name="+")
    recipe = models.CharField(max_length=12, choices=Recipe, default=Recipe.DEFAULT)
    # A hub name, a folder or "off". Empty for the install's default.
    encoder = models.CharField(max_length=500, blank=True)
    embeddings = models.CharField(max_length=12, choices=Embeddings, default=Embeddings.PENDING)
    mode = models.CharField(max_length=20, choices=Mode, default=Mode.FULL)
    context = models.CharField(max_length=12, choices=Context, default=Context.PARAGRAPH)
    # Annotators may search the corpus and read whole documents. Reviewers and leads always may.
    browsing = models.BooleanField(default=True)
    # The schema is being developed, so annotators with `adds_labels` may add to it.
    developing = models.BooleanField(default=True)
    # While this is set, batches come from its documents.
    sample = models.ForeignKey("DocumentSample", models.SET_NULL, null=True, related_name="+")
    batch_size = models.PositiveIntegerField(default=50)
    overlap = models.PositiveIntegerField(default=1)
    reference_size = models.PositiveIntegerField(default=DEFAULT_SIZE)
    # Of the units that an annotator is given, while there are gold units that they have not met.
    gold_share = models.FloatField(default=0.05)
    pass_mark = models.FloatField(default=0.8)
    # Whose answers the main layer is learned from. `teacher` is the one annotator.
    teaching = models.CharField(max_length=12, choices=Teaching, default=Teaching.FINAL)
    teacher = models.ForeignKey("Annotator", models.SET_NULL, null=True, related_name="+")
    drop_limit = models.FloatField(default=DEFAULT_LIMIT)
    auto_coding = models.ForeignKey("AutoCoding", models.SET_NULL, null=True, related_name="+")
    seed = models.IntegerField(default=new_seed)
    archived = models.BooleanField(default=False)
    # Nobody can open it until its archive has been read in full.
    restoring = models.BooleanField(default=False)
    synthetic = models.BooleanField(default=False)
    schema_version = models.PositiveIntegerField(default=1)
    guideline_version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)

    # Assignments with a lower id were queued before the newest iteration's batch.
    batch_start = models.BigIntegerField(default=0)
    # No unit with a higher key is left in the pool. Only saves a scan: 1 is always right.
    pool_top_key = models.FloatField(default=1)
    # These tell every process how far behind its `annotation_app.index` is. A version rises with
    # each change other than a new annotation, which moves `last_annotation`.
    last_annotation = models.BigIntegerField(default=0)
    last_resolution = models.BigIntegerField(default=0)
    units_version = models.PositiveIntegerField(default=0)
    answers_version = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(batch_size__gte=1, overlap__gte=1), name="batches_have_work"
            )
        ]

    @property
    def wants_embeddings(self) -> bool:
        return self.recipe == Recipe.DEFAULT and (self.encoder or settings.EMBEDDINGS) != "off"


class Role(models.TextChoices):
    """In rising order: each role may do what those before it may."""

    ANNOTATOR = "annotator"
    REVIEWER = "reviewer"
    LEAD = "lead"


class Annotator(models.Model):
    """A name in a project. With a login and a role it is a member; rows outlive membership."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="annotators")
    name = models.CharField(max_length=220)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="annotators"
    )
    role = models.CharField(max_length=12, choices=Role, blank=True)
    codes = models.BooleanField(default=False)
    adds_labels = models.BooleanField(default=False)
    # The newest version of the guidelines that they have looked at.
    guideline_read = models.PositiveIntegerField(default=0)
    source = models.ForeignKey("Import", models.CASCADE, null=True, related_name="+")
    # They have passed the practice set, or need not.
    cleared = models.BooleanField(default=False)
    # Their latest try at it is their practice assignments with a higher id. Null before the first.
    practice_after = models.BigIntegerField(null=True)

    # Every request to the queue renews this one lease for all of the annotator's claims.
    lease_until = models.DateTimeField(null=True)
    # No open assignment up to this id is left for this annotator. Only saves a scan.
    queue_cursor = models.BigIntegerField(default=0)
    # The id of their newest `SeenUnit`, or 0.
    last_seen = models.BigIntegerField(default=0)
    # The document that they last opened in reading mode, which colleagues are steered away from.
    reading = models.ForeignKey("Document", models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "name"], name="annotator_name"),
            models.UniqueConstraint(fields=["project", "user"], name="annotator_login"),
        ]


class Round(models.Model):
    """A stretch of work and its plan. It lasts until the next one starts."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=200, blank=True)
    # Annotations with a higher id were saved in this round or a later one.
    after_annotation = models.BigIntegerField(default=0)
    # While the round lasts, this is the project's.
    overlap = models.PositiveIntegerField(default=1)
    # This share of the units gets `share_overlap` annotators.
    share = models.FloatField(default=0)
    share_overlap = models.PositiveIntegerField(default=3)
    # Null if everyone who codes takes part. Else annotator ids, each with a number of units or,
    # all of them, with null for no limit.
    quotas = models.JSONField(null=True)
    # The seats dealt to someone who has been away this long go to colleagues who have finished.
    absence_days = models.PositiveIntegerField(null=True, default=7)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="round_number")]

    def includes(self, annotator_id: int) -> bool:
        return self.quotas is None or str(annotator_id) in self.quotas

    @property
    def limits(self) -> dict[int, int]:
        """Empty unless the round's seats are dealt to its people."""
        return {int(who): n for who, n in (self.quotas or {}).items() if n is not None}


class Iteration(models.Model):
    """One retraining, and the batch that it chose."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="iterations")
    number = models.PositiveIntegerField()
    strategy = models.CharField(max_length=12, choices=Strategy)
    recipe = models.CharField(max_length=12, choices=Recipe)
    embedded = models.BooleanField()
    found_label = models.BigIntegerField(null=True)
    # The id and the kind of the layer that chose the batch, and that `evaluation` is about.
    leading_layer = models.BigIntegerField()
    layer = models.CharField(max_length=12)
    answered_units = models.PositiveIntegerField()
    last_annotation = models.BigIntegerField()
    queued = models.PositiveIntegerField(default=0)
    evaluation = models.JSONField()
    # Every figure and the words behind each label, by layer id. Only the newest iteration has them.
    scores = models.JSONField(default=dict)
    # The next best [unit, suggestion] pairs, served if the batch runs out before the next one.
    spares = models.JSONField(default=list)
    seconds = models.FloatField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "number"], name="iteration_number")
        ]


class LogEntry(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="log")
    # A username, since a project can move to an install that has no such login.
    by = models.CharField(max_length=150)
    action = models.CharField(max_length=40)
    details = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)
