"""What people have said about labels that a model proposed."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from annotation_app.database import chunks
from annotation_app.index import Index
from annotation_app.models import Assignment, Origin, Project, State, Unit
from annotation_app.queries.answers import answers_to, given, snapshot
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.contents import interpreter_of
from ml_service.answers import FinalLabels, Verdict, with_implications
from ml_service.autocode.ladder import Result, Results
from ml_service.data import NOT_ASKED, YES, Indices, to_targets

DISPUTED = 0.5


def final_labels_of(
    project: Project, index: Index, units: Collection[int] | Indices
) -> dict[int, FinalLabels]:
    """In the main layer, for those of the units that have any."""
    touched = index.units.among(units) & (index.units_with(index.counted) | index.resolved)
    interpreter, moment = interpreter_of(index, codebook_of(project)), snapshot(project)
    finals = {}
    for some in chunks(index.units.ids[touched].tolist(), 10_000):
        answers = answers_to(Unit.objects.filter(id__in=some), moment)
        for unit in some:
            decision = index.resolutions.by_unit.get(unit)
            contents = given(answers.get(unit, ()))
            if final := interpreter.final(contents, decision and decision.content)[0]:
                finals[unit] = final
    return finals


def model_checks(project: Project, *states: State) -> set[tuple[int, int]]:
    """The unit and the label of each, in these states."""
    seats = Assignment.objects.filter(project=project, state__in=states, origin=Origin.MODEL_CHECK)
    return set(seats.values_list("unit", "question"))


class Verdicts:
    """On some units, for some labels, which are its columns."""

    def __init__(self, project: Project, index: Index, units: Indices, labels: Sequence[int]):
        layer = codebook_of(project).main
        self.finals = finals = final_labels_of(project, index, units)
        self._units = np.array(sorted(finals), dtype=np.int64)
        ordered = [finals[unit] for unit in self._units.tolist()]
        implied = {
            final: with_implications(final.verdict(), layer.parents, multiple=layer.multiple)
            for final in set(ordered)
        }
        nothing = Verdict(frozenset(), frozenset(labels))
        targets = to_targets([*(implied[final] for final in ordered), nothing], labels)
        tied = to_targets([*(Verdict(f.disputed) for f in ordered), nothing], labels)
        self._said = np.where(targets == NOT_ASKED, np.nan, targets).astype(np.float32)
        self._said[tied == YES] = DISPUTED
        self._complete = np.array([*(not final.partial for final in ordered), False])
        columns = {label: column for column, label in enumerate(labels)}
        passed_over = index.counted & index.answers["skipped"] & ~index.answers["check"]
        self._passed_over = index.units.ids[index.units_with(passed_over)]
        self._skipped = [
            unit * len(labels) + columns[today]
            for unit, label in model_checks(project, State.SKIPPED)
            if (today := layer.successors.get(label, 0)) in columns
        ]

    def said(self, units: Indices) -> NDArray[np.float32]:
        """Units by labels: 1 for yes, 0 for no, DISPUTED, or NaN where nobody was asked."""
        return self._said[self._rows(units)]

    def results(self, units: Indices, columns: Indices) -> Results:
        """Someone who had the unit before them and did not confirm the label counts against it:
        leaving such cases out would leave only the easy ones."""
        rows = self._rows(units)
        said = self._said[rows, columns]
        met = self._complete[rows] | np.isin(units * self._said.shape[1] + columns, self._skipped)
        met |= np.isin(units, self._passed_over)
        cases = [said == 1, said == DISPUTED, (said == 0) | met]
        found = np.select(cases, [Result.RIGHT, Result.DISPUTED, Result.WRONG], Result.UNCHECKED)
        return found.astype(np.int8)

    def _rows(self, units: Indices) -> Indices:
        """The last row stands for every unit without an answer."""
        return np.where(np.isin(units, self._units), np.searchsorted(self._units, units), -1)
