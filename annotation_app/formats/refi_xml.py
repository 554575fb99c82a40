"""The XML of REFI-QDA, which has come in several namespaces, so that none is asked for."""

import re
import uuid
from collections.abc import Iterator
from typing import Any

from annotation_app.errors import Refusal
from annotation_app.formats.files import File, as_damage
from annotation_app.formats.notes import Notes

Element = Any
ORIGIN = "Movestep"
DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
ILLEGAL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# A parser turns a raw line break or tab in an attribute into a space, and CRLF anywhere into LF.
_ESCAPES = {ord(character): f"&#{ord(character)};" for character in '&<>"\t\n\r'}
_NAMESPACE = uuid.uuid5(uuid.NAMESPACE_URL, "urn:movestep")


def elements(file: File, tag: str) -> Iterator[Element]:
    """Those with this name, each once it is complete, and last the root."""
    from lxml import etree  # Slow to import, and few files are XML.

    with file.open() as opened, as_damage():
        parser = etree.iterparse(
            opened,
            tag=f"{{*}}{tag}",
            resolve_entities=False,
            remove_comments=True,
            remove_pis=True,
        )
        try:
            for number, (_, element) in enumerate(parser):
                if not number:
                    _require_no_doctype(element)
                yield element
        except etree.XMLSyntaxError as error:
            raise Refusal(f"it is not well-formed XML ({error.msg}). Export it again.") from None
    _require_no_doctype(parser.root)
    yield parser.root


def _require_no_doctype(element: Element) -> None:
    if element.getroottree().docinfo.doctype:
        raise Refusal("it has a DOCTYPE, which REFI-QDA does not use. Remove that declaration.")


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def under(element: Element, *path: str) -> list[Element]:
    return list(element.iterfind("/".join(f"{{*}}{tag}" for tag in path)))


def description(element: Element) -> str:
    return str(element.findtext("{*}Description") or "").strip()


def guid_in(element: Element, attribute: str = "guid") -> str:
    """One file may write a GUID in either letter case, with or without braces."""
    return str(element.get(attribute, "")).strip("{} ").lower()


def guid_for(*key: object) -> str:
    """The same in every export, so that another program can tell a code that it has seen."""
    return str(uuid.uuid5(_NAMESPACE, ascii(key)))


def escaped(text: str, notes: Notes | None = None) -> str:
    text, replaced = ILLEGAL.subn("\ufffd", text)
    if notes and replaced:
        notes.lose("control characters in names, definitions and metadata", count=replaced)
    return text.translate(_ESCAPES)
