"""How someone is doing in their latest try at the practice set."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from annotation_app.index import Index
from annotation_app.index.answers import TEST_CODES
from annotation_app.models import Annotator, Project, Purpose, State
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.contents import likeness


@dataclass(frozen=True)
class Attempt:
    due: list[int]
    """Assignments, in order."""
    given: list[tuple[int, float | None]]
    """The place of each first answer in the index, with its score. A skip scores 0, and a
    unit whose right answer the schema has outgrown has none."""

    @property
    def score(self) -> float | None:
        scores = [score for _, score in self.given if score is not None]
        return float(np.mean(scores)) if scores else None

    def reaches(self, pass_mark: float) -> bool:
        return not self.due and (self.score is None or self.score >= pass_mark - 1e-9)


def attempt_of(project: Project, index: Index, annotator: Annotator) -> Attempt:
    after, answers = annotator.practice_after, index.answers
    if after is None:
        return Attempt([], [])
    due = annotator.assignments.filter(purpose=Purpose.PRACTICE, state=State.DUE, id__gt=after)
    in_set = project.known_answers.filter(use=Purpose.PRACTICE).values_list("unit", flat=True)
    own = (answers["test"] == TEST_CODES["practice"]) & (answers["annotator"] == annotator.id)
    own &= (
        answers["blind"] & (answers["assignment"] > after) & np.isin(answers["unit"], list(in_set))
    )
    codebook, right = codebook_of(project), index.resolutions.by_unit

    def score(place: int) -> float | None:
        if answers["passed_over"][place]:
            return 0
        given = answers.contents[answers["content"][place]]
        return likeness(index, codebook, given, right[answers["unit"][place]].content)

    given = [(place, score(place)) for place in np.flatnonzero(own).tolist()]
    return Attempt(list(due.order_by("id").values_list("id", flat=True)), given)


def summary(project: Project, attempt: Attempt, *, required: bool) -> dict[str, Any]:
    if attempt.given and not attempt.due:
        status = (
            "passed" if attempt.reaches(project.pass_mark) else "failed" if required else "let_in"
        )
    else:
        status = "due" if required else "not_needed"
    done = len(attempt.given)
    return {
        "status": status,
        "done": done,
        "total": done + len(attempt.due),
        "score": attempt.score,
    }
