"""One point of an ordered scale: `{"labels": [17]}`. The layer's labels are its points."""

from dataclasses import replace

from annotation_app.codebook import LayerLabels
from annotation_app.errors import Refusal
from annotation_app.formats.records import LayerRecord
from annotation_app.layers.kind import Value
from annotation_app.layers.labels import Labels
from ml_service.answers import FinalLabels


class Scale(Labels):
    form = "scale"

    def clean(self, value: Value, layer: LayerLabels, unit: range, version: int) -> Value:
        cleaned = super().clean(value, layer, unit, version)
        if len(cleaned["labels"]) != 1:
            raise Refusal(f"The scale “{layer.name}” takes exactly one of its points.")
        return cleaned

    def exported(self, final: FinalLabels, layer: LayerLabels) -> LayerRecord:
        if len(final.yes) > 1:
            # A point that was added later can win its own vote beside an older one.
            final = replace(final, yes=frozenset(), disputed=final.disputed | final.yes)
        return super().exported(final, layer)
