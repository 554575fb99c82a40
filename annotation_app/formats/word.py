"""Word files: the body as it reads with every tracked change accepted."""

import io
import zipfile
from collections.abc import Iterator
from typing import Any

from annotation_app.errors import Refusal, TooLarge
from annotation_app.formats.files import ZIP_FAULTS, Allowance
from annotation_app.formats.limits import MAX_MARKUP_BYTES
from annotation_app.formats.notes import Notes
from annotation_app.formats.plain_text import IMAGES, LINK_ADDRESSES, one_document, text_of, titled
from annotation_app.formats.reading import Reading
from annotation_app.formats.records import ReadOptions
from annotation_app.formats.word_numbering import Numbering, W, value

_OLE = b"\xd0\xcf\x11\xe0"
_OPEN_XML = "{http://schemas.openxmlformats.org/"
_ALTERNATIVES = _OPEN_XML + "markup-compatibility/2006}AlternateContent"
_LINK_TARGET = _OPEN_XML + "officeDocument/2006/relationships}id"
_CHARACTERS = {
    W + "tab": "\t",
    W + "ptab": "\t",
    W + "br": "\n",
    W + "cr": "\n",
    W + "noBreakHyphen": "-",
}
_LEFT_OUT = {
    W + "del": "tracked deletions",
    W + "commentReference": "comments",
    W + "footnoteReference": "footnotes and endnotes",
    W + "endnoteReference": "footnotes and endnotes",
    W + "object": "embedded objects",
    W + "altChunk": "embedded objects",
    W + "sym": "characters from symbol fonts",
    W + "rt": "pronunciation guides",
    _OPEN_XML + "officeDocument/2006/math}oMath": "equations",
    _OPEN_XML + "drawingml/2006/picture}pic": IMAGES,
    _OPEN_XML + "drawingml/2006/chart}chart": IMAGES,
    _OPEN_XML + "drawingml/2006/diagram}relIds": IMAGES,
    "{urn:schemas-microsoft-com:vml}imagedata": IMAGES,
}
_WITHOUT_TEXT = {W + tag for tag in ("pPr", "rPr", "tblPr", "trPr", "tcPr", "sdtPr", "moveFrom")}


def read(name: str, content: bytes, options: ReadOptions) -> Reading:
    import docx

    if content.startswith(_OLE):
        raise Refusal(
            "it has a password, or is an old DOC file. Save it as DOCX without a password."
        )
    try:
        _require_within_limits(content)
        document = docx.Document(io.BytesIO(content))
        if document.element.getroottree().docinfo.doctype:
            raise Refusal("it declares XML entities, which Word never does. Save it again as DOCX.")
        numbering = Numbering(*(next(_parts(document, k), None) for k in ("numbering", "styles")))
        text = text_of(_Body(name, numbering, options.notes).paragraphs(document.element))
        margins = [*_parts(document, "header"), *_parts(document, "footer")]
        # Where the file has no properties, python-docx makes some up.
        relations = document.part.package.rels.values()
        has_title = any(each.reltype.endswith("/core-properties") for each in relations)
        title = document.core_properties.title if has_title else None
    except (*ZIP_FAULTS, LookupError, ValueError, SyntaxError, AttributeError, TypeError):
        raise Refusal(
            "it is damaged, or is not an ordinary Word document. Open it and save it as DOCX."
        ) from None
    with_text = sum(part.find(f".//{W}t") is not None for part in margins)
    options.notes.lose("headers and footers", name, with_text)
    # The parts refer to each other, and the collector does not see how much memory they hold.
    for part in list(document.part.package.iter_parts()):
        vars(part).clear()
    return one_document("docx", name, text, titled(title))


def _require_within_limits(content: bytes) -> None:
    entries = zipfile.ZipFile(io.BytesIO(content)).infolist()
    Allowance().take(entries)
    if sum(e.file_size for e in entries if "/media/" not in e.filename) > MAX_MARKUP_BYTES:
        raise TooLarge(
            f"without its images, it unpacks to more than {MAX_MARKUP_BYTES // 2**20} MB. "
            "Divide it into several documents."
        )


def _parts(document: Any, kind: str) -> Iterator[Any]:
    for relation in document.part.rels.values():
        if relation.reltype.endswith(f"/{kind}"):
            yield relation.target_part.element


class _Body:
    """python-docx's own `text` misses insertions, content controls and text boxes."""

    def __init__(self, name: str, numbering: Numbering, notes: Notes) -> None:
        self._name, self._numbering, self._notes = name, numbering, notes

    def paragraphs(self, container: Any) -> Iterator[str]:
        text, boxes = "", []
        for paragraph in self._within(container, {W + "p"}):
            for piece in self._within(paragraph, {W + "t", W + "txbxContent", *_CHARACTERS}):
                if piece.tag == W + "txbxContent":
                    boxes.append(piece)
                else:
                    text += _CHARACTERS.get(piece.tag) or piece.text or ""
            # Where its mark was deleted, a paragraph runs on into the next.
            removed = any(value(paragraph, "pPr", "rPr", how) for how in ("del", "moveFrom"))
            if removed and paragraph.getnext() is not None and paragraph.getnext().tag == W + "p":
                continue
            marker = self._numbering.marker(paragraph)
            if text.strip():
                yield f"{marker} {text.strip()}"
            for box in boxes:
                yield from self.paragraphs(box)
            text, boxes = "", []
        yield text

    def _within(self, parent: Any, wanted: set[str]) -> Iterator[Any]:
        # A text box is stored twice, for newer and for older programs.
        for child in parent[:1] if parent.tag == _ALTERNATIVES else parent:
            if child.tag in wanted:
                yield child
            elif what := _left_out(child):
                self._notes.lose(what, self._name)
            elif child.tag not in _WITHOUT_TEXT:
                if child.tag == W + "ins":
                    self._notes.remark("tracked insertions, read as accepted", self._name)
                elif _is_link(child):
                    self._notes.lose(LINK_ADDRESSES, self._name)
                yield from self._within(child, wanted)


def _is_link(element: Any) -> bool:
    if element.tag == W + "instrText":
        return (element.text or "").lstrip().startswith('HYPERLINK "')
    return element.tag == W + "hyperlink" and _LINK_TARGET in element.attrib


def _left_out(element: Any) -> str | None:
    if element.tag == W + "r" and value(element, "rPr", "vanish") in ("true", "1", "on"):
        return "pieces of hidden text"
    if element.tag == W + "sdt" and value(element, "sdtPr", "showingPlcHdr") in ("true", "1", "on"):
        return "prompts of form fields that were not filled in"
    if element.tag == W + "tr" and value(element, "trPr", "del"):
        return _LEFT_OUT[W + "del"]
    return _LEFT_OUT.get(element.tag)
