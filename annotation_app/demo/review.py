"""The sample project's rounds, a meeting, and cases to discuss."""

from django.utils import timezone

from annotation_app.index import index_of
from annotation_app.models import Annotator, Project
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.contents import marks_of, varying
from annotation_app.queries.rounds import current_round

CASES = 3


def begin_round(project: Project, number: int, name: str) -> None:
    mark = Project.objects.get(pk=project.pk).last_annotation
    start = {"name": name, "after_annotation": mark}
    project.rounds.update_or_create(number=number, defaults={"name": name}, create_defaults=start)


def add_review_work(project: Project, coders: list[Annotator], hard_step: str) -> None:
    if project.meetings.exists():
        return
    plan, codebook, index = current_round(project), codebook_of(project), index_of(project)
    meeting = project.meetings.create(
        round=plan, held_on=timezone.localdate(), minutes=45, note="Invented, for the sample"
    )
    meeting.people.set(coders)
    for label in (label for label, path in codebook.main.paths.items() if path == hard_step):
        said = marks_of(index, codebook, codebook.main, label, index.counted)
        differing = varying(index.rows[index.counted], said, len(index.units))
        for unit in index.units.ids[differing][:CASES].tolist():
            project.cases.create(unit_id=unit, label_id=label, round=plan)
