"""The versions of a project's guidelines."""

from django.db.models import QuerySet

from annotation_app.errors import NotFound
from annotation_app.models import Guideline, Project


def versions_of(project: Project) -> QuerySet[Guideline]:
    return project.guidelines.defer("text").order_by("-version")


def guideline_text(project: Project, version: int) -> str:
    """Version 0 is the empty text that every project starts with."""
    require_version(project, version)
    return project.guidelines.get(version=version).text if version else ""


def require_version(project: Project, version: int) -> None:
    if version > project.guideline_version:
        raise NotFound(f"The guidelines have no version {version}.")
