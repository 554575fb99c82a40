"""The kinds of question that a layer can ask. A new kind is a module here and one entry below."""

from typing import Any

from annotation_app.codebook import LayerLabels
from annotation_app.layers.kind import Form, LayerKind
from annotation_app.layers.labels import Labels
from annotation_app.layers.scale import Scale
from annotation_app.layers.spans import Spans
from annotation_app.models import Layer

KINDS: dict[str, LayerKind[Any, Any]] = {"labels": Labels(), "spans": Spans(), "scale": Scale()}
KIND_NAMES = list(KINDS)


def form_of(layer: Layer | LayerLabels) -> Form:
    return KINDS[layer.kind].form
