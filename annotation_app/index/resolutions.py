"""The newest resolution of each unit that has one."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import TextField
from django.db.models.functions import Cast

from annotation_app.index.answers import Content
from annotation_app.models import Resolution


class Decision(NamedTuple):
    id: int
    content: Content
    last_annotation: int
    copied: bool


@dataclass(frozen=True)
class ResolutionIndex:
    project: int
    last: int
    by_unit: dict[int, Decision]

    def through(self, last: int) -> "ResolutionIndex":
        if last <= self.last:
            return self
        new = Resolution.objects.filter(
            reviewer__project=self.project, id__range=(self.last + 1, last)
        ).order_by("id")
        rows = new.values_list(
            "unit", "id", Cast("answer", TextField()), "schema_version", "last_annotation", "copied"
        )
        found = {
            unit: Decision(number, Content(text, version), annotation, copied)
            for unit, number, text, version, annotation, copied in rows
        }
        return ResolutionIndex(self.project, last, self.by_unit | found)
