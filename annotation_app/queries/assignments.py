"""What an annotator sees of an assignment: the unit in its context, and their own answer."""

import re
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Greatest, Substr

from annotation_app.codebook import Codebook
from annotation_app.database import Slot, prepared
from annotation_app.layers import KINDS
from annotation_app.models import (
    Annotation,
    Annotator,
    Assignment,
    Context,
    Project,
    Purpose,
    State,
    Suggestion,
    Unit,
    Via,
)
from annotation_app.queries.codebook import codebook_of

REACH: dict[str, int] = {
    Context.NONE: 0,
    Context.NEIGHBOURS: 2000,
    Context.PARAGRAPH: 2000,
    Context.DOCUMENT: 30_000,
}
"""The most characters on each side of the unit."""

_PARAGRAPH_BREAK = re.compile(r"\n[^\S\n]*\n\s*")


@prepared
def _unit_in_context(reach: int) -> QuerySet[Assignment, tuple[Any, ...]]:
    first = Greatest(F("unit__start") - reach, Value(0))
    others = Unit.objects.filter(document=OuterRef("unit__document"))
    earlier = others.filter(start__lt=OuterRef("unit__start"), end__lte=OuterRef("unit__start"))
    later = others.filter(start__gte=OuterRef("unit__end"))
    return Assignment.objects.filter(pk=Slot("id")).values_list(
        "unit",
        "unit__start",
        "unit__end",
        "unit__document",
        "unit__document__name",
        "suggestion__answer",
        "question",
        "second_look__reason",
        Subquery(earlier.order_by("-start").values("start")[:1]),
        Subquery(later.order_by("start").values("end")[:1]),
        Substr("unit__document__text", first + 1, F("unit__end") - first + reach + 1),
    )


def describe(assignment_id: int, project: Project) -> dict[str, Any] | None:
    """None if the unit has just been split or merged.

    Metadata is left out, because a table's spare columns often hold someone's labels.
    """
    codebook, reach = codebook_of(project), REACH[project.context]
    row = _unit_in_context(reach).first(id=assignment_id)
    if row is None:
        return None
    unit, start, end, document, name, suggestion, question, reason, *around = row
    previous, following, window = around
    lead = min(start, reach)
    before, after = window[:lead], window[lead + end - start :]
    neighbours = (
        "" if previous is None else before[previous - start :],
        "" if following is None else after[: following - end],
    )
    before, after = _context(project.context, before, after, neighbours)
    if start > reach == len(before) > 0:
        before = "…" + before.split(" ", maxsplit=1)[-1]
    if len(after) > reach:
        after = (after.rpartition(" ")[0] or after) + "…"
    layer = codebook.layer_of(question) if question else None
    return {
        "id": assignment_id,
        "unit": unit,
        "document": name,
        "document_id": document,
        "start": start,
        "end": end,
        "before": before.lstrip(),
        "text": window[lead : lead + end - start],
        "after": after.rstrip(),
        "suggestion": for_client(suggestion, codebook) if suggestion else None,
        "question": layer.successors[question] if layer else None,
        "second_look": None if reason is None else _second_look(assignment_id, reason, codebook),
    }


def _second_look(assignment_id: int, reason: str, codebook: Codebook) -> dict[str, Any]:
    latest = Annotation.objects.filter(assignment=assignment_id).latest("revision")
    return vars(latest) | {"reason": reason, "answer": for_client(latest.answer, codebook)}


@prepared
def _suggestion() -> QuerySet[Suggestion, tuple[Any]]:
    return Suggestion.objects.filter(pk=Slot("id")).values_list("answer")


def is_as_suggested(
    answer: dict[str, Any], suggestion_id: int | None, codebook: Codebook
) -> bool | None:
    """On the layers in which the suggestion had filled something in. None if it had not."""
    row = _suggestion().first(id=suggestion_id) if suggestion_id and answer else None
    if row is None:
        return None
    given = for_client(answer, codebook)
    same = [
        filled == given[key][part]
        for key, value in for_client(row[0], codebook).items()
        for part, filled in value.items()
        if filled and part in given.get(key, ())
    ]
    return all(same) if same else None


def _context(setting: str, before: str, after: str, neighbours: tuple[str, str]) -> tuple[str, str]:
    if setting == Context.DOCUMENT:
        return before, after
    if setting == Context.PARAGRAPH:
        opening, closing = _PARAGRAPH_BREAK.split(before)[-1], _PARAGRAPH_BREAK.split(after)[0]
        # A heading or a list item that stands alone makes no sense without its neighbours.
        return (opening, closing) if (opening + closing).strip() else neighbours
    return neighbours if setting == Context.NEIGHBOURS else ("", "")


def for_client(answer: dict[str, Any], codebook: Codebook) -> dict[str, Any]:
    return {
        layer.key: KINDS[layer.kind].updated(answer[layer.key], layer)
        for layer in codebook.layers
        if layer.key in answer
    }


def own_answers(
    annotator: Annotator, project: Project, *, limit: int, assignment: int | None = None
) -> list[dict[str, Any]]:
    """Those that they last gave in the queue, newest first, or the one to an assignment."""
    own = Annotation.objects.filter(assignment__annotator=annotator)
    own = own.exclude(assignment__purpose=Purpose.PRACTICE)
    own = own.filter(assignment=assignment) if assignment else own.filter(via=Via.QUEUE)
    later = Annotation.objects.filter(
        assignment=OuterRef("assignment"), revision__gt=OuterRef("revision")
    )
    standing = own.exclude(Exists(later)).exclude(assignment__state=State.WITHDRAWN)
    return [
        vars(annotation)
        | {"assignment": described, "answer": for_client(annotation.answer, codebook_of(project))}
        for annotation in standing.order_by("-id")[:limit]
        if (described := describe(annotation.assignment_id, project))
    ]
