"""People's answers, and what they say under today's schema."""

import json
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from django.db.models import Max, Q, QuerySet, TextField
from django.db.models.functions import Cast

from annotation_app.codebook import Codebook, LayerLabels
from annotation_app.index import Content as Content
from annotation_app.layers import KINDS
from annotation_app.layers.kind import Value
from annotation_app.layers.labels import combined
from annotation_app.models import Annotation, Assignment, Project, Resolution, State, Unit
from annotation_app.queries.corpus import hidden_imports

COUNTED = (State.ANSWERED, State.SKIPPED)


class Answer(NamedTuple):
    annotator: int
    content: Content | None
    """None for a skip."""
    seconds: float | None
    skip_reason: str
    flagged: bool
    comment: str
    via: str
    check: bool
    """It is not one of the complete answers that the unit is to get."""


class Snapshot(NamedTuple):
    """Fixes what a long read sees, however much is saved or imported while it runs."""

    last_annotation: int
    hidden_imports: Collection[int]
    last_import: int

    def excludes(self, source: str) -> Q:
        """Rows whose import, in the field `source`, had not finished at this moment."""
        later = Q(**{f"{source}__gt": self.last_import})
        return later | Q(**{f"{source}__in": self.hidden_imports})


def snapshot(project: Project) -> Snapshot:
    last = Annotation.objects.aggregate(last=Max("id"))["last"] or 0
    last_import = project.imports.aggregate(last=Max("id"))["last"] or 0
    return Snapshot(last, hidden_imports(project), last_import)


def counted_assignments(project: Project) -> QuerySet[Assignment]:
    given = Assignment.objects.filter(project=project, state__in=COUNTED)
    return given.exclude(source__in=hidden_imports(project))


def first_answered_version(project: Project) -> int | None:
    earliest = counted_assignments(project).filter(state=State.ANSWERED).order_by("id")
    return earliest.values_list("annotations__schema_version", flat=True).first()


def answers_to(
    units: Project | QuerySet[Unit], moment: Snapshot, *, blind: bool = False
) -> dict[int, list[Answer]]:
    """Each unit's answers and skips, in their latest revision, or their latest blind one."""
    revisions = Annotation.objects.filter(
        id__lte=moment.last_annotation, assignment__state__in=COUNTED
    ).exclude(moment.excludes("assignment__source"))
    if isinstance(units, Project):
        revisions = revisions.filter(assignment__project=units)
    else:
        revisions = revisions.filter(assignment__unit__in=units.values("id"))
    if blind:
        revisions = revisions.filter(blind=True)
    rows = revisions.values_list(
        "id",
        "assignment__unit",
        "assignment__annotator",
        Cast("answer", TextField()),
        "schema_version",
        "skipped",
        "seconds",
        "skip_reason",
        "flagged",
        "comment",
        "via",
        "assignment__purpose",
        "assignment",
    )
    latest = {row[-1]: row for row in sorted(rows)}
    by_unit: dict[int, dict[int, Answer]] = {}
    for _, unit, annotator, text, version, skipped, *notes, purpose, _ in sorted(latest.values()):
        content = None if skipped else Content(text, version)
        answer = Answer._make((annotator, content, *notes, purpose == "check"))
        of_unit = by_unit.setdefault(unit, {})
        earlier = of_unit.get(annotator)
        of_unit[annotator] = _standing(earlier, answer) if earlier else answer
    return {unit: list(answers.values()) for unit, answers in by_unit.items()}


def _standing(earlier: Answer, later: Answer) -> Answer:
    """Of one person's answers to a unit, a complete one outranks checks, and checks add up."""
    if not (earlier.content and later.content):
        answer, skip = (earlier, later) if earlier.content else (later, earlier)
        comment = "\n".join(filter(None, dict.fromkeys((answer.comment, skip.comment))))
        return answer._replace(skip_reason=answer.skip_reason or skip.skip_reason, comment=comment)
    if not (earlier.check and later.check):
        return earlier if later.check else later
    first, second = json.loads(earlier.content.text), json.loads(later.content.text)
    both = {key: combined(first[key], second[key]) for key in first.keys() & second.keys()}
    text = json.dumps(first | second | both)
    return later._replace(content=Content(text, earlier.content.version))


def resolutions_of(project: Project) -> dict[int, Content]:
    rows = Resolution.objects.filter(reviewer__project=project).order_by("id")
    return {
        unit: Content(text, version)
        for unit, text, version in rows.values_list(
            "unit", Cast("answer", TextField()), "schema_version"
        )
    }


def given(answers: Sequence[Answer]) -> tuple[Content, ...]:
    return tuple(answer.content for answer in answers if answer.content is not None)


class Interpreter:
    """Reads stored answers under one codebook. Results have an entry per layer, None if unasked."""

    def __init__(self, codebook: Codebook) -> None:
        self.codebook = codebook
        self._readings: dict[Content, tuple[Any, ...]] = {}
        self._finals: dict[tuple[tuple[Content, ...], Content | None], tuple[Any, ...]] = {}
        # An answer with spans is unlike any other, but its labels are not.
        self._in_layer: dict[tuple[Any, ...], Any] = {}

    def read(self, content: Content) -> tuple[Any, ...]:
        if content not in self._readings:
            answer = json.loads(content.text)
            self._readings[content] = tuple(
                self._reading(answer[layer.key], layer, content.version)
                if layer.key in answer
                else None
                for layer in self.codebook.layers
            )
        return self._readings[content]

    def final(self, contents: tuple[Content, ...], resolution: Content | None) -> tuple[Any, ...]:
        if (contents, resolution) not in self._finals:
            results = []
            for place, layer in enumerate(self.codebook.layers):
                readings = [r for content in contents if (r := self.read(content)[place])]
                decision = self.read(resolution)[place] if resolution else None
                asked = readings or decision
                results.append(self._decision(readings, decision, layer) if asked else None)
            self._finals[contents, resolution] = tuple(results)
        return self._finals[contents, resolution]

    def _reading(self, value: Value, layer: LayerLabels, version: int) -> Any:
        if (key := (layer.id, repr(value), version)) not in self._in_layer:
            self._in_layer[key] = KINDS[layer.kind].read(value, layer, version)
        return self._in_layer[key]

    def _decision(self, readings: list[Any], resolution: Any, layer: LayerLabels) -> Any:
        if (key := (layer.id, resolution, *readings)) not in self._in_layer:
            self._in_layer[key] = KINDS[layer.kind].decide(readings, resolution, layer)
        return self._in_layer[key]
