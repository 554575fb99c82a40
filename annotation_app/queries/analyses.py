"""The stored result of an analysis, with how it stands."""

from typing import Any

from annotation_app.models import JobKind, Project
from annotation_app.queries.jobs import latest_job


def moment_of(project: Project) -> list[int]:
    """Changes whenever an analysis could come out differently."""
    versions = (project.schema_version, project.units_version, project.answers_version)
    return [project.last_annotation, project.last_resolution, *versions]


def analysis_of(project: Project, kind: JobKind) -> tuple[dict[str, Any] | None, dict[str, Any]]:
    # The job comes first, so that whoever sees it finished also sees its result.
    job, found = latest_job(project, kind), project.analyses.filter(kind=kind).first()
    return (found.result if found else None), {
        "job": job,
        "finished_at": found and found.finished_at,
        "outdated": found is not None and found.moment != moment_of(project),
    }
