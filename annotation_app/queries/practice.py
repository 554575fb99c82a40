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
    given: list[tuple[int, float]]
    """The place of each first answer in the index, with its score. A skip scores 0."""

    @property
    def score(self) -> float | None:
        return float(np.mean([score for _, score in self.given])) if self.given else None

    def reaches(self, pass_mark: float) -> bool:
        return not self.due and (self.score or 0) >= pass_mark - 1e-9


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
    given = [
        (place, likeness(index, codebook, content, right[answers["unit"][place]].content) or 0)
        for place in np.flatnonzero(own).tolist()
        for content in [answers.contents[answers["content"][place]]]
    ]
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
