"""Records which of other people's answers a reader is shown, and which stay withheld."""

from annotation_app.access import Visit
from annotation_app.actions.members import name_in_project
from annotation_app.actions.queue import release
from annotation_app.database import insert_rows, locked
from annotation_app.models import Annotator, Assignment, Project, WithheldUnit
from annotation_app.queries.answers import Snapshot, counted_assignments, snapshot
from annotation_app.queries.blindness import awaiting_an_answer_from, seen_by, withheld_from


def disclose(*, visit: Visit) -> tuple[Snapshot, set[int]]:
    """Call before showing answers: show those of the snapshot, except on the returned units.

    The reader is never asked about a unit whose answers they were shown, even if they only start
    coding later, and their later revisions to one stay out of agreement.
    """
    with locked(visit.project.id) as project:
        reader = name_in_project(project=project, user=visit.user)
        withheld = withheld_from(reader, project)
        # Someone who pauses their coding to export has revealed just as much.
        paused = not reader.codes and reader.assignments.exists()
        if paused and (pending := awaiting_an_answer_from(reader, project)):
            _log_reveal(project, visit, len(pending))
        return _record(project, reader, withheld), withheld


def reveal(*, visit: Visit) -> Annotator:
    """Give up answering the withheld units in order to see their answers. Returns the reader."""
    with locked(visit.project.id) as project:
        reader = name_in_project(project=project, user=visit.user)
        count = len(withheld_from(reader, project))
        if count:
            _record(project, reader, set())
            release(reader.assignments.filter(seen_by(reader.id, reader.seen_through or 0, "unit")))
            _log_reveal(project, visit, count)
        return reader


def _log_reveal(project: Project, visit: Visit, units: int) -> None:
    project.log.create(user=visit.user, action="reveal", details={"units": units})


def _record(project: Project, reader: Annotator, withheld: set[int]) -> Snapshot:
    moment = snapshot(project)
    # An import that is under way has answers with ids below the mark, and they are not shown.
    shown = counted_assignments(project).exclude(annotator=reader).values("unit")
    hidden = Assignment.objects.filter(project=project, source__in=moment.hidden_imports)
    unseen = withheld | set(hidden.exclude(unit__in=shown).values_list("unit", flat=True))
    reader.seen_through = moment.last_annotation
    reader.save(update_fields=["seen_through"])
    WithheldUnit.objects.filter(annotator=reader).delete()
    insert_rows(WithheldUnit, ["unit_id"], [(unit,) for unit in unseen], annotator_id=reader.id)
    return moment
