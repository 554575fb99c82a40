"""What a REFI-QDA project holds, with its selections still as the file states them."""

import codecs
import math
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from annotation_app.errors import Refusal
from annotation_app.formats.decoding import decode
from annotation_app.formats.files import File
from annotation_app.formats.limits import checked_name, checked_text
from annotation_app.formats.reading import located
from annotation_app.formats.records import MACHINE_SOURCES, ReadOptions
from annotation_app.formats.refi_codes import Code, read_codes
from annotation_app.formats.refi_xml import Element, description, elements, guid_in, name_of, under

MEMOS = "memos and comments"
SOURCE_ID = "movestep:"
"""Starts the id of a user who stands for final labels or a model, and is no annotator."""
_MODELS = {f"Model ({source})": source for source in MACHINE_SOURCES}
_LOSSES: dict[str, list[tuple[str, ...]]] = {
    "sources that are not text (PDFs, pictures, audio and video)": [
        ("Sources", f"{kind}Source") for kind in ("PDF", "Picture", "Audio", "Video")
    ],
    MEMOS: [("Notes", "Note")],
    "links": [("Links", "Link")],
    "sets": [("Sets", "Set")],
    "graphs": [("Graphs", "Graph")],
    "codes that were given to a case": [("Cases", "Case", "CodeRef")],
    "selections' places in cases": [("Cases", "Case", "SelectionRef")],
}


class Coder(NamedTuple):
    name: str | None = None
    source: str | None = None


class Selection(NamedTuple):
    start: int
    end: int
    name: str
    comment: str
    codings: list[tuple[str, str]]
    """The GUIDs of a code and of a user."""


@dataclass(slots=True)
class TextSource:
    guid: str
    name: str
    place: str
    text: str
    had_bom: bool
    selections: list[Selection]
    codings: list[tuple[str, str]]
    """Of the source as a whole."""
    values: list[tuple[str, Any]]
    meta: dict[str, Any] = field(default_factory=dict)


class Project(NamedTuple):
    origin: str
    coders: dict[str, Coder]
    codes: dict[str, Code]
    sources: list[TextSource]


def read_project(qde: File, texts: dict[str, File], options: ReadOptions) -> Project:
    """`texts` are the files of the sources folder, by their name in lower case."""
    sources, notes = [], options.notes
    for element in elements(qde, "TextSource"):
        if name_of(element) == "TextSource":
            name = element.get("name", "").strip() or guid_in(element)
            try:
                sources.append(_source(element, name, f"{qde.name}, {name}", texts, options))
            except Refusal as refusal:
                raise located(refusal, f"line {element.sourceline}, source “{name[:60]}”") from None
            element.clear()
    root = element
    if name_of(root) != "Project":
        raise Refusal("it is not a REFI-QDA project. Export the project as .qdpx.")
    for text, paths in _LOSSES.items():
        for lost in (each for path in paths for each in under(root, *path)):
            notes.lose(text, lost.get("name", ""))
    notes.lose(MEMOS, count=int(bool(description(root))))
    found = list(filter(None, sources))
    _add_metadata(root, found, options)
    codes = {g: c for book in under(root, "CodeBook") for g, c in read_codes(book, notes).items()}
    return Project(root.get("origin", ""), _coders(root, options), codes, found)


def _source(
    element: Element, name: str, place: str, texts: dict[str, File], options: ReadOptions
) -> TextSource | None:
    text, path = element.findtext("{*}PlainTextContent"), element.get("plainTextPath", "")
    scheme, _, inside = path.replace("\\", "/").lower().rpartition("://")
    if text:
        had_bom, text = text.startswith("\ufeff"), text.removeprefix("\ufeff")
    elif scheme in ("internal", "") and (file := texts.get(inside.lstrip("/"))):
        content = file.content()
        wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text, _ = decode(content, options.encoding or ("utf-16" if wide else "utf-8"))
        had_bom = wide or content.startswith(codecs.BOM_UTF8)
    else:
        options.notes.lose("sources whose text is not in the file, with their codings", name)
        return None
    options.notes.lose("formatted copies of sources", name, int("richTextPath" in element.attrib))
    options.notes.lose(MEMOS, name, int(bool(description(element))))
    selections = [_selection(each) for each in element.iterchildren("{*}PlainTextSelection")]
    return TextSource(
        guid_in(element),
        checked_name(name, "name"),
        place,
        checked_text(text),
        had_bom,
        selections,
        _codings(element, ""),
        _values(element),
    )


def _selection(element: Element) -> Selection:
    try:
        start, end = int(element.get("startPosition", "")), int(element.get("endPosition", ""))
    except ValueError:
        raise Refusal(
            f"the selection on line {element.sourceline} needs whole numbers as its "
            "startPosition and endPosition."
        ) from None
    codings = _codings(element, guid_in(element, "creatingUser"))
    comment = next((each.text or "" for each in element.iterchildren("{*}Description")), "")
    return Selection(start, end, element.get("name", ""), comment.strip(), codings)


def _codings(element: Element, creator: str) -> list[tuple[str, str]]:
    return [
        (guid_in(code, "targetGUID"), guid_in(coding, "creatingUser") or creator)
        for coding in element.iterchildren("{*}Coding")
        for code in coding.iterchildren("{*}CodeRef")
    ]


def _values(element: Element) -> list[tuple[str, Any]]:
    return [
        (guid_in(variable, "targetGUID"), _typed(name_of(value), value.text or ""))
        for pair in element.iterchildren("{*}VariableValue")
        for variable in pair.iterchildren("{*}VariableRef")
        for value in pair
        if value is not variable
    ]


def _typed(kind: str, text: str) -> Any:
    with suppress(ValueError):
        if kind == "IntegerValue":
            return int(text)
        if kind == "FloatValue" and math.isfinite(number := float(text)):
            return number
    return text.strip().lower() in ("true", "1") if kind == "BooleanValue" else text


def _add_metadata(root: Element, sources: list[TextSource], options: ReadOptions) -> None:
    """A source's own value comes before its case's. The values of several cases are listed."""
    names = {guid_in(each): each.get("name", "") for each in under(root, "Variables", "Variable")}
    of_cases: dict[str, dict[str, list[Any]]] = {}
    for case in under(root, "Cases", "Case"):
        values = [(names.get(guid) or guid, value) for guid, value in _values(case)]
        members = under(case, "SourceRef")
        options.notes.lose("cases without a whole source", case.get("name", ""), int(not members))
        options.notes.lose(MEMOS, case.get("name", ""), int(bool(description(case))))
        for member in members:
            meta = of_cases.setdefault(guid_in(member, "targetGUID"), {})
            for key, value in [("case", case.get("name") or guid_in(case)), *values]:
                if value not in meta.setdefault(key, []):
                    meta[key].append(value)
    for source in sources:
        for key, listed in of_cases.get(source.guid, {}).items():
            source.meta[key] = listed[0] if len(listed) == 1 else listed
        source.meta.update((names.get(guid) or guid, value) for guid, value in source.values)


def _coders(root: Element, options: ReadOptions) -> dict[str, Coder]:
    coders: dict[str, Coder] = {}
    taken = Names()
    for user in under(root, "Users", "User"):
        guid, stated = guid_in(user), user.get("id", "")
        if stated.startswith(SOURCE_ID):
            coders[guid] = Coder(source=stated.removeprefix(SOURCE_ID) or None)
            continue
        # Another program may keep the name of a user, and not the id.
        if source := _MODELS.get(user.get("name")):
            coders[guid] = Coder(source=source)
            continue
        name = checked_name(user.get("name", "").strip() or stated or guid, "coder")
        coders[guid] = Coder(taken.of(name, guid))
        if coders[guid].name != name:
            options.notes.remark("coders who were numbered because they share a name", name)
    return coders


class Names:
    """Numbers the different things that have one name."""

    def __init__(self) -> None:
        self._given: dict[tuple[str, object], str] = {}
        self._repeats: dict[str, int] = {}

    def of(self, name: str, thing: object) -> str:
        if (name, thing) not in self._given:
            free = name
            while free in self._repeats:
                self._repeats[name] += 1
                free = f"{name[:190]} ({self._repeats[name]})"
            self._repeats[free], self._given[name, thing] = 1, free
        return self._given[name, thing]
