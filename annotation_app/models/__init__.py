"""The tables. They hold data and constraints; behaviour is in `actions` and `queries`."""

from annotation_app.models.accounts import ApiToken, Link, LinkKind, User
from annotation_app.models.answers import (
    SEATED,
    Annotation,
    Assignment,
    Purpose,
    Resolution,
    State,
    Suggestion,
    WithheldUnit,
)
from annotation_app.models.corpus import Document, Import, Stratum, Unit, UploadedFile
from annotation_app.models.jobs import Job, JobKind, JobState, Lane, Worker
from annotation_app.models.projects import (
    Annotator,
    Embeddings,
    Goal,
    Iteration,
    LogEntry,
    Project,
    Recipe,
    Role,
    Round,
    Strategy,
)
from annotation_app.models.schema import Label, Layer

__all__ = [
    "SEATED",
    "Annotation",
    "Annotator",
    "ApiToken",
    "Assignment",
    "Document",
    "Embeddings",
    "Goal",
    "Import",
    "Iteration",
    "Job",
    "JobKind",
    "JobState",
    "Label",
    "Lane",
    "Layer",
    "Link",
    "LinkKind",
    "LogEntry",
    "Project",
    "Purpose",
    "Recipe",
    "Resolution",
    "Role",
    "Round",
    "State",
    "Strategy",
    "Stratum",
    "Suggestion",
    "Unit",
    "UploadedFile",
    "User",
    "WithheldUnit",
    "Worker",
]
