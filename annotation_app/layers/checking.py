"""Whether a client's answer fits the schema, and what to store for it."""

from collections.abc import Mapping

from annotation_app.codebook import Codebook
from annotation_app.errors import Refusal
from annotation_app.layers import KINDS
from annotation_app.layers.kind import Value


def checked_answer(
    given: Mapping[str, Value],
    codebook: Codebook,
    version: int,
    unit: range,
    *previous: Mapping[str, Value],
) -> dict[str, Value]:
    """`version` is that of the schema that was shown, and `previous` the answers it builds on."""
    layers = {layer.key: layer for layer in codebook.layers}
    answer = {}
    for key, value in given.items():
        if key not in layers:
            # It was deleted while the answer was on its way, which must not cost the other layers.
            if version < codebook.version and given.keys() & layers.keys():
                continue
            raise Refusal(f"This project has no layer {key}.")
        layer, kind = layers[key], KINDS[layers[key].kind]
        answer[key] = kind.clean(value, layer, unit, version)
        # A label that has been retired since can stay in an answer that already had it.
        kept = layer.current(
            x for each in previous if key in each for x in kind.labels_in(each[key])
        )
        for label in kind.labels_in(value):
            today = layer.successors.get(label)
            if today is None:
                raise Refusal(f"The layer “{layer.name}” has no label {label}.")
            if today not in kept and not layer.labels[today].offered_in(version):
                raise Refusal(
                    f"“{layer.paths[today]}” is not offered in version {version} of the schema."
                )
    return answer


def require_every_layer(given: Mapping[str, Value], codebook: Codebook, version: int) -> None:
    """Without one, an answer would take an annotator's place and leave the unit unfinished."""
    for layer in codebook.in_use:
        if layer.key not in given and layer.not_offered_in(version) != layer.labels.keys():
            raise Refusal(f"The answer lacks the layer “{layer.name}” ({layer.key}).")


def checked_decision(
    given: Mapping[str, Value], codebook: Codebook, question: int
) -> dict[str, Value]:
    """The answer to an assignment that asks about one label."""
    layer = codebook.layer_of(question)
    assert layer is not None
    asked = layer.successors[question]
    if given.keys() == {layer.key} and len(given[layer.key]) == 1:
        ((decision, labels),) = given[layer.key].items()
        if decision in ("accepted", "rejected") and layer.current(labels) == {asked}:
            return {layer.key: {decision: [label for label in labels if label in layer.successors]}}
    raise Refusal(
        f"This assignment asks about one label. Answer with `accepted` or `rejected`: [{asked}]."
    )
