"""Records as a REFI-QDA project. Offsets are code points, end exclusive."""

import json
import math
import tempfile
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import partial
from itertools import chain, count, groupby
from typing import Any

from annotation_app.formats.label_paths import join_path, split_path
from annotation_app.formats.records import (
    MACHINE_SOURCES,
    LayerRecord,
    Record,
    Span,
    UnitRecord,
    WriteOptions,
)
from annotation_app.formats.refi_codes import code_guid, is_main, written_codes
from annotation_app.formats.refi_project import SOURCE_ID, Coder
from annotation_app.formats.refi_xml import DECLARATION, ILLEGAL, ORIGIN, escaped, guid_for
from annotation_app.formats.schema import LayerSchema
from annotation_app.formats.zipping import Entry, zipped

NOT_ASKED = "Not asked, by coder and layer: "
SOURCE_FILES = 20_000
"""Later texts go inside the XML, since a zip file's directory has to be held in memory."""
_NAME_CHARS = 60
_TYPES = {bool: "Boolean", int: "Integer", float: "Float"}

Codings = dict[tuple[int, int], list[str]]


def write(records: Iterable[Record], options: WriteOptions) -> Iterator[bytes]:
    return zipped(_entries(records, options))


def _entries(records: Iterable[Record], options: WriteOptions) -> Iterator[Entry]:
    project, number = _Project(options), 0
    # The users and variables come first in the XML, and are known last.
    with tempfile.TemporaryFile() as sources:
        documents = groupby(records, lambda record: (record.id, record.text))
        for number, ((name, text), group) in enumerate(documents, 1):
            name = str(number) if name is None else name
            guid = project.start_source(name, number)
            path, inside = "", ""
            # A reader takes the first byte order mark for the file's.
            content = "\ufeff" * text.startswith("\ufeff") + text
            if number <= SOURCE_FILES or not text or ILLEGAL.search(text):
                path = f' plainTextPath="internal://{guid}.txt"'
                yield f"sources/{guid}.txt", [content.encode()]
            else:
                inside = f"<PlainTextContent>{escaped(content)}</PlainTextContent>"
            sources.write(
                f'<TextSource guid="{guid}" name="{escaped(name, options.notes)}"{path}>{inside}\n'
                f"{''.join(project.contents(name, list(group)))}</TextSource>\n".encode()
            )
        sources.seek(0)
        head = "".join(project.head()) + "<Sources>\n" * (number > 0)
        tail = "</Sources>" * (number > 0) + "</Project>\n"
        body = iter(partial(sources.read, 2**18), b"")
        yield "project.qde", chain([head.encode()], body, [tail.encode()])


class _Project:
    def __init__(self, options: WriteOptions) -> None:
        self.notes, self.schema = options.notes, options.schema
        if not any(map(is_main, self.schema)):
            self.schema = (LayerSchema("Labels", "labels", (), first=True), *self.schema)
        # A first layer goes by its kind, in a key that no further layer's name can be.
        self.codes = {
            (layer.kind if layer.first else "", "" if layer.first else layer.name): {
                path and join_path(*split_path(path)): code_guid(layer, path)
                for path in (None, *(one.path for one in layer.labels))
            }
            for layer in self.schema
            if layer.labels or is_main(layer)
        }
        self.users = {Coder(name): guid_for("user", name, None) for name in options.annotators}
        self.variables: dict[tuple[str, str], str] = {}
        self.prefix, self.serial = "", count()

    def start_source(self, name: str, number: int) -> str:
        self.prefix, self.serial = guid_for("source", name, number)[:-8], count()
        return self.guid()

    def guid(self) -> str:
        return f"{self.prefix}{next(self.serial):08x}"

    def head(self) -> Iterator[str]:
        yield DECLARATION
        yield f'<Project xmlns="urn:QDA-XML:project:1.0" name="Export" origin="{ORIGIN}">\n'
        yield "<Users>\n" * bool(self.users)
        for (name, source), guid in self.users.items():
            role = "Model" if source in MACHINE_SOURCES else "Final labels"
            shown = escaped(name or (f"{role} ({source})" if source else "Unnamed"), self.notes)
            stated = "" if name else f' id="{SOURCE_ID}{escaped(source or "")}"'
            yield f'<User guid="{guid}" name="{shown}"{stated}/>\n'
        yield "</Users>\n" * bool(self.users) + "<CodeBook>"
        yield from written_codes(self.schema, self.notes, with_none=True)
        yield "</CodeBook>\n" + "<Variables>\n" * bool(self.variables)
        named = set()
        for (key, kind), guid in self.variables.items():
            if key in named:
                self.notes.remark(
                    "variables that were added for a field's values of another type", key
                )
            name = escaped(f"{key} ({kind})" if key in named else key, self.notes)
            named.add(key)
            yield f'<Variable guid="{guid}" name="{name}" typeOfVariable="{kind}"/>\n'
        yield "</Variables>\n" * bool(self.variables)

    def contents(self, name: str, records: list[Record]) -> Iterator[str]:
        text = records[0].text
        units: Codings = {}
        spans: Codings = {}
        silent: dict[tuple[int, int], dict[str, Any]] = {}
        for record in records:
            ordered = sorted(record.spans, reverse=True)
            for unit in record.units or ():
                codings = units.setdefault((unit.start, unit.end), [])
                inside = []
                while ordered and ordered[-1].start < unit.end:
                    inside.append(ordered.pop())
                self._note_losses(name, unit, inside)
                if unit.complete:
                    user = self._user(record, unit)
                    self._code(unit, inside, user, codings, spans)
                    if not_asked := _not_asked(record, unit):
                        self.notes.remark(
                            "answers with labels that were tied or not asked, which other "
                            "programs show as absent",
                            name,
                        )
                        silent.setdefault((unit.start, unit.end), {})[user] = not_asked
        if (units or spans) and ("\r\n" in text or (not text.isascii() and max(text) > "\uffff")):
            self.notes.remark(
                "texts with emoji or CRLF, where other programs may shift selections", name
            )
        for selections in units, spans:
            for (start, end), codings in selections.items():
                comment = ""
                if selections is units and (start, end) in silent:
                    listed = escaped(json.dumps(silent[start, end]))
                    comment = f"<Description>{NOT_ASKED}{listed}</Description>"
                yield (
                    f'<PlainTextSelection guid="{self.guid()}" '
                    f'name="{escaped(text[start : min(end, start + _NAME_CHARS)])}" '
                    f'startPosition="{start}" endPosition="{end}">'
                    f"{comment}{''.join(codings)}</PlainTextSelection>\n"
                )
        meta = {key: value for record in reversed(records) for key, value in record.meta.items()}
        yield from (self._value(key, value) for key, value in meta.items() if value is not None)

    def _code(
        self, unit: UnitRecord, inside: list[Span], user: str, codings: list[str], spans: Codings
    ) -> None:
        def coding(layer: tuple[str, str], path: str | None) -> str:
            codes = self.codes[layer]
            # Files may space a path otherwise than the schema does.
            code = codes.get(path) or codes[join_path(*split_path(path or ""))]
            return (
                f'<Coding guid="{self.guid()}" creatingUser="{user}">'
                f'<CodeRef targetGUID="{code}"/></Coding>'
            )

        parts = {
            ("labels", ""): LayerRecord("labels", unit.labels),
            **{("", name): part for name, part in (unit.layers or {}).items()},
        }
        for span in inside:
            if unit.start <= span.start and span.end <= unit.end:
                spans.setdefault(span[:2], []).append(coding(("spans", ""), span.label))
        for layer, part in parts.items():
            for span in part.spans:
                spans.setdefault(span[:2], []).append(coding(layer, span.label))
            codings += [coding(layer, path) for path in part.labels or ()]
            if layer in self.codes and (
                part.labels == () or (part.kind == "spans" and not part.spans)
            ):
                codings.append(coding(layer, None))

    def _user(self, record: Record, unit: UnitRecord) -> str:
        source = unit.provenance.get("source")
        by_person = record.annotator and source not in MACHINE_SOURCES
        coder = Coder(record.annotator) if by_person else Coder(None, source and str(source))
        if coder not in self.users:
            self.users[coder] = guid_for("user", *coder)
        return self.users[coder]

    def _note_losses(self, name: str, unit: UnitRecord, spans: list[Span]) -> None:
        parts = (unit.layers or {}).values()
        checked = unit.partial or unit.accepted or unit.rejected
        if checked or any(part.accepted or part.rejected for part in parts):
            self.notes.lose("partial answers", name)
        if unit.skipped:
            self.notes.lose("skips", name)
        if unit.suggested or unit.scores:
            self.notes.lose("units' suggestions and scores", name)
        if unit.provenance.get("comment") or unit.provenance.get("flagged"):
            self.notes.lose("comments and flags", name)
        if "seconds" in unit.provenance:
            self.notes.lose("times of answers")
        for span in spans:
            if not (unit.complete and unit.start <= span.start and span.end <= unit.end):
                self.notes.lose("spans outside an answered unit", name)

    def _value(self, key: str, value: Any) -> str:
        kind = _TYPES.get(type(value), "Text")
        if isinstance(value, float) and math.isfinite(value):
            value = f"{Decimal(repr(value)):f}"  # XML's decimals have no exponent.
        elif not isinstance(value, str):
            if not isinstance(value, int):
                self.notes.remark("lists and objects in metadata, which were written as text", key)
                kind = "Text"
            value = json.dumps(value, ensure_ascii=False)
        if (key, kind) not in self.variables:
            self.variables[key, kind] = guid_for("variable", key, kind)
        return (
            f'<VariableValue><VariableRef targetGUID="{self.variables[key, kind]}"/>'
            f"<{kind}Value>{escaped(value, self.notes)}</{kind}Value></VariableValue>\n"
        )


def _not_asked(record: Record, unit: UnitRecord) -> dict[str, list[str]]:
    """By layer, with the first ones under no name. As in any import, a tie is not asked."""
    tied = (s.label for s in record.disputed_spans if unit.start <= s.start < unit.end)
    layers = {"": [*unit.not_asked, *unit.disputed, *tied]}
    for name, part in (unit.layers or {}).items():
        layers[name] = [*part.not_asked, *part.disputed, *(s.label for s in part.disputed_spans)]
    return {name: paths for name, paths in layers.items() if paths}
