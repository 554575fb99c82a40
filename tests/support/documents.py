"""Word and PDF files for tests and benchmarks to read."""

import io

import docx
import pypdf
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from pypdf.generic import ContentStream, DictionaryObject, NameObject


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def docx_of(body):
    document = docx.Document()
    compatibility = 'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    spaces = nsdecls("w", "r", "pic", "m")
    document.element.body[:] = parse_xml(f"<w:body {spaces} {compatibility}>{body}</w:body>")
    return saved(document)


def _names(**entries):
    return DictionaryObject(
        {
            NameObject(f"/{key}"): NameObject(f"/{value}") if isinstance(value, str) else value
            for key, value in entries.items()
        }
    )


def pdf_of(pages, password=None):
    """A page is a list of lines: text, height and, optionally, type size."""
    writer = pypdf.PdfWriter()
    font = _names(Type="Font", Subtype="Type1", BaseFont="Helvetica", Encoding="WinAnsiEncoding")
    for lines in pages:
        page = writer.add_blank_page(595, 842)
        page[NameObject("/Resources")] = _names(Font=_names(F=font))
        stream = ContentStream(None, writer)
        stream.set_data("".join(_shown(*line) for line in lines).encode())
        page.replace_contents(stream)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="RC4-128")
    file = io.BytesIO()
    writer.write(file)
    return file.getvalue()


def _shown(text, y, size=10):
    return f"BT /F {size} Tf 72 {y} Td <{text.encode('cp1252').hex()}> Tj ET\n"
