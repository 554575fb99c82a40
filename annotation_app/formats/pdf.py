"""PDF files: each page's lines of text, with where they stand."""

import io
import logging
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from annotation_app.errors import Refusal, TooLarge
from annotation_app.formats.limits import MAX_DOCUMENT_CHARS, MAX_PAGES
from annotation_app.formats.pdf_flow import Line, paragraphs, without_running_heads
from annotation_app.formats.plain_text import IMAGES, one_document, text_of, titled
from annotation_app.formats.reading import NoText, Reading
from annotation_app.formats.records import ReadOptions

_LIGATURE = re.compile("[\ufb00-\ufb06]")
# TeX's bitmap fonts name no characters, and have the same ligatures at these codes.
_TEX_LIGATURE = re.compile("(?<=[a-zA-Z])[\x1b-\x1f]|[\x1b-\x1f](?=[a-z])")
_UNNAMED_BULLET = re.compile("^[\x7f\x88](?= |$)")
_UNMAPPED = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ufffd]")
_WHITE_SPACE = re.compile(r"[ \t\r\xa0]+")

# It reports each flaw that it gets past, without the file's name.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


def read(name: str, content: bytes, options: ReadOptions) -> Reading:
    from pypdf import PdfReader

    notes = options.notes
    with _as_refusal("it"):
        reader = PdfReader(io.BytesIO(content))
        count = len(reader.pages)
        title = reader.metadata and reader.metadata.title
    if count > MAX_PAGES:
        raise TooLarge(f"it has {count:,} pages, and the limit is {MAX_PAGES:,}. Divide it.")
    pages, size = [], 0
    for number, page in enumerate(reader.pages, 1):
        with _as_refusal(f"page {number}"):
            pages.append(_lines(page))
            images, comments = _images(page), _comments(page)
        place = f"{name}, page {number}"
        notes.lose(IMAGES, place, images)
        notes.lose("comments and form fields", place, comments)
        unmapped = sum(line.text.count("\ufffd") for line in pages[-1])
        notes.lose("characters that the PDF's fonts do not name, shown as \ufffd", place, unmapped)
        size += sum(len(line.text) for line in pages[-1])
        if size > MAX_DOCUMENT_CHARS:
            raise TooLarge(
                f"its text passes the limit of {MAX_DOCUMENT_CHARS:,} characters on page {number}. "
                "Divide it into several documents."
            )
    bodies = without_running_heads(pages)
    if not any(bodies):
        raise NoText("this PDF has no text. If it is a scan, run it through OCR first.")
    for number, (lines, body) in enumerate(zip(pages, bodies, strict=True), 1):
        notes.lose("running heads and page numbers", name, len(lines) - len(body))
        if not body:
            notes.lose("pages without text (scans need OCR)", f"{name}, page {number}")
    text = text_of(paragraphs(bodies, name, notes))
    return one_document("pdf", name, text, titled(title if isinstance(title, str) else None))


@contextmanager
def _as_refusal(what: str) -> Iterator[None]:
    from pypdf.errors import DependencyError, FileNotDecryptedError

    try:
        yield
    except (FileNotDecryptedError, DependencyError):
        raise Refusal("it is encrypted. Open it, and save a copy without a password.") from None
    except Exception:  # On a damaged file, pypdf raises errors of every kind.
        raise Refusal(
            f"{what} cannot be read as PDF, and may be damaged. Download or save the file again."
        ) from None


def _lines(page: Any) -> list[Line]:
    from pypdf import mult

    runs: list[list[Line]] = [[]]

    def visit(text: str, page_matrix: Any, text_matrix: Any, font: Any, size: float) -> None:
        a, b, c, d, x, y = mult(text_matrix, page_matrix)
        # Along and across the line, which on a rotated page are not the page's axes.
        scale, size = math.hypot(a, b) or 1, abs(size) * math.hypot(c, d)
        x, y = (a * x + b * y) / scale, (a * y - b * x) / scale
        for index, piece in enumerate(text.split("\n")):
            if index:
                runs.append([])
            runs[-1].append(Line(piece, x, y - index * 1.2 * size, round(size, 1)))

    page.extract_text(visitor_text=visit)
    return [_line(pieces) for pieces in runs if any(piece.text.strip() for piece in pieces)]


def _line(pieces: list[Line]) -> Line:
    text = "".join(piece.text for piece in pieces)
    text = _TEX_LIGATURE.sub(lambda found: chr(ord(found[0]) - 0x1B + 0xFB00), text)
    text = _WHITE_SPACE.sub(" ", text).strip()
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    text = _UNMAPPED.sub("\ufffd", _UNNAMED_BULLET.sub("•", text))
    inked = [piece for piece in pieces if piece.text.strip()]
    sizes: Counter[float] = Counter()
    for piece in inked:
        sizes[piece.size] += len(piece.text)
    size = sizes.most_common(1)[0][0]
    return Line(text, inked[0].x, next(piece.y for piece in inked if piece.size == size), size)


def _images(page: Any) -> int:
    """Those that the page draws, since pages may share one list of resources."""
    try:
        objects = page["/Resources"]["/XObject"]
        images = {name for name in objects if objects[name]["/Subtype"] == "/Image"}
        drawn = re.findall(rb"(/[^\s/]+)\s+Do\b", page.get_contents().get_data()) if images else []
    except (KeyError, TypeError, AttributeError):
        return 0
    return sum(name.decode("latin-1") in images for name in drawn)


def _comments(page: Any) -> int:
    marks = page.annotations if isinstance(page.annotations, list) else []
    found = (mark.get_object() for mark in marks)
    return sum(isinstance(m, dict) and m.get("/Subtype") not in ("/Link", "/Popup") for m in found)
