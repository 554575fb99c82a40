"""brat's types, as its configuration files list them, and the labels that they stand for."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from annotation_app.errors import Refusal
from annotation_app.formats.json_values import to_labels
from annotation_app.formats.label_paths import join_path, split_path
from annotation_app.formats.schema import Schema
from annotation_app.formats.unique_names import UniqueNames

TREE_FILE, VISUAL_FILE = "annotation.conf", "visual.conf"
_REAL_NAME = re.compile(r"# Movestep: (\S+) (labels units|marks spans) as (\".*\")")
_NOT_A_TYPE = re.compile(r"#|-+$|<[\w-]+>=")
_NAME_CHARS = 60


class Type(NamedTuple):
    label: str
    of_units: bool = False
    is_deep: bool = False
    """It lies below a step."""
    is_exported: bool = False
    """Movestep wrote it."""


def safe_name(name: str, otherwise: str) -> str:
    """Only what brat allows in a type, which also suits any file system and address."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub(r"[^\w-]+", "_", plain).strip("_-")[:_NAME_CHARS] or otherwise


def types_in(configuration: str) -> dict[str, Type]:
    types: dict[str, Type] = {}
    real: dict[str, Type] = {}
    section, above = "", list[tuple[int, str]]()
    for line in configuration.splitlines():
        entry = line.strip()
        if named := _REAL_NAME.fullmatch(entry):
            real[named[1]] = Type(
                _real_name(named[3]), named[2] == "labels units", is_exported=True
            )
        elif entry.startswith("[") and entry.endswith("]"):
            section, above = entry[1:-1], []
        elif entry and section in ("entities", "spans", "events") and not _NOT_A_TYPE.match(entry):
            # A “!” marks a heading that cannot be chosen, and further names follow a “|”.
            name = entry.split()[0].partition("|")[0].lstrip("!")
            indent = len(line) - len(line.lstrip())
            above = [each for each in above if each[0] < indent]
            path = join_path(above[0][1], name) if above else join_path(name)
            types.setdefault(name, Type(path, is_deep=len(above) > 1))
            above.append((indent, name))
    return types | real


def _real_name(written: str) -> str:
    try:
        return to_labels(json.loads(written), "Movestep")[0]
    except ValueError:
        raise Refusal(f"{written[:60]} is not a JSON string. Correct or remove its line.") from None


class TypeNames:
    """A type for each label of the first two layers."""

    def __init__(self, schema: Schema) -> None:
        self._names = UniqueNames[Type](["SEPARATOR", "SPAN_DEFAULT", "ARC_DEFAULT"])
        for layer in schema:
            for label in layer.labels if layer.first else ():
                self.of(Type(label.path, layer.kind != "spans"))

    def of(self, type: Type) -> str:
        if known := self._names.given.get(type):
            return known
        move, step = split_path(type.label)
        if step:
            self.of(Type(join_path(move), type.of_units))
        return self._names.give(type, safe_name(step or move, "Label"))

    def _in_tree_order(self) -> Iterator[tuple[str, Type, str, str | None]]:
        families: dict[tuple[bool, str], list[tuple[str, Type, str, str | None]]] = {}
        for type, name in self._names.given.items():
            move, step = split_path(type.label)
            families.setdefault((type.of_units, move), []).append((name, type, move, step))
        return (member for family in families.values() for member in family)

    def files(self) -> dict[str, str]:
        real, tree, shown = [], ["[entities]"], ["[labels]"]
        for name, type, move, step in self._in_tree_order():
            use = "labels units" if type.of_units else "marks spans"
            real.append(f"# Movestep: {name} {use} as {json.dumps(type.label)}")
            tree.append(f"\t{name}" if step else name)
            shown.append(f"{name} | {(step or move).replace('|', '¦')}")
        overlaps = "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>"
        tree += ["", "[relations]", overlaps, "", "[events]", "", "[attributes]", "", *real, ""]
        shown += ["", "[drawing]", "SPAN_DEFAULT\tfgColor:black, bgColor:lightgreen", ""]
        return {TREE_FILE: "\n".join(tree), VISUAL_FILE: "\n".join(shown)}
