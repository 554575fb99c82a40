"""The kinds of question that a layer can ask. A new kind is a module here and one entry below."""

from typing import Any

from annotation_app.layers.kind import LayerKind
from annotation_app.layers.labels import Labels
from annotation_app.layers.scale import Scale
from annotation_app.layers.spans import Spans

KINDS: dict[str, LayerKind[Any, Any]] = {"labels": Labels(), "spans": Spans(), "scale": Scale()}
KIND_NAMES = list(KINDS)
