"""The code tree of REFI-QDA, which codebooks and projects share.

The first labels layer is the top of the tree. Any other layer is a code that cannot be applied,
whose description gives its kind.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from annotation_app.formats.cells import NO_LABEL
from annotation_app.formats.label_paths import clean_name, join_path, name_key, split_path
from annotation_app.formats.limits import checked_label, checked_layer
from annotation_app.formats.notes import Notes
from annotation_app.formats.refi_xml import Element, description, escaped, guid_for, guid_in, under
from annotation_app.formats.schema import LabelSchema, LayerSchema, Schema

MAIN = LayerSchema("", "", (), first=True)
_LAYER = re.compile(r"Movestep layer: (labels|spans|scale)(, several)?(, first)?")
_NONE = "Movestep: the unit was read, and nothing applies."
_NOTES = re.compile(r"(.*?)(?:\s*^Examples:\n(.*?))?(?:\s*^Edge cases:\n(.*))?", re.S | re.M)


class Code(NamedTuple):
    layer: LayerSchema
    """Without its labels."""
    label: LabelSchema | None
    """None for the code which says that nothing applies."""


def read_codes(codebook: Element, notes: Notes) -> dict[str, Code]:
    """By GUID, in the order of the tree."""
    codes: dict[str, Code] = {}
    seen: set[tuple[str, str]] = set()

    def walk(element: Element, layer: LayerSchema, above: tuple[str, ...]) -> None:
        guid, text = guid_in(element) or f"#{len(codes)}", description(element)
        if text == _NONE:
            codes[guid] = Code(layer, None)
            return
        names = (*above, clean_name(element.get("name", "")) or "Unnamed code")
        path = nested_path(names, notes)
        if (key := (layer.name, name_key(path))) in seen:
            notes.remark("codes that were joined with another of the same name", path)
        seen.add(key)
        notes.lose("colours of codes", count=int("color" in element.attrib))
        parts = _NOTES.fullmatch(text)
        assert parts is not None
        codes[guid] = Code(layer, LabelSchema(path, parts[1], parts[2] or "", parts[3] or ""))
        for child in under(element, "Code"):
            walk(child, layer, names)

    for top in under(codebook, "Codes", "Code"):
        if stated := _LAYER.fullmatch(description(top)):
            name = checked_layer(top.get("name", ""))
            for move in under(top, "Code"):
                walk(move, LayerSchema(name, stated[1], (), bool(stated[2]), bool(stated[3])), ())
        else:
            walk(top, MAIN, ())
    return codes


def nested_path(names: Sequence[str], notes: Notes) -> str:
    """A schema has two levels, so a deeper code is a step that has its line in its name."""
    path = checked_label(join_path(names[0], " > ".join(names[1:]) or None))
    if len(names) > 2:
        notes.remark("codes below the second level, which became steps of their top code", path)
    return path


def as_schema(codes: dict[str, Code]) -> Schema:
    layers: dict[LayerSchema, list[LabelSchema]] = {}
    for layer, label in codes.values():
        layers.setdefault(layer, []).extend([label] if label else [])
    return tuple(replace(layer, labels=tuple(labels)) for layer, labels in layers.items() if labels)


def is_main(layer: LayerSchema) -> bool:
    return layer.first and layer.kind != "spans"


def code_guid(layer: LayerSchema, path: str | None) -> str:
    return guid_for(
        "code", layer.kind if layer.first else "", "" if layer.first else layer.name, path
    )


def written_codes(schema: Schema, notes: Notes, *, with_none: bool = False) -> Iterator[str]:
    def opened(guid: str, name: str, text: str, codable: str = "true") -> str:
        described = f"<Description>{escaped(text, notes)}</Description>" if text else ""
        return (
            f'<Code guid="{guid}" name="{escaped(name, notes)}" isCodable="{codable}">{described}'
        )

    yield "<Codes>\n"
    for layer in schema:
        if not (layer.labels or is_main(layer)):
            continue
        if not is_main(layer):
            kind = layer.kind + ", several" * layer.multiple + ", first" * layer.first
            yield opened(code_guid(layer, ""), layer.name, f"Movestep layer: {kind}", "false")
        for number, label in enumerate(layer.labels):
            move, step = split_path(label.path)
            notes.lose("shortcuts", label.path, int(bool(label.shortcut)))
            yield "</Code>\n" * (number > 0 and not step)
            yield opened(code_guid(layer, label.path), step or move, _described(label))
            yield "</Code>\n" * bool(step)
        yield "</Code>\n" * bool(layer.labels)
        if with_none and (is_main(layer) or not layer.first):
            yield opened(code_guid(layer, None), NO_LABEL, _NONE) + "</Code>\n"
        yield "</Code>\n" * (not is_main(layer))
    yield "</Codes>"


def _described(label: LabelSchema) -> str:
    parts = (
        ("", label.definition),
        ("Examples:\n", label.examples),
        ("Edge cases:\n", label.edge_cases),
    )
    return "\n\n".join(heading + text for heading, text in parts if text)
