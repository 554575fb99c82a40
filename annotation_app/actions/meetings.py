"""The log of time spent in meetings and orientation."""

from collections.abc import Sequence
from typing import Any

from annotation_app.database import locked
from annotation_app.errors import NotFound, Refusal
from annotation_app.models import Meeting, Project
from annotation_app.queries.rounds import current_round


def log_meeting(*, project: Project, people: Sequence[int], **facts: Any) -> Meeting:
    with locked(project.id):
        if project.annotators.filter(id__in=people).count() < len(set(people)):
            raise Refusal("Not all of these people are in this project.")
        meeting = project.meetings.create(round=current_round(project), **facts)
        meeting.people.set(people)
        return meeting


def remove_meeting(*, project: Project, meeting_id: int) -> None:
    if not project.meetings.filter(pk=meeting_id).delete()[0]:
        raise NotFound("This project has no such meeting.")
