"""Adds, changes and removes a project's layers. No edit rewrites or destroys an answer."""

from collections.abc import Sequence

from annotation_app.actions.schema import (
    answered_since_offered,
    checked_name,
    labels_of,
    layer_of,
    next_version,
    offer,
    require_room,
    restore,
    retire,
)
from annotation_app.errors import Conflict, Refusal
from annotation_app.formats.label_paths import name_key
from annotation_app.formats.limits import MAX_LAYERS
from annotation_app.layers import KINDS, form_of
from annotation_app.models import Label, Layer, Project


def add_layer(
    *, project: Project, name: str, kind: str, multiple: bool = False, points: Sequence[str] = ()
) -> Layer:
    names = [checked_name(point, "point") for point in points]
    scale = KINDS[kind].form == "scale"
    if scale and len(names) < 2:
        raise Refusal("A scale needs two points or more.")
    if not scale and names:
        raise Refusal("Only a scale has points.")
    if len(set(map(name_key, names))) < len(names):
        raise Refusal("Two points of the scale have the same name.")
    with next_version(project) as version:
        if project.layers.count() >= MAX_LAYERS:
            raise Refusal(f"A project can have {MAX_LAYERS} layers at most.")
        layer = Layer(project=project, kind=kind)
        _set_name(layer, name)
        _set_multiple(layer, multiple, version)
        layer.save()
        require_room(layer, len(names))
        for position, point in enumerate(names):
            offer(Label(layer=layer, name=point, position=position), version)
        return layer


def change_layer(
    *,
    project: Project,
    layer_id: int,
    name: str | None = None,
    multiple: bool | None = None,
    retired: bool | None = None,
) -> None:
    with next_version(project) as version:
        layer = layer_of(project, layer_id)
        if name is not None:
            _set_name(layer, name)
        if multiple is not None:
            _set_multiple(layer, multiple, version)
        layer.save()
        labels = labels_of(layer.id)
        if retired:
            retire(labels, version)
        elif retired is not None and labels and not any(label.active for label in labels):
            restore(labels, max(label.offered[-1][1] for label in labels), version)


def remove_layer(*, project: Project, layer_id: int) -> None:
    """Delete it if no answer can hold it, and else retire its labels."""
    with next_version(project) as version:
        layer = layer_of(project, layer_id)
        earlier = project.layers.filter(kind=layer.kind, id__lt=layer.id)
        if layer.kind in ("labels", "spans") and not earlier.exists():
            raise Conflict(
                f"Imports rely on a project's first {layer.kind} layer, so it stays. "
                "It is not asked while it has no labels in use."
            )
        labels = labels_of(layer.id)
        if labels and answered_since_offered(project, labels):
            retire(labels, version)
        else:
            layer.delete()


def _set_name(layer: Layer, name: str) -> None:
    layer.name = checked_name(name, "layer")
    for other in layer.project.layers.exclude(pk=layer.pk):
        if name_key(other.name) == name_key(layer.name):
            raise Conflict(f"There is already a layer “{other.name}”.")


def _set_multiple(layer: Layer, multiple: bool, version: int) -> None:
    if multiple and form_of(layer) != "labels":
        raise Refusal("Only a labels layer can be set to several labels per unit.")
    if layer.multiple and not multiple:
        layer.single_since = version
    layer.multiple = multiple
