"""Declares that a name without a login, from an import or an archive, is a member."""

from dataclasses import dataclass

from django.db.models.deletion import get_candidate_relations_to_delete

from annotation_app.actions.changes import note_change
from annotation_app.actions.members import member_of
from annotation_app.actions.seats import release
from annotation_app.archive.references import Table, renumbered
from annotation_app.archive.tables import COMPARISON
from annotation_app.database import insert_rows, locked
from annotation_app.errors import Conflict, NotFound
from annotation_app.formats.label_paths import name_key
from annotation_app.models import Annotator, JobKind, Project, Reason, SeenUnit, State
from annotation_app.queries.blindness import seen_by
from annotation_app.queries.jobs import import_is_running
from annotation_app.queries.progress import annotators_of


def link_imported(*, project: Project, imported_id: int, member_id: int) -> Annotator:
    """Declare an imported annotator's answers a member's own, so they are not asked them again."""
    with locked(project.id) as project:
        member = member_of(project, member_id)
        imported = (
            annotators_of(project, or_unclaimed=True).filter(pk=imported_id, user=None).first()
        )
        if imported is None:
            raise NotFound("This project has no such imported annotator.")
        if import_is_running(project):
            raise Conflict("An import is running. Do this when it has finished.")
        not_answers = [State.CLAIMED, State.LAPSED, State.DUE, State.TESTED]
        same_units = member.assignments.filter(unit__in=imported.assignments.values("unit"))
        if both := same_units.exclude(state__in=not_answers).count():
            raise Conflict(
                f"{member.name} and {imported.name} have both answered {both:,} of the same units, "
                "so they count as two annotators."
            )
        release(same_units)
        _hand_over(project, imported, member)
        note_change(project, answers=True)
        if member.user and name_key(imported.name) == name_key(member.user.username):
            member.name = imported.name
            member.save(update_fields=["name"])
        return member


def _hand_over(project: Project, imported: Annotator, member: Annotator) -> None:
    """A restored annotator has a whole history, and not only answers."""
    SeenUnit.objects.filter(seen_by(member.id, "unit"), annotator=imported).delete()
    seen = list(SeenUnit.objects.filter(annotator=imported).values_list("unit"))
    SeenUnit.objects.filter(annotator=imported).delete()
    # As new rows, since each process has read the member's up to `last_seen`.
    if ids := insert_rows(SeenUnit, ["unit_id"], seen, annotator_id=member.id):
        member.last_seen = ids[-1]
    Reason.objects.filter(author=imported, case__reasons__author=member).delete()
    for meeting in project.meetings.filter(people=member):
        meeting.people.remove(imported)
    people: Table = Annotator
    for relation in get_candidate_relations_to_delete(people._meta):
        key = relation.remote_field
        assert key is not None
        key.model._default_manager.filter(**{key.name: imported}).update(**{key.name: member})
    for plan in project.rounds.filter(quotas__isnull=False):
        if plan.quotas and str(imported.id) in plan.quotas:
            plan.quotas[str(member.id)] = plan.quotas.pop(str(imported.id))
            plan.save(update_fields=["quotas"])
    for analysis in project.analyses.filter(kind=JobKind.COMPARISON):
        analysis.result = renumbered(analysis.result, COMPARISON, _Replacing(imported, member))
        analysis.save(update_fields=["result"])
    member.cleared |= imported.cleared
    member.guideline_read = max(member.guideline_read, imported.guideline_read)
    member.queue_cursor, member.lease_until = 0, member.lease_until or imported.lease_until
    member.save()
    imported.delete()


@dataclass(frozen=True)
class _Replacing:
    old: Annotator
    new: Annotator

    def id(self, table: Table, old: int) -> int:
        return self.new.id if table is Annotator and old == self.old.id else old

    mark = id
