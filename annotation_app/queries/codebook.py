"""Loads a project's schema."""

from functools import lru_cache

from annotation_app.codebook import Codebook, LayerLabels
from annotation_app.models import Label, Layer, Project


def codebook_of(project: Project) -> Codebook:
    """Cached by version, so not for use inside a transaction that has changed the schema."""
    return _load(project.id, project.seed, project.schema_version)


@lru_cache(maxsize=64)
def _load(project_id: int, seed: int, version: int) -> Codebook:
    """The seed tells apart two projects that had the same id in different databases."""
    labels = list(Label.objects.filter(layer__project_id=project_id))
    layers = tuple(
        LayerLabels(layer, [label for label in labels if label.layer_id == layer.id])
        for layer in Layer.objects.filter(project_id=project_id).order_by("id")
    )
    return Codebook(version, layers)
