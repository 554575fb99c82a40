"""Every annotation of a project, a row each, in the order in which they were saved."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from django.db.models import (
    BooleanField,
    Case,
    ExpressionWrapper,
    F,
    IntegerField,
    Q,
    TextField,
    When,
)
from django.db.models.functions import Cast, Coalesce
from numpy.typing import NDArray

from annotation_app.index.units import Mask
from annotation_app.models import QUEUED, TESTS, Annotation, Project, Purpose, State


class Content(NamedTuple):
    """An answer's JSON text and schema version. Equal contents are decoded and judged once."""

    text: str
    version: int


def _whether(*conditions: Q, **equals: Any) -> tuple[Any, type]:
    # As an integer, which Django does not convert row by row.
    test = ExpressionWrapper(Q(*conditions, **equals), BooleanField())
    return Cast(test, IntegerField()), np.bool_


TEST_CODES = {purpose.value: code for code, purpose in enumerate(TESTS, 1)}
"""In the column `test`, which is 0 for real work."""
_TEST = Case(
    *(When(assignment__purpose=use, then=code) for use, code in TEST_CODES.items()), default=0
)

_COLUMNS: dict[str, tuple[Any, type]] = {
    "id": (F("id"), np.int64),
    "assignment": (F("assignment"), np.int64),
    "unit": (F("assignment__unit"), np.int64),
    "annotator": (F("assignment__annotator"), np.int64),
    "bulk_edit": (Coalesce("bulk_edit", 0, output_field=IntegerField()), np.int64),
    # Any change of state without a new revision raises the project's `answers_version`.
    "answered": _whether(assignment__state=State.ANSWERED),
    "skipped": _whether(assignment__state=State.SKIPPED),
    "check": _whether(assignment__purpose=Purpose.CHECK),
    "test": (_TEST, np.int8),
    "queued": _whether(assignment__origin__in=QUEUED),
    "flagged": _whether(flagged=True),
    "commented": _whether(~Q(comment="")),
    # Enters agreement, unless a later revision does.
    "blind": _whether(blind=True),
    "passed_over": _whether(skipped=True),
    "suggested": _whether(assignment__suggestion__isnull=False),
    "as_suggested": (Coalesce(Cast("as_suggested", IntegerField()), -1), np.int8),
    "guideline": (F("guideline_version"), np.int32),
    "seconds": (Coalesce("seconds", 0.0), np.float64),
}


@dataclass(frozen=True)
class AnswerIndex:
    project: int
    version: int
    last: int
    columns: dict[str, NDArray[Any]]
    """Those above, `content`, which is a place in `contents`, and `latest` among revisions."""
    contents: list[Content]
    """Only ever added to, and shared with the later states of this index."""
    places: dict[tuple[str, int], int]
    derived: dict[Any, Any]
    """What callers have worked out from `contents`, and extend as it grows."""

    @classmethod
    def empty(cls, project: Project, version: int) -> "AnswerIndex":
        kinds = {name: kind for name, (_, kind) in _COLUMNS.items()}
        kinds |= {"content": np.int64, "latest": np.bool_}
        columns: dict[str, NDArray[Any]] = {name: np.zeros(0, kinds[name]) for name in kinds}
        return cls(project.id, version, 0, columns, [], {}, {})

    def __getitem__(self, column: str) -> NDArray[Any]:
        return self.columns[column]

    def counted(self) -> Mask:
        return np.asarray(self["latest"] & (self["answered"] | self["skipped"]))

    def last_of_each(self, among: Mask) -> Mask:
        """Of each assignment's revisions among these, the last."""
        rows = np.flatnonzero(among)
        last = np.zeros(len(among), dtype=np.bool_)
        if self["latest"][rows].all():
            return among
        last[rows[~np.unique(self["assignment"][rows[::-1]], return_index=True)[1]]] = True
        return last

    def through(self, last: int) -> "AnswerIndex":
        """With the annotations up to this id. A project's are committed in the order of theirs."""
        if last <= self.last:
            return self
        visible = Q(assignment__source=None) | Q(assignment__source__stratum__isnull=False)
        # Adding 0 keeps the database from going through all of the project's assignments.
        annotations = Annotation.objects.alias(project=F("assignment__project") + 0).filter(
            visible, project=self.project, id__range=(self.last + 1, last)
        )
        rows = annotations.order_by("id").values_list(
            Cast("answer", TextField()), "schema_version", *(each for each, _ in _COLUMNS.values())
        )
        if not rows:
            return replace(self, last=last)
        texts, versions, *values = zip(*rows, strict=True)
        new: dict[str, NDArray[Any]] = {
            name: np.array(column, dtype=kind)
            for (name, (_, kind)), column in zip(_COLUMNS.items(), values, strict=True)
        }
        new["content"] = np.array([self._place(key) for key in zip(texts, versions, strict=True)])
        new["latest"] = np.zeros(len(texts), dtype=np.bool_)
        new["latest"][~np.unique(new["assignment"][::-1], return_index=True)[1]] = True
        old = self.columns | {
            "latest": self["latest"] & ~np.isin(self["assignment"], new["assignment"])
        }
        return replace(self, last=last, columns={n: np.append(old[n], new[n]) for n in old})

    def _place(self, content: tuple[str, int]) -> int:
        if content not in self.places:
            self.places[content] = len(self.contents)
            self.contents.append(Content(*content))
        return self.places[content]
