"""A codebook as JSON, which loses nothing."""

import json
from dataclasses import asdict, fields
from typing import Any

from annotation_app.errors import Refusal, TooLarge
from annotation_app.formats.decoding import decode
from annotation_app.formats.json_values import TOO_DEEP, plain_value, wrong_type
from annotation_app.formats.limits import checked_label, checked_layer
from annotation_app.formats.notes import Notes
from annotation_app.formats.reading import located
from annotation_app.formats.schema import LabelSchema, LayerSchema, Schema

FORMAT = "movestep-codebook-1"
_EXPECTED = {str: "a string", bool: "true or false", list: "a list"}


def write(schema: Schema, notes: Notes) -> bytes:
    content = {"format": FORMAT, "layers": [asdict(layer) for layer in schema]}
    return (json.dumps(content, ensure_ascii=False, indent=2) + "\n").encode()


def read(name: str, content: bytes, notes: Notes) -> Schema:
    place = name
    try:
        layers = []
        for number, item in enumerate(_listed(content), 1):
            place = f"{name}, layer {number}"
            layer = _values(item, LayerSchema("", "", ()), notes)
            labels = []
            for position, entry in enumerate(layer["labels"], 1):
                place = f"{name}, layer {number}, label {position}"
                label = _values(
                    {"path": entry} if isinstance(entry, str) else entry, LabelSchema(""), notes
                )
                label["path"] = checked_label(label["path"])
                labels.append(LabelSchema(**label))
            layer["name"] = layer["name"] and checked_layer(layer["name"])
            layer["labels"] = tuple(labels)
            layers.append(LayerSchema(**layer))
    except Refusal as refusal:
        raise located(refusal, place) from None
    return tuple(layers)


def _listed(content: bytes) -> list[Any]:
    try:
        whole = plain_value(json.loads(decode(content, None)[0]))
    except ValueError as error:
        raise Refusal(f"it is not valid JSON ({error}).") from None
    except RecursionError:
        raise TooLarge(TOO_DEEP) from None
    if not isinstance(whole, dict) or not isinstance(layers := whole.get("layers"), list):
        raise Refusal("it is not a codebook, which is an object with a list of “layers”.")
    if whole.get("format", FORMAT) != FORMAT:
        raise wrong_type("“format”", f"“{FORMAT}”, or update Movestep", whole["format"])
    return layers


def _values(item: Any, blank: LabelSchema | LayerSchema, notes: Notes) -> dict[str, Any]:
    """Each field of `blank`, from the item where that has it."""
    if not isinstance(item, dict):
        raise wrong_type("it", "an object", item)
    values = {field.name: getattr(blank, field.name) for field in fields(blank)}
    for key, value in item.items():
        if key not in values:
            notes.lose("values under an unknown key", key)
        elif value is not None:
            expected = list if key == "labels" else type(values[key])
            if type(value) is not expected:
                raise wrong_type(f"“{key}”", _EXPECTED[expected], value)
            values[key] = value
    return values
