"""How far a project has come. Counts of work only: nothing here tells what anyone answered."""

from typing import Any

from django.db.models import Count, Q, QuerySet

from annotation_app.index import index_of
from annotation_app.models import Annotator, Assignment, Project, Purpose, State
from annotation_app.queries.answers import counted_assignments
from annotation_app.queries.auto_codes import AutoCodes
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.corpus import documents_of, hidden_imports, unit_count
from annotation_app.queries.reference import reference_sample


def annotators_of(project: Project, *, or_unclaimed: bool = False) -> QuerySet[Annotator]:
    """Members, and former members and imported names that have work in the project.

    With `or_unclaimed`, any other name without a login too: a restored one may have only a quota.
    """
    worked = counted_assignments(project).values("annotator")
    visible = project.annotators.exclude(source__in=hidden_imports(project))
    listed = ~Q(role="") | Q(id__in=worked) | (Q(user=None) if or_unclaimed else Q())
    return visible.filter(listed).select_related("user").order_by("id")


def checklist(project: Project) -> dict[str, int]:
    return {
        "documents": documents_of(project).count(),
        "units": unit_count(project),
        "labels": sum(len(layer.active) for layer in codebook_of(project).in_use),
        "members": project.annotators.exclude(role="").count(),
    }


def progress_of(project: Project, *, only: Annotator | None = None) -> dict[str, Any]:
    """With `only`, the list of annotators has just that one."""
    everything = counted_assignments(project)
    checks = everything.filter(purpose=Purpose.CHECK, state=State.ANSWERED)
    checked = dict(checks.values_list("annotator").annotate(Count("id")))
    counted = everything.exclude(purpose=Purpose.CHECK, state=State.ANSWERED)
    answered = counted.filter(state=State.ANSWERED)
    tallies = {
        (annotator, state): count
        for annotator, state, count in counted.values_list("annotator", "state").annotate(
            Count("id")
        )
    }
    if only:
        # Their count must not tell which units were gold.
        gold = only.assignments.filter(purpose=Purpose.GOLD, state=State.TESTED).count()
        tallies[only.id, State.ANSWERED] = tallies.get((only.id, State.ANSWERED), 0) + gold
    waiting = Assignment.objects.filter(project=project, state__in=[State.OPEN, State.CLAIMED])
    index = index_of(project)
    sample = reference_sample(project, index)
    return {
        "units": unit_count(project),
        "answered": answered.values("unit").distinct().count(),
        "double_coded": answered.values("unit").annotate(n=Count("id")).filter(n__gt=1).count(),
        "auto_coded": int(AutoCodes(project, index).standing.sum()),
        "queued": waiting.values("unit").distinct().count(),
        "reference": {
            "answered": len(sample.weights),
            "skipped": len(sample.skipped),
            "target": sample.target,
        },
        "annotators": [
            {
                "id": annotator.id,
                "name": annotator.name,
                "answered": tallies.get((annotator.id, State.ANSWERED), 0),
                "checked": checked.get(annotator.id, 0),
                "skipped": tallies.get((annotator.id, State.SKIPPED), 0),
            }
            for annotator in ([only] if only else annotators_of(project))
        ],
    }
