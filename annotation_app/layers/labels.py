"""One label or several for the whole unit: `{"labels": [17, 21], "not_asked": [30]}`.

A partial answer has no `labels`: `{"accepted": [17], "rejected": [21]}`. A resolution has
`rejected` beside `labels`, so that keeping a move alone can rule out the steps that people gave.
"""

from collections.abc import Collection, Mapping, Sequence

from annotation_app.codebook import LayerLabels
from annotation_app.errors import Refusal
from annotation_app.formats.records import LayerRecord
from annotation_app.layers.kind import Form, Value, left_open
from ml_service.answers import (
    FinalLabels,
    Marked,
    Verdict,
    final_labels,
    finest,
    read_answer,
    read_check,
)


class Labels:
    form: Form = "labels"

    def clean(self, value: Value, layer: LayerLabels, unit: range, version: int) -> Value:
        if value.keys() != {"labels"}:
            raise Refusal(f"The layer “{layer.name}” takes `labels` and nothing else.")
        chosen = finest(layer.current(value["labels"]), layer.parents)
        if len(chosen) > 1 and not layer.multiple and version >= layer.single_since:
            raise Refusal(f"The layer “{layer.name}” takes one label at most.")
        return {"labels": sorted(chosen)}

    def labels_in(self, value: Value) -> list[int]:
        return [*value.get("labels", ()), *value.get("accepted", ())]

    def updated(self, value: Value, layer: LayerLabels) -> Value:
        if "labels" not in value:
            return {key: layer.in_order(layer.current(ids)) for key, ids in value.items()}
        chosen = finest(layer.current(value["labels"]), layer.parents)
        if "scores" not in value:
            return {"labels": layer.in_order(chosen)}
        offered = set(layer.active)
        scores: dict[int, float] = {}
        for stored, score in value["scores"]:
            if (label := layer.successors.get(stored)) in offered:
                scores.setdefault(label, score)
        return {
            "labels": layer.in_order(chosen & offered),
            "scores": [{"label": label, "score": score} for label, score in scores.items()],
        }

    def read(self, value: Value, layer: LayerLabels, version: int) -> Verdict:
        if "labels" not in value:
            # A no to one label is not a no to what it has been merged with since.
            rejected = layer.current(value.get("rejected", ())) - layer.widened_since(version)
            return read_check(layer.current(value.get("accepted", ())), rejected, layer.parents)
        not_asked = layer.not_offered_in(version) | layer.current(value.get("not_asked", ()))
        chosen = layer.current(value["labels"])
        # A move that was given alone says nothing about the steps that it had then.
        not_asked |= layer.former_steps(finest(chosen, layer.parents), version)
        verdict = read_answer(chosen, not_asked, layer.parents)
        if "rejected" in value:
            return Verdict(verdict.yes, verdict.unknown - layer.current(value["rejected"]))
        return verdict

    def decide(
        self, answers: Sequence[Verdict], resolution: Verdict | None, layer: LayerLabels
    ) -> FinalLabels:
        return final_labels(answers, resolution, layer.parents, multiple=layer.multiple)

    def marks(self, reading: Verdict) -> frozenset[Marked]:
        return frozenset((0, 0, label) for label in reading.yes)

    def settled(
        self,
        kept: Collection[Marked],
        refused: Collection[Marked],
        left_open: Collection[int],
        layer: LayerLabels,
    ) -> Value:
        # Without the moves that steps imply, since a step can be put under another.
        labels = sorted(finest({label for *_, label in kept}, layer.parents))
        rejected = sorted(label for *_, label in refused)
        return {"labels": labels, "rejected": rejected, "not_asked": sorted(left_open)}

    def likeness(self, given: Verdict, right: Verdict, layer: LayerLabels) -> float | None:
        """Jaccard's index. Giving a move alone does not excuse its steps."""
        wanted = finest(right.yes, layer.parents)
        newer = {label for label in given.yes & right.unknown if layer.parents[label] not in wanted}
        if newer or not all(layer.labels[label].active for label in wanted):
            return None
        if given.partial:
            return float(given.yes - right.unknown == right.yes - given.unknown)
        excused = {label for label in given.unknown if layer.parents[label] not in given.yes}
        a = finest(given.yes - right.unknown, layer.parents)
        b = finest(right.yes - excused, layer.parents)
        return len(a & b) / len(a | b) if a or b else 1.0

    def exported(self, final: FinalLabels, layer: LayerLabels) -> LayerRecord:
        given = finest(final.yes, layer.parents)
        labels, disputed = layer.named(given), layer.named(final.disputed)
        if final.partial:
            rejected = layer.named(layer.parents.keys() - final.yes - final.verdict().unknown)
            # A table writes a bare tie between checks like one between complete answers.
            not_asked = () if labels or rejected else layer.named(final.unknown)
            return LayerRecord(self.form, None, not_asked, disputed, labels, rejected)
        # Every reader knows that a move given alone leaves its steps open.
        not_asked = layer.named(
            label for label in final.unknown if layer.parents[label] not in given
        )
        return LayerRecord(self.form, labels, not_asked, disputed)

    def imported(self, part: LayerRecord, ids: Mapping[str, int]) -> Value:
        given = {ids[path] for path in part.affirmed()}
        if part.labels is None:
            rejected = {ids[path] for path in part.rejected} - given
            return {"accepted": sorted(given), "rejected": sorted(rejected)}
        return {"labels": sorted(given)} | left_open(part, ids)


def combined(earlier: Value, later: Value) -> Value:
    """What two of one person's checks of a unit say together. A complete value outranks both."""
    if "labels" in later or "labels" in earlier:
        return later if "labels" in later else earlier
    settled = {label for ids in later.values() for label in ids}
    return {
        key: sorted(set(earlier.get(key, ())) - settled | set(later.get(key, ())))
        for key in ("accepted", "rejected")
    }
