"""Zip files of documents, since one document cannot hold a corpus."""

import textwrap
import zipfile
from itertools import islice

from tests.support.documents import docx_of, pdf_of


def _batches(items, size):
    rest = iter(items)
    return iter(lambda: list(islice(rest, size)), [])


def _maker(suffix, document):
    def make(path, sentences):
        paragraphs = (" ".join(text for text, _ in five) for five in _batches(sentences, 5))
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for number, batch in enumerate(_batches(paragraphs, 100)):
                archive.writestr(f"{number}{suffix}", document(batch))

    return ".zip", make


def _docx(paragraphs):
    return docx_of("".join(f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>" for text in paragraphs))


def _pdf(paragraphs):
    lines = (line for text in paragraphs for line in [*textwrap.wrap(text, 90), ""])
    pages = _batches(lines, 55)
    return pdf_of([(line, 780 - 12 * at) for at, line in enumerate(page)] for page in pages)


MAKERS = {
    "docx": _maker(".docx", _docx),
    "pdf": _maker(".pdf", _pdf),
    "html": _maker(".html", lambda paragraphs: "".join(f"<p>{text}</p>" for text in paragraphs)),
    "markdown": _maker(".md", "\n\n".join),
}
