"""Settles which suggestion a unit is shown with. Callers hold the project's lock."""

from collections.abc import Mapping
from typing import Any

from annotation_app.database import chunks
from annotation_app.models import Assignment, State, Suggestion


def suggestions_for(
    proposed: Mapping[int, dict[str, Any] | None], iteration: int | None
) -> dict[int, Suggestion]:
    """For units outside the reserve: an imported one, or else what this iteration proposes.

    A model gives away the answers that it has learned. So a unit that someone has been asked
    keeps the suggestion that it had then, or stays without one.
    """
    found: dict[int, Suggestion] = {}
    for units in chunks(list(proposed), 900):
        seats = Assignment.objects.filter(unit__in=units).exclude(state=State.WITHDRAWN)
        asked = set(seats.values_list("unit", flat=True))
        stored = Suggestion.objects.filter(unit__in=units).order_by("id")
        kept = {
            old.unit_id: old
            for old in stored.filter(source=None)
            if old.unit_id in asked or old.answer == proposed[old.unit_id]
        }
        kept |= {s.unit_id: s for s in stored.filter(source__stratum__isnull=False)}
        new = Suggestion.objects.bulk_create(
            Suggestion(unit_id=unit, answer=answer, iteration_id=iteration)
            for unit in units
            if unit not in kept and unit not in asked and (answer := proposed[unit])
        )
        found |= kept | {suggestion.unit_id: suggestion for suggestion in new}
    return found
