"""Draws samples of documents, simple or stratified by a metadata field, and deletes them."""

import random
import secrets
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from annotation_app.access import Visit
from annotation_app.database import insert_rows, locked, refresh_statistics
from annotation_app.errors import Conflict, NotFound, Refusal
from annotation_app.index import index_of
from annotation_app.models import DocumentSample
from annotation_app.queries.browsing import CorpusView

SEEDS_CHOSEN_BELOW = 1_000_000
"""Short enough to copy into a paper."""


@dataclass(frozen=True)
class Share:
    """What one stratum gives. Its `value` is None where documents lack the field."""

    value: str | None
    documents: int
    drawn: list[int]

    def record(self) -> dict[str, str | int | None]:
        return {"value": self.value, "documents": self.documents, "drawn": len(self.drawn)}


def new_seed() -> int:
    return secrets.randbelow(SEEDS_CHOSEN_BELOW)


def plan_sample(*, visit: Visit, size: int, field: str, equal: bool, seed: int) -> list[Share]:
    """Each document gets a random key in the order of import, and a stratum gives its lowest."""
    strata = _strata(CorpusView(visit), field)
    everything = sorted(document for documents in strata.values() for document in documents)
    if size > len(everything):
        raise Refusal(
            f"The sample cannot be larger than the corpus, which has {len(everything):,}."
        )
    if len(strata) > size:
        raise Refusal(
            f"“{field}” divides the documents into {len(strata):,} strata, which is more than the "
            f"sample's size of {size:,}. Draw more documents, or choose another field."
        )
    # Python promises the same sequence in every version for `random()`, and not for `sample()`.
    generator = random.Random(seed)
    keys = {document: generator.random() for document in everything}
    # Ties go to the earlier stratum, which must not always be the same end of the alphabet.
    values = sorted(strata, key=lambda _: generator.random())
    allocate = allocate_equally if equal else allocate_in_proportion
    sizes = dict(zip(values, allocate([len(strata[v]) for v in values], size), strict=True))
    return [
        Share(value, len(documents), sorted(documents, key=keys.__getitem__)[: sizes[value]])
        for value, documents in strata.items()
    ]


def draw_sample(
    *, visit: Visit, name: str, size: int, field: str, equal: bool, seed: int
) -> DocumentSample:
    shares = plan_sample(visit=visit, size=size, field=field, equal=equal, seed=seed)
    drawn = [document for share in shares for document in share.drawn]
    through = DocumentSample.documents.through
    with locked(visit.project.id) as project:
        if not np.isin(drawn, index_of(project).units.document_ids).all():
            raise Conflict("An import has just been undone. Draw the sample again.")
        sample = project.samples.create(
            name=name,
            field=field,
            equal=equal and bool(field),
            seed=seed,
            strata=[share.record() for share in shares],
        )
        rows = [(document,) for document in drawn]
        insert_rows(through, ["document_id"], rows, documentsample_id=sample.id)
        details = {"sample": sample.id, "documents": size, "field": field, "seed": seed}
        project.log.create(by=visit.user.username, action="draw_sample", details=details)
    refresh_statistics(through)
    return sample


def delete_sample(*, visit: Visit, sample_id: int) -> None:
    with locked(visit.project.id) as project:
        if project.sample_id == sample_id:
            raise Conflict(
                "The project is working on this sample. Work on another, or on the whole corpus, "
                "before you delete it."
            )
        deleted, _ = project.samples.filter(pk=sample_id).delete()
        if not deleted:
            raise NotFound("This project has no such sample of documents.")
        project.log.create(
            by=visit.user.username, action="delete_sample", details={"sample": sample_id}
        )


def allocate_in_proportion(counts: Sequence[int], size: int) -> list[int]:
    """By largest remainder. Of equal remainders, the earlier stratum's comes first."""
    total = sum(counts)
    quotas = [divmod(count * size, total) for count in counts]
    drawn = [whole for whole, _ in quotas]
    by_remainder = sorted(range(len(counts)), key=lambda place: -quotas[place][1])
    for place in by_remainder[: size - sum(drawn)]:
        drawn[place] += 1
    return drawn


def allocate_equally(counts: Sequence[int], size: int) -> list[int]:
    """A small stratum gives all it has. What does not divide evenly goes to the largest."""
    drawn = [0] * len(counts)
    for done, place in enumerate(sorted(range(len(counts)), key=lambda place: counts[place])):
        drawn[place] = min(counts[place], size // (len(counts) - done))
        size -= drawn[place]
    return drawn


def _strata(view: CorpusView, field: str) -> dict[str | None, list[int]]:
    """Document ids by value. A document with several values is under the first in sorted order."""
    units = view.index.units
    left = dict(enumerate(units.document_ids.tolist()))
    strata: dict[str | None, list[int]] = {}
    if field:
        if not view.with_metadata.all():
            raise Conflict(
                "Some answers are withheld from you, and so is their documents' metadata, which "
                "strata would show. Draw a simple random sample, reveal those answers first, or "
                "ask a lead who does not code."
            )
        if field not in units.metadata:
            raise Refusal(f"No document has the metadata field “{field}”.")
        for value, places in sorted(units.metadata[field].items()):
            strata[value] = [left.pop(place) for place in places if place in left]
    strata[None] = list(left.values())
    return {value: documents for value, documents in strata.items() if documents}
