"""Records which of other people's answers a reader is shown, and which stay withheld."""

from annotation_app.access import Visit
from annotation_app.actions.members import name_in_project
from annotation_app.actions.queue import release
from annotation_app.database import insert_rows, locked
from annotation_app.models import Annotator, LogEntry, WithheldUnit
from annotation_app.queries.answers import Snapshot, snapshot
from annotation_app.queries.blindness import seen_by, withheld_from


def disclose(*, visit: Visit) -> tuple[Snapshot, set[int]]:
    """Call before showing answers: show those of the snapshot, except on the returned units.

    The reader is never asked about a unit whose answers they were shown, even if they only start
    coding later, and their later revisions to one stay out of agreement.
    """
    with locked(visit.project.id) as project:
        reader = name_in_project(project=project, user=visit.user)
        moment, withheld = snapshot(project), withheld_from(reader, project)
        _record(reader, moment, withheld)
        return moment, withheld


def reveal(*, visit: Visit) -> Annotator:
    """Give up answering the withheld units in order to see their answers. Returns the reader."""
    with locked(visit.project.id) as project:
        reader = name_in_project(project=project, user=visit.user)
        count = len(withheld_from(reader, project))
        if count:
            _record(reader, snapshot(project), set())
            release(reader.assignments.filter(seen_by(reader.id, reader.seen_through, "unit")))
            LogEntry.objects.create(
                project=project, user=visit.user, action="reveal", details={"units": count}
            )
        return reader


def _record(reader: Annotator, moment: Snapshot, withheld: set[int]) -> None:
    reader.seen_through = moment.last_annotation
    reader.save(update_fields=["seen_through"])
    WithheldUnit.objects.filter(annotator=reader).delete()
    insert_rows(WithheldUnit, ["unit_id"], [(unit,) for unit in withheld], annotator_id=reader.id)
