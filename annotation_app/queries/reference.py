"""The reference sample: in each stratum, the answered run of lowest keys."""

from dataclasses import dataclass

from django.db.models import Count

from annotation_app.models import Assignment, Project, SeenUnit, State, Unit
from annotation_app.queries.corpus import hidden_imports
from annotation_app.queries.pool import COMPLETE, quota


@dataclass(frozen=True)
class Sample:
    weights: dict[int, float]
    """For each answered unit of the sample, how many of the corpus's units it stands for."""
    skipped: int
    target: int
    coverage: float
    """The share of the corpus that lies in a stratum with an answered unit in the sample."""


def reference_sample(project: Project) -> Sample:
    strata, hidden = list(project.strata.all()), hidden_imports(project)
    corpus_size = sum(stratum.size for stratum in strata)
    weights: dict[int, float] = {}
    skipped = target = covered = 0
    for stratum in strata:
        reserve = Unit.objects.filter(
            project=project, source__stratum=stratum, key__lt=stratum.reserve_key
        ).order_by("key")
        size = max(quota(project, stratum, corpus_size), stratum.drawn)
        wanted = list(reserve.values_list("id", flat=True)[:size])
        target += len(wanted)
        seats = Assignment.objects.filter(COMPLETE, unit__in=wanted).exclude(source__in=hidden)
        states = set(seats.values_list("unit", "state"))
        states |= {(unit, State.SKIPPED) for unit in _seen_by_every_coder(project, wanted)}
        run = []
        for unit in wanted:
            if (unit, State.ANSWERED) in states:
                run.append(unit)
            elif (unit, State.SKIPPED) in states:
                skipped += 1
            else:
                break
        if run:
            weights |= dict.fromkeys(run, stratum.size / len(run))
            covered += stratum.size
    return Sample(weights, skipped, target, covered / max(corpus_size, 1))


def _seen_by_every_coder(project: Project, units: list[int]) -> list[int]:
    """Nobody can be asked these any more, so the run must not wait for their answer."""
    coders = list(project.annotators.filter(codes=True).values_list("id", flat=True))
    seen = SeenUnit.objects.filter(annotator__in=coders, unit__in=units).values("unit")
    return list(seen.annotate(n=Count("id")).filter(n=len(coders)).values_list("unit", flat=True))
