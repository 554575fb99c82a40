"""The reference sample: in each stratum, the answered run of lowest keys."""

from dataclasses import dataclass

import numpy as np
from django.db.models import Count

from annotation_app.index import Index
from annotation_app.models import Project, SeenUnit
from annotation_app.queries.pool import reserve_by_stratum


@dataclass(frozen=True)
class Sample:
    weights: dict[int, float]
    """For each answered unit of the sample, how many of the corpus's units it stands for."""
    skipped: list[int]
    """The units of its run that have no answer."""
    target: int
    coverage: float
    """The share of the corpus that lies in a stratum with an answered unit in the sample."""


def reference_sample(project: Project, index: Index) -> Sample:
    complete = index.counted & ~index.answers["check"]
    answered = index.units_with(complete & index.answers["answered"])
    touched = index.units_with(complete)
    weights: dict[int, float] = {}
    skipped: list[int] = []
    target = covered = 0
    for stratum, reserve, size in reserve_by_stratum(project, index):
        wanted = reserve[:size]
        waiting = index.units.ids[wanted[~touched[wanted]]].tolist()
        done = touched | index.units.among(_seen_by_every_coder(project, waiting))
        run = wanted[: np.append(done[wanted], False).argmin()]
        units = index.units.ids[run[answered[run]]].tolist()
        target += len(wanted)
        skipped += index.units.ids[run[~answered[run]]].tolist()
        if units:
            weights |= dict.fromkeys(units, stratum.size / len(units))
            covered += stratum.size
    return Sample(weights, skipped, target, covered / max(len(index.units), 1))


def _seen_by_every_coder(project: Project, units: list[int]) -> list[int]:
    """Nobody can be asked these any more, so the run must not wait for their answer."""
    coders = dict(project.annotators.filter(codes=True).values_list("id", "last_seen"))
    if not all(coders.values()):
        return []
    seen = SeenUnit.objects.filter(annotator__in=coders, unit__in=units).values("unit")
    return list(seen.annotate(n=Count("id")).filter(n=len(coders)).values_list("unit", flat=True))
