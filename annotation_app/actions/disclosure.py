"""Records which of other people's answers a reader is shown.

A reader is never asked about a unit whose answers they were shown, even if they only start coding
later, and their later revisions to one stay out of agreement.
"""

from annotation_app.access import Visit
from annotation_app.actions.members import name_in_project
from annotation_app.actions.seats import release
from annotation_app.database import chunks, insert_rows, locked
from annotation_app.index import Index, Mask, index_of, seen_units
from annotation_app.models import Annotator, Assignment, Project, Purpose, SeenUnit, State
from annotation_app.queries.answers import Snapshot, snapshot
from annotation_app.queries.blindness import (
    answered_by_others,
    awaiting_an_answer_from,
    seen_by,
    tests_due,
    withheld_in,
)
from annotation_app.queries.queue import held_by
from annotation_app.queries.rounds import current_round

UNITS_PER_WRITE = 10_000
"""Few enough that an annotator's save waits only some tens of milliseconds for the lock."""


def disclose(*, visit: Visit) -> tuple[Snapshot, set[int]]:
    """Call before showing all answers: those of the snapshot, except on the returned units."""
    index_of(visit.project)  # Most of its loading need not hold the lock.
    with locked(visit.project.id) as project:
        reader = name_in_project(project=project, user=visit.user)
        moment, index = snapshot(project), index_of(project)
        withheld = withheld_in(index, reader, project)
    disclose_some(visit=visit, index=index, units=~withheld)
    return moment, set(index.units.ids[withheld].tolist())


def disclose_some(*, visit: Visit, index: Index, units: Mask) -> None:
    """Call before showing the answers that the index has on these units."""
    reader = visit.annotator
    if reader is None:
        with locked(visit.project.id) as project:
            reader = name_in_project(project=project, user=visit.user)
    # Someone who pauses their coding to look has revealed just as much.
    if not reader.codes and reader.lease_until:
        _log_reveal(visit, units & awaiting_an_answer_from(reader, visit.project, index))
    record_seen(visit.project, reader, index, units & answered_by_others(index, reader))


def reveal(*, visit: Visit) -> Annotator:
    """Give up answering the withheld units in order to see their answers. Returns the reader."""
    index = index_of(visit.project)
    with locked(visit.project.id) as project:
        reader = name_in_project(project=project, user=visit.user)
        withheld = withheld_in(index, reader, project)
        _log_reveal(visit, withheld)
    record_seen(project, reader, index, withheld)
    return reader


def _log_reveal(visit: Visit, units: Mask) -> None:
    if count := int(units.sum()):
        visit.project.log.create(by=visit.user.username, action="reveal", details={"units": count})


def record_seen(project: Project, reader: Annotator, index: Index, shown: Mask) -> None:
    new = index.units.ids[shown & ~index.units.among(seen_units(project, reader))]
    for some in chunks(new.tolist(), UNITS_PER_WRITE):
        with locked(project.id):
            reader.refresh_from_db()
            # Another request of theirs may have recorded some, and a merge may have removed some.
            units = index_of(project).units
            left = units.among(some) & ~units.among(seen_units(project, reader))
            rows = [(unit,) for unit in units.ids[left].tolist()]
            if ids := insert_rows(SeenUnit, ["unit_id"], rows, annotator_id=reader.id):
                reader.last_seen = ids[-1]
                reader.save(update_fields=["last_seen"])
                _stop_asking(project, reader)


def _stop_asking(project: Project, reader: Annotator) -> None:
    seen = seen_by(reader.id, "unit")
    if held_by(reader) or tests_due(reader):
        release(reader.assignments.filter(seen))
        # Practice shows its answers anyway.
        tests = reader.assignments.filter(seen, state=State.DUE).exclude(purpose=Purpose.PRACTICE)
        tests.update(state=State.TESTED)
    if current_round(project).limits:
        dealt = Assignment.objects.filter(project=project, state=State.OPEN, dealt_to=reader)
        dealt.filter(seen).update(dealt_to=None)
